use crate::{Failure, games::Arguments};
use std::io::{self, Write};

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut remarks = io::BufWriter::new(io::stderr());
    arguments.for_each(|number, game| {
        let warnings = game.warnings().iter().map(|warning| ("warning", warning));
        for (kind, remark) in warnings.chain(game.error().map(|error| ("error", error))) {
            // Conversion goes on even if standard error is closed.
            let _ = writeln!(remarks, "{kind}: game {number}, {remark}");
        }
        write!(out, "{}{game}", if number > 1 { "\n" } else { "" })
    })
}

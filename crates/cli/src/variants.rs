use shashka_rules::Variant;
use std::io::{self, Write};

pub fn run(out: &mut impl Write) -> io::Result<()> {
    Variant::ALL.iter().try_for_each(|variant| {
        let board = format!("{}x{}", variant.width(), variant.height());
        writeln!(out, "{variant:<18}{board:<7}{}", variant.name())
    })
}

use crate::{Failure, position::PositionArguments};
use std::io::Write;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut lines: Vec<Box<str>> = Vec::new();
    arguments.position.read()?.for_each_move(|route| lines.push(route.to_string().into()));
    lines.sort_unstable();
    for line in lines {
        writeln!(out, "{line}")?;
    }
    Ok(())
}

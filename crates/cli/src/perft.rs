use crate::{Failure, position::PositionArguments};
use std::io::Write;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
    /// The length of the sequences in plies, 100 at most
    #[arg(long, value_parser = clap::value_parser!(u8).range(0..=100))]
    depth: u8,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    Ok(writeln!(out, "{}", arguments.position.read()?.perft(arguments.depth))?)
}

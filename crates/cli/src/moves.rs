use crate::{Failure, position::PositionArguments};
use std::collections::HashSet;
use std::io::Write;

#[derive(clap::Args)]
#[group(skip)]
pub struct Arguments {
    #[command(flatten)]
    position: PositionArguments,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut routes = arguments.position.read()?.legal_routes();
    routes.sort_by_cached_key(ToString::to_string);
    let mut printed = HashSet::new();
    for route in routes.iter().filter(|route| printed.insert(*route.as_move())) {
        writeln!(out, "{route}")?;
    }
    Ok(())
}

//! Shashka's rules and engine without a window.

mod analyse;
mod annotate;
mod bench;
mod book;
mod combinations;
mod convert;
mod endgames;
mod engine_match;
mod failure;
mod files;
mod games;
mod hub;
mod moves;
mod openings;
mod perft;
mod position;
mod progress;
mod puzzles;
mod replay;
mod train;
mod values;
mod variants;

use clap::{Parser, Subcommand};
use failure::Failure;
use std::io::{self, Write};
use std::process::ExitCode;

/// Shashka's rules and engine without a window
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// List the variants, id first
    Variants,
    /// List the legal moves of a position in long form
    Moves(moves::Arguments),
    /// Count the move sequences of a given length
    Perft(perft::Arguments),
    /// Play the games of a PDN file, and print a line of JSON for each
    Replay(games::Arguments),
    /// Print the games of a PDN file as clean PDN 3.0 in UTF-8
    Convert(games::Arguments),
    /// Search a position and print the result as JSON
    Analyse(analyse::Arguments),
    /// Review the games of a PDN file, and write them with their mistakes marked and explained
    Annotate(annotate::Arguments),
    /// Mine puzzles from the engine's own games, or check a file of them
    #[command(subcommand)]
    Puzzles(puzzles::Command),
    /// Be an engine for a program that speaks the Hub protocol
    Hub(hub::Arguments),
    /// Play two engines against each other, and estimate the difference in Elo
    Match(engine_match::Arguments),
    /// Time the move generator and the search, and count the combinations that it sees
    Bench(bench::Arguments),
    /// Learn an evaluation from the engine's own games
    #[command(subcommand)]
    Train(train::Command),
    /// Work out a variant's endgame tables
    Endgames(endgames::Arguments),
    /// Make an opening book from the engine's own searches
    Book(book::Arguments),
}

fn run(command: Command) -> Result<(), Failure> {
    let out = &mut io::BufWriter::new(io::stdout().lock());
    let result = match command {
        Command::Variants => variants::run(out).map_err(Failure::Output),
        Command::Moves(arguments) => moves::run(&arguments, out),
        Command::Perft(arguments) => perft::run(&arguments, out),
        Command::Replay(arguments) => replay::run(&arguments, out),
        Command::Convert(arguments) => convert::run(&arguments, out),
        Command::Analyse(arguments) => analyse::run(&arguments, out),
        Command::Annotate(arguments) => annotate::run(&arguments, out),
        Command::Puzzles(command) => puzzles::run(&command, out),
        Command::Hub(arguments) => hub::run(&arguments, out),
        Command::Match(arguments) => engine_match::run(&arguments, out),
        Command::Bench(arguments) => bench::run(&arguments, out),
        Command::Train(command) => train::run(&command, out),
        Command::Endgames(arguments) => endgames::run(&arguments, out),
        Command::Book(arguments) => book::run(&arguments, out),
    };
    out.flush()?;
    result
}

fn main() -> ExitCode {
    match run(Cli::parse().command) {
        Ok(()) => ExitCode::SUCCESS,
        // A closed pipe means that the reader has all that it wanted, as with `| head`.
        Err(Failure::Output(error)) if error.kind() == io::ErrorKind::BrokenPipe => {
            ExitCode::SUCCESS
        }
        Err(failure) => {
            let _ = writeln!(io::stderr(), "shashka-cli: {failure}");
            ExitCode::FAILURE
        }
    }
}

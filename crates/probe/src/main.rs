//! Plays, times and kills the real program from outside: synthetic input goes in through the X
//! server and pixels come out. Run it on a display of its own, as `scripts/probe` does.

mod board;
mod display;
mod kill;
mod kill_library;
mod library;
mod measure;
mod play;
mod program;
mod random;

use clap::{Parser, ValueEnum};
use std::path::PathBuf;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
struct Arguments {
    job: Job,
    /// The shashka executable
    program: PathBuf,
}

#[derive(Clone, Copy, ValueEnum)]
enum Job {
    /// Win a game against the computer
    Play,
    /// Kill it at 100 random moments of play
    Kill,
    /// Time a tap, and weigh CPU and memory
    Measure,
    /// Kill it in the middle of imports, restores and rating updates
    KillLibrary,
    /// Time launch, saving a move and History, with no games, 10,000 and 100,000
    Library,
}

fn main() -> Result<()> {
    let Arguments { job, program } = Arguments::parse();
    let program = program::Program::new(program)?;
    match job {
        Job::Play => play::run(&program),
        Job::Kill => kill::run(&program),
        Job::Measure => measure::run(&program),
        Job::KillLibrary => kill_library::run(&program),
        Job::Library => library::run(&program),
    }
}

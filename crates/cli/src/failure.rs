use std::io;

/// An error that ends the program with exit status 1. Wrong arguments are reported by clap, with
/// status 2.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("bad FEN: {0}")]
    Fen(#[from] shashka_rules::any::FenError),
    #[error("{file}: {error}")]
    Input { file: String, error: shashka_rules::pdn::ReadError },
    #[error("{0}: no game was found")]
    NoGames(String),
    #[error("{bad} of {all} games could not be played to their end")]
    BadGames { bad: u64, all: u64 },
    #[error("{file}: {error}")]
    File { file: String, error: io::Error },
    #[error("{file}: game {number} {fault}")]
    NotPuzzles { file: String, number: usize, fault: String },
    #[error("{bad} of {all} puzzles do not hold")]
    BadPuzzles { bad: usize, all: usize },
    #[error("no puzzle turned up in {0} games running")]
    NoPuzzleFound(u64),
    #[error("{file}: {fault}")]
    InvalidFile { file: String, fault: String },
    #[error("{0}")]
    Other(String),
    #[error("cannot write the output: {0}")]
    Output(#[from] io::Error),
}

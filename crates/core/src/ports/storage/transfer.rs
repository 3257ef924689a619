//! Imports, exports, backups and restores: the jobs that take long enough to show their progress.

use super::Loaded;
use crate::library::Filter;
use serde::{Deserialize, Serialize};
use shashka_rules::any::Variant;
use shashka_rules::pdn::Topic;
use std::path::PathBuf;

#[derive(Debug, Serialize, Deserialize)]
pub enum Job {
    Import(Vec<Input>),
    Export(Filter, PathBuf),
    /// Writes these bytes as a file of the player's.
    Save(Vec<u8>, PathBuf),
    BackUp(PathBuf),
    Restore(PathBuf),
    /// Goes back to the [`super::RestorePoint`] with this id. That is a restore too.
    UndoRestore(u32),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Input {
    File(PathBuf),
    Pasted(String),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Outcome {
    Imported(ImportReport),
    Saved(PathBuf),
    /// The platform has handed the saved file to another app.
    Shared,
    Restored(Box<Loaded>),
    Stopped,
    Failed(Failure),
}

/// Why a job failed. It has changed nothing. Each string names a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Failure {
    Missing(String),
    Unreadable(String),
    Unwritable(String),
    DiskFull,
    TooLarge(String),
    OwnFolder,
    NoGames,
    NotABackup(String),
    NewerBackup(String),
    DamagedBackup(String),
    /// The history cannot be read, and the player has been told why.
    NoHistory,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ImportReport {
    pub added: usize,
    pub duplicates: usize,
    /// The collection that the last new game went into.
    pub collection: String,
    /// The rules under which games that name none were read.
    pub guessed: Vec<Variant>,
    pub misread: Vec<Misread>,
    /// How many more games were misread than are listed.
    pub unlisted: usize,
    /// What was guessed or skipped in the games that came in.
    pub warnings: Vec<Misread>,
    pub unlisted_warnings: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Misread {
    /// The name is empty for pasted text.
    pub file: String,
    /// Games and lines are counted from 1.
    pub game: usize,
    pub line: u64,
    pub players: String,
    pub trouble: Trouble,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Trouble {
    /// The moves before this one were kept, and the rest became a comment.
    BreaksOff(u32),
    FirstMove,
    Position,
    AnotherGame,
    TooLong,
    Garbled,
    /// Nothing after this line could be read.
    RestOfFile,
    NoGames,
    NotText,
    /// A warning comes with the words of the file that it is about.
    Warning(Topic, String),
}

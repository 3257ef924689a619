//! The port to the saved data. `shashka-store` serves it, and answers requests in order.

mod transfer;

pub use transfer::{Failure, ImportReport, Input, Job, Misread, Outcome, Trouble};

use crate::club::LocalTournament;
use crate::library::{Continuations, Filter, Opened, Overview, Page, Query};
use crate::online::Access;
use crate::play::{GameId, ProfileId, Record, Score};
use crate::problem;
use crate::profiles::{Players, Progress};
use crate::serde_as::json_text;
use crate::settings::Settings;
use serde::{Deserialize, Serialize};
use shashka_rules::any::PdnGame;

/// What the app starts from, at launch and after a restore.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Loaded {
    #[serde(with = "json_text")]
    pub settings: Settings,
    #[serde(with = "json_text")]
    pub guest_progress: Progress,
    #[serde(with = "json_text")]
    pub players: Players,
    /// What was on the analysis board, as stored PDN.
    pub analysis: Option<String>,
    #[serde(with = "json_text")]
    pub access: Access,
    /// The guest and each profile have one at most.
    pub open_games: Vec<Record>,
    #[serde(with = "json_text")]
    pub tournaments: Vec<LocalTournament>,
    pub problems: Vec<Problem>,
    /// The latest comes first.
    pub restore_points: Vec<RestorePoint>,
}

/// The data that a restore replaced, which the player can go back to.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RestorePoint {
    pub id: u32,
    /// When the restore was made, in seconds since 1970.
    pub at: i64,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Request {
    /// Makes all of the changes in one transaction. What cannot be written is tried again.
    Write(Vec<Change>),
    Page(Query),
    /// Reads a game of the history, with any changes to it that are still unwritten.
    Open(GameId),
    /// Adds a game unless the history has it, and then reads it.
    AddAndOpen {
        game: Box<PdnGame>,
        collection: String,
        at: i64,
    },
    /// Counts the moves that the matching games have in the filter's position.
    Continuations(Filter),
    Collections,
    /// Reads the exercises among the matching games, in the order of the list.
    Exercises(Filter, ExerciseUse),
    /// Puts the matching games in the collection of this name.
    Move(Filter, String),
    /// Lists the guest's games against the computer or online.
    GuestsGames,
    Delete(Filter),
    /// Brings back what the last deletion took.
    Undelete,
    /// Starts a job, which ends with [`Reply::Done`]. The core runs one job at a time.
    Start(Job),
    StopJob,
    /// After a restore the store drops all writes, which are about data that is gone, until this.
    Resume,
}

/// What exercises are wanted for. It comes back with them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ExerciseUse {
    /// To solve, from this game's exercise or else from the first that is unsolved.
    Solve(Option<GameId>),
    /// To print, with this many on a page.
    Print(usize),
    /// To set as homework.
    Assign,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Change {
    Settings(#[serde(with = "json_text")] Settings),
    GuestProgress(#[serde(with = "json_text")] Box<Progress>),
    Players(#[serde(with = "json_text")] Players),
    Access(#[serde(with = "json_text")] Access),
    /// What is on the analysis board, as stored PDN.
    Analysis(String),
    /// An open game is kept for Continue. One that has ended moves to the history if it counts, and
    /// is forgotten if not. `at` is in seconds since 1970.
    Game {
        record: Box<Record>,
        at: i64,
    },
    /// Adds a game to the history that was not played here.
    AddGame {
        game: Box<PdnGame>,
        collection: String,
        at: i64,
    },
    Favourite(GameId, bool),
    Note(GameId, String),
    /// The game with the player's comments and variations, as stored PDN.
    Annotation(GameId, String),
    /// Makes the games that [`Request::GuestsGames`] lists this profile's.
    GiveGuestsGames(ProfileId),
    Tournament(#[serde(with = "json_text")] Box<LocalTournament>),
    DeleteTournament(u64),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Reply {
    Problem(Problem),
    /// What could not be written has been written after all.
    Recovered,
    /// The history has gained or lost games.
    HistoryChanged,
    /// This finished game is safe on the disk.
    Stored(GameId),
    /// Each game comes with its result and the time of its end.
    GuestsGames(Vec<(Record, Score, i64)>),
    Page(Query, Page),
    Opened(Option<Box<Opened>>),
    Continuations(Filter, Continuations),
    /// The overview of the whole history.
    Collections(Overview),
    Exercises(Vec<problem::Problem>, ExerciseUse),
    /// How far the job has come, in percent.
    Progress(u8),
    Done(Outcome),
}

/// Something that the player should be told about their saved data. Each string names a file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Problem {
    /// The database was set aside, and a snapshot of this time took its place.
    RolledBack {
        kept_as: String,
        to: i64,
    },
    /// The database was set aside, and there was no sound snapshot.
    DamagedDatabase {
        kept_as: String,
    },
    DamagedSettings {
        kept_as: String,
    },
    DamagedProgress {
        kept_as: String,
    },
    DamagedPlayers {
        kept_as: String,
    },
    DamagedBoard {
        kept_as: String,
    },
    DamagedGame {
        kept_as: String,
    },
    DamagedHistory {
        kept_as: String,
    },
    Newer(String),
    Unreadable(String),
    DiskFull,
    WriteRefused(String),
    NoFolder,
    InUse,
}

impl Problem {
    /// Whether the problem is over once the write succeeds.
    pub fn is_failed_write(&self) -> bool {
        matches!(self, Problem::DiskFull | Problem::WriteRefused(_) | Problem::InUse)
    }
}

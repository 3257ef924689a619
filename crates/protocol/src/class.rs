//! A coach's class: its pupils, their homework and their tournaments.

use crate::{ClassId, Entry, GameId, HomeworkId, Player, Terms, TournamentId};
use serde::{Deserialize, Serialize};
use shashka_tournament::{Stage, Tournament};

/// A pupil gets their own row alone, and no code, reports or entries.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Class {
    pub id: ClassId,
    pub name: String,
    /// The coach's name.
    pub coach: String,
    /// With this code a registered player joins the class.
    pub code: String,
    pub pupils: Vec<Pupil>,
    /// The newest comes first, here and among the tournaments.
    pub homework: Vec<Homework>,
    pub tournaments: Vec<TournamentName>,
    pub reports: Vec<Report>,
    pub entries: Vec<NumberedEntry>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Pupil {
    pub player: Player,
    /// The coach made this account, and it signs in with a card.
    pub card: bool,
    pub banned: bool,
    pub online: bool,
    /// The game in progress, if the coach may watch it.
    pub game: Option<GameId>,
    pub work: Vec<Work>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Homework {
    pub id: HomeworkId,
    pub title: String,
    pub tasks: Vec<Task>,
}

/// A lesson, or an exercise on that lesson's theme.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Task {
    pub lesson: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub exercise: Option<Exercise>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Exercise {
    pub variant: String,
    pub fen: String,
    /// The solution, with a space between its moves.
    pub moves: String,
}

/// What a pupil has done of one homework, with a mark for each task.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Work {
    pub homework: HomeworkId,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub done: bool,
    /// Wrong moves and hints.
    pub slips: u8,
}

impl Mark {
    /// A mark only grows, so reports may come twice, late or from two devices.
    pub fn merge(self, other: Self) -> Self {
        Self { done: self.done || other.done, slips: self.slips.max(other.slips) }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Report {
    pub number: i64,
    /// These two are names.
    pub by: String,
    pub about: String,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NumberedEntry {
    pub number: i64,
    #[serde(flatten)]
    pub entry: Entry,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentName {
    pub id: TournamentId,
    pub name: String,
    pub stage: Stage,
}

/// The waits of a tournament on a server, in seconds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Pace {
    /// A player who has not come after this long loses.
    pub no_show: u32,
    /// The rest between rounds, and between the games of a match.
    pub rest: u32,
}

impl Default for Pace {
    fn default() -> Self {
        Self { no_show: 180, rest: 30 }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TournamentState {
    pub id: TournamentId,
    pub class: ClassId,
    pub terms: Terms,
    pub pace: Pace,
    /// Whether the next round waits for the coach.
    pub paused: bool,
    /// The time until the next round, or else until the first missing player loses.
    pub millis_left: Option<u64>,
    pub tournament: Tournament,
}

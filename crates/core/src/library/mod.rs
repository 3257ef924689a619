//! The history of finished and imported games: what is known of each, and how they are searched.

mod details;
mod filter;
mod normalise;
mod sort;
pub mod tags;

pub use details::{Details, LONGEST_NAME, collection_name, is_exercise};
pub use filter::{Filter, Kind, read_years, years_text};
pub use sort::{Sort, SortKey};

use crate::play::{Character, GameId, PlayerResult, ProfileId, Score, Seat, Standing};
use serde::{Deserialize, Serialize};
use shashka_rules::any::{BySide, Move, PdnGame, Position, Side, Variant};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Source {
    People,
    /// One person, on that side, played against the computer.
    Solo(Side),
    /// An online game, with the side that was played on this device.
    Online(Side),
    /// The game was imported, or saved from the analysis board.
    Written,
}

/// As much of a game as a filter needs, apart from its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Facts {
    pub variant: Variant,
    pub source: Source,
    pub score: Score,
    pub profiles: BySide<Option<ProfileId>>,
}

impl Facts {
    pub fn side_of(&self, profile: ProfileId) -> Option<Side> {
        Side::ALL.into_iter().find(|&side| self.profiles[side] == Some(profile))
    }

    /// The side whose wins are shown as wins: the computer's opponent, or else the viewer's.
    pub fn own_side(&self, viewer: Option<ProfileId>) -> Option<Side> {
        match self.source {
            Source::Solo(side) | Source::Online(side) => Some(side),
            _ => self.side_of(viewer?),
        }
    }

    /// Like [`Facts::own_side`], but `None` for a game that someone else played on this device.
    pub fn side_played_by(&self, viewer: Option<ProfileId>) -> Option<Side> {
        self.own_side(viewer).filter(|&side| self.profiles[side] == viewer)
    }
}

/// What a row of the history shows.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub id: GameId,
    pub facts: Facts,
    /// When the game ended here or was imported, in seconds since 1970.
    pub saved: i64,
    /// The Date tag of a written game.
    pub date: String,
    /// The Event tag of a written game.
    pub event: String,
    pub seats: BySide<Seat>,
    pub character: Option<Character>,
    pub names: BySide<String>,
    pub standings: BySide<Option<Standing>>,
    pub last_position: Position,
    pub note: String,
    pub favourite: bool,
    /// The Opening tag, or else the key of a named opening.
    pub opening: String,
    /// An exercise is opened with its solution hidden.
    pub is_exercise: bool,
}

/// A game of the history, opened for study.
#[derive(Debug, Serialize, Deserialize)]
pub struct Opened {
    pub summary: Summary,
    pub game: PdnGame,
    /// Whether the main line is how a game went, and not the player's own tries.
    pub is_record: bool,
}

/// Which rows of the history are wanted.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    /// All pages of one list share a ticket, and keep their rows. A new ticket filters afresh.
    pub ticket: u64,
    pub filter: Filter,
    pub rows: std::ops::Range<usize>,
}

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Page {
    /// How many games match.
    pub total: usize,
    pub games: Vec<Summary>,
    pub overview: Overview,
}

/// Names, each with how many games have it.
pub type Counts = Vec<(String, usize)>;

/// What is known of a list as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Overview {
    /// The variants that the whole history has games of.
    pub variants: Vec<Variant>,
    /// All the collections, in the order of their names.
    pub collections: Counts,
    /// Those that hold exercises, each with how many.
    pub exercise_sets: Counts,
    /// The commonest openings of the collection that is listed.
    pub openings: Counts,
    /// The results of the player whom the filter is about.
    pub score: Results,
    /// How many of the matches are exercises.
    pub exercises: usize,
}

/// The results of some games, for one side. `games` counts the unfinished ones too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Results {
    pub games: usize,
    pub wins: usize,
    pub draws: usize,
    pub losses: usize,
}

impl Results {
    pub fn add(&mut self, result: Option<PlayerResult>) {
        self.games += 1;
        match result {
            Some(PlayerResult::Win) => self.wins += 1,
            Some(PlayerResult::Draw) => self.draws += 1,
            Some(PlayerResult::Loss) => self.losses += 1,
            None => {}
        }
    }
}

/// What was played from one position. The results are White's.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Continuations {
    pub games: usize,
    /// The most played move comes first.
    pub moves: Vec<(Move, Results)>,
}

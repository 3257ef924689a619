//! All that has to be kept of a game.

use super::{Character, Clock};
use serde::{Deserialize, Serialize};
use shashka_engine::Level;
use shashka_rules::{ByColor, Color, Position, Reason, Route};
use std::num::NonZero;

/// A shorter game leaves no trace in the history.
const PLIES_THAT_COUNT: usize = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GameId(pub u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ProfileId(pub NonZero<u32>);

/// Where a profile stood in the variant's ranking once a game was over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Standing {
    pub place: u16,
    pub rating: i32,
    /// By this game.
    pub change: i32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Person,
    Computer(Level),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Rule(Reason),
    Resigned,
    Left,
    Agreed,
    OutOfTime,
    /// A new game took its place. It has no result.
    Unfinished,
}

impl Cause {
    pub const fn id(self) -> &'static str {
        match self {
            Cause::Rule(reason) => reason.id(),
            Cause::Resigned => "resigned",
            Cause::Left => "left",
            Cause::Agreed => "agreed",
            Cause::OutOfTime => "time",
            Cause::Unfinished => "unfinished",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    pub winner: Option<Color>,
    pub cause: Cause,
}

/// Rules fixed before the game. Whether captures are compulsory is part of its variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Agreed {
    pub touch_move: bool,
    /// No take-backs or hints.
    pub unaided: bool,
    pub clock: Option<Clock>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    pub id: GameId,
    /// Decides the computer's chance choices.
    pub seed: u64,
    pub seats: ByColor<Seat>,
    /// Who the computer is, on the journey.
    pub character: Option<Character>,
    /// Empty for a player who gave none.
    pub names: ByColor<String>,
    /// `None` for a guest, and for the computer.
    pub profiles: ByColor<Option<ProfileId>>,
    pub standings: ByColor<Option<Standing>>,
    /// Between two people: whoever is to move has the near side.
    pub board_turns: bool,
    pub agreed: Agreed,
    pub start: Position,
    pub played: Vec<Route>,
    /// What Redo would play, the next move last.
    pub undone: Vec<Route>,
    pub ending: Option<Ending>,
}

impl Record {
    pub fn new(start: Position, seats: ByColor<Seat>, board_turns: bool, seed: u64) -> Self {
        let (id, played, undone) = (GameId(rand::random()), Vec::new(), Vec::new());
        Self {
            id,
            seed,
            seats,
            character: None,
            names: ByColor::default(),
            profiles: ByColor::default(),
            standings: ByColor::default(),
            agreed: Agreed::default(),
            board_turns,
            start,
            played,
            undone,
            ending: None,
        }
    }

    /// The computer's side and level, unless two people play.
    pub fn computer(&self) -> Option<(Color, Level)> {
        Color::BOTH.into_iter().find_map(|color| match self.seats[color] {
            Seat::Computer(level) => Some((color, level)),
            Seat::Person => None,
        })
    }

    /// Against the computer, who plays it.
    pub fn owner(&self) -> Option<ProfileId> {
        self.profiles[!self.computer()?.0]
    }

    pub fn beaten_character(&self) -> Option<Character> {
        let (side, _) = self.computer()?;
        self.character.filter(|_| self.ending.is_some_and(|ending| ending.winner == Some(!side)))
    }

    /// Whether it began from a position that someone chose.
    pub fn is_set_up(&self) -> bool {
        self.start != Position::start(self.start.variant())
    }

    /// Whether it is long enough to enter the history.
    pub fn counts(&self) -> bool {
        self.played.len() >= PLIES_THAT_COUNT
    }
}

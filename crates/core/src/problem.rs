//! A position with its solution that did not come with the app: an exercise from a collection, or
//! one of the player's own mistakes.

use crate::play::GameId;
use serde::{Deserialize, Serialize};
use shashka_rules::any::{Item, PdnGame};
use shashka_rules::{Move, Position};

/// An exercise has at most this many plies.
pub const LONGEST_SOLUTION: usize = 41;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    /// The game of the history that holds it, if there is one.
    pub game: Option<GameId>,
    pub start: Position,
    pub solution: Vec<Move>,
}

impl Problem {
    /// The solution is the game's main line, up to any set-up.
    pub fn of(game: &PdnGame, id: GameId) -> Option<Self> {
        let items = game.items().iter().take_while(|item| !matches!(item, Item::Setup(_)));
        let moves =
            items.filter_map(|it| if let Item::Move(it) = it { it.draughts() } else { None });
        let problem =
            Self { game: Some(id), start: *game.start().draughts()?, solution: moves.collect() };
        Some(problem).filter(|it| !it.solution.is_empty())
    }

    /// The id depends on the position alone, so it is the same on every device.
    pub fn id(&self) -> u32 {
        crc32fast::hash(format!("{} {}", self.start.variant().id(), self.start.fen()).as_bytes())
    }
}

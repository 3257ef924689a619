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
    /// The solution is the game's main line, up to any set-up. Where the loser moves first, as in
    /// "Black to move, White wins", the exercise begins after that move.
    pub fn of(game: &PdnGame, id: GameId) -> Option<Self> {
        let items = game.items().iter().take_while(|item| !matches!(item, Item::Setup(_)));
        let moves =
            items.filter_map(|it| if let Item::Move(it) = it { it.draughts() } else { None });
        let (mut start, mut solution) = (*game.start().draughts()?, Vec::from_iter(moves));
        let is_lost = game.winner() == Some(Some((!start.turn()).into()));
        if is_lost && solution.len() >= 2 && solution.len().is_multiple_of(2) {
            start = start.play(&solution.remove(0)).ok()?;
        }
        Some(Self { game: Some(id), start, solution }).filter(|it| !it.solution.is_empty())
    }

    /// The id depends on the position alone, so it is the same on every device.
    pub fn id(&self) -> u32 {
        id_of(&self.start)
    }
}

/// The id of the exercise that begins in this position.
pub fn id_of(start: &Position) -> u32 {
    crc32fast::hash(format!("{} {}", start.variant().id(), start.fen()).as_bytes())
}

#[cfg(test)]
mod tests {
    use super::*;
    use shashka_rules::Color;

    #[test]
    fn the_solver_has_the_winners_side_when_the_loser_moves_first() {
        let problem = |result: &str| {
            let tags = format!("[GameType \"25\"] [Result \"{result}\"] [FEN \"B:Wc3,a1:Bb6\"]");
            let game = PdnGame::from_stored(&format!("{tags} 1... b6-c5 2. c3-b4 *")).unwrap();
            Problem::of(&game, GameId(1)).map(|it| (it.start.turn(), it.solution.len()))
        };
        assert_eq!(problem("1-0"), Some((Color::White, 1)));
        assert_eq!(["0-1", "*"].map(problem), [Some((Color::Black, 2)); 2]);
    }
}

//! A race to the first king. The engine plays for the game, and may let a king through to win it.

use shashka_rules::{Move, Position};
use std::collections::HashMap;

/// This many moves take a man across the small board.
const MOST_MOVES: u32 = 7;

/// The quickest move that crowns first whatever the replies.
pub fn winning_move(position: &Position) -> Option<Move> {
    let mut race = Race::default();
    (1..=MOST_MOVES).find_map(|moves| race.within(position, moves))
}

#[derive(Default)]
struct Race(HashMap<(Position, u32), Option<Move>>);

impl Race {
    fn within(&mut self, position: &Position, moves: u32) -> Option<Move> {
        if let Some(&known) = self.0.get(&(*position, moves)) {
            return known;
        }
        let found = position.legal_moves().into_iter().find(|played| {
            let Ok(next) = position.play(played) else { return false };
            let mut loses = |reply: &Move| {
                let again = next.play(reply).ok().filter(|_| moves > 1 && !reply.crowns());
                again.is_some_and(|again| self.within(&again, moves - 1).is_some())
            };
            played.crowns() || next.legal_moves().iter().all(&mut loses)
        });
        self.0.insert((*position, moves), found);
        found
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use shashka_rules::Variant;

    #[test]
    fn the_race_is_run_by_the_man_who_can_win_it() {
        let runner = |fen| winning_move(&Position::from_fen(Variant::RUSSIAN, fen).unwrap());
        assert_eq!(runner("W:Wg5,h2:Ba5").unwrap().from().to_string(), "g5");
        assert_eq!(runner("W:Wg3,h2:Ba5"), None);
    }
}

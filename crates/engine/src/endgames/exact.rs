//! What the tables say of one position.

use super::{Endgames, MAX_PIECES, TableResult};
use shashka_rules::{Move, Plies, Position, kernel};

/// The result of best play for the side to move, with no draw rule counted. For the result of
/// a game, see [`Proven`](super::Proven).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exact {
    /// The side to move wins in this many plies.
    Win(Plies),
    /// Neither side can force a win.
    Draw,
    /// The side to move loses in this many plies.
    Loss(Plies),
}

impl Exact {
    /// Looks the position up. Returns `None` if the endgame tables do not cover it.
    ///
    /// ```
    /// use shashka_engine::Exact;
    /// use shashka_rules::{Plies, Position, Variant};
    ///
    /// let first_position = Position::from_fen(Variant::ENGLISH, "W:WK27,K23:BK28,12")?;
    /// assert_eq!(Exact::of(&first_position), Some(Exact::Win(Plies(57))));
    /// assert_eq!(Exact::of(&Position::start(Variant::ENGLISH)), None);
    /// # Ok::<(), shashka_rules::FenError>(())
    /// ```
    pub fn of(position: &Position) -> Option<Self> {
        if position.pieces().count() > MAX_PIECES as usize {
            return None;
        }
        let tables = Endgames::shipped(position.variant())?;
        let moves = position.legal_moves();
        if moves.is_empty() {
            return Some(Exact::Loss(Plies(0)));
        }
        if moves.iter().any(Move::is_capture) {
            let after = |played| Some(Self::of(&position.play(played).ok()?)?.a_ply_earlier());
            let results: Option<Vec<Self>> = moves.iter().map(after).collect();
            return results?.into_iter().max_by_key(|result| result.rank());
        }
        if position.count(!position.turn()) == 0 {
            return Some(Exact::Win(Plies(1)));
        }
        Some(match tables.probe(&kernel::board::<u64>(position))? {
            TableResult::Draw => Exact::Draw,
            TableResult::Decided(plies) if plies % 2 == 1 => Exact::Win(Plies(plies.into())),
            TableResult::Decided(plies) => Exact::Loss(Plies(plies.into())),
        })
    }

    fn a_ply_earlier(self) -> Self {
        match self {
            Exact::Win(Plies(plies)) => Exact::Loss(Plies(plies + 1)),
            Exact::Draw => Exact::Draw,
            Exact::Loss(Plies(plies)) => Exact::Win(Plies(plies + 1)),
        }
    }

    fn rank(self) -> i64 {
        match self {
            Exact::Win(Plies(plies)) => i64::MAX - i64::from(plies),
            Exact::Draw => 0,
            Exact::Loss(Plies(plies)) => i64::MIN + i64::from(plies),
        }
    }
}

/// In an ending that the tables call drawn, a search sees no difference between the drawing moves.
/// This returns those that offer no capture if possible, and leave the opponent the most ways to go
/// wrong.
pub fn best_drawing_moves(position: &Position, among: Option<&[Move]>) -> Option<Vec<Move>> {
    Exact::of(position).filter(|&result| result == Exact::Draw)?;
    let rank = |played: &Move| {
        let next =
            position.play(played).ok().filter(|next| Exact::of(next) == Some(Exact::Draw))?;
        let replies = next.legal_moves();
        let loses = |reply: &&Move| {
            next.play(reply).is_ok_and(|after| matches!(Exact::of(&after), Some(Exact::Win(_))))
        };
        let share = 100 * replies.iter().filter(loses).count() / replies.len().max(1);
        Some((!replies.iter().any(Move::is_capture), share))
    };
    let mut moves = position.legal_moves();
    moves.retain(|played| among.is_none_or(|among| among.contains(played)));
    let most = moves.iter().filter_map(rank).max()?;
    moves.retain(|played| rank(played) == Some(most));
    Some(moves)
}

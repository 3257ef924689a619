//! The draw counters, kept by games and by searches alike.

use crate::ending::Count;
use crate::kernel::{Bits, Board, RawMove};
use crate::{Plies, Reason, Variant};

/// The most ending rules that a variant has.
pub const MAX_ENDINGS: usize = 5;

/// The draw rule that will end the game first, if nothing restarts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Countdown {
    /// The rule.
    pub reason: Reason,
    /// The plies still allowed. At 0 the game is drawn, unless that last ply won it.
    pub left: Plies,
}

/// A small value, so that a search can copy it from node to node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Counters {
    /// Since the last capture or advance of a man. No older position can come again.
    pub idle: Plies,
    /// Since the last capture or crowning.
    steady: Plies,
    /// One per ending rule of the variant, while its count runs.
    endings: [Option<Plies>; MAX_ENDINGS],
}

impl Counters {
    /// For a position with no history.
    pub fn new<B: Bits>(variant: Variant, board: &Board<B>) -> Self {
        Self::default().count_endings(variant, board)
    }

    /// After `played` has led to `board`.
    #[inline]
    pub fn after<B: Bits>(&self, variant: Variant, played: &RawMove<B>, board: &Board<B>) -> Self {
        let captured = played.captured.any();
        let by_man = played.crowns || !board.kings.has(played.to);
        // On a chequered board every step of a man changes its rank.
        let geometry = &variant.movement().geometry;
        let advanced = by_man
            && (geometry.is_chequered()
                || geometry.square(played.from).rank != geometry.square(played.to).rank);
        let counters = Self {
            idle: if captured || advanced { Plies(0) } else { self.idle.next() },
            steady: if captured || played.crowns { Plies(0) } else { self.steady.next() },
            endings: self.endings,
        };
        let dormant = !board.kings.any()
            && board.occupied().without_lowest().without_lowest().any()
            && self.endings == [None; MAX_ENDINGS];
        if dormant { counters } else { counters.count_endings(variant, board) }
    }

    fn count_endings<B: Bits>(mut self, variant: Variant, board: &Board<B>) -> Self {
        let long_diagonal = B::narrow(variant.movement().long_diagonal);
        for (ending, counter) in variant.row().endings.iter().zip(&mut self.endings) {
            let holds = ending.condition.holds(board, long_diagonal);
            let one_more = counter.map_or(Plies(0), Plies::next);
            *counter = match ending.count {
                Count::Held => holds.then_some(one_more),
                Count::Since | Count::SinceAlone => {
                    (holds || counter.is_some()).then_some(one_more)
                }
                Count::Steady => holds.then_some(self.steady),
            };
        }
        self
    }

    /// Of rules that run out together, the first in the variant's table names the draw.
    #[inline]
    pub fn countdown(&self, variant: Variant) -> Countdown {
        let row = variant.row();
        let left = |limit: Plies, used: Plies| Plies(limit.0.saturating_sub(used.0));
        let mut nearest = Countdown {
            reason: Reason::NoProgress,
            left: left(row.no_progress.plies(), self.idle),
        };
        if self.endings.iter().all(Option::is_none) {
            return nearest;
        }
        for (ending, counter) in row.endings.iter().zip(self.endings).rev() {
            let left = counter.map(|used| left(ending.limit.plies(), used));
            let alone = ending.count == Count::SinceAlone && nearest.reason == Reason::NoProgress;
            if let Some(left) = left.filter(|&left| alone || left <= nearest.left) {
                nearest = Countdown { reason: ending.reason, left };
            }
        }
        nearest
    }
}

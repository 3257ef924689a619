//! The draw counters, kept by games and by searches alike.

use crate::bitboard::{Board, RawMove};
use crate::bits::Bits;
use crate::ending::{Count, MOST_IN_A_BALANCE};
use crate::{Color, Plies, Reason, Variant};

/// No ending rule allows as many plies.
const MAX_COUNT: u32 = 254;

/// The draw rule that will end the game first, if nothing restarts it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Countdown {
    /// The rule that is being counted.
    pub reason: Reason,
    /// The plies still allowed. At 0 the game is drawn, unless that last ply won it.
    pub left: Plies,
}

/// The counts of plies that the draw rules need. The struct is small, because a search copies it
/// from node to node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Counters {
    /// The plies since the last capture or advance of a man. No older position can occur again.
    pub idle: Plies,
    /// The plies since the last capture or crowning.
    steady: Plies,
    /// Each ending rule of the variant has a byte here. It is 0 while the rule's count is not
    /// running, and otherwise one more than the plies counted.
    endings: u64,
}

impl Counters {
    /// Returns the counters of a position that has no history.
    pub fn new<B: Bits>(variant: Variant, board: &Board<B>) -> Self {
        Self::default().count_endings(variant, board)
    }

    /// The counters of a graph board, whose only counting rule is a limit on idle plies.
    pub(crate) fn only_idle(idle: Plies) -> Self {
        Self { idle, ..Self::default() }
    }

    /// Returns the counters after `played` has led to `board`.
    #[inline(always)]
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
        let [white, black] = Color::BOTH.map(|color| board.sides[color]);
        let may_be_balanced = (white & board.kings).any()
            && (black & board.kings).any()
            && board.occupied().count() <= MOST_IN_A_BALANCE;
        let no_ending_applies = !may_be_balanced
            && white.without_lowest().any()
            && black.without_lowest().any()
            && self.endings == 0;
        if no_ending_applies { counters } else { counters.count_endings(variant, board) }
    }

    #[inline(always)]
    fn count_endings<B: Bits>(self, variant: Variant, board: &Board<B>) -> Self {
        let long_diagonal = B::narrow(variant.movement().long_diagonal);
        let mut endings = 0;
        for (place, ending) in variant.row().endings.iter().enumerate() {
            let holds = ending.condition.holds(board, long_diagonal);
            let counter = self.used(place);
            let one_more = counter.map_or(Plies(0), Plies::next);
            let used = match ending.count {
                Count::Held => holds.then_some(one_more),
                Count::Since | Count::SinceAlone => {
                    (holds || counter.is_some()).then_some(one_more)
                }
                Count::Steady => holds.then_some(self.steady),
            };
            endings |= used.map_or(0, |used| u64::from(used.0.min(MAX_COUNT) + 1)) << (8 * place);
        }
        Self { endings, ..self }
    }

    #[inline(always)]
    fn used(&self, place: usize) -> Option<Plies> {
        u32::from((self.endings >> (8 * place)) as u8).checked_sub(1).map(Plies)
    }

    /// Returns the nearest draw. If several rules run out together, the first in the variant's
    /// table is the reason.
    #[inline(always)]
    pub fn countdown(&self, variant: Variant) -> Countdown {
        let row = variant.row();
        let left = |limit: Plies, used: Plies| Plies(limit.0.saturating_sub(used.0));
        let mut nearest = Countdown {
            reason: Reason::NoProgress,
            left: left(row.no_progress.plies(), self.idle),
        };
        if self.endings == 0 {
            return nearest;
        }
        for (place, ending) in row.endings.iter().enumerate().rev() {
            let left = self.used(place).map(|used| left(ending.limit.plies(), used));
            let alone = ending.count == Count::SinceAlone && nearest.reason == Reason::NoProgress;
            if let Some(left) = left.filter(|&left| alone || left <= nearest.left) {
                nearest = Countdown { reason: ending.reason, left };
            }
        }
        nearest
    }
}

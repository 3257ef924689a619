//! Which move to try first: the table's, then the biggest captures, then those that cut before.

use shashka_rules::Color;
use shashka_rules::kernel::{Bits, RawMove};

const SQUARES: usize = 128;
const HISTORY_LIMIT: i32 = 1 << 14;

#[derive(Clone, Copy)]
pub struct Candidate {
    promise: i32,
    /// The move's place in the generator's order.
    pub place: usize,
}

pub struct Ordering {
    /// How well each side's move from one square to another has done.
    history: Vec<i32>,
}

impl Ordering {
    pub fn new() -> Self {
        Self { history: vec![0; 2 * SQUARES * SQUARES] }
    }

    /// Appends a candidate for each move, the most promising first.
    #[inline]
    pub fn rank<B: Bits>(
        &self,
        turn: Color,
        moves: &[RawMove<B>],
        remembered: Option<usize>,
        candidates: &mut Vec<Candidate>,
    ) {
        let start = candidates.len();
        candidates.extend(moves.iter().enumerate().map(|(place, played)| {
            let gain = played.captured.count() as i32 + i32::from(played.crowns);
            let promise = gain * 2 * HISTORY_LIMIT + self.history[slot(turn, played)];
            Candidate { promise: if remembered == Some(place) { i32::MAX } else { promise }, place }
        }));
        // Ties go by place, so the order does not depend on the sorting algorithm.
        candidates[start..].sort_unstable_by_key(|candidate| (-candidate.promise, candidate.place));
    }

    #[inline]
    pub fn learn<B: Bits>(&mut self, turn: Color, played: &RawMove<B>, depth: u8, cut: bool) {
        let weight = (i32::from(depth).pow(2) * 8).min(HISTORY_LIMIT / 8);
        let history = &mut self.history[slot(turn, played)];
        *history += if cut { weight } else { -weight } - *history * weight / HISTORY_LIMIT;
    }
}

fn slot<B>(turn: Color, played: &RawMove<B>) -> usize {
    (turn as usize * SQUARES + usize::from(played.from)) * SQUARES + usize::from(played.to)
}

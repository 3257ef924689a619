//! Move ordering. The transposition table's move comes first, then the biggest captures, then the
//! moves that have caused cutoffs.

use shashka_rules::Color;
use shashka_rules::kernel::{Bits, RawMove};

const HISTORY_LIMIT: i32 = 1 << 12;
/// Moves are told apart by this many bits of their squares, which keeps the table in the cache.
const SLOTS: usize = 2 * 64 * 64;

/// The upper half holds a move's priority, and the lower half its place in the generator's order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Candidate(i64);

impl Candidate {
    #[inline(always)]
    pub fn place(self) -> usize {
        !(self.0 as u32) as usize
    }
}

pub struct Ordering {
    /// How well each side's move from one square to another has done.
    history: Box<[i16; SLOTS]>,
}

impl Ordering {
    pub fn new() -> Self {
        Self { history: Box::new([0; _]) }
    }

    /// Appends a candidate for each move.
    #[inline(always)]
    pub fn rank<B: Bits>(
        &self,
        turn: Color,
        moves: &[RawMove<B>],
        table_move: Option<u8>,
        candidates: &mut Vec<Candidate>,
    ) {
        for (place, played) in moves.iter().enumerate() {
            let gain = played.captured.count() as i32 + i32::from(played.crowns);
            let priority = if table_move.map(usize::from) == Some(place) {
                i32::MAX
            } else {
                gain * 4 * HISTORY_LIMIT + i32::from(self.history[slot(turn, played)])
            };
            candidates.push(Candidate(i64::from(priority) << 32 | i64::from(!(place as u32))));
        }
    }

    #[inline(always)]
    pub fn learn<B>(&mut self, turn: Color, played: &RawMove<B>, depth: u8, cut: bool) {
        let weight = (i32::from(depth).pow(2) * 8 + 16).min(HISTORY_LIMIT / 6);
        let history = &mut self.history[slot(turn, played)];
        let fading = i32::from(*history) * weight / HISTORY_LIMIT;
        *history += (if cut { weight } else { -weight } - fading) as i16;
    }
}

/// Brings the most promising move to the front. Most nodes need only that one.
#[inline(always)]
pub fn pick(candidates: &mut [Candidate]) -> usize {
    let mut best = candidates[0];
    for other in &mut candidates[1..] {
        (best, *other) = (best.max(*other), best.min(*other));
    }
    candidates[0] = best;
    best.place()
}

#[inline(always)]
fn slot<B>(turn: Color, played: &RawMove<B>) -> usize {
    (turn as usize * 64 + usize::from(played.from % 64)) * 64 + usize::from(played.to % 64)
}

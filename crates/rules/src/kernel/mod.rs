//! Bitboards and the one move generator, open to the engine. Not a stable interface.
#![allow(missing_docs)]

mod bits;
mod board;
mod capture_graph;
mod captures;
mod cpu;
mod generate;
mod perft;
mod specialise;

pub use crate::counters::Counters;
pub use crate::movement::Movement;
pub use bits::Bits;
pub use board::{Board, RawMove};
pub use cpu::Cpu;
pub use generate::{can_capture, can_step, captures, legal_moves, plain_moves};
pub use specialise::{Rules, Task, specialise};

pub(crate) use capture_graph::{CaptureGraph, Jump};
pub(crate) use captures::{MOST_ROUTES, Sink, walk_captures};
pub(crate) use generate::{plain_moves_by, walked_captures};
pub(crate) use perft::Perft;
pub(crate) use specialise::Wide;

use crate::{Game, Move, Position, Variant};

pub fn board<B: Bits>(position: &Position) -> Board<B> {
    position.board.resize()
}

pub fn counters(game: &Game) -> Counters {
    game.counters()
}

/// The occurrence of a position that draws the game.
pub fn repetitions(variant: Variant) -> usize {
    variant.row().repetitions
}

/// The plies of the tightest draw rule.
pub fn shortest_count(variant: Variant) -> u32 {
    let limits = variant.row().endings.iter().map(|ending| ending.limit);
    limits.fold(variant.row().no_progress.plies().0, |least, limit| least.min(limit.plies().0))
}

pub fn movement(variant: Variant) -> &'static Movement {
    variant.movement()
}

pub fn public_move<B: Bits>(variant: Variant, raw: &RawMove<B>) -> Move {
    Move { variant, raw: raw.resize() }
}

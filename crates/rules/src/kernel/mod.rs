//! Bitboards and the one move generator, open to the engine. Not a stable interface.
#![allow(missing_docs)]

mod bits;
mod board;
mod captures;
mod generate;
mod perft;
mod specialise;

pub use crate::counters::Counters;
pub use crate::movement::Movement;
pub use bits::Bits;
pub use board::{Board, RawMove};
pub use generate::{can_capture, can_step, captures, legal_moves};
pub use specialise::{Rules, Task, specialise};

pub(crate) use captures::{Sink, walk_captures};
pub(crate) use generate::moves_by;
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

pub fn public_move<B: Bits>(variant: Variant, raw: &RawMove<B>) -> Move {
    Move { variant, raw: raw.resize() }
}

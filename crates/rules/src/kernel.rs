//! What the engine needs from inside this crate: bitboards, the move generator and the draw
//! counters. This is not a stable interface.

pub use crate::bitboard::{
    Board, Cpu, RawMove, Rules, Task, can_capture, can_step, captures, legal_moves, plain_moves,
};
pub use crate::bits::Bits;
pub use crate::counters::Counters;
pub use crate::movement::Movement;
pub use crate::specialise::specialise;

use crate::{Game, Move, Position, Variant};

pub fn board<B: Bits>(position: &Position) -> Board<B> {
    position.board.resize()
}

pub fn counters(game: &Game) -> Counters {
    game.counters()
}

/// The game is drawn when a position occurs this many times.
pub fn repetitions(variant: Variant) -> usize {
    variant.row().repetitions
}

/// Returns how many plies the variant's strictest draw rule allows.
pub fn shortest_draw_limit(variant: Variant) -> u32 {
    let limits = variant.row().endings.iter().map(|ending| ending.limit);
    limits.fold(variant.row().no_progress.plies().0, |least, limit| least.min(limit.plies().0))
}

pub fn movement(variant: Variant) -> &'static Movement {
    variant.movement()
}

pub fn public_move<B: Bits>(variant: Variant, raw: &RawMove<B>) -> Move {
    Move { variant, raw: raw.resize() }
}

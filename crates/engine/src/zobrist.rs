//! Zobrist keys, which a move updates with a few exclusive ors.

use shashka_rules::Color;
use shashka_rules::kernel::{Bits, Board, RawMove};

const TURN: u64 = mix(u64::MAX);
/// A key for a white man, a white king, a black man and a black king on each square.
static PIECES: [u64; 512] = {
    let mut words = [0; 512];
    let mut next = 0;
    while next < words.len() {
        words[next] = mix(mix(next as u64 + 1));
        next += 1;
    }
    words
};

pub fn of<B: Bits>(board: &Board<B>) -> u64 {
    let turn = if board.turn == Color::White { 0 } else { TURN };
    board.occupied().indexes().fold(turn, |key, at| {
        let color = if board.sides[Color::White].has(at) { Color::White } else { Color::Black };
        key ^ piece(color, board.kings.has(at), at)
    })
}

/// Returns the bits of the key that flip when the move is played on this board.
#[inline(always)]
pub fn change<B: Bits>(board: &Board<B>, played: &RawMove<B>) -> u64 {
    let is_king = board.kings.has(played.from);
    let mut change = TURN
        ^ piece(board.turn, is_king, played.from)
        ^ piece(board.turn, is_king | played.crowns, played.to);
    for at in played.captured.indexes() {
        change ^= piece(!board.turn, board.kings.has(at), at);
    }
    change
}

pub fn of_runs<B>(board: &Board<B>) -> u64 {
    let [white, black] = Color::BOTH.map(|color| board.runs[color]);
    mix(u32::from_le_bytes([white.square, white.length, black.square, black.length]).into())
}

/// Mixes a word one-to-one, so that each input bit reaches every output bit.
#[inline]
pub const fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word ^ word >> 32
}

#[inline(always)]
fn piece(color: Color, is_king: bool, at: u8) -> u64 {
    PIECES[(color as usize * 2 + usize::from(is_king)) * 128 + usize::from(at % 128)]
}

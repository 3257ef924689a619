//! What squares are called.

use crate::Square;
use crate::geometry::Geometry;
use crate::kernel::Bits;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// `c3`.
    Algebraic,
    /// Playing squares count from 1 at the top left.
    FromTop,
}

impl Naming {
    /// Every playing square, in the order in which a FEN lists them.
    pub fn order(self, geometry: &Geometry) -> Vec<Square> {
        let mut squares: Vec<Square> =
            geometry.squares.indexes().map(|index| geometry.square(index)).collect();
        match self {
            Naming::Algebraic => squares.sort_unstable(),
            Naming::FromTop => squares.sort_unstable_by_key(|s| (u8::MAX - s.rank, s.file)),
        }
        squares
    }

    pub fn name(self, geometry: &Geometry, square: Square) -> String {
        match self {
            Naming::FromTop if geometry.index_of(square).is_some() => {
                let above = (geometry.height - 1 - square.rank) * (geometry.width / 2);
                (above + square.file / 2 + 1).to_string()
            }
            _ => square.to_string(),
        }
    }

    pub fn parse(self, geometry: &Geometry, name: &str) -> Option<Square> {
        let square = match self {
            Naming::Algebraic => {
                let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?;
                Square::new(letter.to_ascii_lowercase() - b'a', ordinal(&name[1..])?)
            }
            Naming::FromTop => {
                let (before, per_rank) = (ordinal(name)?, geometry.width / 2);
                let rank = (geometry.height - 1).checked_sub(before / per_rank)?;
                Square::new(before % per_rank * 2 + rank % 2, rank)
            }
        };
        geometry.index_of(square).map(|_| square)
    }
}

/// Reads a number that counts from 1 as one that counts from 0.
fn ordinal(digits: &str) -> Option<u8> {
    let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse::<u8>().ok().filter(|_| plain)?.checked_sub(1)
}

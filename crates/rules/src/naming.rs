//! What squares are called.

use crate::Square;
use crate::geometry::Geometry;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Naming {
    /// Squares have a letter and a number, as in `c3`.
    Algebraic,
    /// Playing squares count from 1 at the top left.
    FromTop,
    /// Playing squares count from 1 at the bottom right.
    FromBottom,
}

impl Naming {
    /// Every playing square, in the order in which a FEN lists them.
    pub fn order(self, geometry: &Geometry) -> Vec<Square> {
        let width = geometry.width;
        let height = geometry.height;
        let frame = (0..width * height).map(|place| match self {
            Naming::Algebraic => Square::new(place / height, place % height),
            _ => {
                self.seen_from_top(geometry, Square::new(place % width, height - 1 - place / width))
            }
        });
        frame.filter(|&square| geometry.index_of(square).is_some()).collect()
    }

    pub fn name(self, geometry: &Geometry, square: Square) -> String {
        if self == Naming::Algebraic || geometry.index_of(square).is_none() {
            return square.to_string();
        }
        let Square { file, rank } = self.seen_from_top(geometry, square);
        ((geometry.height - 1 - rank) * (geometry.width / 2) + file / 2 + 1).to_string()
    }

    pub fn parse(self, geometry: &Geometry, name: &str) -> Option<Square> {
        let square = match self {
            Naming::Algebraic => {
                let letter = name.bytes().next().filter(u8::is_ascii_alphabetic)?;
                Square::new(letter.to_ascii_lowercase() - b'a', ordinal(&name[1..])?)
            }
            _ => self.numbered(geometry, ordinal(name)?)?,
        };
        geometry.index_of(square).map(|_| square)
    }

    /// Returns the square whose number is `before + 1`. PDN files number an algebraic board from
    /// the top too.
    pub fn numbered(self, geometry: &Geometry, before: u8) -> Option<Square> {
        let per_rank = geometry.width / 2;
        let rank = (geometry.height - 1).checked_sub(before / per_rank)?;
        let square = Square::new(before % per_rank * 2 + (rank + geometry.first_file()) % 2, rank);
        geometry.is_chequered().then(|| self.seen_from_top(geometry, square))
    }

    /// Numbering from the bottom is numbering from the top with the board turned round.
    fn seen_from_top(self, geometry: &Geometry, square: Square) -> Square {
        match self {
            Naming::FromBottom => {
                Square::new(geometry.width - 1 - square.file, geometry.height - 1 - square.rank)
            }
            _ => square,
        }
    }
}

/// The Latin letter that a Cyrillic one was typed for.
pub fn latin(letter: char) -> char {
    match letter {
        'а' | 'А' => 'a',
        'с' | 'С' => 'c',
        'е' | 'Е' => 'e',
        'х' | 'Х' => 'x',
        'в' | 'В' | 'б' | 'Б' => 'b',
        'д' | 'Д' => 'd',
        'К' => 'k',
        other => other.to_ascii_lowercase(),
    }
}

/// Reads a number that counts from 1 as one that counts from 0.
fn ordinal(digits: &str) -> Option<u8> {
    let plain = digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse::<u8>().ok().filter(|_| plain)?.checked_sub(1)
}

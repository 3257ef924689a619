//! Which squares a board has, and which bit stands for each.
//!
//! Ranks lie one after another with a ghost file between them, so that a step in any direction
//! is one constant shift and a step off the side lands on a bit that is no square. A chequered
//! board leaves out the unused colour: 8×8, 10×8 and 10×10 then fit 64 bits.

use crate::bits::Bits;
use crate::{Color, Square};

/// One step, as White sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Direction {
    pub files: i8,
    pub ranks: i8,
}

impl Direction {
    /// The same step as `color` makes it: Black's men are White's mirror image.
    #[inline]
    pub const fn facing(self, color: Color) -> Direction {
        match color {
            Color::White => self,
            Color::Black => Direction { files: self.files, ranks: -self.ranks },
        }
    }
}

/// Which squares are played on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playing {
    LikeA1,
    LikeB1,
    All,
}

/// A square area that is cut out of a board. The fields are its bottom left corner and the length
/// of its side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hole(pub Square, pub u8);

impl Hole {
    pub const fn has(self, Square { file, rank }: Square) -> bool {
        let Hole(corner, side) = self;
        file.wrapping_sub(corner.file) < side && rank.wrapping_sub(corner.rank) < side
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    pub width: u8,
    pub height: u8,
    pub playing: Playing,
    ghost_files: u8,
    /// Every playing square.
    pub squares: u128,
}

impl Geometry {
    pub const fn new(width: u8, height: u8, playing: Playing) -> Self {
        Self::with_ghost_files(width, height, playing, 1)
    }

    /// A step across two files needs more than one ghost file to land on.
    pub const fn with_ghost_files(
        width: u8,
        height: u8,
        playing: Playing,
        ghost_files: u8,
    ) -> Self {
        let mut geometry = Self { width, height, playing, ghost_files, squares: 0 };
        assert!(
            !geometry.is_chequered() || geometry.stride() % 2 == 1,
            "colours need an odd stride"
        );
        let mut place = 0;
        while place < width * height {
            let square = Square::new(place % width, place / width);
            if !geometry.is_chequered() || (square.file + square.rank) % 2 == geometry.first_file()
            {
                geometry.squares |= 1 << geometry.index(square);
            }
            place += 1;
        }
        geometry
    }

    /// A hole is like the edge, since a step into it lands on a bit that is no square.
    pub const fn without(mut self, holes: &[Hole]) -> Self {
        let mut index = 0;
        let last = self.index(Square::new(self.width - 1, self.height - 1));
        while index <= last {
            let mut next = 0;
            while next < holes.len() {
                self.squares &= !((holes[next].has(self.square(index)) as u128) << index);
                next += 1;
            }
            index += 1;
        }
        self
    }

    #[inline]
    pub const fn is_chequered(&self) -> bool {
        !matches!(self.playing, Playing::All)
    }

    /// Returns the file of the first playing square on the bottom rank.
    #[inline]
    pub const fn first_file(&self) -> u8 {
        matches!(self.playing, Playing::LikeB1) as u8
    }

    #[inline]
    const fn stride(&self) -> i32 {
        (self.width + self.ghost_files) as i32
    }

    /// How far a step in this direction moves a bit.
    #[inline]
    pub const fn shift(&self, direction: Direction) -> i32 {
        (direction.ranks as i32 * self.stride() + direction.files as i32)
            >> self.is_chequered() as u8
    }

    const fn index(&self, square: Square) -> u8 {
        (square.rank * self.stride() as u8 + square.file) >> self.is_chequered() as u8
    }

    /// The bit of a playing square.
    pub fn index_of(&self, square: Square) -> Option<u8> {
        let framed = square.file < self.width && square.rank < self.height;
        let index = framed.then(|| self.index(square))?;
        let coloured = !self.is_chequered() || (square.file + square.rank) % 2 == self.first_file();
        (coloured && self.squares >> index & 1 == 1).then_some(index)
    }

    #[inline]
    pub const fn square(&self, index: u8) -> Square {
        let place = (index << self.is_chequered() as u8) + self.first_file();
        Square::new(place % self.stride() as u8, place / self.stride() as u8)
    }

    /// The playing squares that pass a test.
    pub fn mask(&self, test: impl Fn(Square) -> bool) -> u128 {
        let passing = self.squares.indexes().filter(|&index| test(self.square(index)));
        passing.fold(0, |mask, index| mask | 1 << index)
    }

    /// The playing squares of one rank. Their bits lie together, so no square needs testing.
    pub fn rank_mask(&self, rank: u8) -> u128 {
        let first_bit = |rank| 1 << self.index(Square::new(0, rank));
        self.squares & (first_bit(rank + 1) - first_bit(rank))
    }

    /// The diagonal from the playing corner of the bottom rank. Only a chequered board has one,
    /// and a hole in it leaves none.
    pub const fn long_diagonal(&self) -> u128 {
        let mut mask = 0;
        let mut step = 0;
        while self.is_chequered() && step < self.width && step < self.height {
            let file = if self.first_file() == 0 { step } else { self.width - 1 - step };
            mask |= 1 << self.index(Square::new(file, step));
            step += 1;
        }
        if mask & !self.squares == 0 { mask } else { 0 }
    }
}

#[cfg(test)]
mod tests {
    use crate::Variant;

    #[test]
    fn a_rank_mask_holds_the_playing_squares_of_that_rank_on_every_board() {
        for variant in Variant::ALL {
            let geometry = &variant.movement().geometry;
            for rank in 0..geometry.height {
                let expected = geometry.mask(|square| square.rank == rank);
                assert_eq!(geometry.rank_mask(rank), expected, "{variant}, rank {rank}");
            }
        }
    }
}

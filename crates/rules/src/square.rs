use std::fmt;

/// A place on a board seen with White at the bottom. It displays as `c3`; a variant's own name
/// for it comes from [`Variant::square_name`](crate::Variant::square_name).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Square {
    /// The column, counted from 0 at the left.
    pub file: u8,
    /// The row, counted from 0 at the bottom.
    pub rank: u8,
}

impl Square {
    /// The square on a file and a rank, both counted from 0.
    pub const fn new(file: u8, rank: u8) -> Self {
        Self { file, rank }
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let file = ('a'..='z').nth(usize::from(self.file)).unwrap_or('?');
        write!(f, "{file}{}", u16::from(self.rank) + 1)
    }
}

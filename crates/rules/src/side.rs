use crate::Color;
use std::ops::{Index, IndexMut};

/// A player's colour. Only a game for three has Red.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Side {
    White,
    Black,
    Red,
}

impl Side {
    pub const ALL: [Side; 3] = [Side::White, Side::Black, Side::Red];

    /// The letter that stands for this side in a FEN.
    pub fn letter(self) -> char {
        ['W', 'B', 'R'][self as usize]
    }

    pub fn id(self) -> &'static str {
        ["white", "black", "red"][self as usize]
    }

    pub fn color(self) -> Option<Color> {
        Color::BOTH.get(self as usize).copied()
    }
}

impl From<Color> for Side {
    fn from(color: Color) -> Self {
        Side::ALL[color as usize]
    }
}

/// One value per side. In a game for two, Red's value is unused.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct BySide<T>([T; 3]);

impl<T> BySide<T> {
    pub fn new(white: T, black: T) -> Self
    where
        T: Default,
    {
        Self([white, black, T::default()])
    }

    pub fn with_red(mut self, red: T) -> Self {
        self[Side::Red] = red;
        self
    }

    pub fn from_fn(value: impl FnMut(Side) -> T) -> Self {
        Self(Side::ALL.map(value))
    }
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    #[inline]
    fn index(&self, side: Side) -> &T {
        &self.0[side as usize]
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self.0[side as usize]
    }
}

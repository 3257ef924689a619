/// A number of turns, each by one player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Plies(pub u32);

/// A number of moves as federations count them: one turn by each player.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FullMoves(pub u32);

impl Plies {
    /// The full moves that these plies fill or begin.
    pub const fn full_moves(self) -> FullMoves {
        FullMoves(self.0.div_ceil(2))
    }

    #[inline]
    pub(crate) const fn next(self) -> Plies {
        Plies(self.0.saturating_add(1))
    }
}

impl FullMoves {
    /// Converts to plies, of which a full move has two.
    pub const fn plies(self) -> Plies {
        Plies(self.0.saturating_mul(2))
    }
}

use crate::bitboard::RawMove;
use crate::bits::Bits;
use crate::{Square, Variant};

/// A start, an end and a set of captured pieces. Routes that share all three are one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Move {
    pub(crate) variant: Variant,
    pub(crate) raw: RawMove<u128>,
}

impl Move {
    /// Where the piece starts.
    pub fn from(&self) -> Square {
        self.variant.movement().geometry.square(self.raw.from)
    }

    /// Where the piece ends. A capture may end where it began.
    pub fn to(&self) -> Square {
        self.variant.movement().geometry.square(self.raw.to)
    }

    /// Where the captured pieces stand, in no particular order.
    pub fn captured(&self) -> impl Iterator<Item = Square> + use<> {
        let geometry = &self.variant.movement().geometry;
        self.raw.captured.indexes().map(|index| geometry.square(index))
    }

    /// Whether the move captures a piece.
    pub fn is_capture(&self) -> bool {
        self.raw.captured.any()
    }

    /// Whether the move turns a man into a king.
    pub fn crowns(&self) -> bool {
        self.raw.crowns
    }
}

/// The move is not legal in this position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the move is not legal in this position")]
pub struct IllegalMove;

/// One step or jump of a [`Route`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Hop {
    /// Where the piece lands.
    pub to: Square,
    /// The piece jumped on the way.
    pub victim: Option<Square>,
    /// Whether the piece began the move as a man and is a king after this hop.
    pub crowned: bool,
}

/// One way to play a move, hop by hop.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    pub(crate) played: Move,
    pub(crate) hops: Vec<Hop>,
}

impl Route {
    pub(crate) fn of_plain_move(played: Move) -> Self {
        let hop = Hop { to: played.to(), victim: None, crowned: played.crowns() };
        Self { played, hops: vec![hop] }
    }

    pub(crate) fn set_crowning(&mut self, crowns: bool) {
        self.played.raw.crowns = crowns;
        let last = self.hops.len() - 1;
        for (place, hop) in self.hops.iter_mut().enumerate() {
            hop.crowned = crowns && (hop.crowned || place == last);
        }
    }

    /// The move that this route plays.
    pub fn as_move(&self) -> &Move {
        &self.played
    }

    /// The hops in order. A route has at least one.
    pub fn hops(&self) -> &[Hop] {
        &self.hops
    }

    /// The start, then every landing square.
    pub fn squares(&self) -> impl Iterator<Item = Square> {
        std::iter::once(self.played.from()).chain(self.hops.iter().map(|hop| hop.to))
    }
}

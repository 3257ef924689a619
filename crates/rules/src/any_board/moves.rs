use super::Variant;
use crate::bits::Bits;
use crate::graph_board::{RawMove, Rules};
use crate::side::{BySide, Side};
use crate::{Hop, Square};
use std::fmt;

/// A withdrawal is written as the side's letter and this suffix, as in `R-out`.
pub const WITHDRAWS: &str = "-out";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Move {
    Draughts(crate::Move),
    GraphBoard(Rules, RawMove),
    /// One of three players gives up, in or out of turn. The move starts and ends on one of their
    /// pieces.
    Withdrawal(Rules, Side, Square),
}

impl Move {
    pub fn draughts(&self) -> Option<crate::Move> {
        if let Move::Draughts(played) = self { Some(*played) } else { None }
    }

    pub fn from(&self) -> Square {
        match *self {
            Move::Draughts(played) => played.from(),
            Move::GraphBoard(rules, raw) => (rules.ruleset().square)(raw.from),
            Move::Withdrawal(.., at) => at,
        }
    }

    pub fn to(&self) -> Square {
        match *self {
            Move::Draughts(played) => played.to(),
            Move::GraphBoard(rules, raw) => (rules.ruleset().square)(raw.to),
            Move::Withdrawal(.., at) => at,
        }
    }

    pub fn captured(&self) -> impl Iterator<Item = Square> + use<> {
        let graph_board = match *self {
            Move::GraphBoard(rules, raw) => {
                Some(raw.captured.indexes().map(rules.ruleset().square))
            }
            _ => None,
        };
        let draughts = self.draughts().map(|played| played.captured());
        draughts.into_iter().flatten().chain(graph_board.into_iter().flatten())
    }

    pub fn is_capture(&self) -> bool {
        self.captured().next().is_some()
    }

    pub fn crowns(&self) -> bool {
        match self {
            Move::Draughts(played) => played.crowns(),
            Move::GraphBoard(_, raw) => raw.crowns,
            Move::Withdrawal(..) => false,
        }
    }

    pub fn withdraws(&self) -> Option<Side> {
        if let Move::Withdrawal(_, side, _) = self { Some(*side) } else { None }
    }

    pub(super) fn write(&self, squares: impl Iterator<Item = Square>) -> String {
        let variant = match *self {
            Move::Draughts(played) => Variant::Draughts(played.variant),
            Move::GraphBoard(rules, _) => Variant::GraphBoard(rules),
            Move::Withdrawal(_, side, _) => return format!("{}{WITHDRAWS}", side.letter()),
        };
        let names: Vec<String> = squares.map(|square| variant.square_name(square)).collect();
        names.join(if self.is_capture() { "x" } else { "-" })
    }
}

impl From<crate::Move> for Move {
    fn from(played: crate::Move) -> Self {
        Move::Draughts(played)
    }
}

/// One way to play a move. It displays in long form.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Route {
    pub(super) played: Move,
    pub(super) hops: Vec<Hop>,
    pub(super) removed_sides: BySide<bool>,
}

impl Route {
    pub fn as_move(&self) -> &Move {
        &self.played
    }

    /// Only a withdrawal has no hops.
    pub fn hops(&self) -> &[Hop] {
        &self.hops
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        std::iter::once(self.played.from()).chain(self.hops.iter().map(|hop| hop.to))
    }

    /// Whether that side's pieces leave the board afterwards, though they were not captured.
    pub fn removes_side(&self, side: Side) -> bool {
        self.removed_sides[side]
    }

    pub fn draughts(&self) -> Option<crate::Route> {
        Some(crate::Route { played: self.played.draughts()?, hops: self.hops.clone() })
    }
}

impl From<crate::Route> for Route {
    fn from(crate::Route { played, hops }: crate::Route) -> Self {
        Self { played: played.into(), hops, removed_sides: BySide::default() }
    }
}

impl From<&crate::Route> for Route {
    fn from(route: &crate::Route) -> Self {
        route.clone().into()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.played.write(self.squares()))
    }
}

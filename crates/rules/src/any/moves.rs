use super::routes::Continuations;
use super::{BySide, Position, Side, Variant};
use crate::graph_board::{RawMove, Rules};
use crate::kernel::Bits;
use crate::notation::{self, passes_through};
use crate::{Hop, IllegalMove, Square};
use std::fmt;

/// After a side's letter.
const WITHDRAWS: &str = "-out";

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    Draughts(crate::Move),
    GraphBoard(Rules, RawMove),
    /// One of three players gives up, in or out of turn. It starts and ends on one of their pieces.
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

    fn write(&self, squares: impl Iterator<Item = Square>) -> String {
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
pub struct Route {
    pub(super) played: Move,
    pub(super) hops: Vec<Hop>,
    pub(super) sweeps: BySide<bool>,
}

impl Route {
    pub fn as_move(&self) -> &Move {
        &self.played
    }

    /// Only a withdrawal has none.
    pub fn hops(&self) -> &[Hop] {
        &self.hops
    }

    pub fn squares(&self) -> impl Iterator<Item = Square> {
        std::iter::once(self.played.from()).chain(self.hops.iter().map(|hop| hop.to))
    }

    /// Whether that side's pieces leave the board afterwards, though they were not captured.
    pub fn sweeps(&self, side: Side) -> bool {
        self.sweeps[side]
    }

    pub fn draughts(&self) -> Option<crate::Route> {
        Some(crate::Route { played: self.played.draughts()?, hops: self.hops.clone() })
    }
}

impl From<crate::Route> for Route {
    fn from(crate::Route { played, hops }: crate::Route) -> Self {
        Self { played: played.into(), hops, sweeps: BySide::default() }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum MoveTextError {
    #[error("a move is two or more playing squares, joined by - or x")]
    Syntax,
    #[error("no legal move fits")]
    Illegal,
    #[error("it could mean several moves")]
    Ambiguous,
}

impl Position {
    pub fn long_form(&self, played: &Move) -> Result<String, IllegalMove> {
        Ok(self.route(played)?.to_string())
    }

    /// By its two end squares, or in long form where those fit another move too.
    pub fn short_form(&self, played: &Move) -> Result<String, IllegalMove> {
        if let Some((position, played)) = self.draughts().zip(played.draughts()) {
            return position.short_form(&played);
        }
        let ends = [played.from(), played.to()];
        let rivals = self.routes_between(&ends).routes;
        match !rivals.is_empty() && rivals.iter().all(|route| route.as_move() == played) {
            true => Ok(played.write(ends.into_iter())),
            false => self.long_form(played),
        }
    }

    /// As [`crate::Position::parse_route`]. Where a drop and a capture join the same two squares,
    /// the sign decides.
    pub fn parse_route(&self, text: &str) -> Result<Route, MoveTextError> {
        let withdraws = |side: &&Side| text.strip_prefix(side.letter()) == Some(WITHDRAWS);
        if let Some(&side) = self.variant().sides().iter().find(withdraws) {
            return self.withdrawal(side).ok_or(MoveTextError::Illegal);
        }
        let named = notation::read_squares(text, |name| self.variant().parse_square(name));
        let named = named.ok_or(MoveTextError::Syntax)?;
        let Continuations { mut routes, complete } = self.routes_between(&named);
        if complete {
            routes.retain(|route| passes_through(route.played.from(), &route.hops, &named));
        } else {
            // Only the ends of an incomplete route are looked at, but a whole one must be right.
            let is_exact = |route: &Route| route.squares().eq(named.iter().copied());
            routes.retain(|route| is_exact(route) || named.len() == 2);
        }
        let (dashed, crossed) = (text.contains('-'), text.contains(notation::CAPTURE_SIGNS));
        prefer(&mut routes, |route| if route.played.is_capture() { crossed } else { dashed });
        prefer(&mut routes, |route| route.hops.len() + 1 == named.len());
        let first = routes.first().ok_or(MoveTextError::Illegal)?;
        let only = routes.iter().all(|route| route.played == first.played);
        only.then(|| first.clone()).ok_or(MoveTextError::Ambiguous)
    }
}

/// Keeps only the routes that pass the test, unless none does.
fn prefer(routes: &mut Vec<Route>, test: impl Fn(&Route) -> bool) {
    if routes.iter().any(&test) {
        routes.retain(test);
    }
}

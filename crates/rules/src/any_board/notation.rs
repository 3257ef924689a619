//! Writes a move in its short or long form, and reads either form.

use super::moves::WITHDRAWS;
use super::{Continuations, Move, Position, Route};
use crate::IllegalMove;
use crate::notation::{self, passes_through};
use crate::side::Side;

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

    /// Writes a move as its two end squares, or in long form where those fit another move too.
    pub fn short_form(&self, played: &Move) -> Result<String, IllegalMove> {
        if let Some((position, played)) = self.draughts().zip(played.draughts()) {
            return position.short_form(&played);
        }
        let ends = [played.from(), played.to()];
        let rivals = self.routes_between(&ends).routes;
        if !rivals.is_empty() && rivals.iter().all(|route| route.as_move() == played) {
            Ok(played.write(ends.into_iter()))
        } else {
            self.long_form(played)
        }
    }

    /// Works like [`crate::Position::parse_route`]. Where a drop and a capture join the same two
    /// squares, the sign decides.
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
        let dashed = text.contains('-');
        let crossed = text.contains(notation::CAPTURE_SIGNS);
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

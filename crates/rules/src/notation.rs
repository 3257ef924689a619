//! Moves as text: `c3-d4`, `h6xf8xb4xe1`, `4x15`.

use crate::{Hop, IllegalMove, Move, Position, Route, Square};
use std::fmt;

/// No route takes this many bytes to write.
const MAX_BYTES: usize = 256;
pub(crate) const CAPTURE_SIGNS: [char; 4] = ['x', 'X', '×', ':'];

/// Why a text names no single move.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveTextError {
    /// The text is not two or more playing squares.
    #[error("a move is two or more playing squares, joined by - or x")]
    Syntax,
    /// No legal move fits.
    #[error("no legal move fits")]
    Illegal,
    /// Several moves fit. The list has one route of each.
    #[error("it could mean {}", .0.iter().map(Route::to_string).collect::<Vec<_>>().join(" or "))]
    Ambiguous(Vec<Route>),
}

/// A route displays in long form: the start and every landing square.
impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&join(self.as_move(), self.squares()))
    }
}

impl Position {
    /// Writes a legal move with every landing square of one of its routes.
    pub fn long_form(&self, played: &Move) -> Result<String, IllegalMove> {
        Ok(self.route(played)?.to_string())
    }

    /// Writes a legal move as its two end squares, or in long form where those fit another move
    /// too.
    pub fn short_form(&self, played: &Move) -> Result<String, IllegalMove> {
        if !played.is_capture() {
            return self.long_form(played);
        }
        let mut rivals = self.legal_moves();
        rivals.retain(|other| (other.from(), other.to()) == (played.from(), played.to()));
        if rivals == [*played] {
            Ok(join(played, [played.from(), played.to()].into_iter()))
        } else {
            self.long_form(played)
        }
    }

    /// The legal move that a text names, as [`Position::parse_route`] reads it.
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveTextError> {
        self.parse_route(text).map(|route| *route.as_move())
    }

    /// Reads squares joined by `-`, `x`, `×`, `:` or spaces. A complete route means that route.
    /// Otherwise landings may be left out, so long as one move alone fits. Where the captures have
    /// over a thousand routes, only the two ends of an incomplete route are looked at.
    pub fn parse_route(&self, text: &str) -> Result<Route, MoveTextError> {
        let named = read_squares(text, |name| self.variant.parse_square(name))
            .ok_or(MoveTextError::Syntax)?;
        let mut fitting = self.routes_fitting(&named);
        match fitting.len() {
            0 | 1 => fitting.pop().ok_or(MoveTextError::Illegal),
            _ => Err(MoveTextError::Ambiguous(fitting)),
        }
    }

    /// The route that has exactly these squares, or else a route of each move that they could mean.
    pub(crate) fn routes_fitting(&self, named: &[Square]) -> Vec<Route> {
        let is_exact = |route: &Route| route.squares().eq(named.iter().copied());
        let (Some(&from), Some(&to)) = (named.first(), named.last()) else { return Vec::new() };
        if self.is_crowded() {
            if let Some(exact) = self.crowded_routes_along(named, 1).into_iter().find(is_exact) {
                return vec![exact];
            }
            let moves = self.legal_moves().into_iter();
            let fitting = moves.filter(|played| (played.from(), played.to()) == (from, to));
            let fitting: Vec<Route> =
                fitting.filter_map(|played| self.route(&played).ok()).collect();
            // A list that is as long as a whole route, but matches no route, has a wrong square in
            // it.
            return fitting.into_iter().filter(|it| named.len() <= it.hops.len().max(2)).collect();
        }
        let routes = self.legal_routes();
        if let Some(exact) = routes.iter().find(|route| is_exact(route)) {
            return vec![exact.clone()];
        }
        let mut fitting: Vec<Route> = Vec::new();
        for route in routes.into_iter().filter(|route| route.passes_through(named)) {
            if fitting.iter().all(|other| other.as_move() != route.as_move()) {
                fitting.push(route);
            }
        }
        fitting
    }
}

fn join(played: &Move, squares: impl Iterator<Item = Square>) -> String {
    let names: Vec<String> = squares.map(|square| played.variant.square_name(square)).collect();
    names.join(if played.is_capture() { "x" } else { "-" })
}

pub(crate) fn read_squares(
    text: &str,
    parse: impl Fn(&str) -> Option<Square>,
) -> Option<Vec<Square>> {
    if text.len() > MAX_BYTES {
        return None;
    }
    let parts = |letter| matches!(letter, '-' | ' ') || CAPTURE_SIGNS.contains(&letter);
    let names = text.split(parts).filter(|name| !name.is_empty());
    let squares: Option<Vec<Square>> = names.map(parse).collect();
    squares.filter(|squares| squares.len() >= 2)
}

impl Route {
    pub(crate) fn passes_through(&self, named: &[Square]) -> bool {
        passes_through(self.played.from(), &self.hops, named)
    }
}

pub(crate) fn passes_through(from: Square, hops: &[Hop], named: &[Square]) -> bool {
    let ([first, between @ .., last], [landings @ .., end]) = (named, hops) else {
        return false;
    };
    let mut landings = landings.iter();
    (*first, *last) == (from, end.to)
        && between.iter().all(|&square| landings.any(|hop| hop.to == square))
}

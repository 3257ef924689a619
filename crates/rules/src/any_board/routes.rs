//! Legal moves and their routes. A *crowded* position has too many routes to list, and its moves
//! can take tenths of a second the first time that they are asked for.

use super::position::removed_sides;
use super::{Move, Position, Route};
use crate::bitboard::{CaptureGraph, MAX_ROUTES};
use crate::bits::Bits;
use crate::graph_board::{Board, CaptureTree, Jump, RawMove};
use crate::{Hop, IllegalMove, Square};
use std::sync::Arc;

/// No capture has more jumps than this.
const MAX_JUMPS_PER_ROUTE: u32 = 64;

/// Legal routes that begin with the same squares.
#[derive(Clone, Debug)]
pub struct Continuations {
    pub routes: Vec<Route>,
    /// This is false if some routes are left out. Every possible next hop still has a route that
    /// takes it.
    pub complete: bool,
}

/// The captures of a crowded position, as [`Position::prepare_moves`] found them.
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct PreparedMoves(Option<Captures>);

#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
enum Captures {
    Draughts(crate::Position, Arc<CaptureGraph<u128>>),
    GraphBoard(Board, Arc<CaptureTree>),
}

impl PreparedMoves {
    /// Makes the position's moves ready here too.
    pub fn remember(self) {
        match self.0 {
            Some(Captures::Draughts(position, graph)) => position.remember_capture_graph(graph),
            Some(Captures::GraphBoard(board, tree)) => CaptureTree::remember(&board, tree),
            None => {}
        }
    }
}

impl Position {
    pub fn is_crowded(&self) -> bool {
        self.dispatch(crate::Position::is_crowded, Board::is_crowded)
    }

    /// Returns false if asking for the moves would be slow. [`Position::prepare_moves`] makes it
    /// true.
    pub fn has_moves_ready(&self) -> bool {
        let graph_board = |board: &Board| !board.is_crowded() || CaptureTree::is_ready(board);
        self.dispatch(crate::Position::has_moves_ready, graph_board)
    }

    /// Does the slow work for a crowded position, on whichever thread calls it. The result is only
    /// needed by a caller that does not share this thread's memory.
    pub fn prepare_moves(&self) -> PreparedMoves {
        PreparedMoves(self.is_crowded().then(|| match *self {
            Position::Draughts(position) => Captures::Draughts(position, position.capture_graph()),
            Position::GraphBoard(board) => Captures::GraphBoard(board, CaptureTree::of(&board)),
        }))
    }

    pub fn play(&self, played: &Move) -> Result<Position, IllegalMove> {
        if !self.is_legal(played) {
            return Err(IllegalMove);
        }
        Ok(self.play_unchecked(played))
    }

    pub(crate) fn is_legal(&self, played: &Move) -> bool {
        match (self, played) {
            (Position::Draughts(position), Move::Draughts(played)) => position.is_legal(played),
            _ => self.route(played).is_ok(),
        }
    }

    pub fn legal_moves(&self) -> Vec<Move> {
        let graph_board = |board: &Board| {
            let public = |raw| Move::GraphBoard(board.rules, raw);
            if board.is_crowded() {
                return CaptureTree::of(board).moves().map(public).collect();
            }
            let mut list = Vec::new();
            board.legal_moves(&mut list);
            list.into_iter().map(public).collect()
        };
        self.dispatch(|it| it.legal_moves().into_iter().map(Move::Draughts).collect(), graph_board)
    }

    /// Lists every way to play each legal move. In a crowded position it lists one route each of up
    /// to two moves for every start and end, which is enough to tell where there is a choice.
    pub fn legal_routes(&self) -> Vec<Route> {
        let graph_board = |board: &Board| {
            let along = walk_along(board, &[], u32::MAX);
            if along.complete {
                return along.routes;
            }
            let tree = CaptureTree::of(board);
            let cells = board.rules.ruleset().cells;
            let starts = board.sides[board.turn].indexes();
            let ends = starts.flat_map(|from| (0..cells).map(move |to| (from, to)));
            let moves = ends.flat_map(|(from, to)| tree.moves_between(from, to).take(2));
            moves.filter_map(|raw| route_in(board, &tree, raw)).collect()
        };
        self.dispatch(|it| it.legal_routes().into_iter().map(Route::from).collect(), graph_board)
    }

    /// The legal routes that begin with this start and these landings.
    pub fn continuations(&self, squares: &[Square]) -> Continuations {
        let mut found = self.routes_along(squares, MAX_ROUTES);
        if !found.complete {
            for next in self.variant().squares() {
                let further = self.routes_along(&[squares, &[next]].concat(), 1);
                found.routes.extend(further.routes);
            }
        }
        found
    }

    pub fn route(&self, played: &Move) -> Result<Route, IllegalMove> {
        let route = match (self, *played) {
            (Position::Draughts(position), Move::Draughts(played)) => {
                position.route(&played).ok().map(Route::from)
            }
            (Position::GraphBoard(board), Move::GraphBoard(_, raw)) => {
                let along = walk_along(board, &[raw.from], u32::MAX);
                if along.complete {
                    along.routes.into_iter().find(|route| route.as_move() == played)
                } else {
                    route_in(board, &CaptureTree::of(board), raw)
                }
            }
            (_, Move::Withdrawal(_, side, _)) => self.withdrawal(side),
            _ => None,
        };
        route.filter(|route| route.as_move() == played).ok_or(IllegalMove)
    }

    /// Visits one route of each legal move, in no particular order, without holding them all at
    /// once.
    pub fn for_each_move(&self, mut visit: impl FnMut(Route)) {
        if let Position::GraphBoard(board) = self
            && board.is_crowded()
        {
            let tree = CaptureTree::of(board);
            return tree.moves().filter_map(|raw| route_in(board, &tree, raw)).for_each(visit);
        }
        let mut routes = self.legal_routes();
        routes.sort_by_cached_key(ToString::to_string);
        let mut seen = std::collections::HashSet::new();
        for route in routes {
            if seen.insert(*route.as_move()) {
                visit(route);
            }
        }
    }

    /// Legal routes from the first of these squares to the last: among them the one with exactly
    /// these squares if it is legal, and two different moves if there are two.
    pub(super) fn routes_between(&self, named: &[Square]) -> Continuations {
        let mut found = self.routes_along(&named[..1], u32::MAX);
        if !found.complete {
            found.routes = self.routes_along(named, 1).routes;
            found.routes.retain(|route| route.hops().len() + 1 == named.len());
            if found.routes.is_empty() {
                found.routes = self.legal_routes();
            }
        }
        let ends = |route: &Route| [route.as_move().from(), route.as_move().to()];
        found.routes.retain(|route| ends(route) == [named[0], named[named.len() - 1]]);
        found
    }

    /// Lists the routes that begin with `squares`, and may stop once it has about `most` of them.
    fn routes_along(&self, squares: &[Square], most: u32) -> Continuations {
        let begins_so =
            |route: &Route| route.squares().take(squares.len()).eq(squares.iter().copied());
        match self {
            Position::Draughts(position) => {
                let mut routes: Vec<Route> = Vec::new();
                let mut complete = true;
                if position.is_crowded() {
                    let most = most.min(MAX_ROUTES) as usize;
                    let captures = position.crowded_routes_along(squares, most);
                    complete = captures.len() < most;
                    routes.extend(captures.into_iter().map(Route::from));
                    routes.extend(position.plain_routes().into_iter().map(Route::from));
                } else {
                    routes = self.legal_routes();
                }
                routes.retain(begins_so);
                Continuations { routes, complete }
            }
            Position::GraphBoard(board) => {
                let cells = squares.iter().map(|&square| board.rules.ruleset().cell(square));
                match cells.collect::<Option<Vec<u8>>>() {
                    Some(cells) => {
                        walk_along(board, &cells, most.saturating_mul(MAX_JUMPS_PER_ROUTE))
                    }
                    None => Continuations { routes: Vec::new(), complete: true },
                }
            }
        }
    }
}

fn walk_along(board: &Board, prefix: &[u8], max_jumps: u32) -> Continuations {
    let mut routes = Vec::new();
    let record = |raw, jumps: &[Jump]| routes.push(route_of_jumps(board, raw, jumps));
    let complete = board.walk_along(prefix, max_jumps, record);
    Continuations { routes, complete }
}

fn route_in(board: &Board, tree: &CaptureTree, raw: RawMove) -> Option<Route> {
    Some(route_of_jumps(board, raw, &tree.route_of(&raw)?))
}

fn route_of_jumps(board: &Board, raw: RawMove, jumps: &[Jump]) -> Route {
    let square = board.rules.ruleset().square;
    let jump =
        |it: &Jump| Hop { to: square(it.to), victim: Some(square(it.victim)), crowned: it.crowned };
    let hops = match jumps {
        [] => vec![Hop { to: square(raw.to), victim: None, crowned: raw.crowns }],
        _ => jumps.iter().map(jump).collect(),
    };
    let removed_sides = removed_sides(&board.moved(&raw), &board.play_unchecked(&raw));
    Route { played: Move::GraphBoard(board.rules, raw), hops, removed_sides }
}

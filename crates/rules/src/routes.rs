//! The legal moves of a position, and the routes by which they are played.
//!
//! Nearly every position has a few routes, which are simply listed. One with more is *crowded*: its
//! answers come from a [`CaptureGraph`], which can take tenths of a second and is then remembered.

use crate::bitboard::{self, CaptureGraph, Jump, MAX_ROUTES, RawMove, Sink};
use crate::bits::Bits;
use crate::cache::Cache;
use crate::{Hop, IllegalMove, Move, Position, Route, Square, Variant};
use std::collections::HashMap;
use std::sync::Arc;

pub(crate) static GRAPHS: Cache<Position, CaptureGraph<u128>> = Cache::new();

impl Position {
    /// Every legal move, once. Draw rules play no part here: [`Game`](crate::Game) applies them.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut list = Vec::new();
        self.moves_by(!0, &mut list);
        list.into_iter().map(|raw| self.public_move(raw)).collect()
    }

    /// The position after a legal move.
    pub fn play(&self, played: &Move) -> Result<Position, IllegalMove> {
        if !self.is_legal(played) {
            return Err(IllegalMove);
        }
        Ok(self.play_unchecked(&played.raw))
    }

    /// Every way to play each legal move. Where there are over a thousand (some positions have
    /// billions), it lists one way to play each, and [`Position::parse_route`]
    /// still accepts them all.
    pub fn legal_routes(&self) -> Vec<Route> {
        let mut routes = match self.walk_routes() {
            Some(recorder) => recorder.legal(),
            None => self.crowded_routes(),
        };
        routes.extend(self.plain_routes());
        routes
    }

    pub(crate) fn plain_routes(&self) -> Vec<Route> {
        let mut plain = Vec::new();
        self.plain_moves_by(!0, &mut plain);
        plain.into_iter().map(|raw| Route::of_plain_move(self.public_move(raw))).collect()
    }

    /// The complete captures that the priority rule forbids, to explain a refusal with. Where the
    /// captures have over a thousand routes, it lists only some.
    pub fn outranked_routes(&self) -> Vec<Route> {
        if let Some(recorder) = self.walk_routes() {
            return recorder.outranked();
        }
        let graph = self.capture_graph();
        let is_legal =
            |route: &Route| graph.moves.iter().any(|it| it.is_same_move(&route.played.raw));
        let recorded = self.record_routes().ranked.into_iter().map(|(route, _)| route);
        recorded.filter(|route| !is_legal(route)).collect()
    }

    /// One way to play a legal move.
    pub fn route(&self, played: &Move) -> Result<Route, IllegalMove> {
        let route = if !self.is_legal(played) {
            None
        } else if !played.is_capture() {
            Some(Route::of_plain_move(*played))
        } else if let Some(recorder) = self.walk_routes() {
            recorder.legal().into_iter().find(|route| route.as_move() == played)
        } else {
            self.route_in(&self.capture_graph(), &played.raw)
        };
        route.ok_or(IllegalMove)
    }

    /// A plain move is judged without listing any capture.
    pub(crate) fn is_legal(&self, played: &Move) -> bool {
        let mut list = Vec::new();
        if played.is_capture() {
            self.captures(&mut list);
        } else {
            self.plain_moves_by(!0, &mut list);
        }
        played.variant == self.variant && list.contains(&played.raw)
    }

    /// Appends every legal capture, and the legal plain moves of the pieces in `movers`.
    pub(crate) fn moves_by(&self, movers: u128, list: &mut Vec<RawMove<u128>>) {
        self.captures(list);
        self.plain_moves_by(movers, list);
    }

    /// Appends the legal plain moves of the pieces in `movers`.
    pub(crate) fn plain_moves_by(&self, movers: u128, list: &mut Vec<RawMove<u128>>) {
        if self.variant.captures_optional() || !bitboard::can_capture(self.rules(), &self.board) {
            bitboard::plain_moves_by(self.rules(), &self.board, movers, list);
        }
    }

    pub(crate) fn is_crowded(&self) -> bool {
        bitboard::walked_captures(self.rules(), &self.board, &mut Vec::new()).is_none()
    }

    pub(crate) fn has_moves_ready(&self) -> bool {
        !self.is_crowded() || GRAPHS.get(self).is_some()
    }

    /// In a crowded position, returns up to `most` legal captures that begin with these squares.
    pub(crate) fn crowded_routes_along(&self, squares: &[Square], most: usize) -> Vec<Route> {
        let geometry = &self.variant.movement().geometry;
        let indexes: Option<Vec<u8>> = squares.iter().map(|&at| geometry.index_of(at)).collect();
        let Some([from, landings @ ..]) = indexes.as_deref() else { return Vec::new() };
        let graph = self.capture_graph();
        let listed = |(raw, jumps): (RawMove<u128>, Vec<Jump>)| {
            let listed = graph.moves.iter().find(|other| other.is_same_move(&raw))?;
            Some(self.route_of_jumps(listed, &jumps))
        };
        graph.routes_along(*from, landings, most).into_iter().filter_map(listed).collect()
    }

    /// Often most of a crowded position's routes are outranked, and the legal ones are few.
    fn crowded_routes(&self) -> Vec<Route> {
        let graph = self.capture_graph();
        let most = MAX_ROUTES as usize;
        let mut starts: Vec<Square> =
            graph.moves.iter().map(|&raw| self.public_move(raw).from()).collect();
        starts.dedup();
        let all = starts.into_iter().flat_map(|from| self.crowded_routes_along(&[from], most));
        let routes: Vec<Route> = all.take(most).collect();
        if routes.len() < most {
            return routes;
        }
        graph.moves.iter().filter_map(|raw| self.route_in(&graph, raw)).collect()
    }

    fn captures(&self, list: &mut Vec<RawMove<u128>>) {
        if bitboard::walked_captures(self.rules(), &self.board, list).is_none() {
            list.extend(&self.capture_graph().moves);
        }
    }

    pub(crate) fn remember_capture_graph(&self, graph: Arc<CaptureGraph<u128>>) {
        GRAPHS.insert(self, graph);
    }

    pub(crate) fn capture_graph(&self) -> Arc<CaptureGraph<u128>> {
        GRAPHS.get_or_make(self, || CaptureGraph::new(self.variant.movement(), &self.board))
    }

    fn route_in(&self, graph: &CaptureGraph<u128>, raw: &RawMove<u128>) -> Option<Route> {
        Some(self.route_of_jumps(raw, &graph.route_of(raw)?))
    }

    fn route_of_jumps(&self, raw: &RawMove<u128>, jumps: &[Jump]) -> Route {
        let geometry = &self.variant.movement().geometry;
        let hop = |jump: &Jump| Hop {
            to: geometry.square(jump.to),
            victim: Some(geometry.square(jump.victim)),
            crowned: jump.king,
        };
        let mut route =
            Route { played: self.public_move(*raw), hops: jumps.iter().map(hop).collect() };
        route.set_crowning(raw.crowns);
        route
    }

    fn public_move(&self, raw: RawMove<u128>) -> Move {
        Move { variant: self.variant, raw }
    }

    /// Records every route, or returns `None` if the position is crowded.
    fn walk_routes(&self) -> Option<RouteRecorder> {
        let recorder = self.record_routes();
        let cut_short = self.variant.movement().has_capture_graph() && recorder.is_full();
        (!cut_short).then_some(recorder)
    }

    fn record_routes(&self) -> RouteRecorder {
        let mut recorder =
            RouteRecorder { variant: self.variant, path: Vec::new(), ranked: Vec::new() };
        bitboard::walk_captures(self.rules(), &self.board, self.turn(), &mut recorder);
        recorder
    }
}

/// Writes down the route of each complete capture, with its rank.
struct RouteRecorder {
    variant: Variant,
    path: Vec<Hop>,
    ranked: Vec<(Route, u64)>,
}

impl RouteRecorder {
    fn legal(self) -> Vec<Route> {
        let mut legal = self.keep(|rank, best| rank == best);
        // The first route of a move decides whether it crowns, as in the move list.
        if legal.iter().any(|route| route.played.crowns()) {
            let mut crowns = HashMap::new();
            for route in &mut legal {
                let RawMove { from, to, captured, crowns: own } = route.played.raw;
                route.set_crowning(*crowns.entry((from, to, captured)).or_insert(own));
            }
        }
        legal
    }

    fn outranked(self) -> Vec<Route> {
        self.keep(|rank, best| rank < best)
    }

    fn keep(self, test: impl Fn(u64, u64) -> bool) -> Vec<Route> {
        let best = self.ranked.iter().map(|&(_, rank)| rank).max().unwrap_or_default();
        self.ranked
            .into_iter()
            .filter(|&(_, rank)| test(rank, best))
            .map(|(route, _)| route)
            .collect()
    }
}

impl Sink<u128> for RouteRecorder {
    fn hop(&mut self, victim: u128, landing: u128, crowned: bool) {
        let geometry = &self.variant.movement().geometry;
        let victim = Some(geometry.square(victim.lowest()));
        self.path.push(Hop { to: geometry.square(landing.lowest()), victim, crowned });
    }

    fn retreat(&mut self) {
        self.path.pop();
    }

    fn complete(&mut self, raw: RawMove<u128>, rank: u64) {
        let played = Move { variant: self.variant, raw };
        self.ranked.push((Route { played, hops: self.path.clone() }, rank));
    }

    fn is_full(&self) -> bool {
        self.ranked.len() > MAX_ROUTES as usize
    }
}

//! One side moves again and again, to land on stars or to take every piece.

use super::line_summary::with_turn;
use shashka_rules::{Position, Route, Square};
use std::collections::{HashSet, VecDeque};

/// Without `by_king`, a man is crowned only on the last move.
pub fn shortest_way(
    start: &Position,
    stars: Vec<Square>,
    clear: bool,
    by_king: bool,
) -> Option<Vec<Route>> {
    let side = start.turn();
    let mut seen: HashSet<(Position, Vec<Square>)> = HashSet::new();
    let mut queue = VecDeque::from([(*start, stars, Vec::new())]);
    while let Some((position, stars, way)) = queue.pop_front() {
        let crowned = way.last().is_some_and(|last: &Route| last.as_move().crowns());
        if stars.is_empty() && !(clear && position.count(!side) > 0) {
            return Some(way);
        }
        for route in position.legal_routes().into_iter().filter(|_| by_king || !crowned) {
            let next = with_turn(&position.play(route.as_move()).ok()?, side);
            let stars = not_visited(&stars, &route);
            if seen.insert((next, stars.clone())) {
                queue.push_back((next, stars, [&way[..], &[route]].concat()));
            }
        }
    }
    None
}

pub fn not_visited(stars: &[Square], route: &Route) -> Vec<Square> {
    stars.iter().copied().filter(|&star| route.hops().iter().all(|hop| hop.to != star)).collect()
}

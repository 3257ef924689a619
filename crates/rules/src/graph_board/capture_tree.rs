//! The legal moves of a crowded position, with one route for each. A batyr among shatras can have
//! 300,000 different captures, so routes share the jumps that they begin with.

use super::{Board, Jump, RawMove};
use crate::cache::{Cache, MemorySize};
use std::sync::Arc;

static TREES: Cache<Board, CaptureTree> = Cache::new();

/// A place in [`CaptureTree::jumps`], or `None` before the first jump.
type Link = Option<u32>;

#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct CaptureTree {
    /// The moves are sorted by start, end and victims. Each links to its last jump.
    moves: Vec<(RawMove, Link)>,
    /// Each jump links to the jump before it.
    jumps: Vec<(Jump, Link)>,
}

impl CaptureTree {
    pub fn of(board: &Board) -> Arc<Self> {
        TREES.get_or_make(board, || Self::new(board))
    }

    pub fn remember(board: &Board, tree: Arc<Self>) {
        TREES.insert(board, tree);
    }

    pub fn is_ready(board: &Board) -> bool {
        TREES.get(board).is_some()
    }

    fn new(board: &Board) -> Self {
        let mut moves = Vec::new();
        let mut jumps = Vec::<(Jump, Link)>::new();
        let mut last_route: Vec<u32> = Vec::new();
        board.walk(|played, route| {
            let same = |(place, jump): &(&u32, &Jump)| jumps[**place as usize].0 == **jump;
            last_route.truncate(last_route.iter().zip(route).take_while(same).count());
            for &jump in &route[last_route.len()..] {
                jumps.push((jump, last_route.last().copied()));
                last_route.push(jumps.len() as u32 - 1);
            }
            moves.push((played, last_route.last().copied()));
        });
        moves.sort_unstable_by_key(|(played, link)| (order(played), *link));
        moves.dedup_by_key(|(played, _)| *played);
        moves.shrink_to_fit();
        jumps.shrink_to_fit();
        Self { moves, jumps }
    }

    pub fn moves(&self) -> impl Iterator<Item = RawMove> {
        self.moves.iter().map(|&(played, _)| played)
    }

    pub fn moves_between(&self, from: u8, to: u8) -> impl Iterator<Item = RawMove> {
        let first = self.moves.partition_point(|(played, _)| (played.from, played.to) < (from, to));
        let later = self.moves[first..].iter().map(|&(played, _)| played);
        later.take_while(move |played| (played.from, played.to) == (from, to))
    }

    /// Returns the jumps of one way to play the move, or `None` if the move is not legal.
    pub fn route_of(&self, played: &RawMove) -> Option<Vec<Jump>> {
        let place = self.moves.binary_search_by_key(&order(played), |(other, _)| order(other));
        let jump = |link: Link| link.map(|place| self.jumps[place as usize]);
        let backwards = std::iter::successors(jump(self.moves[place.ok()?].1), |it| jump(it.1));
        let mut route: Vec<Jump> = backwards.map(|(jump, _)| jump).collect();
        route.reverse();
        Some(route)
    }
}

fn order(played: &RawMove) -> (u8, u8, u64, bool) {
    (played.from, played.to, played.captured, played.crowns)
}

impl MemorySize for CaptureTree {
    fn bytes(&self) -> usize {
        size_of_val(&self.moves[..]) + size_of_val(&self.jumps[..])
    }
}

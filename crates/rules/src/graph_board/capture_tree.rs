//! The legal moves of a crowded position, with one route for each. A batyr among shatras can have
//! 300,000 different captures, so routes share the jumps that they begin with.

use super::{Board, Leap, RawMove};
use crate::cache::{Cache, Weigh};
use std::sync::Arc;

static TREES: Cache<Board, CaptureTree> = Cache::new();

/// A place in [`CaptureTree::jumps`], or `None` before the first jump.
type Link = Option<u32>;

pub struct CaptureTree {
    /// In order of start, end and victims, each with its last jump.
    moves: Vec<(RawMove, Link)>,
    /// Each with the jump before it.
    jumps: Vec<(Leap, Link)>,
}

impl CaptureTree {
    pub fn of(board: &Board) -> Arc<Self> {
        TREES.get_or_make(board, || Self::new(board))
    }

    pub fn is_ready(board: &Board) -> bool {
        TREES.get(board).is_some()
    }

    fn new(board: &Board) -> Self {
        let (mut moves, mut jumps) = (Vec::new(), Vec::<(Leap, Link)>::new());
        let mut last_route: Vec<u32> = Vec::new();
        board.walk(|played, leaps| {
            let same = |(place, leap): &(&u32, &Leap)| jumps[**place as usize].0 == **leap;
            last_route.truncate(last_route.iter().zip(leaps).take_while(same).count());
            for &leap in &leaps[last_route.len()..] {
                jumps.push((leap, last_route.last().copied()));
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

    /// The jumps of one way to play the move. `None` if it is not legal.
    pub fn route_of(&self, played: &RawMove) -> Option<Vec<Leap>> {
        let place = self.moves.binary_search_by_key(&order(played), |(other, _)| order(other));
        let jump = |link: Link| link.map(|place| self.jumps[place as usize]);
        let backwards = std::iter::successors(jump(self.moves[place.ok()?].1), |it| jump(it.1));
        let mut leaps: Vec<Leap> = backwards.map(|(leap, _)| leap).collect();
        leaps.reverse();
        Some(leaps)
    }
}

fn order(played: &RawMove) -> (u8, u8, u64, bool) {
    (played.from, played.to, played.captured, played.crowns)
}

impl Weigh for CaptureTree {
    fn bytes(&self) -> usize {
        size_of_val(&self.moves[..]) + size_of_val(&self.jumps[..])
    }
}

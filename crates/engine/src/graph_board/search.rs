//! Paranoid alpha-beta, in which every other player is taken to be against the one who searches.
//! For two players that is the usual search. For three it still prunes, and so sees further than
//! max-n, in which each player maximises their own score.

use super::evaluation::Evaluation;
use crate::limits::{Aborted, Budget, Limits};
use crate::score::{INFINITE, MAX_PLY, WIN, Window, proven_distance};
use shashka_rules::Plies;
use shashka_rules::any::{Game, Position, Side};
use shashka_rules::graph_board::{Board, RawMove};
use shashka_rules::kernel::Bits;

const TABLE_SLOTS: u64 = 1 << 18;
/// Captures are played out for this many plies past the depth.
const MAX_QUIESCENCE_PLIES: i32 = 16;
/// Plain moves after this many are first searched a ply less deeply.
const EARLY_MOVES: usize = 4;
/// Each move beyond this many counts as a node, or else a crowded position would overrun any limit.
const USUAL_MOVES: usize = 256;

#[derive(Clone, Copy)]
struct TableEntry {
    key: u64,
    best: RawMove,
    depth: i32,
    /// The position's value lies within these bounds.
    bounds: Window,
}

pub struct Search<'a> {
    pub budget: Budget<'a>,
    side: Side,
    selective: bool,
    pub evaluation: Evaluation,
    /// A key for each board of the game and of the line, with the plies since its last progress.
    path: Vec<(u64, u32)>,
    root: usize,
    /// A list of moves for each ply, so that they are allocated only once.
    lists: Vec<Vec<RawMove>>,
    table: Vec<Option<TableEntry>>,
    /// The history heuristic counts how often a move has caused a cutoff, by its start and end.
    history: Vec<u32>,
}

impl<'a> Search<'a> {
    pub fn new(
        game: &Game,
        board: &Board,
        limits: Limits,
        table_bytes: usize,
        budget: Budget<'a>,
    ) -> Self {
        let slots = limits.node_bound().min((table_bytes / size_of::<Option<TableEntry>>()) as u64);
        let path: Vec<_> =
            game.reversible().filter_map(Position::graph_board).map(key).zip(0..).collect();
        Self {
            budget,
            side: board.turn,
            selective: limits.is_selective(),
            evaluation: Evaluation::new(board.rules),
            root: path.len(),
            path,
            lists: vec![Vec::new(); MAX_PLY + 1],
            table: vec![None; slots.clamp(1, TABLE_SLOTS) as usize],
            history: vec![0; 64 * 64],
        }
    }

    /// Scores the board without searching, but recognises a finished game.
    pub fn static_score(&self, board: &Board) -> i32 {
        let ending = self.ending(board, board.can_move(), 1);
        ending.unwrap_or_else(|| self.evaluation.estimate(board, self.side))
    }

    /// Returns the principal variation, as far as the transposition table still has it.
    pub fn line(&self, start: &Board, first: RawMove, plies: u8) -> Vec<RawMove> {
        let mut board = *start;
        let mut moves = Vec::new();
        let next = |played: &RawMove| {
            board = board.play_unchecked(played);
            board.legal_moves(&mut moves);
            self.entry(key(&board)).map(|entry| entry.best).filter(|best| moves.contains(best))
        };
        std::iter::successors(Some(first), next).take(plies.max(1).into()).collect()
    }

    pub fn value_of_move(
        &mut self,
        board: &Board,
        played: &RawMove,
        depth: i32,
        window: Window,
    ) -> Result<i32, Aborted> {
        self.budget.spend_node()?;
        let next = board.play_unchecked(played);
        let idle = self.path.last().filter(|_| !next.is_progress_from(board, played));
        let key = key(&next);
        let idle = idle.map_or(0, |last| last.1 + 1);
        let repeats = self.path.iter().rev().take(idle as usize).any(|other| other.0 == key);
        self.path.push((key, idle));
        let ply = self.path.len() - self.root;
        let mut moves = std::mem::take(&mut self.lists[ply]);
        next.legal_moves(&mut moves);
        let in_budget = (USUAL_MOVES..moves.len()).all(|_| self.budget.spend_node().is_ok());
        let value = match self.ending(&next, !moves.is_empty(), ply) {
            _ if !in_budget => Err(Aborted),
            Some(value) => Ok(value),
            None if repeats || next.countdown(Plies(idle)).left == Plies(0) => {
                Ok(self.evaluation.draw(&next))
            }
            None => self.value(&next, &mut moves, depth, window),
        };
        // A crowded position's list is too large to keep for every ply.
        if moves.capacity() <= 16 * USUAL_MOVES {
            self.lists[ply] = moves;
        }
        self.path.pop();
        value
    }

    fn ending(&self, board: &Board, can_move: bool, ply: usize) -> Option<i32> {
        let is_out = board.sides[self.side] == 0;
        let won = || !is_out && board.winner() == self.side;
        (is_out || !can_move).then(|| (WIN - ply as i32) * if won() { 1 } else { -1 })
    }

    fn value(
        &mut self,
        board: &Board,
        moves: &mut Vec<RawMove>,
        depth: i32,
        window: Window,
    ) -> Result<i32, Aborted> {
        // Each side's values are seen from its own point of view here.
        let sign = if board.turn == self.side { 1 } else { -1 };
        let turned = |(low, high): Window| if sign > 0 { (low, high) } else { (-high, -low) };
        let (floor, beta) = turned(window);
        let key = key(board);
        let mut best = -INFINITE;
        let entry = self.entry(key);
        match entry.filter(|entry| entry.depth >= depth).map(|entry| entry.bounds) {
            Some((low, high)) if low >= beta || low == high => return Ok(sign * low),
            Some((_, high)) if high <= floor => return Ok(sign * high),
            _ => {}
        }
        let too_far = depth <= -MAX_QUIESCENCE_PLIES || self.path.len() - self.root >= MAX_PLY;
        if too_far || depth <= 0 && moves.last().is_some_and(|last| last.captured == 0) {
            best = sign * self.evaluation.estimate(board, self.side);
            moves.retain(|played| played.captured != 0 && !too_far && best < beta);
        }
        self.order(board, moves, entry.map(|entry| entry.best));

        let below = depth - i32::from(moves.len() > 1 || depth <= 0);
        let mut chosen = None;
        for (place, played) in moves.iter().enumerate() {
            let alpha = best.max(floor);
            let late = self.selective && depth >= 3 && place >= EARLY_MOVES && played.captured == 0;
            let mut try_at = |depth: i32, beta| {
                Ok(sign * self.value_of_move(board, played, depth, turned((alpha, beta)))?)
            };
            let mut value =
                if place == 0 { INFINITE } else { try_at(below - i32::from(late), alpha + 1)? };
            if value > alpha && (place == 0 || late || value < beta) {
                value = try_at(below, beta)?;
            }
            if value > best {
                best = value;
                chosen = Some(*played);
            }
            if best >= beta {
                let count = &mut self.history[cell_pair(played)];
                *count = count.saturating_add(depth.max(0).pow(2) as u32);
                break;
            }
        }
        if let Some(chosen) = chosen.filter(|_| depth > 0) {
            // The distance to a win depends on the path, so for a proven score only the move is
            // stored.
            let sure = proven_distance(best).is_none();
            let low = if sure && best > floor { best } else { -INFINITE };
            let high = if sure && best < beta { best } else { INFINITE };
            let slot = self.slot(key);
            self.table[slot] = Some(TableEntry { key, best: chosen, depth, bounds: (low, high) });
        }
        Ok(sign * best)
    }

    fn order(&self, board: &Board, moves: &mut [RawMove], table_move: Option<RawMove>) {
        let priority = |played: &RawMove| {
            let gain = played.captured.count()
                + 2 * (played.captured & board.promoted).count()
                + 64 * (played.captured & board.biys).count()
                + u32::from(played.crowns);
            (Some(*played) == table_move, gain, self.history[cell_pair(played)], *played)
        };
        moves.sort_unstable_by_key(|played| std::cmp::Reverse(priority(played)));
    }

    fn slot(&self, key: u64) -> usize {
        (key % self.table.len() as u64) as usize
    }

    fn entry(&self, key: u64) -> Option<TableEntry> {
        self.table[self.slot(key)].filter(|entry| entry.key == key)
    }
}

fn cell_pair(played: &RawMove) -> usize {
    usize::from(played.from) * 64 + usize::from(played.to)
}

fn key(board: &Board) -> u64 {
    let words =
        Side::ALL.map(|side| board.sides[side]).into_iter().chain([board.promoted, board.biys]);
    words.fold(board.turn as u64, |key, word| {
        let mixed =
            u128::from(key.rotate_left(23) ^ word ^ 0xA076_1D64_78BD_642F) * 0x9E37_79B9_7F4A_7C15;
        (mixed >> 64) as u64 ^ mixed as u64
    })
}

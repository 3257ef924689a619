//! Principal-variation search below the root, with capture quiescence.

mod proof;
mod selectivity;

use super::evaluation::{EvalData, Evaluation, Probe, TABLE_WIN};
use super::ordering::{self, Candidate, Ordering};
use super::transposition::{Bound, Entry, Table};
use crate::limits::{Aborted, Budget};
use crate::score::{DRAW, INFINITE, MAX_ESTIMATE, MAX_PLY, WIN, Window};
use crate::zobrist;
use proof::Prover;
use shashka_rules::kernel::{self, Bits, Board, Counters, Cpu, RawMove, Rules};
use shashka_rules::{Color, Game, Variant};
use std::ops::RangeInclusive;

/// Forced moves take a search somewhat past its depth.
const DRAW_MARGIN: u32 = 4;
/// This capacity holds the moves of a whole path, in all but contrived positions.
const MOVES_ON_A_PATH: usize = 1024;

#[derive(Clone, Copy)]
pub struct Node<B> {
    pub board: Board<B>,
    counters: Counters,
    key: u64,
    /// Plies from the root.
    ply: usize,
    /// A bit for each of the latest plies, the last one lowest, which is set for a capture.
    captures: u8,
}

/// What the rules say of a node at which the game goes on.
#[derive(Clone, Copy)]
struct State {
    capture_due: bool,
    may_step: bool,
    /// Plies to a draw by the rules.
    left: u32,
}

impl<B: Bits> Node<B> {
    pub fn root(game: &Game) -> Self {
        let board = kernel::board(game.position());
        Self {
            board,
            counters: kernel::counters(game),
            key: zobrist::of(&board),
            ply: 0,
            captures: 0,
        }
    }
}

pub struct Search<'a, R: Rules> {
    rules: R,
    variant: Variant,
    cpu: Cpu,
    pub budget: Budget<'a>,
    pub evaluation: Evaluation<'a, R>,
    /// Whether unpromising lines are cut short.
    pub selective: bool,
    table: &'a Table,
    ordering: Ordering,
    prover: Prover,
    /// The moves of every node on the current path, and the order to try them in.
    moves: Vec<RawMove<R::Bits>>,
    candidates: Vec<Candidate>,
    /// Keys of the game's positions and then of the current path.
    path: Vec<u64>,
    /// Where the root stands in `path`.
    root: usize,
    /// The best line found from each ply.
    pub lines: Vec<Vec<RawMove<R::Bits>>>,
}

impl<'a, R: Rules> Search<'a, R> {
    pub fn new(
        rules: R,
        game: &Game,
        eval_data: EvalData<'a>,
        table: &'a Table,
        budget: Budget<'a>,
    ) -> Self {
        let mut path: Vec<u64> =
            game.reversible().map(|at| zobrist::of(&kernel::board::<R::Bits>(at))).collect();
        let root = path.len() - 1;
        path.resize(root + MAX_PLY + 1, 0);
        Self {
            rules,
            variant: game.variant(),
            cpu: Cpu::detect(),
            budget,
            evaluation: Evaluation::new(rules, game.variant(), eval_data),
            selective: false,
            table,
            ordering: Ordering::new(),
            prover: Prover::default(),
            moves: Vec::with_capacity(MOVES_ON_A_PATH),
            candidates: Vec::with_capacity(MOVES_ON_A_PATH),
            path,
            root,
            lines: vec![Vec::new(); MAX_PLY + 1],
        }
    }

    #[inline(always)]
    pub fn child(&self, node: &Node<R::Bits>, played: &RawMove<R::Bits>) -> Node<R::Bits> {
        let board = node.board.play_unchecked(self.rules.movement(), played);
        Node {
            board,
            counters: node.counters.after(self.variant, played, &board),
            key: node.key ^ zobrist::change(&node.board, played),
            ply: node.ply + 1,
            captures: node.captures << 1 | u8::from(played.captured.any()),
        }
    }

    /// Returns a move's score for the side that plays it. Any move but the first is expected to
    /// fail low, which a null window shows cheaply, and a `reduced` depth more cheaply still.
    #[inline(always)]
    pub fn value_of_move(
        &mut self,
        child: &Node<R::Bits>,
        (depth, reduced): (u8, u8),
        (alpha, beta): Window,
        first: bool,
    ) -> Result<i32, Aborted> {
        if reduced < depth {
            let score = -self.value(child, reduced, -alpha - 1, -alpha)?;
            if score <= alpha {
                return Ok(score);
            }
        }
        if !first && beta - alpha > 1 {
            let score = -self.value(child, depth, -alpha - 1, -alpha)?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.value(child, depth, -beta, -alpha)?)
    }

    pub fn extend_line(&mut self, ply: usize, played: RawMove<R::Bits>) {
        let (nearer, further) = self.lines.split_at_mut(ply + 1);
        nearer[ply].clear();
        nearer[ply].push(played);
        nearer[ply].extend_from_slice(&further[0]);
    }

    /// Returns the score for the side to move, which is exact between `alpha` and `beta` and a
    /// bound outside them. At depth 0 only captures are played, and unless the house rule allows it
    /// none is declined.
    #[inline(always)]
    fn value(
        &mut self,
        node: &Node<R::Bits>,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Aborted> {
        self.cpu.run(
            #[inline(always)]
            || self.visit(node, depth, alpha, beta),
        )
    }

    #[inline(always)]
    fn visit(
        &mut self,
        node: &Node<R::Bits>,
        mut depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Aborted> {
        let is_pv_node = beta - alpha > 1;
        if is_pv_node {
            self.lines[node.ply].clear();
        }
        let state @ State { capture_due, may_step, left } = match self.enter(node)? {
            Ok(state) => state,
            Err(score) => return Ok(score),
        };
        if !capture_due {
            match self.evaluation.look_up(&node.board, node.ply, left) {
                Some(Probe::NextPly) => depth = depth.max(1),
                // A node on the principal variation is searched on, so that the line can be shown.
                Some(Probe::Result(score)) if !is_pv_node => return Ok(score),
                Some(Probe::Result(score) | Probe::Doubtful(score)) if depth == 0 => {
                    return Ok(score);
                }
                // Once the root is known to win, the search goes on to find the way.
                Some(Probe::Unmeasured(score))
                    if depth == 0
                        || score > 0 && beta <= TABLE_WIN
                        || score < 0 && alpha >= -TABLE_WIN =>
                {
                    return Ok(score);
                }
                _ => {}
            }
        }

        let is_leaf = depth == 0 && may_step || node.ply == MAX_PLY;
        let mut stand_pat = -INFINITE;
        if is_leaf {
            stand_pat = self.evaluation.estimate(&node.board);
            if !capture_due || stand_pat >= beta || node.ply == MAX_PLY {
                return Ok(stand_pat);
            }
        }

        let key = self.table_key(node, depth, left);
        let entry = if depth > 0 { self.table.get(key, node.ply) } else { None };
        let proof = entry.filter(|entry| self.selective && entry.is_proof(node.ply, left));
        if let Some(entry) = entry
            && !is_pv_node
            && (entry.depth >= depth && entry.is_in_time(node.ply, left) || proof.is_some())
            && entry.settles((alpha, beta))
        {
            return Ok(entry.score);
        }
        if self.selective
            && !is_pv_node
            && proof.is_none()
            && let Some(score) = self.probcut(node, depth, beta, capture_due)?
        {
            return Ok(score);
        }

        let start = self.list_moves(node, state, depth)?;
        let table_move = entry.and_then(|entry| entry.best);
        let (score, best) =
            self.try_moves(node, start, depth, (alpha.max(stand_pat), beta), table_move)?;
        // A search that has pruned the line of a proof must not forget the proof.
        if let Some(proof) = proof.filter(|it| score * it.score.signum() <= MAX_ESTIMATE) {
            return Ok(proof.score);
        }
        if depth > 0 {
            let (bound, best) = match score {
                _ if score >= beta => (Bound::Lower, best),
                _ if score <= alpha => (Bound::Upper, table_move),
                _ => (Bound::Exact, best),
            };
            let entry = Entry { score, bound, depth, best };
            if proof.is_none() || entry.is_proof(node.ply, left) {
                self.table.put(key, node.ply, entry);
            }
        }
        Ok(score.max(stand_pat))
    }

    /// Counts a node and puts it on the path. The inner error is the score of a game that has ended.
    #[inline(always)]
    fn enter(&mut self, node: &Node<R::Bits>) -> Result<Result<State, i32>, Aborted> {
        self.budget.spend_node()?;
        let capture_due = kernel::can_capture(self.rules, &node.board);
        let may_step = (!capture_due || self.rules.captures_optional())
            && kernel::can_step(self.rules, &node.board);
        if !capture_due && !may_step {
            let decided = WIN - node.ply as i32;
            return Ok(Err(if self.variant.is_giveaway() { decided } else { -decided }));
        }
        self.path[self.root + node.ply] = node.key;
        let left = node.counters.countdown(self.variant).left.0;
        let drawn = left == 0 || self.repeats(node);
        Ok(if drawn { Err(DRAW) } else { Ok(State { capture_due, may_step, left }) })
    }

    /// Appends a node's moves to `self.moves`, and returns where they start.
    #[inline(always)]
    fn list_moves(
        &mut self,
        node: &Node<R::Bits>,
        state: State,
        depth: u8,
    ) -> Result<usize, Aborted> {
        let start = self.moves.len();
        if state.capture_due {
            let work = kernel::captures(self.rules, &node.board, &mut self.moves);
            if work > 0 {
                self.budget.spend_on_captures(work)?;
            }
        }
        if state.may_step && depth > 0 {
            kernel::plain_moves(self.rules, &node.board, &mut self.moves);
        }
        Ok(start)
    }

    /// Returns a score to cut off with if a shallow search is well above `beta`, since a deep one
    /// would very likely agree.
    #[inline(always)]
    fn probcut(
        &mut self,
        node: &Node<R::Bits>,
        depth: u8,
        beta: i32,
        capture_due: bool,
    ) -> Result<Option<i32>, Aborted> {
        let Some((shallow, margin)) = selectivity::probcut(depth) else { return Ok(None) };
        let target = beta + margin;
        // A side that must capture twice running may be in the midst of the other's combination.
        let in_combination = capture_due && node.captures & 0b10 != 0;
        if in_combination
            || beta.abs() >= MAX_ESTIMATE
            || !capture_due
                && self.evaluation.estimate(&node.board) < target - selectivity::PROBCUT_SHORTFALL
        {
            return Ok(None);
        }
        let score = self.value(node, shallow, target - 1, target)?;
        Ok((score >= target).then_some(if score > MAX_ESTIMATE { score } else { score - margin }))
    }

    /// Searches `self.moves[start..]`. Returns the best score, and its move's index among them.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node<R::Bits>,
        start: usize,
        depth: u8,
        (mut alpha, beta): Window,
        table_move: Option<u8>,
    ) -> Result<(i32, Option<u8>), Aborted> {
        let end = self.moves.len();
        if end - start == 1 {
            // A forced move costs no depth, and needs no ordering.
            let played = self.moves[start];
            self.moves.truncate(start);
            let child = self.child(node, &played);
            if depth > 0 {
                self.table.prefetch(child.key);
            }
            let score = -self.value(&child, depth, -beta, -alpha)?;
            if score > alpha && score < beta {
                self.extend_line(node.ply, played);
            }
            return Ok((score, Some(0)));
        }
        let below = depth.saturating_sub(1);
        let turn = node.board.turn;
        self.ordering.rank(turn, &self.moves[start..], table_move, &mut self.candidates);
        let is_pv_node = beta - alpha > 1;

        let mut best = (-INFINITE, None);
        for next in start..end {
            let place = ordering::pick(&mut self.candidates[next..end]);
            let played = self.moves[start + place];
            let child = self.child(node, &played);
            let is_plain = !played.captured.any() && !played.crowns;
            let reduction = if self.selective && is_plain {
                selectivity::reduction(depth, next - start, is_pv_node)
            } else {
                0
            };
            let depths = (below, below.saturating_sub(reduction));
            if depths.1 > 0 {
                self.table.prefetch(child.key);
                // Once one move has failed to cut off, the rest will very likely be searched too.
                if next == start + 1 {
                    self.prefetch_children(node, start);
                }
            }
            let score = self.value_of_move(&child, depths, (alpha, beta), next == start)?;
            if score > best.0 {
                best = (score, place.try_into().ok());
            }
            if score >= beta {
                self.learn_cutoff(turn, start..=next, place, depth);
                break;
            }
            if score > alpha {
                alpha = score;
                self.extend_line(node.ply, played);
            }
        }
        self.moves.truncate(start);
        self.candidates.truncate(start);
        Ok(best)
    }

    #[inline(always)]
    fn prefetch_children(&self, node: &Node<R::Bits>, start: usize) {
        for played in &self.moves[start..] {
            self.table.prefetch(node.key ^ zobrist::change(&node.board, played));
        }
    }

    /// Teaches the ordering that, of the candidates tried, the move at `place` caused a cutoff.
    #[inline(always)]
    fn learn_cutoff(&mut self, turn: Color, tried: RangeInclusive<usize>, place: usize, depth: u8) {
        let moves = &self.moves[*tried.start()..];
        if depth > 0 && moves.len() > 1 {
            for candidate in &self.candidates[tried] {
                let cut = candidate.place() == place;
                self.ordering.learn(turn, &moves[candidate.place()], depth, cut);
            }
        }
    }

    /// Near a draw by the rules, positions with the same pieces differ by their counters, so those
    /// go into the key.
    #[inline(always)]
    fn table_key(&self, node: &Node<R::Bits>, depth: u8, left: u32) -> u64 {
        let draw_in_sight = left <= u32::from(depth) + DRAW_MARGIN;
        let key = if draw_in_sight { zobrist::mix(node.key ^ u64::from(left)) } else { node.key };
        match self.rules.movement().king_run_limit {
            Some(_) => key ^ zobrist::of_runs(&node.board),
            None => key,
        }
    }

    /// A cycle inside the search could be repeated at will, so once is enough. Positions of the
    /// game itself count as the rules count them.
    #[inline(always)]
    fn repeats(&self, node: &Node<R::Bits>) -> bool {
        let here = self.root + node.ply;
        let reach = (node.counters.idle.0 as usize).min(here);
        let mut occurrences = 1;
        for earlier in (2..reach / 2 + 1).map(|turns| here - 2 * turns) {
            if self.path[earlier] == self.path[here] {
                occurrences += 1;
                if earlier > self.root || occurrences >= kernel::repetitions(self.variant) {
                    return true;
                }
            }
        }
        false
    }
}

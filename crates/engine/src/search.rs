//! Principal-variation search below the root, with capture quiescence.

use crate::evaluation::Evaluation;
use crate::limits::{Budget, Spent};
use crate::ordering::{Candidate, Ordering};
use crate::score::{DRAW, INFINITE, MAX_PLY, WIN, proven_distance};
use crate::table::{Bound, Entry, Table};
use shashka_rules::kernel::{self, Bits, Board, Counters, RawMove, Rules};
use shashka_rules::{Color, Game, Variant};

#[derive(Clone, Copy)]
pub struct Node<B> {
    pub board: Board<B>,
    pub counters: Counters,
    /// Plies from the root.
    pub ply: usize,
}

pub struct Search<'a, R: Rules> {
    rules: R,
    variant: Variant,
    pub budget: Budget<'a>,
    pub evaluation: Evaluation<R>,
    table: Table,
    ordering: Ordering,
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
    pub fn new(rules: R, game: &Game, table: Table, budget: Budget<'a>) -> Self {
        let positions = game.history().map(|(position, _)| position).chain([game.position()]);
        let mut path: Vec<u64> = positions.map(|at| key(&kernel::board::<R::Bits>(at))).collect();
        let root = path.len() - 1;
        path.resize(root + MAX_PLY + 1, 0);
        Self {
            rules,
            variant: game.variant(),
            budget,
            evaluation: Evaluation::new(rules, game.variant()),
            table,
            ordering: Ordering::new(),
            moves: Vec::new(),
            candidates: Vec::new(),
            path,
            root,
            lines: vec![Vec::new(); MAX_PLY + 1],
        }
    }

    #[inline]
    pub fn child(&self, node: &Node<R::Bits>, played: &RawMove<R::Bits>) -> Node<R::Bits> {
        let board = node.board.play_unchecked(self.rules.movement(), played);
        Node {
            board,
            counters: node.counters.after(self.variant, played, &board),
            ply: node.ply + 1,
        }
    }

    /// The node's worth to its side to move: exact between `alpha` and `beta`, a bound outside.
    /// At depth 0 only captures are played, and unless the house rule allows it none is declined.
    pub fn value(
        &mut self,
        node: &Node<R::Bits>,
        depth: u8,
        alpha: i32,
        beta: i32,
    ) -> Result<i32, Spent> {
        self.budget.spend_node()?;
        self.lines[node.ply].clear();

        let capture_due = kernel::can_capture(self.rules, &node.board);
        let can_step = kernel::can_step(self.rules, &node.board);
        if !capture_due && !can_step {
            let decided = WIN - node.ply as i32;
            return Ok(if self.variant.is_giveaway() { decided } else { -decided });
        }
        let position_key = key(&node.board);
        self.path[self.root + node.ply] = position_key;
        let left = node.counters.countdown(self.variant).left.0;
        if left == 0 || self.repeats(node) {
            return Ok(DRAW);
        }
        if depth == 0 && !capture_due || node.ply == MAX_PLY {
            return Ok(self.evaluation.estimate(&node.board));
        }

        if depth == 0 && self.rules.captures_optional() && can_step {
            let declined = self.evaluation.estimate(&node.board);
            return match declined >= beta {
                true => Ok(declined),
                false => {
                    Ok(self.try_moves(node, 0, alpha.max(declined), beta, None)?.0.max(declined))
                }
            };
        }

        // With a draw in sight, the same pieces are not the same position.
        let draw_in_sight = left <= u32::from(depth) + DRAW_MARGIN;
        let table_key =
            if draw_in_sight { mix(position_key ^ u64::from(left)) } else { position_key };
        let table_key = match self.rules.movement().king_run_limit {
            Some(_) => table_key ^ runs_key(&node.board),
            None => table_key,
        };
        let entry = (depth > 0).then(|| self.table.get(table_key, node.ply)).flatten();
        if let Some(entry) = entry.filter(|entry| entry.depth >= depth && beta - alpha == 1) {
            let in_time =
                proven_distance(entry.score).is_none_or(|end| end - node.ply as i32 <= left as i32);
            let settles = match entry.bound {
                Bound::Exact => true,
                Bound::AtLeast => entry.score >= beta,
                Bound::AtMost => entry.score <= alpha,
            };
            if settles && in_time {
                return Ok(entry.score);
            }
        }

        let remembered = entry.map(|entry| usize::from(entry.best));
        let (score, best) = self.try_moves(node, depth, alpha, beta, remembered)?;
        if depth > 0 {
            let bound = match score {
                _ if score >= beta => Bound::AtLeast,
                _ if score <= alpha => Bound::AtMost,
                _ => Bound::Exact,
            };
            self.table.put(table_key, node.ply, Entry { score, bound, depth, best: best as u16 });
        }
        Ok(score)
    }

    /// The best score, and the place of its move in the generator's order.
    #[inline(always)]
    fn try_moves(
        &mut self,
        node: &Node<R::Bits>,
        depth: u8,
        mut alpha: i32,
        beta: i32,
        remembered: Option<usize>,
    ) -> Result<(i32, usize), Spent> {
        let (start, turn) = (self.moves.len(), node.board.turn);
        match depth {
            0 => kernel::captures(self.rules, &node.board, &mut self.moves),
            _ => kernel::legal_moves(self.rules, &node.board, &mut self.moves),
        }
        self.ordering.rank(turn, &self.moves[start..], remembered, &mut self.candidates);
        let end = self.moves.len();
        // A forced move costs no depth.
        let below = if end - start == 1 { depth } else { depth.saturating_sub(1) };

        let mut best = (-INFINITE, 0);
        for next in start..end {
            let place = self.candidates[next].place;
            let played = self.moves[start + place];
            let score = self.value_of_move(node, &played, below, alpha, beta, next == start)?;
            if score > best.0 {
                best = (score, place);
            }
            if score >= beta {
                for tried in &self.candidates[start..=next] {
                    let cut = tried.place == place;
                    self.ordering.learn(turn, &self.moves[start + tried.place], depth, cut);
                }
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

    /// Any move but the first is expected to fail, which a null window shows cheaply.
    #[inline(always)]
    pub fn value_of_move(
        &mut self,
        node: &Node<R::Bits>,
        played: &RawMove<R::Bits>,
        depth: u8,
        alpha: i32,
        beta: i32,
        first: bool,
    ) -> Result<i32, Spent> {
        let child = self.child(node, played);
        if !first && beta - alpha > 1 {
            let score = -self.value(&child, depth, -alpha - 1, -alpha)?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.value(&child, depth, -beta, -alpha)?)
    }

    pub fn extend_line(&mut self, ply: usize, played: RawMove<R::Bits>) {
        let (nearer, further) = self.lines.split_at_mut(ply + 1);
        nearer[ply].clear();
        nearer[ply].push(played);
        nearer[ply].extend_from_slice(&further[0]);
    }

    /// A cycle inside the search could be repeated at will, so once is enough. Positions of the
    /// game itself count as the rules count them.
    #[inline]
    fn repeats(&self, node: &Node<R::Bits>) -> bool {
        let here = self.root + node.ply;
        let reach = (node.counters.idle.0 as usize).min(here);
        let mut occurrences = 1;
        for earlier in (4..reach + 1).step_by(2).map(|back| here - back) {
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

/// Forced moves take a search somewhat past its depth.
const DRAW_MARGIN: u32 = 4;

#[inline]
fn key<B: Bits>(board: &Board<B>) -> u64 {
    let sets = [board.sides[Color::White], board.sides[Color::Black], board.kings];
    let turn = if board.turn == Color::White { 0 } else { 0xA076_1D64_78BD_642F };
    sets.into_iter().fold(turn, |key, set| {
        let key = mix(key ^ set.widen() as u64);
        if size_of::<B>() > 8 { mix(key ^ (set.widen() >> 64) as u64) } else { key }
    })
}

fn runs_key<B>(board: &Board<B>) -> u64 {
    let [white, black] = Color::BOTH.map(|color| board.runs[color]);
    mix(u32::from_le_bytes([white.square, white.length, black.square, black.length]).into())
}

/// One-to-one, and each input bit reaches every output bit.
#[inline]
fn mix(word: u64) -> u64 {
    let word = (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    let word = (word ^ word >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word ^ word >> 32
}

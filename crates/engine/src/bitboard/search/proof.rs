//! A full-width search that asks only whether the game can be won by force.
//!
//! A selective search gives up on a line of several sacrifices at any depth. This one runs beside
//! it on a small share of the nodes. It needs no evaluation, and at the defender's nodes one
//! escape is enough, so it goes deep cheaply. It leaves its proofs in the transposition table,
//! where the selective search finds them.

use super::{Node, Search};
use crate::bitboard::evaluation::Probe;
use crate::bitboard::ordering::{self, Ordering};
use crate::bitboard::transposition::{Bound, Entry};
use crate::limits::Aborted;
use crate::root::Proof;
use crate::score::{MAX_ESTIMATE, MAX_PLY};
use shashka_rules::kernel::{RawMove, Rules};

/// A search with fewer nodes than this to spare for proofs does not begin on them.
const FEWEST_NODES: u64 = 500;
/// A refutation of the best move is sought this many plies less deeply than a win.
const REFUTATION_LAG: u8 = 2;

/// A failure to prove is kept under another key, apart from the selective search's scores. These
/// change the key for the defender's nodes and for the attacker's.
const UNPROVEN_KEYS: [u64; 2] = [0x6A09_E667_F3BC_C909, 0xBB67_AE85_84CA_A73B];
/// A proof holds at any depth. This one only keeps it in the table for long.
const PROOF_DEPTH: u8 = 30;

/// How far the proof search has come.
#[derive(Default)]
pub struct Prover {
    ordering: Option<Ordering>,
    /// No win for either side has been found within this many plies.
    depth: u8,
    nodes: u64,
    /// The keys of the positions after the root moves that are known to lose.
    refuted: Vec<u64>,
}

/// Returns how many of a search's nodes may go to proofs. A quick search can spare few. After half
/// a second they are a third, which solves published problems, and from then on their share falls.
fn allowance(nodes: u64) -> u64 {
    let rising = nodes.saturating_mul(nodes) / 14_000_000;
    rising.max(nodes / 32).min(nodes / 3).min(2_000_000 + nodes / 16)
}

impl<R: Rules> Search<'_, R> {
    /// Looks deeper for a win among `moves` and for a refutation of the first, as far as its share
    /// of the nodes allows.
    pub fn prove(&mut self, root: &Node<R::Bits>, moves: &[RawMove<R::Bits>]) -> Option<Proof> {
        let before = self.budget.nodes;
        let allowed = allowance(before).saturating_sub(self.prover.nodes);
        if allowed < FEWEST_NODES {
            return None;
        }
        let own = self.prover.ordering.take().unwrap_or_else(Ordering::new);
        let usual = std::mem::replace(&mut self.ordering, own);
        let limit = self.budget.limit_to(allowed);
        let found = self.deepen_proof(root, moves).ok().flatten();
        self.budget.restore_limit(limit);
        self.prover.ordering = Some(std::mem::replace(&mut self.ordering, usual));
        self.prover.nodes += self.budget.nodes - before;
        // A search that is cut short leaves the moves of its path behind.
        self.moves.clear();
        self.candidates.clear();
        found
    }

    fn deepen_proof(
        &mut self,
        root: &Node<R::Bits>,
        moves: &[RawMove<R::Bits>],
    ) -> Result<Option<Proof>, Aborted> {
        while self.prover.depth < crate::Limits::MAX_DEPTH {
            let depth = self.prover.depth;
            for (place, played) in moves.iter().enumerate() {
                let child = self.child(root, played);
                if let Some(score) = self.proof(&child, depth, false)? {
                    return Ok(Some(Proof::Wins { place, score: -score }));
                }
                let lagging = depth.saturating_sub(REFUTATION_LAG);
                let is_trusted = place == 0 && !self.prover.refuted.contains(&child.key);
                if is_trusted && self.proof(&child, lagging, true)?.is_some() {
                    self.prover.refuted.push(child.key);
                    return Ok(Some(Proof::Refuted));
                }
            }
            // A win needs a move of each side more than the last depth allowed.
            self.prover.depth += 2;
        }
        Ok(None)
    }

    /// Returns the score for the side to move, if the attacker is sure to win.
    #[inline(always)]
    fn proof(
        &mut self,
        node: &Node<R::Bits>,
        depth: u8,
        attacks: bool,
    ) -> Result<Option<i32>, Aborted> {
        self.cpu.run(
            #[inline(always)]
            || self.visit_for_proof(node, depth, attacks),
        )
    }

    #[inline(always)]
    fn visit_for_proof(
        &mut self,
        node: &Node<R::Bits>,
        mut depth: u8,
        attacks: bool,
    ) -> Result<Option<i32>, Aborted> {
        let proves = |score: &i32| (if attacks { *score } else { -score }) > MAX_ESTIMATE;
        let state = match self.enter(node)? {
            Ok(state) => state,
            Err(score) => return Ok(Some(score).filter(proves)),
        };
        if !state.capture_due {
            match self.evaluation.look_up(&node.board, node.ply, state.left) {
                Some(Probe::NextPly) => depth = depth.max(1),
                Some(Probe::Result(score)) => return Ok(Some(score).filter(proves)),
                Some(Probe::Unmeasured(score)) if (score > 0) != attacks => return Ok(None),
                _ => {}
            }
        }
        if depth == 0 && state.may_step || node.ply == MAX_PLY {
            return Ok(None);
        }

        let key = self.table_key(node, depth, state.left);
        let unproven_key = key ^ UNPROVEN_KEYS[usize::from(attacks)];
        let mut table_move = None;
        if depth > 0 {
            match self.table.get(unproven_key, node.ply) {
                Some(entry) if entry.depth >= depth => return Ok(None),
                entry => table_move = entry.and_then(|entry| entry.best),
            }
            let known =
                self.table.get(key, node.ply).filter(|it| it.is_proof(node.ply, state.left));
            if let Some(entry) = known {
                return Ok(Some(entry.score).filter(proves));
            }
        }

        let start = self.list_moves(node, state, depth)?;
        let (score, best) = self.try_for_proof(node, start, depth, attacks, table_move)?;
        match score {
            Some(score) => {
                let bound = if attacks { Bound::Lower } else { Bound::Upper };
                self.table.put(key, node.ply, Entry { score, bound, depth: PROOF_DEPTH, best });
            }
            None if depth > 0 => {
                let entry = Entry { score: 0, bound: Bound::Exact, depth, best };
                self.table.put(unproven_key, node.ply, entry);
            }
            None => {}
        }
        Ok(score)
    }

    /// Searches `self.moves[start..]`. Returns the proven score, and the place of the move that
    /// wins, escapes or holds out longest.
    #[inline(always)]
    fn try_for_proof(
        &mut self,
        node: &Node<R::Bits>,
        start: usize,
        depth: u8,
        attacks: bool,
        table_move: Option<u8>,
    ) -> Result<(Option<i32>, Option<u8>), Aborted> {
        let (end, turn) = (self.moves.len(), node.board.turn);
        self.ordering.rank(turn, &self.moves[start..], table_move, &mut self.candidates);
        let below = if end - start == 1 { depth } else { depth.saturating_sub(1) };
        let mut best = (None, None);
        for next in start..end {
            let place = ordering::pick(&mut self.candidates[next..end]);
            let child = self.child(node, &self.moves[start + place]);
            if below > 0 {
                self.table.prefetch(child.key ^ UNPROVEN_KEYS[usize::from(!attacks)]);
                self.table.prefetch(child.key);
            }
            let score = self.proof(&child, below, !attacks)?.map(|score| -score);
            let settles = score.is_some() == attacks;
            if settles || score > best.0 {
                best = (score, place.try_into().ok());
            }
            if settles {
                self.learn_cutoff(turn, start..=next, place, depth);
                break;
            }
        }
        self.moves.truncate(start);
        self.candidates.truncate(start);
        Ok(best)
    }
}

//! What a search knows of a position without looking further.

use super::hand_set::HandSet;
use crate::endgames::{Endgames, MAX_PIECES, TableResult};
use crate::network::{Accumulator, Network};
use crate::score::{DRAW, LIKELY_WIN, MAX_ESTIMATE, WIN};
use shashka_rules::Variant;
use shashka_rules::kernel::{self, Bits, Board, Rules};

/// The score of a win that takes longer than the draw rules allow, unless a capture or a crowning
/// restarts their count.
const CURSED_WIN: i32 = 60;

#[derive(Clone, Copy, Default)]
pub struct EvalData<'a> {
    pub network: Option<&'a Network>,
    pub endgames: Option<&'a Endgames>,
}

pub enum Probe {
    Result(i32),
    /// Only a search that counts the draw rules can tell whether this result holds.
    Doubtful(i32),
}

pub struct Evaluation<'a, R: Rules> {
    learned: Option<Accumulator<'a, R::Bits>>,
    hand_set: HandSet<R>,
    endgames: Option<&'a Endgames>,
    /// No draw rule, even one that has yet to start counting, spoils a win as short as this.
    shortest_draw_limit: u32,
}

impl<'a, R: Rules> Evaluation<'a, R> {
    pub fn new(rules: R, variant: Variant, EvalData { network, endgames }: EvalData<'a>) -> Self {
        let learned = network.and_then(|network| Accumulator::new(network, variant));
        let hand_set = HandSet::new(rules, variant);
        let shortest_draw_limit = kernel::shortest_draw_limit(variant);
        Self { learned, hand_set, endgames, shortest_draw_limit }
    }

    /// The static score for the side to move.
    #[inline(always)]
    pub fn estimate(&mut self, board: &Board<R::Bits>) -> i32 {
        match &mut self.learned {
            Some(learned) => learned.estimate(board).clamp(-MAX_ESTIMATE, MAX_ESTIMATE),
            None => self.hand_set.estimate(board),
        }
    }

    /// Probes the tables for a board with no capture due, `ply` plies from the root and `left`
    /// plies from a draw by the rules.
    #[inline(always)]
    pub fn look_up(&self, board: &Board<R::Bits>, ply: usize, left: u32) -> Option<Probe> {
        let endgames = self.endgames.filter(|_| board.occupied().count() <= MAX_PIECES)?;
        let TableResult::Decided(plies) = endgames.probe(board)? else {
            return Some(Probe::Result(DRAW));
        };
        let sign = if plies % 2 == 1 { 1 } else { -1 };
        let end = ply as i32 + i32::from(plies);
        Some(match u32::from(plies) {
            plies if plies > left => Probe::Doubtful(sign * (CURSED_WIN - plies as i32 / 4)),
            plies if plies > self.shortest_draw_limit => Probe::Result(sign * (LIKELY_WIN - end)),
            _ => Probe::Result(sign * (WIN - end)),
        })
    }
}

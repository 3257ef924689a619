//! What a search knows of a position without looking further.

use super::hand_set::HandSet;
use crate::endgames::{Endgames, TableResult};
use crate::network::{Accumulator, Network};
use crate::score::{DRAW, LIKELY_WIN, MAX_ESTIMATE, WIN};
use shashka_rules::kernel::{self, Bits, Board, Rules};
use shashka_rules::{ByColor, Color, Variant};

/// The score of a win that takes longer than the draw rules allow, unless a capture or a crowning
/// restarts their count.
const CURSED_WIN: i32 = 60;
/// The least score of a win whose length the tables do not give. The static score and the plies
/// left before a draw are added, so that the search makes progress.
pub const TABLE_WIN: i32 = 2_000;
const MOST_PLIES_LEFT: u32 = 80;
/// With contempt, each piece on the board beyond the first few is worth this much to the searcher.
const CONTEMPT: i32 = 2;
const PIECES_OF_A_DEAD_DRAW: i32 = 4;

#[derive(Clone, Copy, Default)]
pub struct EvalData<'a> {
    pub network: Option<&'a Network>,
    pub endgames: Option<&'a Endgames>,
    /// The side that would rather keep pieces on the board than draw.
    pub contempt: Option<Color>,
}

pub enum Probe {
    Result(i32),
    /// Only a search that counts the draw rules can tell whether this result holds.
    Doubtful(i32),
    /// One side wins, and only a search can tell how. The score is beyond [`TABLE_WIN`].
    Unmeasured(i32),
    /// The tables hold the positions after this one's moves.
    NextPly,
}

pub struct Evaluation<'a, R: Rules> {
    learned: Option<Accumulator<'a, R::Bits>>,
    hand_set: HandSet<R>,
    /// What a piece on the board adds to the score of the side to move.
    contempt: ByColor<i32>,
    endgames: Option<&'a Endgames>,
    /// The tables cover this many pieces, or none if there are no tables.
    most_pieces: u32,
    /// No draw rule, even one that has yet to start counting, spoils a win as short as this.
    shortest_draw_limit: u32,
}

impl<'a, R: Rules> Evaluation<'a, R> {
    pub fn new(rules: R, variant: Variant, data: EvalData<'a>) -> Self {
        let EvalData { network, endgames, contempt } = data;
        let sign = |turn| contempt.map_or(0, |side| if side == turn { 1 } else { -1 });
        let contempt = ByColor::from_fn(|turn| sign(turn) * CONTEMPT);
        let learned = network.and_then(|network| Accumulator::new(network, variant));
        let hand_set = HandSet::new(rules, variant);
        let shortest_draw_limit = kernel::shortest_draw_limit(variant);
        let most_pieces = endgames.map_or(0, |tables| tables.most_pieces);
        Self { learned, hand_set, contempt, endgames, most_pieces, shortest_draw_limit }
    }

    /// The static score for the side to move.
    #[inline(always)]
    pub fn estimate(&mut self, board: &Board<R::Bits>) -> i32 {
        match &mut self.learned {
            Some(learned) => {
                let pieces = board.occupied().count() as i32 - PIECES_OF_A_DEAD_DRAW;
                let score = learned.estimate(board) + self.contempt[board.turn] * pieces;
                score.clamp(-MAX_ESTIMATE, MAX_ESTIMATE)
            }
            None => self.hand_set.estimate(board),
        }
    }

    /// Probes the tables for a board with no capture due, `ply` plies from the root and `left`
    /// plies from a draw by the rules.
    #[inline(always)]
    pub fn look_up(&mut self, board: &Board<R::Bits>, ply: usize, left: u32) -> Option<Probe> {
        if board.occupied().count() > self.most_pieces {
            return None;
        }
        if !Endgames::has_turn(board) {
            return Some(Probe::NextPly);
        }
        let plies = match self.endgames?.read(board)? {
            TableResult::Draw => return Some(Probe::Result(DRAW)),
            TableResult::Decided(plies) => plies,
            result @ (TableResult::Won | TableResult::Lost) => {
                let sign = result.rank().signum();
                let lead = (sign * self.estimate(board)).max(0) + left.min(MOST_PLIES_LEFT) as i32;
                return Some(Probe::Unmeasured(sign * (TABLE_WIN + lead)));
            }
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

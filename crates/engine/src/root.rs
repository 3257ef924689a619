//! Iterative deepening, and the errors that a level makes on purpose.

use crate::evaluation::EvalData;
use crate::level::LevelParams;
use crate::limits::{Aborted, Budget, Limits, Stop};
use crate::score::{INFINITE, Score, ending_distance, proven_distance};
use crate::search::{Node, Search};
use crate::{Analysis, Style, Table};
use rand::{RngExt, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use shashka_rules::kernel::{self, RawMove, Rules, Task};
use shashka_rules::{Game, Move};

/// A pass first tries scores within this of the last one's, in hundredths of a man.
const ASPIRATION: i32 = 14;

#[derive(Clone)]
pub struct Noise {
    pub rng: Xoshiro256PlusPlus,
    pub params: LevelParams,
    /// A careless player judges each move by the board that it leaves, with no thought for the
    /// reply.
    pub careless: bool,
    pub style: Style,
}

pub struct Root<'a> {
    pub game: &'a Game,
    /// The only moves to consider, if not all.
    pub among: Option<&'a [Move]>,
    pub limits: Limits,
    pub stop: &'a Stop,
    pub table: &'a Table,
    pub eval_data: EvalData<'a>,
    pub noise: Option<Noise>,
    /// Called after each finished pass.
    pub progress: Option<&'a mut dyn FnMut(&Analysis)>,
}

#[derive(Clone, Copy)]
struct Choice<B> {
    played: RawMove<B>,
    /// How much this player overrates the move.
    bias: i32,
}

/// Endings are never misjudged, or a won game might not be finished.
pub fn adjust(score: i32, by: i32) -> i32 {
    if ending_distance(score).is_some() { score } else { score + by }
}

impl Task for Root<'_> {
    type Output = Option<Analysis>;

    fn run<R: Rules>(self, rules: R) -> Option<Analysis> {
        let Root { game, among, limits, stop, table, eval_data, mut noise, mut progress } = self;
        let node = Node::root(game);
        let mut moves = Vec::new();
        kernel::legal_moves(rules, &node.board, &mut moves);
        let public = |raw: &RawMove<R::Bits>| kernel::public_move(game.variant(), raw);
        moves.retain(|raw| among.is_none_or(|among| among.contains(&public(raw))));
        let mut choices: Vec<_> = moves.iter().map(|&played| Choice { played, bias: 0 }).collect();
        if let Some(Noise { rng, params, style, .. }) = &mut noise {
            choices.shuffle(rng);
            for choice in &mut choices {
                choice.bias = rng.random_range(0..=params.error_margin_at(game.plies()))
                    + params.promotion_bias(game.position(), &public(&choice.played))
                    + style.bias(game.position(), &public(&choice.played));
            }
        }

        let mut search = Search::new(rules, game, eval_data, table, Budget::start(limits, stop));
        search.selective = limits.is_selective();
        // The careless choice, which also stands if the search is stopped at once.
        let static_scores = choices.iter().map(|choice| {
            let next = node.board.play_unchecked(rules.movement(), &choice.played);
            (-search.evaluation.estimate(&next), choice)
        });
        let (score, first) =
            static_scores.max_by_key(|(static_score, choice)| static_score + choice.bias)?;
        let line = vec![first.played];
        let mut passes = Passes { search, node, choices, score, line, finished: 0 };

        let analysis = |passes: &Passes<R>| {
            let line: Vec<_> = passes.line.iter().map(public).collect();
            let (score, depth, nodes) =
                (Score(passes.score), passes.finished, passes.search.budget.nodes);
            Some(Analysis { chosen: *line.first()?, score, line, depth, nodes })
        };
        let careless = noise.is_some_and(|noise| noise.careless);
        while !careless
            && passes.finished < limits.depth
            && !passes.is_settled()
            && passes.deepen().is_ok()
        {
            if let Some(progress) = &mut progress {
                progress(&analysis(&passes)?);
            }
        }
        analysis(&passes)
    }
}

struct Passes<'a, R: Rules> {
    search: Search<'a, R>,
    node: Node<R::Bits>,
    /// The root's moves, with the best so far first.
    choices: Vec<Choice<R::Bits>>,
    score: i32,
    line: Vec<RawMove<R::Bits>>,
    finished: u8,
}

impl<R: Rules> Passes<'_, R> {
    fn is_settled(&self) -> bool {
        proven_distance(self.score).is_some_and(|plies| plies <= i32::from(self.finished))
            || !self.search.budget.allows_another_pass()
    }

    fn deepen(&mut self) -> Result<(), Aborted> {
        let exact = self.choices.iter().all(|choice| choice.bias == 0);
        let narrow = self.search.selective && exact && self.finished >= 4;
        let mut margin =
            if narrow && ending_distance(self.score).is_none() { ASPIRATION } else { INFINITE * 2 };
        let (mut low, mut high) = (self.score - margin, self.score + margin);
        loop {
            let (alpha, beta) = (low.max(-INFINITE), high.min(INFINITE));
            margin = margin.saturating_mul(3).min(INFINITE * 2);
            match self.pass(alpha, beta)? {
                None => low -= margin,
                Some(score) if score >= beta => high = score + margin,
                Some(_) => break,
            }
        }
        self.finished += 1;
        Ok(())
    }

    /// Searches every choice and moves the best to the front. The previous best is searched first,
    /// so even an unfinished pass leaves a sound line and score. Returns `None` if all are below
    /// `alpha`.
    fn pass(&mut self, alpha: i32, beta: i32) -> Result<Option<i32>, Aborted> {
        let is_lost = |score: i32| score < 0 && ending_distance(score).is_some();
        let (was_lost, mut to_beat, mut best) = (is_lost(self.score), alpha, None);
        for place in 0..self.choices.len() {
            let Choice { played, bias } = self.choices[place];
            let (child, alpha) = (self.search.child(&self.node, &played), adjust(to_beat, -bias));
            // If all moves so far lose, the rest may not. So this move is first searched to the
            // finished depth, and is chosen if the search is then cut short.
            let mut fallback = None;
            if let Some(depth) =
                self.finished.checked_sub(1).filter(|_| is_lost(self.score) && !was_lost)
            {
                let window = (-INFINITE, INFINITE);
                let score = self.search.value_of_move(&child, (depth, depth), window, true)?;
                self.search.extend_line(0, played);
                fallback = (score > self.score).then(|| (score, self.search.lines[0].clone()));
            }
            let depths = (self.finished, self.finished);
            let Ok(value) = self.search.value_of_move(&child, depths, (alpha, beta), place == 0)
            else {
                if let Some((score, line)) = fallback {
                    self.score = score;
                    self.line = line;
                }
                return Err(Aborted);
            };
            if value > alpha {
                (self.score, to_beat, best) = (value, adjust(value, bias), Some(value));
                self.choices[..=place].rotate_right(1);
                // Past `beta` there is no line, but the last one may still be of this move.
                if value < beta || self.line[0] != played {
                    self.search.extend_line(0, played);
                    self.line.clone_from(&self.search.lines[0]);
                }
                if value >= beta {
                    break;
                }
            }
        }
        Ok(best)
    }
}

//! One puzzle: its hints, and what it does to the player's progress.

use super::board::{ExerciseBoard, Signal};
use crate::controllers::request::{Env, Request};
use crate::learn::{self, Puzzle, Series};
use crate::profiles::{Progress, PuzzleProgress};

/// Hints come in this order. Only the idea is free.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PuzzleHint {
    Idea,
    Piece,
    Move,
}

pub struct PuzzleRun {
    pub puzzle: &'static Puzzle,
    pub series: Series,
    /// Whether the player has missed this puzzle before.
    pub returning: bool,
    pub hint: Option<PuzzleHint>,
    /// Whether it was solved without a slip, once that is known.
    pub clean: Option<bool>,
    pub solved: bool,
}

impl PuzzleRun {
    pub fn new(puzzle: &'static Puzzle, series: Series, progress: &Progress) -> Self {
        let known = progress.puzzles.get(puzzle.start.variant().id());
        let returning = known.is_some_and(|known| known.missed.contains_key(&puzzle.id));
        Self { puzzle, series, returning, hint: None, clean: None, solved: false }
    }

    pub(super) fn help(
        &mut self,
        board: &mut ExerciseBoard,
        progress: &mut Progress,
        env: &mut Env,
    ) {
        let made = board.attempt.played().len();
        self.hint = Some(match self.hint {
            None if made == 0 => PuzzleHint::Idea,
            None | Some(PuzzleHint::Idea) => {
                board.lit.extend(self.puzzle.solution.get(made).map(|played| played.from()));
                self.record(false, progress, env);
                PuzzleHint::Piece
            }
            Some(PuzzleHint::Piece | PuzzleHint::Move) => {
                board.ask_for_advice();
                PuzzleHint::Move
            }
        });
    }

    pub(super) fn follow(
        &mut self,
        signal: Signal,
        board: &mut ExerciseBoard,
        progress: &mut Progress,
        env: &mut Env,
    ) {
        match signal {
            Signal::Slipped => self.record(false, progress, env),
            Signal::Moved => {
                self.hint = None;
                board.lit.clear();
            }
            Signal::Finished => {
                self.solved = true;
                self.record(true, progress, env);
                if let Series::Daily(day) = self.series {
                    self.change(progress, env).daily_solved = Some(day);
                }
            }
            Signal::Proceed => {}
        }
    }

    /// A miss is recorded at the first slip, so that leaving does not wipe it out.
    fn record(&mut self, clean: bool, progress: &mut Progress, env: &mut Env) {
        if self.clean.is_none() {
            self.clean = Some(clean);
            learn::record(self.change(progress, env), self.puzzle, clean);
        }
    }

    fn change<'a>(&self, progress: &'a mut Progress, env: &mut Env) -> &'a mut PuzzleProgress {
        env.request(Request::SaveProgress);
        progress.puzzles.entry(self.puzzle.start.variant().id().into()).or_default()
    }
}

//! One puzzle: its hints, and what it does to the player's record.

use super::stage::{Signal, Stage};
use crate::screens::context::Context;
use shashka_core::learn::{self, Filter, Puzzle};
use shashka_core::profiles::PuzzleProgress;
use shashka_ui::{Exercise, PuzzleHint, PuzzleView};
use slint::ComponentHandle;

#[derive(Clone, Copy)]
pub enum Series {
    /// Of that day.
    Daily(i32),
    Chosen(Filter),
}

pub struct PuzzleRun {
    pub puzzle: &'static Puzzle,
    pub series: Series,
    /// It was missed before.
    returning: bool,
    hint: PuzzleHint,
    /// Whether it was solved without a slip, once that is known.
    clean: Option<bool>,
    solved: bool,
}

impl PuzzleRun {
    pub fn new(puzzle: &'static Puzzle, series: Series, returning: bool) -> Self {
        Self { puzzle, series, returning, hint: PuzzleHint::None, clean: None, solved: false }
    }

    pub fn prepare(&mut self) {
        self.hint = PuzzleHint::None;
    }

    pub fn is_solved(&self) -> bool {
        self.solved
    }

    /// The idea, then the piece, then the move. Only the idea is free.
    pub fn help(&mut self, stage: &mut Stage, context: &mut Context) {
        let made = stage.attempt.played().len();
        stage.remark = None;
        self.hint = match self.hint {
            PuzzleHint::None if made == 0 => PuzzleHint::Idea,
            PuzzleHint::None | PuzzleHint::Idea => {
                stage.lit.extend(self.puzzle.solution.get(made).map(|played| played.from()));
                self.record(false, context);
                PuzzleHint::Piece
            }
            PuzzleHint::Piece | PuzzleHint::Move => {
                stage.ask_for_advice();
                PuzzleHint::Move
            }
        };
    }

    pub fn follow(&mut self, signal: Signal, stage: &mut Stage, context: &mut Context) {
        match signal {
            Signal::Slipped => self.record(false, context),
            Signal::Moved => (self.hint, stage.lit) = (PuzzleHint::None, Vec::new()),
            Signal::Finished => {
                self.solved = true;
                self.record(true, context);
                if let Series::Daily(day) = self.series {
                    self.note(context, |progress| progress.daily_solved = Some(day));
                }
            }
            Signal::Proceed => {}
        }
    }

    pub fn draw(&self, stage: &Stage, context: &Context) {
        let exercise = context.ui.global::<Exercise>();
        exercise.set_can_go_on(self.solved);
        exercise.set_puzzle(PuzzleView {
            variant: self.puzzle.start.variant().id().into(),
            theme: self.puzzle.theme.into(),
            difficulty: self.puzzle.difficulty.into(),
            daily: matches!(self.series, Series::Daily(_)),
            returning: self.returning,
            hint: self.hint,
            under_way: stage.attempt.played().len() >= 2,
            clean: self.clean == Some(true),
        });
    }

    /// At the first slip, so that leaving does not wipe it out.
    fn record(&mut self, clean: bool, context: &mut Context) {
        if self.clean.is_none() {
            self.clean = Some(clean);
            self.note(context, |progress| learn::record(progress, self.puzzle, clean));
        }
    }

    fn note(&self, context: &mut Context, change: impl FnOnce(&mut PuzzleProgress)) {
        let variant = self.puzzle.start.variant().id().into();
        context.make_progress(|progress| change(progress.puzzles.entry(variant).or_default()));
    }
}

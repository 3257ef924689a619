//! The screen on which lessons and puzzles are solved.

mod draw;
mod input;
mod lesson;
mod puzzle;
mod script;
mod stage;
mod wiring;

pub use lesson::LessonRun;
pub use puzzle::Series;
pub use wiring::connect;

use super::context::Context;
use super::shell::Handle;
use super::timeline::Timeline;
use puzzle::PuzzleRun;
use rand::RngExt;
use shashka_core::learn::{Puzzle, Reply};
use shashka_core::search::Lane;
use shashka_ui::Exercise;
use slint::ComponentHandle;
use stage::{Signal, Stage};

enum Run {
    Lesson(LessonRun),
    Puzzle(PuzzleRun),
}

pub struct ExerciseScreen {
    run: Run,
    stage: Stage,
    handle: Handle,
}

impl ExerciseScreen {
    pub fn lesson(run: LessonRun, handle: &Handle) -> Self {
        Self::new(Run::Lesson(run), handle)
    }

    pub fn unfinished_lesson(self) -> Option<LessonRun> {
        match self.run {
            Run::Lesson(run) if !run.ended => Some(run),
            _ => None,
        }
    }

    pub fn puzzle(
        puzzle: &'static Puzzle,
        series: Series,
        returning: bool,
        handle: &Handle,
    ) -> Self {
        Self::new(Run::Puzzle(PuzzleRun::new(puzzle, series, returning)), handle)
    }

    pub fn is_animating(&self) -> bool {
        self.stage.is_animating()
    }

    /// Sets up the present step or puzzle from its start.
    pub fn begin(&mut self, context: &mut Context) {
        context.searches.stop(Lane::Tutor);
        self.stage = set_up(&mut self.run, context.rng.random(), &self.handle);
        context.ui.global::<Exercise>().set_is_puzzle(matches!(self.run, Run::Puzzle(_)));
        self.stage.mount(context);
        self.advance(context);
    }

    pub fn pause(&self) {
        self.stage.pause();
    }

    /// It shows at the next [`ExerciseScreen::advance`].
    pub fn hear(&mut self, reply: Reply) {
        self.stage.hear(reply);
    }

    pub fn advance(&mut self, context: &mut Context) {
        while let signals @ [_, ..] = &self.stage.advance(context)[..] {
            for &signal in signals {
                match &mut self.run {
                    _ if signal == Signal::Proceed => return self.next_step(context),
                    Run::Lesson(run) => run.follow(signal, &mut self.stage, context),
                    Run::Puzzle(run) => run.follow(signal, &mut self.stage, context),
                }
            }
        }
        self.stage.draw(context);
        match &self.run {
            Run::Lesson(run) => run.draw(&self.stage, context),
            Run::Puzzle(run) => run.draw(&self.stage, context),
        }
    }

    fn new(mut run: Run, handle: &Handle) -> Self {
        Self { stage: set_up(&mut run, 0, handle), run, handle: handle.clone() }
    }

    /// The one way in for the board.
    fn act<T>(&mut self, context: &mut Context, change: impl FnOnce(&mut Stage) -> T) -> T {
        let result = change(&mut self.stage);
        self.advance(context);
        result
    }

    fn help(&mut self, context: &mut Context) {
        if self.stage.is_open() {
            self.stage.interrupt();
            match &mut self.run {
                Run::Lesson(run) => run.help(&mut self.stage),
                Run::Puzzle(run) => run.help(&mut self.stage, context),
            }
        }
        self.advance(context);
    }

    fn next_step(&mut self, context: &mut Context) {
        let Run::Lesson(run) = &mut self.run else { return };
        if run.ended || !run.may_go_on(&self.stage, context) {
            return self.advance(context);
        }
        if run.go_on(context) {
            return self.begin(context);
        }
        self.stage.interrupt();
        self.advance(context);
    }
}

fn set_up(run: &mut Run, seed: u64, handle: &Handle) -> Stage {
    let timeline = Timeline::new(handle.on(|shell| shell.in_exercise(ExerciseScreen::advance)));
    match run {
        Run::Lesson(run) => {
            let mut stage = Stage::new(run.step().exercise.clone(), seed, timeline);
            run.prepare(&mut stage);
            stage
        }
        Run::Puzzle(run) => {
            run.prepare();
            Stage::new(run.puzzle.exercise(), seed, timeline)
        }
    }
}

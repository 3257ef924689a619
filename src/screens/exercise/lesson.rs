//! A lesson's way through its steps, and its stars.

use super::stage::{Signal, Stage};
use crate::screens::context::Context;
use crate::screens::models::int;
use shashka_core::learn::{Course, Lesson, Step, Task, stars_after};
use shashka_synth::Cue;
use shashka_ui::{Exercise, LessonView};
use slint::ComponentHandle;

/// After this many wrong answers to one task, the hand shows the way unasked.
const TRIES_ALONE: u32 = 2;

pub struct LessonRun {
    pub lesson: &'static Lesson,
    /// In the course.
    pub place: usize,
    step: usize,
    slips: u32,
    slips_in_step: u32,
    /// The step has been finished once, and may have been begun again.
    passed: bool,
    pub ended: bool,
}

impl LessonRun {
    pub fn new(lesson: &'static Lesson, place: usize) -> Self {
        Self { lesson, place, step: 0, slips: 0, slips_in_step: 0, passed: false, ended: false }
    }

    pub fn step(&self) -> &'static Step {
        // A lesson with no steps is not loaded.
        &self.lesson.steps[self.step]
    }

    pub fn prepare(&self, stage: &mut Stage) {
        stage.lit = self.step().lit.clone();
        stage.guided = self.step().guided;
    }

    pub fn help(&mut self, stage: &mut Stage) {
        if !stage.is_advised() {
            self.slip();
            stage.ask_for_advice();
        }
    }

    pub fn follow(&mut self, signal: Signal, stage: &mut Stage, context: &mut Context) {
        match signal {
            Signal::Slipped => {
                self.slip();
                stage.guided |= self.slips_in_step >= TRIES_ALONE && !stage.is_contest();
                // The mistake may lie several moves back, so the right way is shown at once.
                let roams = matches!(self.step().exercise.task, Task::Roam { .. });
                if stage.is_contest() || roams {
                    stage.advise_when_still();
                }
            }
            Signal::Finished => {
                self.passed = true;
                if self.step + 1 == self.lesson.steps.len() {
                    self.keep_stars(context);
                }
                if !stage.is_watched() && self.step().done.is_none() {
                    stage.proceed_soon();
                }
            }
            Signal::Moved | Signal::Proceed => {}
        }
    }

    /// Someone who has done the lesson before need not sit through its demonstrations.
    pub fn may_go_on(&self, stage: &Stage, context: &Context) -> bool {
        self.passed || stage.is_watched() && self.lesson.stars(context.progress()) > 0
    }

    /// False at the end of the lesson.
    pub fn go_on(&mut self, context: &mut Context) -> bool {
        self.ended = self.step + 1 == self.lesson.steps.len();
        if self.ended {
            self.keep_stars(context);
            context.play(Cue::Win);
        } else {
            (self.step, self.slips_in_step, self.passed) = (self.step + 1, 0, false);
        }
        !self.ended
    }

    pub fn draw(&self, stage: &Stage, context: &Context) {
        let (exercise, step) = (context.ui.global::<Exercise>(), self.step());
        exercise.set_can_go_on(self.may_go_on(stage, context));
        exercise.set_lesson(LessonView {
            title: self.lesson.title.as_str().into(),
            say: step.say.as_str().into(),
            done: step.done.as_deref().unwrap_or_default().into(),
            step: int(self.step),
            steps: int(self.lesson.steps.len()),
            stars: stars_after(self.slips).into(),
            ended: self.ended,
            leads_to_game: self.lesson.leads_to_game,
            has_next: self.place + 1 < Course::get().lessons.len(),
        });
    }

    /// One hard task does not cost the whole lesson its stars.
    fn slip(&mut self) {
        self.slips_in_step += 1;
        let counts = !self.step().guided && !self.passed && self.slips_in_step <= TRIES_ALONE;
        self.slips += u32::from(counts);
    }

    fn keep_stars(&self, context: &mut Context) {
        let stars = stars_after(self.slips);
        if stars > self.lesson.stars(context.progress()) {
            context.make_progress(|progress| {
                _ = progress.lessons.insert(self.lesson.id.clone(), stars)
            });
        }
    }
}

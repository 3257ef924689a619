//! A lesson's way through its steps, and its stars.

use super::board::{ExerciseBoard, Signal};
use crate::controllers::request::{Env, Request};
use crate::learn::{Course, Lesson, MOST_STARS, Step, Task};
use crate::profiles::{Day, Progress};
use shashka_synth::Cue;

/// After this many wrong answers to one task, the hand shows the way unasked.
const TRIES_ALONE: u16 = 2;
/// A lesson with more wrong answers than this is noted for the parents' page.
const FEW_MISTAKES: u16 = 3;

pub struct LessonRun {
    pub lesson: &'static Lesson,
    /// The lesson's index in the course.
    pub index: usize,
    pub step_index: usize,
    mistakes: u16,
    slips_in_step: u16,
    /// Whether the step has been finished once. It may have been begun again since.
    passed: bool,
    /// Whether the lesson has been counted as finished.
    counted: bool,
    pub ended: bool,
    pub is_homework: bool,
}

impl LessonRun {
    /// Returns `None` if the course has no such lesson.
    pub fn new(index: usize) -> Option<Self> {
        Some(Self {
            lesson: Course::get().lessons.get(index)?,
            index,
            step_index: 0,
            mistakes: 0,
            slips_in_step: 0,
            passed: false,
            counted: false,
            ended: false,
            is_homework: false,
        })
    }

    pub fn step(&self) -> &'static Step {
        // A lesson with no steps is not loaded.
        &self.lesson.steps[self.step_index]
    }

    /// A star comes with each third of the steps. Neither a mistake nor help costs one.
    pub fn stars(&self) -> u8 {
        let passed = self.step_index + usize::from(self.passed || self.ended);
        (passed * usize::from(MOST_STARS) / self.lesson.steps.len()) as u8
    }

    pub(super) fn follow(
        &mut self,
        signal: Signal,
        board: &mut ExerciseBoard,
        progress: &mut Progress,
        env: &mut Env,
    ) {
        match signal {
            Signal::Slipped => {
                self.slip();
                board.guided |= self.slips_in_step >= TRIES_ALONE && !board.is_contest();
                // The mistake may lie several moves back, so the right way is shown at once.
                let roams = matches!(self.step().exercise.task, Task::Roam { .. });
                if board.is_contest() || roams {
                    board.advise_when_still();
                }
            }
            Signal::Finished => {
                self.passed = true;
                if self.is_at_last_step() {
                    self.count(progress, env);
                }
                if !board.is_demonstration() && self.step().done.is_none() {
                    board.proceed_soon();
                }
            }
            Signal::Moved | Signal::Proceed => {}
        }
    }

    /// Someone who has done the lesson before need not sit through its demonstrations.
    pub(super) fn may_go_on(&self, board: &ExerciseBoard, progress: &Progress) -> bool {
        self.passed || board.is_demonstration() && self.lesson.stars(progress) > 0
    }

    /// Returns false at the end of the lesson.
    pub(super) fn go_on(&mut self, progress: &mut Progress, env: &mut Env) -> bool {
        self.ended = self.is_at_last_step();
        if self.ended {
            self.count(progress, env);
            env.sound(Cue::Win);
        } else {
            self.step_index += 1;
            self.slips_in_step = 0;
            self.passed = false;
        }
        !self.ended
    }

    fn is_at_last_step(&self) -> bool {
        self.step_index + 1 == self.lesson.steps.len()
    }

    /// One hard task does not make the whole lesson a hard one.
    fn slip(&mut self) {
        self.slips_in_step = self.slips_in_step.saturating_add(1);
        let counts = !self.step().guided && !self.passed && self.slips_in_step <= TRIES_ALONE;
        self.mistakes += u16::from(counts);
    }

    fn count(&mut self, progress: &mut Progress, env: &mut Env) {
        if std::mem::replace(&mut self.counted, true) {
            return;
        }
        progress.lessons.insert(self.lesson.id.clone(), MOST_STARS);
        progress.mistakes.remove(&self.lesson.id);
        if self.mistakes > FEW_MISTAKES {
            progress.add_mistakes(&self.lesson.id, self.mistakes);
        }
        // A slip or two is part of learning, and tells a coach nothing.
        let slips = if self.mistakes > FEW_MISTAKES {
            self.mistakes.try_into().unwrap_or(u8::MAX)
        } else {
            0
        };
        progress.homework.note(
            |task| task.exercise.is_none() && task.lesson == self.lesson.id,
            true,
            slips,
        );
        progress.add_to_day(env.time.today(), Day { lessons: 1, ..Day::default() });
        env.request(Request::SaveProgress);
    }
}

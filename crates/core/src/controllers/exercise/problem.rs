//! A run of exercises from a collection or a homework, or of the player's own mistakes.

use super::board::Signal;
use crate::club::problem_of;
use crate::controllers::request::{Env, Request};
use crate::problem::Problem;
use crate::profiles::{Day, Progress};
use shashka_protocol::Task;

pub struct ProblemRun {
    /// The list is never empty.
    problems: Vec<Problem>,
    pub index: usize,
    /// Whether it has had neither a slip nor a hint.
    pub clean: bool,
    pub solved: bool,
    pub is_homework: bool,
}

impl ProblemRun {
    pub fn new(problems: Vec<Problem>, index: usize) -> Option<Self> {
        (index < problems.len()).then_some(Self {
            problems,
            index,
            clean: true,
            solved: false,
            is_homework: false,
        })
    }

    pub fn of_homework(problems: Vec<Problem>) -> Option<Self> {
        Self::new(problems, 0).map(|run| Self { is_homework: true, ..run })
    }

    pub fn problem(&self) -> &Problem {
        &self.problems[self.index]
    }

    pub fn count(&self) -> usize {
        self.problems.len()
    }

    pub fn is_own_mistake(&self) -> bool {
        self.problem().game.is_none() && !self.is_homework
    }

    /// Returns false after the last.
    pub fn go_on(&mut self) -> bool {
        let has_next = self.index + 1 < self.problems.len();
        if has_next {
            (self.index, self.clean, self.solved) = (self.index + 1, true, false);
        }
        has_next
    }

    /// A hint counts as a slip too.
    pub(super) fn slip(&mut self, progress: &mut Progress, env: &mut Env) {
        self.clean &= self.solved;
        if self.mark_homework(false, progress) {
            env.request(Request::SaveProgress);
        }
    }

    pub(super) fn follow(&mut self, signal: Signal, progress: &mut Progress, env: &mut Env) {
        if signal == Signal::Slipped {
            self.slip(progress, env);
        }
        if signal != Signal::Finished || std::mem::replace(&mut self.solved, true) {
            return;
        }
        let (id, today) = (self.problem().id(), env.time.today());
        if self.is_own_mistake() {
            progress.own_mistakes.record(id, self.clean, today);
        } else {
            progress.exercises.insert(id);
        }
        progress.extra_stars = progress.extra_stars.saturating_add(1);
        progress.add_to_day(today, Day { puzzles: 1, ..Day::default() });
        self.mark_homework(true, progress);
        env.request(Request::SaveProgress);
    }

    fn mark_homework(&self, done: bool, progress: &mut Progress) -> bool {
        let is_it = |task: &Task| {
            task.exercise.as_ref().and_then(problem_of).as_ref() == Some(self.problem())
        };
        self.is_homework && progress.homework.note(is_it, done, u8::from(!done))
    }
}

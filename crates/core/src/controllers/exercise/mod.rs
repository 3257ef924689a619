//! The screen on which lessons and puzzles are solved.

mod board;
mod lesson;
mod problem;
mod puzzle;
mod script;

pub use board::ExerciseBoard;
pub use lesson::LessonRun;
pub use problem::ProblemRun;
pub use puzzle::{PuzzleHint, PuzzleRun};
pub use script::Remark;

use super::request::{Env, Request};
use crate::board::BoardAction;
use crate::learn::{Exercise, Praise, Reply};
use crate::navigation::Modal;
use crate::profiles::Progress;
use crate::search::Lane;
use board::Signal;

#[derive(Clone, Copy, Debug)]
pub enum ExerciseAction {
    /// Begins the present step or puzzle again.
    Again,
    Help,
    /// Goes to the lesson's next step, or to the next puzzle.
    GoOn,
    /// Opens the lesson that comes this many after the present one.
    OpenLesson(usize),
    /// Begins the gentle game that a lesson leads to.
    PlayGame,
    /// Opens a solved puzzle on the analysis board, or an exercise with its solution.
    Analyse,
}

pub enum Run {
    Lesson(LessonRun),
    Puzzle(PuzzleRun),
    Problem(ProblemRun),
    Moment(Moment),
}

/// A position from the game that has just ended.
#[derive(Clone)]
pub struct Moment {
    /// The best moment is watched, and has its praise. A mistake is tried again.
    pub praise: Option<Praise>,
    pub exercise: Exercise,
}

pub struct ExerciseController {
    pub run: Run,
    pub board: ExerciseBoard,
    /// Each new board gets another seed, so that a small game goes differently.
    seed: u64,
}

impl ExerciseController {
    pub fn new(mut run: Run, seed: u64) -> Self {
        Self { board: set_up(&mut run, seed), run, seed }
    }

    pub fn lesson(&self) -> Option<&LessonRun> {
        if let Run::Lesson(run) = &self.run { Some(run) } else { None }
    }

    pub fn into_unfinished_lesson(self) -> Option<LessonRun> {
        match self.run {
            Run::Lesson(run) if !run.ended => Some(run),
            _ => None,
        }
    }

    pub fn may_go_on(&self, progress: &Progress) -> bool {
        match &self.run {
            Run::Lesson(run) => run.may_go_on(&self.board, progress),
            Run::Puzzle(run) => run.solved,
            Run::Problem(run) => run.solved,
            Run::Moment(_) => self.board.finished,
        }
    }

    /// Sets up the present step or puzzle from its start.
    pub fn restart(&mut self, progress: &mut Progress, env: &mut Env) {
        env.request(Request::StopSearch(Lane::Tutor));
        self.seed = self.seed.wrapping_add(0x9E37_79B9_7F4A_7C15);
        self.board = set_up(&mut self.run, self.seed);
        self.advance(progress, env);
    }

    /// The reply is shown at the next [`ExerciseController::advance`].
    pub fn on_tutor_reply(&mut self, reply: Reply) {
        self.board.attempt.receive(reply);
    }

    pub fn act_on_board(&mut self, action: BoardAction, progress: &mut Progress, env: &mut Env) {
        self.board.act_on_board(action);
        self.advance(progress, env);
    }

    pub fn help(&mut self, progress: &mut Progress, env: &mut Env) {
        if self.board.accepts_input() {
            self.board.interrupt();
            match &mut self.run {
                Run::Lesson(_) | Run::Moment(_) if self.board.is_advised() => {}
                Run::Lesson(_) | Run::Moment(_) => self.board.ask_for_advice(),
                Run::Problem(run) => {
                    run.slip(progress, env);
                    self.board.ask_for_advice();
                }
                Run::Puzzle(run) => run.help(&mut self.board, progress, env),
            }
        }
        self.advance(progress, env);
    }

    pub fn next_step(&mut self, progress: &mut Progress, env: &mut Env) {
        let Run::Lesson(run) = &mut self.run else { return };
        if !run.ended && run.may_go_on(&self.board, progress) {
            if run.go_on(progress, env) {
                return self.restart(progress, env);
            }
            self.board.interrupt();
            env.modals.open(Modal::LessonEnd);
        }
        self.advance(progress, env);
    }

    pub fn advance(&mut self, progress: &mut Progress, env: &mut Env) {
        while let signals @ [_, ..] = &self.board.advance(env)[..] {
            for &signal in signals {
                match &mut self.run {
                    _ if signal == Signal::Proceed => return self.next_step(progress, env),
                    Run::Lesson(run) => run.follow(signal, &mut self.board, progress, env),
                    Run::Puzzle(run) => run.follow(signal, &mut self.board, progress, env),
                    Run::Problem(run) => run.follow(signal, progress, env),
                    Run::Moment(_) => self.board.guided |= signal == Signal::Slipped,
                }
            }
        }
    }
}

fn set_up(run: &mut Run, seed: u64) -> ExerciseBoard {
    match run {
        Run::Lesson(run) => {
            let mut board = ExerciseBoard::new(run.step().exercise.clone(), seed);
            board.lit = run.step().lit.clone();
            board.guided = run.step().guided;
            board
        }
        Run::Puzzle(run) => {
            run.hint = None;
            ExerciseBoard::new(run.puzzle.exercise(), seed)
        }
        Run::Problem(run) => ExerciseBoard::new(run.problem().exercise(), seed),
        Run::Moment(moment) => ExerciseBoard::new(moment.exercise.clone(), seed),
    }
}

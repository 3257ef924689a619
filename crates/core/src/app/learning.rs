//! The ways into lessons and puzzles, and from one to the next.

use super::App;
use crate::board::BoardAction;
use crate::controllers::exercise::{ExerciseAction, ExerciseController, LessonRun, PuzzleRun, Run};
use crate::controllers::new_game;
use crate::controllers::puzzles::{self, PuzzlesAction};
use crate::controllers::request::Env;
use crate::learn::{Filter, Series};
use crate::navigation::Screen;
use crate::profiles::Progress;
use rand::RngExt;
use shashka_engine::Level;
use shashka_rules::any::Position;

impl App {
    pub(super) fn welcome(&mut self, is_new: bool) {
        self.change_settings(|settings| {
            settings.newcomer = false;
            settings.coach = is_new;
        });
        if is_new { self.open_lesson(0) } else { self.go_to(Screen::Home) }
    }

    pub(super) fn open_lesson(&mut self, index: usize) {
        let left = self.left_lesson.take().filter(|left| left.index == index);
        if let Some(run) = left.or_else(|| LessonRun::new(index)) {
            self.start_exercise(Screen::Learn, Run::Lesson(run));
        }
    }

    pub(super) fn act_on_puzzles(&mut self, action: PuzzlesAction) {
        match action {
            PuzzlesAction::ChooseVariant(variant) => {
                self.roster.progress_mut().puzzle_variant = variant;
                self.save_progress_of(self.roster.players.current);
            }
            PuzzlesAction::ChooseDifficulty(difficulty) => self.puzzles.difficulty = difficulty,
            PuzzlesAction::Open(theme) => {
                self.open_puzzle(Series::Chosen(self.puzzles.filter(theme)), None);
            }
            PuzzlesAction::OpenDaily => {
                self.open_puzzle(Series::Daily(self.shared.time.today()), None);
            }
        }
    }

    pub(super) fn act_in_exercise(&mut self, action: ExerciseAction) {
        let Some(exercise) = &self.exercise else { return };
        match (action, &exercise.run) {
            (ExerciseAction::Again, _) => self.in_exercise(ExerciseController::restart),
            (ExerciseAction::Help, _) => self.in_exercise(ExerciseController::help),
            (ExerciseAction::GoOn, Run::Lesson(_)) => {
                self.in_exercise(ExerciseController::next_step)
            }
            (ExerciseAction::GoOn, Run::Puzzle(run)) if run.solved => {
                let series = match run.series {
                    Series::Daily(_) => Series::Chosen(Filter::default()),
                    chosen => chosen,
                };
                self.open_puzzle(series, Some(run.puzzle.id));
            }
            (ExerciseAction::OpenLesson(further), Run::Lesson(run)) => {
                self.open_lesson(run.index.saturating_add(further));
            }
            (ExerciseAction::PlayGame, Run::Lesson(run)) => {
                let start = Position::start(run.lesson.variant);
                let side = start.turn();
                let game = new_game::against_computer(start, side, Level::LOWEST, &mut self.random);
                self.offer_game(game);
            }
            (_, Run::Puzzle(_)) => {}
        }
    }

    /// Once the step or the puzzle is done, Enter opens the next.
    pub(super) fn act_on_exercise_board(&mut self, action: BoardAction) {
        let is_done = self
            .exercise
            .as_ref()
            .is_some_and(|it| it.board.finished || it.board.is_demonstration());
        if is_done && matches!(action, BoardAction::Enter(_)) {
            self.act_in_exercise(ExerciseAction::GoOn);
        } else {
            self.in_exercise(|exercise, progress, env| {
                exercise.act_on_board(action, progress, env)
            });
        }
    }

    /// Acts on the lesson or puzzle, if one is in view.
    pub(super) fn in_exercise(
        &mut self,
        act: impl FnOnce(&mut ExerciseController, &mut Progress, &mut Env),
    ) {
        if let Some(exercise) = self.exercise.as_mut().filter(|_| !self.paused) {
            act(exercise, self.roster.progress_mut(), &mut self.shared.env());
        }
    }

    /// `last` is the id of the puzzle that has just been solved.
    fn open_puzzle(&mut self, series: Series, last: Option<u32>) {
        let progress = self.roster.progress();
        if let Some(puzzle) = puzzles::next(series, last, progress, &mut self.random.choices) {
            let run = PuzzleRun::new(puzzle, series, progress);
            self.start_exercise(Screen::Puzzles, Run::Puzzle(run));
        }
    }

    /// Back leads to the screen where the others of its kind are chosen.
    fn start_exercise(&mut self, chosen_on: Screen, run: Run) {
        self.exercise = Some(ExerciseController::new(run, self.random.choices.random()));
        self.go_through(&[chosen_on], Screen::Exercise);
    }
}

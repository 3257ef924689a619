//! The ways into lessons and puzzles, and from one to the next.

use super::App;
use crate::board::BoardAction;
use crate::controllers::exercise::{
    ExerciseAction, ExerciseController, LessonRun, Moment, PuzzleRun, Run,
};
use crate::controllers::new_game;
use crate::controllers::puzzles::{self, PuzzlesAction};
use crate::controllers::request::Env;
use crate::learn::{Filter, ROUND, Series};
use crate::navigation::{Modal, Screen};
use crate::play::ProfileId;
use crate::profiles::Progress;
use rand::RngExt;
use shashka_engine::Level;
use shashka_rules::any::Position;
use shashka_synth::Cue;

impl App {
    pub(super) fn welcome(&mut self, is_new: bool) {
        if !is_new {
            self.change_settings(|settings| settings.newcomer = false);
        }
        self.go_to(if is_new { Screen::NewLearner } else { Screen::Home });
    }

    pub(super) fn start_learning(&mut self) {
        let (id, language) = (ProfileId(self.random.choices.random()), self.language());
        if self.players.add_learner(id, language, &mut self.roster.players, &mut self.shared.env())
        {
            self.serve_requests();
            self.change_settings(|settings| settings.newcomer = false);
            self.follow_player();
            self.open_lesson(0);
        }
    }

    pub(super) fn open_moment(&mut self, best: bool) {
        let Some(game) = self.game.as_ref().filter(|game| game.live().is_over()) else { return };
        let moment = if best {
            game.best_moment(self.settings()).map(|(praise, exercise)| (Some(praise), exercise))
        } else {
            game.mistake_to_retry().map(|exercise| (None, exercise.clone()))
        };
        if let Some((praise, exercise)) = moment {
            self.start_exercise(Screen::Game, Run::Moment(Moment { praise, exercise }));
        }
    }

    pub(super) fn open_lesson(&mut self, index: usize) {
        self.open_lesson_from(Screen::Learn, index);
    }

    pub(super) fn open_lesson_from(&mut self, chosen_on: Screen, index: usize) {
        let left = self.left_lesson.take().filter(|left| left.index == index);
        if let Some(mut run) = left.or_else(|| LessonRun::new(index)) {
            run.is_homework = chosen_on == Screen::Homework;
            self.start_exercise(chosen_on, Run::Lesson(run));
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
                self.open_puzzle(Series::Chosen(self.puzzles.filter(theme)), None)
            }
            PuzzlesAction::OpenFirst => self.open_puzzle(Series::First, None),
            PuzzlesAction::OpenRound => self.open_puzzle(self.suitable_puzzles(), None),
            PuzzlesAction::OpenOwnMistakes => self.open_own_mistakes(),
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
                let (series, last, place) = (run.series, run.puzzle.id, run.place);
                self.go_on_from_puzzle(series, last, place);
            }
            (ExerciseAction::GoOn | ExerciseAction::Analyse, Run::Problem(_)) => {
                self.act_on_problem(action)
            }
            (ExerciseAction::GoOn, Run::Moment(_)) => self.close_screen(),
            (ExerciseAction::Analyse, Run::Puzzle(run)) if run.solved => {
                let start = run.puzzle.start;
                self.analyse(start.into(), start.turn().into(), Screen::Puzzles);
            }
            (ExerciseAction::OpenLesson(0), Run::Lesson(run)) if run.is_homework => {
                self.open_lesson_from(Screen::Homework, run.index);
            }
            (ExerciseAction::OpenLesson(_), Run::Lesson(run)) if run.is_homework => {
                self.go_on_with_homework();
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
            _ => {}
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

    fn suitable_puzzles(&self) -> Series {
        let begins = puzzles::needs_first_puzzles(self.roster.progress(), self.settings());
        if begins { Series::First } else { Series::Chosen(Filter::default()) }
    }

    /// A round ends after its last puzzle, and going on from there begins another.
    fn go_on_from_puzzle(&mut self, series: Series, last: u32, place: u8) {
        let is_new_round = self.shared.modals.close_if(|top| *top == Modal::RoundEnd).is_some();
        let series = if let Series::Daily(_) = series { self.suitable_puzzles() } else { series };
        if place + 1 < ROUND || is_new_round {
            self.open_puzzle(series, Some((last, (place + 1) % ROUND)));
        } else if self.modals().top().is_none() {
            self.shared.modals.open(Modal::RoundEnd);
            self.shared.env().sound(Cue::Win);
        }
    }

    /// `after` has the id of the puzzle that has just been solved, and the new one's place in its round.
    fn open_puzzle(&mut self, series: Series, after: Option<(u32, u8)>) {
        let (progress, (last, place)) = (self.roster.progress(), after.unzip());
        let player = (progress, &self.shared.settings);
        if let Some(puzzle) = puzzles::next(series, last, player, &mut self.random.choices) {
            let run = PuzzleRun::new(puzzle, series, place.unwrap_or(0));
            self.start_exercise(Screen::Puzzles, Run::Puzzle(run));
        }
    }

    /// Back leads to the screen where the others of its kind are chosen.
    pub(super) fn start_exercise(&mut self, chosen_on: Screen, run: Run) {
        self.exercise = Some(ExerciseController::new(run, self.random.choices.random()));
        self.go_through(&[chosen_on], Screen::Exercise);
    }
}

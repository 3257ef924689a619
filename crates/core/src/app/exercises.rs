//! Exercises from a collection, and the player's own mistakes: solving them, and printing them.

use super::App;
use crate::controllers::exercise::{ExerciseAction, ExerciseController, ProblemRun, Run};
use crate::navigation::{Screen, Toast};
use crate::ports::files::{Picture, Purpose};
use crate::ports::storage::{self, ExerciseUse};
use crate::problem::Problem;
use crate::study::numbered_moves;
use crate::texts::Language;
use shashka_rules::Color;
use shashka_worksheet::{Diagram, Worksheet};

impl App {
    pub(super) fn use_exercises(&mut self, problems: Vec<Problem>, purpose: ExerciseUse) {
        match purpose {
            ExerciseUse::Solve(chosen) => {
                let solved = &self.roster.progress().exercises;
                let is_first = |it: &Problem| match chosen {
                    Some(_) => it.game == chosen,
                    None => !solved.contains(&it.id()),
                };
                let index = problems.iter().position(is_first).unwrap_or(0);
                self.solve(Screen::History, problems, index);
            }
            ExerciseUse::Assign => self.assign_exercises(&problems),
            ExerciseUse::Print(per_page) => {
                let title = self.history.filter.named_collection().unwrap_or_default();
                let sheet = worksheet(title, &problems, per_page, self.language());
                let purpose = Purpose::SavePicture(Box::new(Picture::Worksheet(sheet)));
                self.transfers.pick(purpose, &mut self.shared.env());
            }
        }
    }

    pub(super) fn open_own_mistakes(&mut self) {
        let due = self.roster.progress().own_mistakes.due(self.shared.time.today());
        self.solve(Screen::Puzzles, due, 0);
    }

    pub(super) fn keep_mistakes(&mut self, problems: &[Problem]) {
        let (kept, today) =
            (&mut self.roster.progress_mut().own_mistakes, self.shared.time.today());
        problems.iter().for_each(|problem| kept.add(problem, today));
        if !problems.is_empty() {
            self.save_progress_of(self.roster.players.current);
        }
    }

    pub(super) fn act_on_problem(&mut self, action: ExerciseAction) {
        let Some(Run::Problem(run)) = self.exercise.as_mut().map(|it| &mut it.run) else { return };
        let Problem { game, start, .. } = *run.problem();
        let chosen_on = if run.is_homework { Screen::Homework } else { Screen::Puzzles };
        match (action, game) {
            (ExerciseAction::GoOn, _) if !run.solved => {}
            (ExerciseAction::GoOn, _) => {
                if run.go_on() {
                    self.in_exercise(ExerciseController::restart);
                } else {
                    self.close_screen();
                    self.shared.env().toast(Toast::SetSolved);
                }
            }
            (_, Some(game)) => self.shared.env().storage(storage::Request::Open(game)),
            (_, None) => self.analyse(start.into(), start.turn().into(), chosen_on),
        }
    }

    fn solve(&mut self, chosen_on: Screen, problems: Vec<Problem>, index: usize) {
        if let Some(run) = ProblemRun::new(problems, index) {
            self.start_exercise(chosen_on, Run::Problem(run));
        }
    }
}

fn worksheet(title: &str, problems: &[Problem], per_page: usize, language: &Language) -> Worksheet {
    let say = |key: &str| language.text(&format!("worksheet.{key}")).unwrap_or_default().to_owned();
    let diagram = |Problem { start, solution, .. }: &Problem| Diagram {
        position: *start,
        caption: say(if start.turn() == Color::White { "white" } else { "black" }),
        answer: numbered_moves(start, 1, solution),
    };
    Worksheet {
        title: title.into(),
        name_label: say("pupil"),
        answers_heading: say("answers"),
        per_page,
        diagrams: problems.iter().map(diagram).collect(),
    }
}

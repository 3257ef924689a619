//! Who gets each message from another thread.

use super::Shell;
use crate::screens::context::Picked;
use crate::screens::exercise::ExerciseScreen;
use crate::screens::game::GameScreen;
use crate::screens::transfer::{self, FileAction};
use crate::screens::{online, players, study};
use shashka_core::search::{Found, Reply};
use shashka_store::Report;
use shashka_ui::{Screen, Transfer};
use slint::ComponentHandle;

pub enum Message {
    Search(Reply),
    Report(Report),
    Online(online::Delivery),
    Picked((FileAction, Picked)),
}

impl Shell {
    pub fn read_messages(&mut self) {
        while let Ok(message) = self.inbox.try_recv() {
            match message {
                Message::Search(reply) => self.hear_search(reply),
                Message::Report(report) => self.hear_store(report),
                Message::Online(delivery) => online::hear(self, delivery),
                Message::Picked(picked) => transfer::picked(self, picked),
            }
        }
    }

    fn hear_store(&mut self, report: Report) {
        let in_history = self.screen == Screen::History;
        match report {
            Report::Problem(problem) => self.problems.add(&self.context, problem),
            Report::Stored(game) => online::confirm_filed(self, game),
            Report::GuestsGames(games) => players::offer_guests_things(self, games),
            Report::Recovered => self.problems.recover(&self.context),
            Report::HistoryChanged if in_history => self.history.refresh(),
            Report::Page(query, page) => self.history.receive(&self.context, &query, page),
            Report::Opened(Some(game)) if in_history => study::open_game(self, *game, false),
            Report::HistoryChanged | Report::Opened(_) => {}
            Report::Progress(percent) => {
                self.context.ui.global::<Transfer>().set_percent(percent.into())
            }
            Report::Done(outcome) => transfer::done(self, outcome),
        }
    }

    fn hear_search(&mut self, reply: Reply) {
        match self.context.searches.accept(reply) {
            Some(Found::Opponent(answer)) => {
                self.in_game(|game, context| game.hear(context, answer))
            }
            Some(Found::Study(finding)) => {
                self.in_study(|study, context| study.hear(context, finding))
            }
            Some(Found::MovesListed) => {
                self.in_game(GameScreen::advance);
                self.in_study(study::StudyScreen::resume);
            }
            Some(Found::Tutor(reply)) => {
                match &mut self.exercise {
                    Some(exercise) => exercise.hear(reply),
                    None => self.in_game(|game, context| game.hear_tutor(context, reply)),
                }
                self.in_exercise(ExerciseScreen::advance);
            }
            None => {}
        }
    }
}

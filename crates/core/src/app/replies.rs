//! Who gets each reply from the ports.

use super::App;
use crate::controllers::study::StudyTab;
use crate::library::Filter;
use crate::navigation::{PromptKind, Screen, Toast};
use crate::online::Signal;
use crate::ports::storage::{self, Input, Job, Outcome};
use crate::ports::{PasteAs, Reply};
use crate::search::Found;

impl App {
    pub(super) fn route_reply(&mut self, reply: Reply) {
        match reply {
            Reply::Search(reply) => {
                if let Some(found) = self.searches.accept(reply) {
                    self.on_search_reply(found);
                }
            }
            Reply::Storage(reply) => self.on_store_reply(reply),
            Reply::Network(connection, signal) => self.on_network_signal(connection, signal),
            Reply::Picked(purpose, picked) => {
                self.transfers.picked(purpose, picked, &mut self.shared.env());
            }
            Reply::Photo(photo) => self.online.set_photo(photo, &mut self.shared.env()),
            Reply::Painted(png, path) => self.transfers.painted(png, path, &mut self.shared.env()),
            Reply::Voices(voices) => {
                self.narrate(|narrator, setting| narrator.set_voices(voices, setting))
            }
            Reply::Copied => self.shared.env().toast(Toast::Copied),
            Reply::Pasted(purpose, text) => self.paste(purpose, text),
            Reply::CannotPaste(purpose) => self.ask(PromptKind::Paste(purpose)),
        }
    }

    fn on_search_reply(&mut self, found: Found) {
        match (found, &mut self.exercise) {
            (Found::Opponent(answer), _) => {
                self.in_game(|game, env| game.on_engine_reply(answer, env))
            }
            (Found::Study(finding), _) => {
                self.in_study(|study, env| study.on_engine_reply(finding, env))
            }
            (Found::Tutor(reply), None) => {
                self.in_game(|game, env| game.on_tutor_reply(reply, env))
            }
            (Found::Tutor(reply), Some(exercise)) => {
                exercise.on_tutor_reply(reply);
                self.advance();
            }
            (Found::MovesListed(moves), _) => {
                moves.remember();
                self.advance();
            }
        }
    }

    fn on_store_reply(&mut self, reply: storage::Reply) {
        use storage::Reply::{
            Collections, Continuations, Done, Exercises, GuestsGames, HistoryChanged, Opened, Page,
            Problem, Progress, Recovered, Stored,
        };
        let env = &mut self.shared.env();
        match (reply, env.screen) {
            (Problem(problem), _) => self.problems.push_back(problem),
            (Recovered, _) => self.problems.retain(|problem| !problem.is_failed_write()),
            (Stored(game), _) => self.online.confirm_stored(game, env),
            (GuestsGames(games), Screen::Players) => {
                let signed_in = self.online.access.token(None).is_some();
                self.players.offer_claim(games, &self.roster, signed_in, env);
            }
            (HistoryChanged, Screen::History) => self.history.refresh(env),
            (Page(query, page), _) => self.history.receive(&query, page),
            (Collections(whole), _) => {
                self.history.overview.collections = whole.collections;
                self.history.overview.exercise_sets = whole.exercise_sets;
            }
            (Continuations(filter, found), _) => {
                self.in_study(|study, env| study.on_continuations(&filter, found, env));
            }
            (Exercises(problems, purpose), Screen::History | Screen::NewHomework) => {
                self.use_exercises(problems, purpose)
            }
            (Opened(Some(game)), Screen::History | Screen::Exercise) => {
                self.study_game(*game, StudyTab::Moves)
            }
            (Opened(Some(game)), Screen::Game | Screen::Pupil | Screen::Wall) => {
                self.study_game(*game, StudyTab::Review)
            }
            // The player has left the screen that asked.
            (GuestsGames(_) | HistoryChanged | Opened(_) | Exercises(..), _) => {}
            (Progress(percent), _) => self.transfers.show_progress(percent, env),
            (Done(outcome), _) => self.finish_transfer(outcome),
        }
    }

    fn on_network_signal(&mut self, connection: u64, signal: Signal) {
        let (game, language) = (self.online_game(), self.language());
        if self.online.receive((connection, signal), game, language, &mut self.shared.env()) {
            self.serve_requests();
            if let Some(game) = &mut self.game {
                game.set_signed_in(self.online.is_signed_in(), &mut self.shared.env());
            }
            self.in_game(|game, env| game.advance(env));
        }
    }

    fn finish_transfer(&mut self, outcome: Outcome) {
        if self.transfers.is_backing_up() && matches!(outcome, Outcome::Saved(_)) {
            self.put_off_backup();
        }
        self.transfers.finish(&outcome, &mut self.shared.env());
        // A file that is dropped on the window does not take the player from a board or a prompt.
        let is_busy = matches!(self.screen(), Screen::Game | Screen::Exercise | Screen::Editor)
            || self.shared.modals.prompt().is_some();
        match outcome {
            Outcome::Imported(report) if !is_busy => {
                self.open_history(Filter::in_collection(&report.collection));
            }
            Outcome::Restored(loaded) => self.restore(*loaded),
            _ => {}
        }
    }

    pub(super) fn paste(&mut self, purpose: PasteAs, text: Option<String>) {
        let env = &mut self.shared.env();
        match text.filter(|text| !text.trim().is_empty()) {
            None => env.toast(Toast::NothingToPaste),
            Some(text) if purpose == PasteAs::Games => {
                self.transfers.queue(Job::Import(vec![Input::Pasted(text)]))
            }
            Some(text) if env.screen == Screen::Editor => self.editor.paste(&text, env),
            Some(_) => {}
        }
    }
}

//! Going from screen to screen, and Back.

use super::App;
use crate::controllers::game::GameController;
use crate::controllers::request::{Env, Request};
use crate::controllers::rules::RulesController;
use crate::controllers::study::StudyController;
use crate::controllers::transfer::TransferAction;
use crate::library::Filter;
use crate::navigation::{GameDialog, Modal, PromptKind, Screen};
use crate::search::Lane;

impl App {
    pub(super) fn go_to(&mut self, screen: Screen) {
        self.go_through(&[], screen);
    }

    /// Opens a screen as if the player had come through these, so that Back leads to them.
    pub(super) fn go_through(&mut self, way: &[Screen], screen: Screen) {
        let from = self.screen();
        self.stop_screen();
        if self.leave_online_game_for(screen) {
            let screen = if self.has_content(screen) { screen } else { Screen::Home };
            way.iter().chain([&screen]).for_each(|&screen| self.shared.routes.go_to(screen));
        } else {
            self.shared.routes.go_to(Screen::Game);
        }
        self.forget_other_screens();
        self.start_screen(from);
    }

    pub(super) fn close_screen(&mut self) {
        if let Some(screen) = self.shared.routes.previous() {
            self.go_to(screen);
        }
    }

    pub(super) fn back(&mut self) {
        match self.shared.modals.top() {
            // A note is too much work to lose to a stray Back.
            Some(Modal::Prompt(it))
                if matches!(it.kind, PromptKind::Note | PromptKind::Comment) =>
            {
                self.answer(it.text.clone());
            }
            Some(Modal::Working { .. }) => {
                self.transfers.act(TransferAction::Stop, &mut self.shared.env());
            }
            Some(Modal::LessonEnd | Modal::RoundEnd) => self.close_screen(),
            Some(Modal::Game(_)) | None => self.back_on_screen(),
            Some(_) => _ = self.shared.modals.close(),
        }
    }

    pub(super) fn open_history(&mut self, filter: Filter) {
        self.filter_history(filter);
        self.history.is_from_analysis = false;
        self.go_to(Screen::History);
    }

    pub(super) fn filter_history(&mut self, filter: Filter) {
        let filter = Filter { viewer: self.roster.players.current, ..filter };
        self.history.set_filter(filter, &mut self.shared.env());
    }

    /// Acts on the game, if that is in view.
    pub(super) fn in_game(&mut self, act: impl FnOnce(&mut GameController, &mut Env)) {
        let in_view = self.shows(Screen::Game);
        if let Some(game) = self.game.as_mut().filter(|_| in_view) {
            act(game, &mut self.shared.env());
        }
    }

    /// Acts on the study, if that is in view.
    pub(super) fn in_study(&mut self, act: impl FnOnce(&mut StudyController, &mut Env)) {
        let in_view = self.shows(Screen::Study);
        if let Some(study) = self.study.as_mut().filter(|_| in_view) {
            act(study, &mut self.shared.env());
        }
    }

    /// Lets the screen in view do whatever has come due.
    pub(super) fn advance(&mut self) {
        self.in_game(|game, env| game.advance(env));
        self.in_study(|study, env| study.advance(env));
        self.in_exercise(|exercise, progress, env| exercise.advance(progress, env));
        self.rules.advance(&mut self.shared.env());
    }

    /// Pauses the animation, sound and searches of the screen in view.
    pub(super) fn stop_screen(&mut self) {
        self.in_game(|game, env| game.pause(env));
        self.in_study(|study, env| study.pause(env));
        self.rules.stop();
    }

    pub(super) fn shows(&self, screen: Screen) -> bool {
        self.screen() == screen && !self.paused
    }

    /// Some screens cannot be opened by name alone, since they need something to show.
    fn has_content(&self, screen: Screen) -> bool {
        match screen {
            Screen::Game => self.game.is_some(),
            Screen::Study => self.study.is_some(),
            Screen::Exercise => self.exercise.is_some(),
            Screen::Profile => self.roster.players.get(self.players.shown).is_some(),
            _ => true,
        }
    }

    fn back_on_screen(&mut self) {
        let env = &mut self.shared.env();
        let closed_something = match (env.screen, &mut self.game, &mut self.study) {
            (Screen::Game, Some(game), _) => return game.back(env),
            (Screen::Study, _, Some(study)) => study.back(env),
            (Screen::Editor, ..) => self.editor.clear_notice(),
            (Screen::History, ..) if self.history.is_from_analysis => {
                return self.back_to_openings();
            }
            _ => self.exercise.as_mut().is_some_and(|it| it.board.clear_typing()),
        };
        if closed_something {
            return;
        }
        match self.shared.routes.previous() {
            Some(screen) => self.go_to(screen),
            None => _ = self.problems.pop_front(),
        }
    }

    fn forget_other_screens(&mut self) {
        let screen = self.screen();
        self.toaster.hide();
        self.narrator.leave_screen();
        self.shared.modals.retain(Modal::is_about_transfer);
        self.shared.requests.push_back(Request::StopSearch(Lane::Tutor));
        self.study.take_if(|_| !matches!(screen, Screen::Study | Screen::Editor));
        let left = self.exercise.take_if(|_| screen != Screen::Exercise);
        if let Some(lesson) = left.and_then(|exercise| exercise.into_unfinished_lesson()) {
            self.left_lesson = Some(lesson);
        }
        // A grown-up's code lasts until the child is back on a screen of their own.
        self.lock.unlocked &= !matches!(screen, Screen::Home | Screen::Game);
    }

    fn start_screen(&mut self, from: Screen) {
        let in_online_game = self.online_game().is_some();
        let env = &mut self.shared.env();
        self.online.follow_screen(self.roster.players.current, in_online_game, env);
        let played = self.game.as_ref().filter(|_| from == Screen::Game).map(|it| it.record());
        match (env.screen, played) {
            (Screen::Home, _) => {
                self.game.take_if(|game| game.record().ending.is_some());
                self.offer_backup_if_due();
            }
            (Screen::Game, _) => {
                // A moment of the game was opened from its result.
                if from == Screen::Exercise
                    && self.game.as_ref().is_some_and(|it| it.live().is_over())
                {
                    env.modals.set_game_dialog(Some(GameDialog::Result));
                }
                self.in_game(|game, env| game.resume(env));
            }
            (Screen::Journey, _) => self.journey.chosen = None,
            (Screen::Parents, _) => self.narrator.list_voices(),
            (Screen::History, _) if from == Screen::Study => self.history.refresh(env),
            (Screen::Players, _) => self.players.prepare_claim(env),
            (Screen::NewGame, _) => {
                self.new_game.first_variant = env.settings.variant;
                if let Some(record) = played {
                    self.new_game.two_players = record.solo().is_none();
                }
            }
            (Screen::Rules, Some(record)) => self.rules = RulesController::of_game(record),
            _ => self.advance(),
        }
    }
}

//! An online game takes the open game's place for a while, and keeps the player with it.

use super::Shell;
use crate::screens::game::GameScreen;
use shashka_protocol::GameId;
use shashka_ui::{Asking, Dialog, Preferences, Prompt, Screen};
use slint::ComponentHandle;

impl Shell {
    pub fn start_online_game(&mut self, game: GameScreen) {
        self.close_online_game();
        self.suspended_game = self.game.replace(game);
        self.context.show_dialog(Dialog::None);
        self.context.ui.global::<Prompt>().set_asking(Asking::Nothing);
        self.context.ui.global::<Preferences>().set_agreeing(false);
        self.open(Screen::Game);
    }

    /// The one that is open, even if it has ended.
    pub fn online_game(&self) -> Option<GameId> {
        self.game.as_ref()?.online_id()
    }

    /// The server brings the game. The player was let past the lock before it began.
    pub fn return_online(&mut self) {
        if !self.paused && self.screen == Screen::Home {
            self.enter(Screen::Online);
        }
    }

    pub fn close_online_game(&mut self) {
        if self.online_game().is_some() {
            self.game = self.suspended_game.take();
        }
    }

    /// The screen to show in place of the one that is wanted: no analysis is in reach of a live game.
    pub(super) fn guard_online_game(&mut self, wanted: Screen) -> Screen {
        let Some(game) = &self.game else { return wanted };
        if matches!(wanted, Screen::Game | Screen::Rules | Screen::Settings) {
            return wanted;
        }
        if game.holds_player() {
            return Screen::Game;
        }
        self.online.walked_out =
            game.online_id().filter(|_| game.has_walked_out()).or(self.online.walked_out);
        if game.has_walked_out() {
            self.context.set_playing_online(false);
        }
        game.give_up_rematch(&mut self.context);
        self.close_online_game();
        wanted
    }
}

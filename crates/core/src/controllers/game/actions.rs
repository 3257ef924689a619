//! What the player can do in a game, and the questions that some actions ask first.

use super::GameController;
use super::coaching::Coach;
use crate::board::BoardAction;
use crate::controllers::request::{Env, Request};
use crate::navigation::{GameDialog, Screen};
use crate::play::{Cause, Touch};
use crate::ports::storage::Change;
use shashka_protocol::Request as ServerRequest;
use shashka_rules::any::Side;

#[derive(Clone, Copy, Debug)]
pub enum GameAction {
    Undo,
    Redo,
    Hint,
    /// Shows again how the move that the coach warned of is punished.
    ShowLine,
    /// Keeps the move that the coach warned of.
    PlayOn,
    Flip,
    Show(GameDialog),
    GrantTakeBack,
    OfferDraw,
    AgreeToDraw,
    /// That side resigns or leaves, whichever the open dialog asks about.
    Concede(Side),
    LeaveFor(Screen),
    ToggleFavourite,
    /// Forbids others to watch an online game, or allows it again.
    ToggleWatching,
}

impl GameController {
    pub fn act(&mut self, action: GameAction, env: &mut Env) {
        let dialog = env.modals.game_dialog();
        if !matches!(action, GameAction::ToggleFavourite | GameAction::LeaveFor(_)) {
            env.modals.set_game_dialog(None);
        }
        self.interrupt(env);
        match action {
            GameAction::Undo => self.undo(env),
            GameAction::Redo => self.live.redo(),
            GameAction::Hint => self.live.ask_for_hint(),
            GameAction::ShowLine => self.show_coachs_line(),
            GameAction::PlayOn => self.coach = Coach::Idle,
            GameAction::Flip => self.flips += 1,
            GameAction::Show(dialog) => self.show_dialog(dialog, env),
            GameAction::GrantTakeBack => self.live.undo(),
            // People at one device are asked first.
            GameAction::OfferDraw if self.people_left().count() > 1 => {
                self.show_dialog(GameDialog::OfferDraw, env);
            }
            GameAction::OfferDraw | GameAction::AgreeToDraw => self.want_draw(env),
            GameAction::Concede(side) => self.concede(side, dialog == Some(GameDialog::Leave), env),
            GameAction::LeaveFor(screen) => self.leave_for(screen, env),
            GameAction::ToggleWatching => {
                let on = !self.forbids_watching();
                self.ask_server(|game| ServerRequest::ForbidWatching { game, on }, env);
            }
            GameAction::ToggleFavourite => {
                self.favourite = !self.favourite;
                env.save(Change::Favourite(self.record().id, self.favourite));
            }
        }
        self.advance(env);
    }

    pub fn act_on_board(&mut self, action: BoardAction, env: &mut Env) {
        if self.live.is_over() && matches!(action, BoardAction::Type(_)) {
            return;
        }
        let held = if let [square] = self.premove[..] {
            Some(square)
        } else {
            self.live.entry().current()
        };
        let Some(touch) = self.input.read(action, held) else { return };
        if self.takes_premove(env.settings.learner) && self.enter_premove(&touch) {
            return;
        }
        self.premove.clear();
        self.interrupt(env);
        self.dropped = matches!(touch, Touch::Drop(_));
        if let Err(error) = self.live.touch(&touch) {
            self.input.reject(touch, error);
        }
        self.advance(env);
    }

    /// Closes the topmost thing: a dialog, typed text, a half-entered move, and then the screen.
    /// A dialog that the player opened has already put a half-entered move back.
    pub fn back(&mut self, env: &mut Env) {
        let (dialog, was_typing) = (env.modals.game_dialog(), !self.input.typed.is_empty());
        if dialog == Some(GameDialog::OfferDraw) {
            self.ask_server(|game| ServerRequest::DeclineDraw { game }, env);
        }
        env.modals.set_game_dialog(None);
        self.interrupt(env);
        if dialog.is_none() && !was_typing {
            let put_move_back = self.live.cancel();
            if !put_move_back && env.modals.game_dialog().is_none() {
                self.leave_for(Screen::Home, env);
            }
        }
        self.advance(env);
    }

    /// The people on this device who are still in the game.
    pub fn people_left(&self) -> impl Iterator<Item = Side> {
        self.record().people().filter(|&side| self.live.game().position().count(side) > 0)
    }

    /// Skips any animation, so that the player's action applies to the current position.
    fn interrupt(&mut self, env: &mut Env) {
        self.count_time(env.now());
        self.skip_animation(env);
        self.input.clear_notice();
    }

    fn show_dialog(&mut self, dialog: GameDialog, env: &mut Env) {
        self.live.cancel();
        let dialog = if self.live.is_over() { GameDialog::Result } else { dialog };
        env.modals.set_game_dialog(Some(dialog));
    }

    /// In mid-capture it only restores the start of the turn. Between people it asks first.
    fn undo(&mut self, env: &mut Env) {
        if !self.live.entry().hops().is_empty() {
            self.live.cancel();
        } else if self.people_left().count() > 1 && self.live.can_undo() {
            env.modals.set_game_dialog(Some(GameDialog::TakeBack));
        } else {
            self.live.undo();
        }
    }

    fn want_draw(&mut self, env: &mut Env) {
        self.coach = Coach::Idle;
        if !self.ask_server(|game| ServerRequest::OfferDraw { game }, env) {
            self.live.offer_draw();
        }
    }

    fn concede(&mut self, loser: Side, leaving: bool, env: &mut Env) {
        self.ask_server(|game| ServerRequest::Resign { game, leaving }, env);
        match &mut self.remote {
            Some(remote) => remote.walked_out = leaving,
            None => self.live.concede(loser, if leaving { Cause::Left } else { Cause::Resigned }),
        }
        if leaving {
            self.take_events(env);
            env.request(Request::Open(self.destination));
        }
    }

    /// Leaving a game of two people loses it. Any other game waits under Continue.
    fn leave_for(&mut self, screen: Screen, env: &mut Env) {
        self.destination = if self.remote.is_some() { Screen::Online } else { screen };
        let record = self.record();
        let is_duel = record.level().is_none() && record.variant().sides().len() == 2;
        if is_duel && !self.live.is_over() && record.counts() || self.is_live_online_game() {
            self.show_dialog(GameDialog::Leave, env);
        } else {
            self.live.cancel();
            env.request(Request::Open(self.destination));
        }
    }
}

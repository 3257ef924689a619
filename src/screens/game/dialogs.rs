//! The actions beside the board, and the questions that some of them ask first.

use super::{Coach, GameScreen};
use crate::screens::context::Context;
use shashka_core::play::Cause;
use shashka_protocol::Request;
use shashka_rules::any::Side;
use shashka_ui::{GameDialog, Screen};

impl GameScreen {
    /// Closes the topmost thing: a dialog, typed text, a half-entered move, and then the screen.
    pub fn back(&mut self, context: &mut Context) {
        let (had_dialog, was_typing) =
            (self.dialog != GameDialog::None, !self.typing.text.is_empty());
        if self.dialog == GameDialog::OfferDraw {
            self.ask_server(context, |game| Request::DeclineDraw { game });
        }
        let closed = self.act(context, |game| match had_dialog {
            true => std::mem::take(&mut game.dialog) != GameDialog::None,
            false => was_typing || game.live.cancel(),
        });
        if !closed && self.dialog == GameDialog::None {
            self.leave_for(context, Screen::Home);
        }
    }

    pub(super) fn show_dialog(&mut self, context: &mut Context, dialog: GameDialog) {
        self.act(context, |game| {
            game.live.cancel();
            game.dialog = if game.live.is_over() { GameDialog::Result } else { dialog };
        });
    }

    /// In mid-capture it only restores the start of the turn. Between people it asks first.
    pub(super) fn undo(&mut self, context: &mut Context) {
        self.act(context, |game| {
            if !game.live.entry().hops().is_empty() {
                game.live.cancel();
            } else if game.people_left().count() > 1 && game.live.can_undo() {
                game.dialog = GameDialog::TakeBack;
            } else {
                game.live.undo();
            }
        });
    }

    /// People at one device are asked first.
    pub(super) fn offer_draw(&mut self, context: &mut Context) {
        match self.people_left().count() > 1 {
            true => self.show_dialog(context, GameDialog::OfferDraw),
            false => self.want_draw(context),
        }
    }

    pub(super) fn want_draw(&mut self, context: &mut Context) {
        let online = self.ask_server(context, |game| Request::OfferDraw { game });
        self.answer(context, |game| {
            game.coach = Coach::Idle;
            if !online {
                game.live.offer_draw();
            }
        });
    }

    pub(super) fn concede(&mut self, context: &mut Context, loser: Side) {
        let leaving = self.dialog == GameDialog::Leave;
        let cause = if leaving { Cause::Left } else { Cause::Resigned };
        self.ask_server(context, |game| Request::Resign { game, leaving });
        self.answer(context, |game| match &mut game.remote {
            Some(remote) => remote.left = leaving,
            None => game.live.concede(loser, cause),
        });
        self.exit = leaving.then_some(self.heading);
    }

    /// Leaving a game of two people loses it. Any other waits under Continue.
    pub(super) fn leave_for(&mut self, context: &mut Context, screen: Screen) {
        let screen = if self.remote.is_some() { Screen::Online } else { screen };
        let duel = self.record().level().is_none() && self.layout.variant.sides().len() == 2;
        let at_stake = duel && !self.live.is_over() && self.record().counts();
        if at_stake || self.holds_player() {
            self.heading = screen;
            return self.show_dialog(context, GameDialog::Leave);
        }
        self.live.cancel();
        self.exit = Some(screen);
    }

    pub(super) fn toggle_favourite(&mut self, context: &mut Context) {
        self.favourite = !self.favourite;
        context.store.set_favourite(self.record().id, self.favourite);
        self.draw_panels(context);
    }

    /// Closes the dialog and does what was chosen in it.
    pub(super) fn answer(&mut self, context: &mut Context, change: impl FnOnce(&mut Self)) {
        self.dialog = GameDialog::None;
        self.act(context, change);
    }

    pub(super) fn people_left(&self) -> impl Iterator<Item = Side> {
        self.record().people().filter(|&side| self.live.game().position().count(side) > 0)
    }
}

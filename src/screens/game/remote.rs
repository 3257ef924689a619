//! What is different in a game that a server judges. Its reports come in as the engine's answers do.

use super::GameScreen;
use crate::online::{RemoteGame, Stage};
use crate::screens::context::Context;
use crate::screens::online::complain;
use crate::screens::shell::Handle;
use shashka_protocol::{GameId, Request};
use shashka_ui::{Game, GameDialog, Notice, OnlineError, Rematch};
use slint::ComponentHandle;
use std::time::Duration;

pub struct Remote {
    game: RemoteGame,
    /// When it came.
    heard: Duration,
    /// It waits for a still board.
    fresh: bool,
    /// The last move has been sent, or else refused.
    sent: bool,
    refused: bool,
    /// The player has walked out, whether or not the server knows yet.
    pub left: bool,
}

impl GameScreen {
    pub fn online(context: &Context, game: RemoteGame, handle: Handle) -> Option<Self> {
        let (screen, heard) = (Self::new(context, game.record.clone(), handle)?, (context.now)());
        let remote = Remote { game, heard, fresh: true, sent: false, refused: false, left: false };
        Some(Self { remote: Some(remote), ..screen })
    }

    pub fn online_id(&self) -> Option<GameId> {
        Some(self.remote.as_ref()?.game.report.id)
    }

    /// Whether the player is in the middle of an online game.
    pub fn holds_player(&self) -> bool {
        self.remote.as_ref().is_some_and(|it| !it.left && it.game.report.end.is_none())
    }

    pub fn has_walked_out(&self) -> bool {
        self.remote.as_ref().is_some_and(|remote| remote.left)
    }

    pub fn hear_server(&mut self, context: &Context, game: RemoteGame) {
        let Some(remote) = &mut self.remote else { return };
        if game.report.revision >= remote.game.report.revision {
            match (remote.game.is_offered_draw(), game.is_offered_draw(), self.dialog) {
                (false, true, _) => self.dialog = GameDialog::OfferDraw,
                (_, false, GameDialog::OfferDraw) => self.dialog = GameDialog::None,
                _ => {}
            }
            (remote.game, remote.heard, remote.fresh) = (game, (context.now)(), true);
        }
    }

    /// One that came while another screen was in view.
    pub(super) fn recall_draw_offer(&mut self) {
        if self.remote.as_ref().is_some_and(|remote| remote.game.is_offered_draw()) {
            self.dialog = GameDialog::OfferDraw;
        }
    }

    /// A move that was refused is taken back, and one that got no answer is sent again.
    pub fn hear_of_move(&mut self, refused: bool) {
        if let Some(remote) = &mut self.remote {
            (remote.sent, remote.refused) = (refused, refused);
            remote.fresh |= refused;
        }
    }

    /// True if there was a report to follow.
    pub(super) fn follow_server(&mut self) -> bool {
        let Some(remote) = self.remote.as_mut().filter(|remote| remote.fresh) else { return false };
        self.live.follow(&remote.game.record, !std::mem::take(&mut remote.refused));
        remote.fresh = false;
        remote.sent &= self.live.record().played.len() > remote.game.record.played.len();
        true
    }

    /// The player's last, if the server has not had it.
    pub fn send_move(&mut self, context: &mut Context) {
        let Some(remote) = &mut self.remote else { return };
        let (game, ply) = (remote.game.report.id, remote.game.record.played.len());
        let unheard = self.live.record().played.get(ply).filter(|_| !remote.sent);
        if let Some(text) = unheard.map(ToString::to_string) {
            remote.sent = context.ask(Request::Move { game, ply: ply as u32, text });
        }
    }

    pub(super) fn follow_servers_clock(&mut self, context: &Context) {
        let Some(remote) = &self.remote else { return };
        self.live.set_clock(remote.game.clock((context.now)().saturating_sub(remote.heard)));
    }

    /// False in a game on this device.
    pub(super) fn ask_server(
        &self,
        context: &mut Context,
        ask: impl FnOnce(GameId) -> Request,
    ) -> bool {
        let Some(game) = self.online_id() else { return false };
        if !context.ask(ask(game)) {
            complain(context, OnlineError::NoConnection);
        }
        true
    }

    pub fn toggle_rematch(&self, context: &mut Context) -> bool {
        let on = self.rematch() != Rematch::Asked;
        self.ask_server(context, |game| Request::Rematch { game, on })
    }

    /// Or a game would begin while the player is busy with something else.
    pub fn give_up_rematch(&self, context: &mut Context) {
        if let Some(game) = self.online_id() {
            context.ask(Request::Rematch { game, on: false });
        }
    }

    pub(super) fn draw_remote(&self, context: &Context) {
        context.ui.global::<Game>().set_rematch_wish(self.rematch());
    }

    /// What is more pressing than any move.
    pub(super) fn remote_notice(&self, context: &Context) -> Option<Notice> {
        let game = &self.remote.as_ref()?.game;
        if context.online.as_ref().is_none_or(|session| session.stage != Stage::Inside) {
            Some(Notice::Reconnecting)
        } else if game.opponent().away {
            Some(Notice::OpponentAway)
        } else {
            (game.report.draw_offer == Some(game.own)).then_some(Notice::DrawOffered)
        }
    }

    fn rematch(&self) -> Rematch {
        match self.remote.as_ref().and_then(|it| Some(it.game.report.rematch? == it.game.own)) {
            None => Rematch::None,
            Some(true) => Rematch::Asked,
            Some(false) => Rematch::Offered,
        }
    }
}

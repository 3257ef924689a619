//! What is different in a game that a server judges.

use super::GameController;
use crate::controllers::request::{Env, Request};
use crate::navigation::{GameDialog, Screen, Toast};
use crate::online::{OnlineError, RemoteGame};
use shashka_protocol::{GameId, Request as ServerRequest, TournamentId};
use shashka_rules::any::Side;
use std::time::Duration;

pub struct Remote {
    pub game: RemoteGame,
    /// When the server's last report came.
    heard_at: Duration,
    /// Whether that report is still waiting for a still board.
    fresh: bool,
    /// Whether the last move has been sent, or else refused.
    sent: bool,
    refused: bool,
    pub signed_in: bool,
    /// Whether the player has left, even if the server does not know yet.
    pub walked_out: bool,
    pub countdown: Option<Countdown>,
}

/// The time that an opponent who is away has left to come back.
#[derive(Clone, Copy)]
pub struct Countdown {
    pub seconds: u64,
    /// When the seconds will change.
    pub deadline: Duration,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rematch {
    /// This player has asked for one.
    Asked,
    /// The opponent wants one.
    Offered,
}

impl GameController {
    pub fn online(game: RemoteGame, now: Duration) -> Option<Self> {
        let controller = Self::new(game.record.clone())?;
        let remote = Remote {
            game,
            heard_at: now,
            fresh: true,
            sent: false,
            refused: false,
            signed_in: true,
            walked_out: false,
            countdown: None,
        };
        Some(Self { remote: Some(remote), ..controller })
    }

    pub fn online_id(&self) -> Option<GameId> {
        Some(self.remote.as_ref()?.game.report.id)
    }

    /// Whether the player is in the middle of an online game.
    pub fn is_live_online_game(&self) -> bool {
        self.remote.as_ref().is_some_and(|it| !it.walked_out && it.game.report.end.is_none())
    }

    pub fn online_tournament(&self) -> Option<TournamentId> {
        self.remote.as_ref()?.game.report.tournament
    }

    pub fn online_rating(&self, side: Side) -> Option<i32> {
        let report = &self.remote.as_ref()?.game.report;
        if side == Side::White { report.white.rating } else { report.black.rating }
    }

    pub fn forbids_watching(&self) -> bool {
        self.remote.as_ref().is_some_and(|it| it.game.report.seat(it.game.own).forbids_watching)
    }

    pub fn has_walked_out(&self) -> bool {
        self.remote.as_ref().is_some_and(|remote| remote.walked_out)
    }

    pub fn rematch(&self) -> Option<Rematch> {
        let game = &self.remote.as_ref()?.game;
        Some(if game.report.rematch? == game.own { Rematch::Asked } else { Rematch::Offered })
    }

    pub fn toggle_rematch(&self, env: &mut Env) {
        let on = self.rematch() != Some(Rematch::Asked);
        self.ask_server(|game| ServerRequest::Rematch { game, on }, env);
    }

    pub fn on_server_report(&mut self, game: RemoteGame, env: &mut Env) {
        let Some(remote) = &mut self.remote else { return };
        if game.report.revision < remote.game.report.revision {
            return;
        }
        let is_asked = env.modals.game_dialog() == Some(GameDialog::OfferDraw);
        if game.is_offered_draw() && !remote.game.is_offered_draw() && env.screen == Screen::Game {
            env.modals.set_game_dialog(Some(GameDialog::OfferDraw));
        } else if !game.is_offered_draw() && is_asked {
            env.modals.set_game_dialog(None);
        }
        remote.game = game;
        remote.heard_at = env.now();
        remote.fresh = true;
    }

    /// A move that was refused is taken back, and one that got no answer is sent again.
    pub fn move_failed(&mut self, refused: bool) {
        if let Some(remote) = &mut self.remote {
            remote.sent = refused;
            remote.refused = refused;
            remote.fresh |= refused;
        }
    }

    /// The server's clock runs whatever is in view here, so an unsent move goes at once.
    pub fn set_signed_in(&mut self, signed_in: bool, env: &mut Env) {
        if let Some(remote) = &mut self.remote {
            remote.signed_in = signed_in;
        }
        self.send_move(env);
    }

    pub(super) fn is_offered_draw(&self) -> bool {
        self.remote.as_ref().is_some_and(|remote| remote.game.is_offered_draw())
    }

    /// Returns true if there was a report to follow.
    pub(super) fn follow_server(&mut self) -> bool {
        let Some(remote) = self.remote.as_mut().filter(|remote| remote.fresh) else { return false };
        self.live.follow(&remote.game.record, !std::mem::take(&mut remote.refused));
        remote.fresh = false;
        remote.sent &= self.live.record().played.len() > remote.game.record.played.len();
        true
    }

    /// Sends the player's last move, if the server has not had it.
    pub(super) fn send_move(&mut self, env: &mut Env) {
        let Some(remote) = self.remote.as_mut().filter(|it| it.signed_in && !it.sent) else {
            return;
        };
        let (game, ply) = (remote.game.report.id, remote.game.record.played.len());
        if let Some(route) = self.live.record().played.get(ply) {
            let text = route.to_string();
            env.request(Request::Server(ServerRequest::Move { game, ply: ply as u32, text }));
            remote.sent = true;
        }
    }

    pub(super) fn follow_servers_clock(&mut self, now: Duration) {
        let Some(remote) = &mut self.remote else { return };
        let elapsed = now.saturating_sub(remote.heard_at);
        self.live.set_clock(remote.game.clock(elapsed));
        let left = remote
            .game
            .opponent()
            .millis_to_return
            .map(|it| Duration::from_millis(it).saturating_sub(elapsed));
        remote.countdown = left.filter(|left| !left.is_zero()).map(|left| Countdown {
            seconds: left.as_secs().saturating_add(1),
            deadline: now + Duration::from_millis(u64::from(left.subsec_millis()) + 1),
        });
    }

    /// Returns false in a game on this device.
    pub(super) fn ask_server(
        &self,
        request: impl FnOnce(GameId) -> ServerRequest,
        env: &mut Env,
    ) -> bool {
        match &self.remote {
            None => return false,
            Some(it) if it.signed_in => env.request(Request::Server(request(it.game.report.id))),
            Some(_) => env.toast(Toast::OnlineError(OnlineError::NO_CONNECTION)),
        }
        true
    }
}

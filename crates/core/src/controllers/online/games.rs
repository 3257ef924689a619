//! Where the server's reports on games go: to the Game screen, and at the end to the history.

use super::{OnlineController, show_error};
use crate::controllers::request::{Env, Request};
use crate::navigation::{Screen, Toast};
use crate::online::{OnlineError, RemoteGame, Session};
use crate::play;
use crate::texts::Language;
use shashka_protocol::{Game, GameId, Refusal, Request as ServerRequest};

/// A finished game that has been sent to the history.
pub struct Filed {
    local_id: play::GameId,
    server_id: GameId,
    /// Whether it is on the disk, or is too short to keep.
    safe: bool,
}

impl OnlineController {
    /// The server reports a finished game until it hears that this device has it on its disk.
    pub fn confirm_stored(&mut self, stored: play::GameId, env: &mut Env) {
        if let Some(filed) = self.filed.iter_mut().find(|it| it.local_id == stored && !it.safe) {
            filed.safe = true;
            let game = filed.server_id;
            self.send(ServerRequest::Seen { game }, env);
        }
    }

    /// Any wish for a rematch is taken back, or a game would begin while the player is elsewhere.
    pub fn leave_game(&mut self, game: GameId, walked_out: bool, env: &mut Env) {
        if walked_out {
            self.walked_out = Some(game);
            self.set_playing(false, env);
        }
        self.send(ServerRequest::Rematch { game, on: false }, env);
    }

    pub(super) fn on_game_report(
        &mut self,
        report: Game,
        open_game: Option<GameId>,
        language: &Language,
        env: &mut Env,
    ) {
        let id = report.id;
        let me = self.session.as_ref().and_then(|it| it.known.me.as_ref()).map(|me| me.player.id);
        // A finished game of one's own that is missed here comes again at the next sign-in.
        let is_own = [&report.white, &report.black].iter().any(|seat| Some(seat.player.id) == me);
        let is_watched =
            env.screen == Screen::Wall || self.session.as_ref().is_some_and(Session::awaits_boards);
        if !is_own || is_watched && report.end.is_some() && open_game != Some(id) {
            return self.keep_watched(report, env);
        }
        let read = |me| RemoteGame::read(report, (self.access.address(), me), language);
        let Some(mut game) = me.and_then(read) else {
            return show_error(OnlineError::Refused(Refusal::Version), env);
        };
        if let Some(side) = game.record.solo() {
            game.record.profiles[side] = self.profile;
        }
        let (is_open, has_ended) = (open_game == Some(id), game.record.ending.is_some());
        let walked_out = self.walked_out == Some(id);
        if !has_ended || is_open {
            self.set_playing(!has_ended, env);
        }
        if has_ended {
            self.file(&game, !is_open && !walked_out, env);
        }
        if is_open || !has_ended && !walked_out {
            env.request(Request::OnlineGame(Box::new(game)));
        } else if !has_ended {
            self.send(ServerRequest::Resign { game: id, leaving: true }, env);
        }
    }

    fn file(&mut self, game: &RemoteGame, was_missed: bool, env: &mut Env) {
        let (local_id, server_id, counts) = (game.record.id, game.report.id, game.record.counts());
        let safe = self.filed.iter().find(|it| it.local_id == local_id).map(|it| it.safe);
        if safe.is_none() {
            env.request(Request::SaveGame(Box::new(game.record.clone())));
            self.filed.push(Filed { local_id, server_id, safe: !counts });
            if counts && was_missed {
                env.toast(Toast::GameEnded);
            }
        }
        // An earlier confirmation may have been lost with its connection.
        if safe.unwrap_or(!counts) {
            self.send(ServerRequest::Seen { game: server_id }, env);
        }
    }
}

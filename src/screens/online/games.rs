//! Where the server's reports on games go: to the Game screen, and at the end to the history.

use super::{complain, draw};
use crate::online::RemoteGame;
use crate::screens::game::GameScreen;
use crate::screens::shell::Shell;
use crate::screens::toast;
use shashka_core::play;
use shashka_protocol::{Game, GameId, Request};
use shashka_ui::{News, OnlineError};

/// A finished game that has been sent to the history.
pub struct Filed {
    here: play::GameId,
    there: GameId,
    /// It is on the disk, or is too short to keep.
    safe: bool,
}

pub fn hear(shell: &mut Shell, report: Game) {
    let (context, id) = (&shell.context, report.id);
    let me = context.online.as_ref().and_then(|it| it.known.me.as_ref()).map(|me| me.player.id);
    let place = Some(context.access.address()).zip(me);
    let read = |(address, me)| {
        RemoteGame::read(report, (address, me), |it| draw::name(context, it).into())
    };
    let Some(mut game) = place.and_then(read) else {
        return complain(&shell.context, OnlineError::Version);
    };
    if let Some(side) = game.record.solo() {
        game.record.profiles[side] = context.players.current;
    }

    let in_view = shell.online_game() == Some(id);
    if game.record.ending.is_none() || in_view {
        shell.context.set_playing_online(game.record.ending.is_none());
    }
    let walked_out = shell.online.walked_out == Some(id);
    if game.record.ending.is_some() {
        let (here, counts) = (game.record.id, game.record.counts());
        let filed = shell.online.filed.iter().find(|it| it.here == here).map(|it| it.safe);
        if filed.is_none() {
            shell.context.store.save_game(&game.record);
            shell.online.filed.push(Filed { here, there: id, safe: !counts });
            let missed = counts && !in_view && !walked_out;
            missed.then(|| toast::show(&shell.context, News::GameEnded));
        }
        // An earlier word may have been lost with its connection.
        filed.unwrap_or(!counts).then(|| shell.context.ask(Request::Seen { game: id }));
    }
    match &mut shell.game {
        Some(open) if in_view => open.hear_server(&shell.context, game),
        _ if game.record.ending.is_some() => {}
        _ if walked_out => _ = shell.context.ask(Request::Resign { game: id, leaving: true }),
        _ => {
            let screen = GameScreen::online(&shell.context, game, shell.handle());
            screen.into_iter().for_each(|screen| shell.start_online_game(screen));
        }
    }
}

/// The server reports a finished game until it hears that this device has it on its disk.
pub fn confirm_filed(shell: &mut Shell, stored: play::GameId) {
    for filed in shell.online.filed.iter_mut().filter(|it| it.here == stored && !it.safe) {
        filed.safe = true;
        shell.context.ask(Request::Seen { game: filed.there });
    }
}

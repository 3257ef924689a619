//! Where the server's reports on games go: to the Game screen, and at the end to the history.

use super::{complain, draw};
use crate::online::{Address, RemoteGame};
use crate::screens::game::GameScreen;
use crate::screens::shell::Shell;
use crate::screens::toast;
use shashka_protocol::{Game, Request};
use shashka_ui::{News, Snag};

pub fn hear(shell: &mut Shell, report: Game) {
    let (context, id) = (&shell.context, report.id);
    let me = context.online.as_ref().and_then(|it| it.known.me.as_ref()).map(|me| me.player.id);
    let place = Address::parse(context.access.address()).zip(me);
    let read = |(address, me)| {
        RemoteGame::read(report, (&address, me), |it| draw::name(context, it).into())
    };
    let Some(mut game) = place.and_then(read) else {
        return complain(&shell.context, Snag::Version);
    };
    if let Some(side) = game.record.solo() {
        game.record.profiles[side] = context.players.current;
    }

    let in_view = shell.game.as_ref().is_some_and(|open| open.online_id() == Some(id));
    let walked_out = shell.online.walked_out == Some(id);
    if game.record.ending.is_some() && shell.online.filed.iter().all(|filed| filed.0 != id) {
        shell.context.store.save_game(&game.record);
        let counts = game.record.counts();
        shell.online.filed.push((id, !counts));
        (!counts).then(|| shell.context.ask(Request::Seen { game: id }));
        (counts && !in_view && !walked_out).then(|| toast::show(&shell.context, News::GameEnded));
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

/// The server reports a finished game until it hears that the history has it.
pub fn confirm_filed(shell: &mut Shell) {
    for (game, told) in shell.online.filed.iter_mut().filter(|filed| !filed.1) {
        *told = shell.context.ask(Request::Seen { game: *game });
    }
}

//! The players on either side of the board.

use crate::convert::{emblem, int, who};
use shashka_core::controllers::game::GameController;
use shashka_core::play::{LiveGame, Seat};
use shashka_core::profiles::Players;
use shashka_rules::any::Side;
use shashka_ui::{Game, Player};

pub fn draw(shown: &Game, game: &GameController, players: &Players) {
    let live = game.live();
    let rated = |side| Player {
        rating: game.online_rating(side).unwrap_or(0),
        ..player(live, side, players)
    };
    let mut others = live.game().variant().sides_after(game.near()).map(rated);
    shown.set_near(rated(game.near()));
    shown.set_far(others.next().unwrap_or_default());
    shown.set_third(others.next().unwrap_or_default());
}

fn player(live: &LiveGame, own: Side, players: &Players) -> Player {
    let (record, game, variant) = (live.record(), live.game(), live.game().variant());
    let moves = game.history().filter(|(before, _)| before.turn() == own);
    let victims =
        moves.flat_map(|(before, played)| played.captured().filter_map(|at| before.piece_at(at)));
    let (captured, last) = victims.fold((0, own), |(count, _), piece| (count + 1, piece.side));
    Player {
        emblem: emblem(variant, own),
        name: record.names[own].as_str().into(),
        picture: who(players.get(record.profiles[own])).picture,
        level: record.seats[own].level().map_or(0, |level| level.number().into()),
        remote: record.seats[own] == Seat::Remote,
        to_move: !live.is_over() && game.position().turn() == own,
        out: variant.sides().len() > 2 && game.position().count(own) == 0,
        seconds: record.agreed.clock.map_or(-1, |it| int(it.left[own].as_millis().div_ceil(1000))),
        rating: 0,
        captured,
        victim: emblem(variant, last),
    }
}

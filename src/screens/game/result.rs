//! Who won and why, and what that has changed.

use super::GameScreen;
use crate::screens::context::Context;
use crate::screens::models::{emblem, int, is_of_three, list, side};
use crate::screens::players;
use shashka_core::learn;
use shashka_core::play::Ending;
use shashka_core::play::{PlayerResult, Score};
use shashka_rules::any::Side;
use shashka_ui::{Game, GameResult, Placed, Rated, Who};
use slint::ComponentHandle;

impl GameScreen {
    pub(super) fn draw_result(&self, context: &Context) {
        let (game, ending) = (context.ui.global::<Game>(), self.record().ending);
        game.set_result(ending.map(|ending| self.result(context, ending)).unwrap_or_default());
        let winner = ending.and_then(|ending| ending.winner);
        game.set_rated(list(winner.iter().flat_map(|&winner| self.rated(context, winner))));
        game.set_places(list(winner.iter().flat_map(|&winner| self.places(winner))));
    }

    fn result(&self, context: &Context, ending: Ending) -> GameResult {
        let (record, game) = (self.record(), self.live.game());
        let fortune = record.solo().and_then(|side| Score::of(ending).for_side(side));
        let still_in = game.position().standing().find(|&side| Some(side) != ending.winner);
        let last_out = game.exits().last().map(|exit| exit.side);
        let other = ending.winner.and_then(|side| game.variant().sides_after(side).next());
        let loser = ending.out.or(still_in).or(last_out).filter(|_| is_of_three(game.variant()));
        GameResult {
            over: true,
            drawn: ending.is_draw(),
            has_winner: ending.winner.is_some(),
            winner: side(ending.winner.unwrap_or(Side::White)),
            loser: side(loser.or(other).unwrap_or(Side::White)),
            you_lost: fortune == Some(PlayerResult::Loss),
            reason: ending.cause.id().into(),
            giveaway: game.variant().is_giveaway(),
            moves: int(game.rounds().last().unwrap_or(0)),
            counts: record.counts(),
            favourite: self.favourite,
            run: learn::telling_run(context.progress_of(record.owner()), record).into(),
            has_lower_level: record.level().is_some_and(|level| level.number() > 1),
            has_next_level: record.has_beaten_computer()
                && record.level().is_some_and(|level| level.next().is_some()),
        }
    }

    /// The winner first.
    fn rated(&self, context: &Context, winner: Side) -> Vec<Rated> {
        let record = self.record();
        let rated = |side: Side| {
            let it = record.standings[side].filter(|standing| standing.change != 0)?;
            let picture = players::who(context.players.get(record.profiles[side])).picture;
            let who = Who { name: record.names[side].as_str().into(), picture, ..Who::default() };
            Some(Rated { who, place: it.place.into(), rating: it.rating, change: it.change })
        };
        [winner].into_iter().chain(record.variant().sides_after(winner)).filter_map(rated).collect()
    }

    /// Of three players. Two who went out on one move share their place.
    fn places(&self, winner: Side) -> Vec<Placed> {
        let (record, exits) = (self.record(), self.live.game().exits());
        let lasted = |side: Side| {
            let exit = exits.iter().find(|exit| exit.side == side);
            (side == winner, self.live.game().position().count(side) > 0, exit.map(|it| it.ply))
        };
        let sides =
            record.variant().sides().iter().copied().filter(|_| is_of_three(record.variant()));
        let placed = sides.clone().map(|own| Placed {
            emblem: emblem(record.variant(), own),
            name: record.names[own].as_str().into(),
            computer: record.seats[own].level().is_some(),
            place: int(1 + sides.clone().filter(|&other| lasted(other) > lasted(own)).count()),
        });
        let mut places: Vec<Placed> = placed.collect();
        places.sort_by_key(|placed| placed.place);
        places
    }
}

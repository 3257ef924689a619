//! Who won and why, and what that has changed.

use crate::convert::{emblem, int, lesson_row, refill, side, who};
use shashka_core::controllers::game::GameController;
use shashka_core::learn::{self, Course};
use shashka_core::play::{Ending, LiveGame, PlayerResult, Record, Score};
use shashka_core::profiles::{Players, Progress, Roster};
use shashka_core::settings::Settings;
use shashka_core::variants::is_for_three;
use shashka_rules::any::Side;
use shashka_ui::{Debrief, Game, GameResult, PathRow, Placed, Rated, Who};

pub fn draw(shown: &Game, game: &GameController, roster: &Roster, settings: &Settings) {
    let ending = game.record().ending;
    let winner = ending.and_then(|ending| ending.winner);
    let rated = winner.iter().flat_map(|&winner| rated(game.record(), winner, &roster.players));
    let places = winner.iter().flat_map(|&winner| places(game.live(), winner));
    shown.set_result(ending.map(|ending| result(game, ending, roster)).unwrap_or_default());
    shown.set_rated(refill(shown.get_rated(), rated));
    shown.set_places(refill(shown.get_places(), places));
    if ending.is_some() {
        shown.set_debrief(debrief(game, roster.progress(), settings));
    }
}

fn debrief(game: &GameController, progress: &Progress, settings: &Settings) -> Debrief {
    let lesson = game.lesson_for_mistake(progress).and_then(|id| Course::get().find(id));
    let PathRow { lesson, badge, .. } = lesson_row(lesson, progress);
    let (has_best, has_retry) =
        (game.best_moment(settings).is_some(), game.mistake_to_retry().is_some());
    Debrief { has_best, has_retry, lesson, badge }
}

fn result(controller: &GameController, ending: Ending, roster: &Roster) -> GameResult {
    let (record, game) = (controller.record(), controller.live().game());
    let own_result = record.solo().and_then(|side| Score::of(ending).for_side(side));
    let still_in = game.position().sides_left().find(|&side| Some(side) != ending.winner);
    let last_out = game.exits().last().map(|exit| exit.side);
    let other = ending.winner.and_then(|side| game.variant().sides_after(side).next());
    let loser = ending.out.or(still_in).or(last_out).filter(|_| is_for_three(game.variant()));
    GameResult {
        over: true,
        drawn: ending.is_draw(),
        has_winner: ending.winner.is_some(),
        winner: side(ending.winner.unwrap_or(Side::White)),
        winner_name: ending.winner.map_or("", |side| &record.names[side]).into(),
        loser: side(loser.or(other).unwrap_or(Side::White)),
        you_lost: own_result == Some(PlayerResult::Loss),
        reason: ending.cause.id().into(),
        giveaway: game.variant().is_giveaway(),
        moves: int(game.rounds().last().unwrap_or(0)),
        counts: record.counts(),
        favourite: controller.is_favourite(),
        streak: learn::streak_for_level_change(roster.progress_of(record.owner()), record)
            .unwrap_or(0)
            .into(),
        has_next_level: record.has_beaten_computer()
            && record.level().is_some_and(|level| level.next().is_some()),
    }
}

/// The players whose ratings have moved, the winner first.
fn rated(record: &Record, winner: Side, players: &Players) -> Vec<Rated> {
    let rated = |side: Side| {
        let it = record.standings[side].filter(|standing| standing.change != 0)?;
        let picture = who(players.get(record.profiles[side])).picture;
        let who = Who { name: record.names[side].as_str().into(), picture, ..Who::default() };
        Some(Rated { who, place: it.place.into(), rating: it.rating, change: it.change })
    };
    [winner].into_iter().chain(record.variant().sides_after(winner)).filter_map(rated).collect()
}

/// The places in a game for three. Two who went out on one move share their place.
fn places(live: &LiveGame, winner: Side) -> Vec<Placed> {
    let (record, exits) = (live.record(), live.game().exits());
    let lasted = |side: Side| {
        let exit = exits.iter().find(|exit| exit.side == side);
        (side == winner, live.game().position().count(side) > 0, exit.map(|it| it.ply))
    };
    let sides = record.variant().sides().iter().copied().filter(|_| is_for_three(record.variant()));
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

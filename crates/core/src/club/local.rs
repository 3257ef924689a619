//! A tournament that is run on this device, with no server.

use crate::openings::ballot;
use crate::play::{Cause, Clock, GameId, HouseRules, ProfileId, Record};
use rand::Rng;
use serde::{Deserialize, Serialize};
use shashka_protocol::{Terms, limits};
use shashka_rules::any::{BySide, Position, Route, Side, Variant};
use shashka_tournament::{Board, Outcome, Tournament};
use std::time::Duration;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct LocalTournament {
    pub id: u64,
    /// When it was made, in seconds since 1970.
    pub at: i64,
    pub terms: Terms,
    pub tournament: Tournament,
}

impl LocalTournament {
    /// A new game for this board, with no hints or take-backs, after the round's opening.
    pub fn game_for(&self, board: Board, id: GameId) -> Option<Record> {
        let entrants =
            self.tournament.game(board)?.players().map(|it| &self.tournament.entrants[it]);
        let [white, black] = entrants.map(|it| it.name.clone());
        let profiles =
            entrants.map(|it| Some(ProfileId(u32::try_from(it.player?).ok()?.try_into().ok()?)));
        let seconds = |count: u32| Duration::from_secs(count.into());
        let clock = self.terms.clock.map(|it| Clock::new(seconds(it.base), seconds(it.increment)));
        let start = Position::start(self.terms.variant.parse::<Variant>().ok()?);
        let (mut position, mut played) = (start, Vec::new());
        for text in self.tournament.opening(board.round).split_whitespace() {
            let route = position.parse_route(text).ok()?;
            position = position.play(route.as_move()).ok()?;
            played.push(route);
        }
        Some(Record {
            names: BySide::new(white, black),
            profiles: BySide::new(profiles[0], profiles[1]),
            agreed: HouseRules { touch_move: self.terms.touch_move, unaided: true, clock },
            played,
            ..Record::new(id, start, BySide::default(), false, 0)
        })
    }

    /// Returns whether the game was one of this tournament's, and has given it a result.
    pub fn count(&mut self, game: &Record) -> bool {
        let Some(ending) = game.ending.filter(|it| it.cause != Cause::Unfinished) else {
            return false;
        };
        let outcome = match ending.winner {
            Some(Side::White) => Outcome::WhiteWins,
            Some(_) => Outcome::BlackWins,
            None => Outcome::Draw,
        };
        self.tournament.record(game.id.0, outcome)
    }
}

/// Draws a different opening for each round. A game that is not draughts has none.
pub fn draw_openings(variant: Variant, rng: &mut impl Rng) -> Vec<String> {
    let Some(variant) = variant.draughts() else { return Vec::new() };
    let mut openings = Vec::new();
    for _ in 0..limits::OPENINGS {
        let game = ballot(variant, rng);
        let routes = game.history().filter_map(|(before, played)| before.route(played).ok());
        let moves = routes.map(|it| Route::from(&it).to_string()).collect::<Vec<_>>().join(" ");
        if !openings.contains(&moves) {
            openings.push(moves);
        }
    }
    openings
}

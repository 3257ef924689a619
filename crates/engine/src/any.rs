//! The engine for every game of [`shashka_rules::any`]. Not a stable interface.

pub use crate::any_analysis::Analysis;

use crate::{Engine, Level, Limits, Stop, graph_board};
use shashka_rules::any::Game;
use std::time::Duration;

#[doc(hidden)]
impl Engine {
    pub fn analyse_any(&mut self, game: &Game, limits: Limits, stop: &Stop) -> Option<Analysis> {
        match game.draughts() {
            Some(game) => self.analyse(&game, limits, stop).map(Analysis::from),
            None => graph_board::search(game, limits, self.table_bytes, None, stop),
        }
    }

    pub fn play_any(
        &mut self,
        game: &Game,
        level: Level,
        seed: u64,
        time: Duration,
        stop: &Stop,
    ) -> Option<Analysis> {
        if let Some(game) = game.draughts() {
            return self.play_within(&game, level, seed, time, stop).map(Analysis::from);
        }
        let (noise, limits) = self.plan_move(game.position(), level, seed);
        graph_board::search(game, limits.and_time(time), self.table_bytes, Some(noise), stop)
    }
}

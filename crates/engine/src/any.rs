//! The engine for every game of [`shashka_rules::any`]. This is not a stable interface.

use crate::noise::Noise;
use crate::{Engine, Level, Limits, Stop, graph_board};
use shashka_rules::any::{Game, Move};
use std::time::Duration;

pub type Analysis = crate::Analysis<Move>;

#[doc(hidden)]
impl Engine {
    /// Works like [`Engine::analyse`], on either kind of board.
    pub fn analyse_any(&mut self, game: &Game, limits: Limits, stop: &Stop) -> Option<Analysis> {
        match game.draughts() {
            Some(game) => self.analyse(&game, limits, stop).map(Analysis::from),
            None => graph_board::search(game, limits, self.table_bytes, None, stop),
        }
    }

    /// Works like [`Engine::play_within`], on either kind of board.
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
        let noise = Noise::new(game.position(), game.plies(), level, self.style, seed);
        graph_board::search(game, noise.limits.and_time(time), self.table_bytes, Some(noise), stop)
    }
}

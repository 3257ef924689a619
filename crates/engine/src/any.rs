//! The engine for every game of [`shashka_rules::any`]. Not a stable interface.

use crate::{Engine, Level, Limits, Score, Stop, lined};
use shashka_rules::any::{Game, Move};
use std::time::Duration;

/// As [`crate::Analysis`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Analysis {
    pub chosen: Move,
    pub score: Score,
    pub line: Vec<Move>,
    pub depth: u8,
    pub nodes: u64,
}

impl Analysis {
    pub fn draughts(&self) -> Option<crate::Analysis> {
        let Analysis { score, depth, nodes, .. } = *self;
        let line = self.line.iter().map(Move::draughts).collect::<Option<_>>()?;
        Some(crate::Analysis { chosen: self.chosen.draughts()?, score, line, depth, nodes })
    }
}

impl From<crate::Analysis> for Analysis {
    fn from(crate::Analysis { chosen, score, line, depth, nodes }: crate::Analysis) -> Self {
        let line = line.into_iter().map(Move::Draughts).collect();
        Self { chosen: chosen.into(), score, line, depth, nodes }
    }
}

#[doc(hidden)]
impl Engine {
    pub fn analyse_any(&mut self, game: &Game, limits: Limits, stop: &Stop) -> Option<Analysis> {
        match game.draughts() {
            Some(game) => self.analyse(game, limits, stop).map(Analysis::from),
            None => lined::search(game, limits, self.table_bytes, None, stop),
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
            return self.play_within(game, level, seed, time, stop).map(Analysis::from);
        }
        let (fallibility, limits) = self.mood(game.position(), level, seed);
        lined::search(game, limits.and_time(time), self.table_bytes, Some(fallibility), stop)
    }
}

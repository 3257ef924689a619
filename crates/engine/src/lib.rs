//! A draughts engine for every variant of `shashka-rules`, with twelve levels.
//!
//! ```
//! use shashka_engine::{Engine, Level, Limits, Stop};
//! use shashka_rules::{Game, Position, Variant};
//!
//! let game = Game::new(Position::from_fen(Variant::RUSSIAN, "W:Wb4,d2:Ba5")?);
//! let mut engine = Engine::new();
//!
//! let best = engine.analyse(&game, Limits::depth(4), &Stop::new()).ok_or("no move")?;
//! assert_eq!(best.score.win_in(), Some(1));
//!
//! let seed = 7;
//! let weak = engine.play(&game, Level::LOWEST, seed, &Stop::new()).ok_or("no move")?;
//! assert!(game.position().legal_moves().contains(&weak.chosen));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod evaluation;
mod level;
mod limits;
mod ordering;
mod root;
mod score;
mod search;
mod table;

pub use level::Level;
pub use limits::{Limits, Stop};
pub use score::Score;

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use root::{Fallibility, Root};
use shashka_rules::{Game, Move, kernel};
use std::time::Duration;
use table::Table;

/// What a search found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The move to play.
    pub chosen: Move,
    /// What that move is worth to the side that plays it.
    pub score: Score,
    /// The play expected, starting with the chosen move.
    pub line: Vec<Move>,
    /// The deepest search that was finished, in plies.
    pub depth: u8,
    /// The positions visited.
    pub nodes: u64,
}

/// Searches on the calling thread. No search depends on an earlier one.
#[derive(Clone, Debug)]
pub struct Engine {
    table_bytes: usize,
}

impl Engine {
    /// An engine whose transposition table takes 32 MB at most, and only while it searches.
    pub fn new() -> Self {
        Self::with_table_bytes(32 << 20)
    }

    /// An engine with another bound on its transposition table.
    pub fn with_table_bytes(table_bytes: usize) -> Self {
        Self { table_bytes }
    }

    /// The best move found within the limits, or `None` if there is no legal move.
    pub fn analyse(&mut self, game: &Game, limits: Limits, stop: &Stop) -> Option<Analysis> {
        self.search(game, limits, stop, None)
    }

    /// The move of a player of this level, or `None` if there is no legal move. Below the top
    /// level, the same game and seed give the same move on every device.
    pub fn play(&mut self, game: &Game, level: Level, seed: u64, stop: &Stop) -> Option<Analysis> {
        self.play_within(game, level, seed, Duration::MAX, stop)
    }

    /// As [`Engine::play`], for a game with a clock: the level is cut short after this long.
    pub fn play_within(
        &mut self,
        game: &Game,
        level: Level,
        seed: u64,
        time: Duration,
        stop: &Stop,
    ) -> Option<Analysis> {
        // Named rather than rand's default, whose algorithm may change.
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let manner = level.manner();
        let careless = rng.random_ratio(manner.careless_percent, 100);
        let misjudgement = manner.misjudgement_at(game.plies());
        let forced = game.position().legal_moves().len() == 1;
        let limits = if forced || careless { Limits::depth(1) } else { manner.limits };
        self.search(
            game,
            limits.and_time(time),
            stop,
            Some(Fallibility { rng, misjudgement, careless }),
        )
    }

    fn search(
        &self,
        game: &Game,
        limits: Limits,
        stop: &Stop,
        fallibility: Option<Fallibility>,
    ) -> Option<Analysis> {
        let table = Table::new(self.table_bytes, limits.nodes);
        kernel::specialise(game.variant(), Root { game, limits, stop, table, fallibility })
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

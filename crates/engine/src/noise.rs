//! The errors that a level makes on purpose.

use crate::level::LevelParams;
use crate::{Level, Limits, Style};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::SliceRandom};
use shashka_rules::any::Position;
use shashka_rules::{Move, Plies};

/// How a level searches and errs on one move.
pub struct Noise {
    /// The generator is named, because the algorithm of rand's default one may change.
    rng: Xoshiro256PlusPlus,
    params: LevelParams,
    /// Each move is overrated by a random amount up to this, in hundredths of a man.
    error_margin: i32,
    style: Style,
    /// A careless player judges each move by the board that it leaves, with no thought for the
    /// reply.
    pub careless: bool,
    pub limits: Limits,
}

impl Noise {
    /// `played` is the length of the game so far.
    pub fn new(position: &Position, played: Plies, level: Level, style: Style, seed: u64) -> Self {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let params = level.params(position);
        let careless = rng.random_ratio(params.careless_percent, 100);
        let forced = position.legal_moves().len() == 1;
        let limits = if forced || careless { Limits::depth(1) } else { params.limits };
        Self { rng, params, error_margin: params.error_margin_at(played), style, careless, limits }
    }

    /// Whether the level may use the learned weights and the endgame tables.
    pub fn is_learned(&self) -> bool {
        self.params.learned
    }

    /// The first of several equal moves is played, so shuffling them breaks ties at random.
    pub fn shuffle<M>(&mut self, moves: &mut [M]) {
        moves.shuffle(&mut self.rng);
    }

    pub fn random_bias(&mut self) -> i32 {
        self.rng.random_range(0..=self.error_margin)
    }

    /// How much the level and the style prefer a move of draughts for two.
    pub fn preference(&self, position: &shashka_rules::Position, played: &Move) -> i32 {
        self.params.promotion_bias(position, played) + self.style.bias(position, played)
    }
}

//! One slide of a piece, as the board shows it.

use crate::play::{Landing, Lineup};
use crate::settings::Settings;
use shashka_rules::Square;
use shashka_synth::Cue;
use std::time::Duration;

pub const MOVE: Duration = Duration::from_millis(200);
const JUMP: Duration = Duration::from_millis(170);
/// This pace is for a move that is shown so that it can be followed.
const SLOW: Duration = Duration::from_millis(420);

pub struct Hop {
    pub lineup: Lineup,
    pub to: Square,
    pub victim: Option<Square>,
    /// The crown goes on once the piece has landed.
    pub crowning: bool,
    pub glide: Duration,
    /// How long the hop stays in view, the glide included.
    pub lasts: Duration,
}

impl Hop {
    /// The hop goes at the pace of a game. A piece that was `dropped` by hand does not slide again.
    pub fn quick(landing: Landing, dropped: bool, settings: &Settings) -> Self {
        let pace = if landing.victim.is_some() { JUMP } else { MOVE };
        Self::lasting(
            landing,
            if dropped || settings.reduced_motion { Duration::ZERO } else { pace },
        )
    }

    /// With reduced motion the piece jumps, but each landing is still seen.
    pub fn slow(landing: Landing) -> Self {
        Self::lasting(landing, SLOW)
    }

    pub fn cue(&self) -> Cue {
        match (self.crowning, self.victim) {
            (true, _) => Cue::Crown,
            (_, Some(_)) => Cue::Capture,
            (_, None) => Cue::Move,
        }
    }

    fn lasting(Landing { lineup, at, victim, crowned }: Landing, time: Duration) -> Self {
        Self { lineup, to: at, victim, crowning: crowned, glide: time, lasts: time }
    }
}

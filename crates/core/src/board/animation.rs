//! Things to show on a board one after another, with waits between them.

use super::hop::{Hop, MOVE};
use shashka_rules::Square;
use shashka_synth::Cue;
use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

/// One step of an animation. `Custom` is what only one screen knows how to show.
pub enum Beat<Custom> {
    Hop(Hop),
    Pause(Duration),
    Sound(Cue),
    Custom(Custom),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sparks {
    /// This changes with each burst, so that two on one square are both seen.
    pub serial: u64,
    pub square: Square,
    /// Whether stars fly, in place of the theme's own sparks.
    pub stars: bool,
}

pub struct Animation<Custom> {
    /// Pieces slide for as long as this stays the same, and jump when it changes.
    pub(super) id: u64,
    /// The hop in view, while the board lags behind the game.
    pub hop: Option<Hop>,
    /// How long pieces take to reach their places.
    pub glide: Duration,
    pub sparks: Option<Sparks>,
    beats: VecDeque<Beat<Custom>>,
    waits_until: Option<Duration>,
}

fn next_serial() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed)
}

impl<Custom> Default for Animation<Custom> {
    fn default() -> Self {
        Self {
            id: next_serial(),
            hop: None,
            glide: Duration::ZERO,
            sparks: None,
            beats: VecDeque::new(),
            waits_until: None,
        }
    }
}

impl<Custom> Animation<Custom> {
    pub fn add(&mut self, beats: impl IntoIterator<Item = Beat<Custom>>) {
        self.beats.extend(beats);
    }

    /// When the present hop or pause ends, if one is under way.
    pub fn deadline(&self) -> Option<Duration> {
        self.waits_until
    }

    pub fn is_running(&self) -> bool {
        self.waits_until.is_some()
    }

    /// Plays beats until one has to be waited for, or is the caller's own, or none is left.
    pub fn play(&mut self, now: Duration, mut sound: impl FnMut(Cue)) -> Option<Custom> {
        while self.waits_until.is_none_or(|end| end <= now) {
            self.waits_until = None;
            self.hop = None;
            match self.beats.pop_front()? {
                Beat::Hop(hop) => {
                    self.waits_until = Some(now + hop.lasts);
                    self.glide = hop.glide;
                    self.hop = Some(hop);
                }
                Beat::Pause(time) => self.waits_until = Some(now + time),
                Beat::Sound(cue) => sound(cue),
                Beat::Custom(own) => return Some(own),
            }
        }
        None
    }

    /// Jumps to the end, so that a touch meets a still board. Returns the own beats that were left.
    pub fn skip(&mut self) -> Vec<Custom> {
        self.waits_until = None;
        self.glide = if self.hop.take().is_some() { Duration::ZERO } else { MOVE };
        let own = |beat| if let Beat::Custom(own) = beat { Some(own) } else { None };
        self.beats.drain(..).filter_map(own).collect()
    }

    pub fn throw_sparks(&mut self, square: Square, stars: bool) {
        self.sparks = Some(Sparks { serial: next_serial(), square, stars });
    }
}

//! A chess clock. It is told how much time has passed, and reads none itself.

use shashka_rules::{ByColor, Color};
use std::time::Duration;

/// The computer expects about this many more moves, and spends its time accordingly.
const MOVES_TO_COME: u32 = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub base: Duration,
    /// Added after each move.
    pub increment: Duration,
    pub left: ByColor<Duration>,
}

impl Clock {
    pub fn new(base: Duration, increment: Duration) -> Self {
        Self { base, increment, left: ByColor::new(base, base) }
    }

    /// False once that side's time has run out.
    pub fn spend(&mut self, color: Color, time: Duration) -> bool {
        self.left[color] = self.left[color].saturating_sub(time);
        !self.left[color].is_zero()
    }

    pub fn add_increment(&mut self, color: Color) {
        self.left[color] = self.left[color].saturating_add(self.increment);
    }

    /// For a move taken back. It never costs the last second.
    pub fn remove_increment(&mut self, color: Color) {
        let left = self.left[color];
        self.left[color] =
            left.saturating_sub(self.increment).max(left.min(Duration::from_secs(1)));
    }

    /// How long the computer may think about one move.
    pub fn allowance(&self, color: Color) -> Duration {
        (self.left[color] / MOVES_TO_COME)
            .saturating_add(self.increment / 2)
            .min(self.left[color] / 4)
    }
}

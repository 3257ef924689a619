//! Runs the players' clocks while the game is in view.

use super::GameController;
use std::time::Duration;

/// Counts the time for as long as a player's clock runs.
pub struct Ticker {
    /// When time was last counted.
    since: Duration,
    /// The time that was then left to the side to move.
    left: Duration,
}

impl Ticker {
    /// When the seconds in view will change.
    pub fn deadline(&self) -> Duration {
        let millis = if self.left.is_zero() { 1000 } else { self.left.subsec_millis() + 1 };
        self.since + Duration::from_millis(millis.into())
    }
}

impl GameController {
    /// Charges the side to move for the time since the last call, and stops its clock.
    pub(super) fn count_time(&mut self, now: Duration) {
        if let Some(ticker) = self.ticker.take() {
            self.live.spend_time(now.saturating_sub(ticker.since));
        }
    }

    /// Nobody pays for the time that an animation takes.
    pub(super) fn run_clock(&mut self, now: Duration) {
        let left = self.live.running_clock().filter(|_| !self.animation.is_running());
        self.ticker = left.map(|left| Ticker { since: now, left });
    }
}

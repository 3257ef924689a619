//! Runs the clocks while the game is in view.

use super::GameScreen;
use crate::screens::{context::Context, shell::Handle};
use slint::{Timer, TimerMode};
use std::time::Duration;

pub struct Ticker {
    /// When time was last counted, while a clock runs.
    since: Option<Duration>,
    timer: Timer,
    handle: Handle,
}

impl Ticker {
    pub fn new(handle: Handle) -> Self {
        Self { since: None, timer: Timer::default(), handle }
    }
}

impl GameScreen {
    /// Charges the side to move for the time since the last call, and stops its clock.
    pub(super) fn count_time(&mut self, context: &Context) {
        self.ticker.timer.stop();
        if let Some(since) = self.ticker.since.take() {
            self.live.spend_time((context.now)().saturating_sub(since));
        }
    }

    /// Wakes again when the seconds on show will change. Nobody pays for an animation.
    pub(super) fn run_clock(&mut self, context: &Context) {
        let Some(left) = self.live.running_clock().filter(|_| !self.script.is_running()) else {
            return;
        };
        self.ticker.since = Some((context.now)());
        let tick = self.ticker.handle.on(|shell| shell.in_game(GameScreen::advance));
        let wait = Duration::from_millis(if left.is_zero() {
            1000
        } else {
            u64::from(left.subsec_millis()) + 1
        });
        self.ticker.timer.start(TimerMode::SingleShot, wait, tick);
    }
}

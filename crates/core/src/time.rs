//! The time, as the platform tells it to the core.

use chrono::{DateTime, Datelike, FixedOffset};
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct Time {
    /// The time since some fixed moment. It never jumps, so clocks and animations go by it.
    pub monotonic: Duration,
    pub local: DateTime<FixedOffset>,
}

impl Time {
    /// The local date, in days from the first of the common era.
    pub fn today(&self) -> i32 {
        self.local.num_days_from_ce()
    }
}

//! The grown-ups' lock. It stops a child's curious tap, and protects nothing on the disk.

use serde::{Deserialize, Serialize};

/// Two midnights are at least a whole day, in which a grown-up can notice.
const DAYS_TO_LIFT: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lock {
    /// The code's CRC-32, so that it cannot be read at a glance.
    code: u32,
    /// Once someone has said that the code is forgotten. In days from the first of the common era.
    lifts_on: Option<i32>,
}

impl Lock {
    pub const DIGITS: usize = 4;

    pub fn new(code: &str) -> Self {
        Self { code: crc32fast::hash(code.as_bytes()), lifts_on: None }
    }

    pub fn opens_with(self, code: &str) -> bool {
        Self::new(code).code == self.code
    }

    pub fn forgotten(self, today: i32) -> Self {
        Self { lifts_on: self.lifts_on.or(Some(today.saturating_add(DAYS_TO_LIFT))), ..self }
    }

    /// `None` unless it is forgotten; 0 once it has lifted.
    pub fn days_left(self, today: i32) -> Option<i32> {
        self.lifts_on.map(|day| day.saturating_sub(today).max(0))
    }
}

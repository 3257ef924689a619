//! The order of the history's list.

use super::normalise::normalise;
use super::{Details, Facts};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum SortKey {
    /// A collection is in the order of its file, and other games have the newest first.
    #[default]
    Added,
    White,
    Black,
    Result,
    Date,
    Event,
    Opening,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sort {
    pub key: SortKey,
    pub is_reversed: bool,
}

impl SortKey {
    pub const ALL: [Self; 7] = {
        use SortKey::{Added, Black, Date, Event, Opening, Result, White};
        [Added, White, Black, Result, Date, Event, Opening]
    };

    /// Games are in the order of these texts.
    pub fn text(self, facts: &Facts, details: &Details) -> String {
        match self {
            SortKey::Added => String::new(),
            SortKey::Result => (facts.score.result as u8).to_string(),
            SortKey::White => normalise(details.white),
            SortKey::Black => normalise(details.black),
            SortKey::Date => details.date.into(),
            SortKey::Event => normalise(details.event),
            SortKey::Opening => normalise(details.opening),
        }
    }
}

impl Sort {
    /// Choosing the same key again turns the order round.
    pub fn by(self, key: SortKey) -> Self {
        Self { key, is_reversed: key == self.key && !self.is_reversed }
    }
}

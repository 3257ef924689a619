//! The review of a game: what the engine thinks of each move, why, and how that is kept in PDN.

mod gain;
mod judge;
pub mod pdn;
mod words;

pub use crate::expected_result::{GOOD_ENOUGH, expected};
pub use gain::{Gain, to_end_of_exchange};
pub use judge::{Depth, Step, is_good, review};
pub use words::explain;

use serde::{Deserialize, Serialize};
use shashka_rules::Move;

/// These are losses of expected result. From a level position they are 0.4 of a man and a man.
pub const MISTAKE: f32 = 0.10;
const BLUNDER: f32 = 0.24;
/// No greater lead is kept or shown.
pub const LARGEST_LEAD: i32 = 9_900;
/// No game that people have played is this long.
pub const MOST_PLIES: usize = 1000;

/// PDN names a mark in lower case with hyphens.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::EnumString,
    strum::IntoStaticStr,
)]
#[strum(serialize_all = "kebab-case")]
pub enum Mark {
    Mistake,
    Blunder,
    /// The better move gives pieces away, to take more.
    MissedCombination,
    MissedWin,
}

impl Mark {
    pub fn sign(self) -> &'static str {
        if self == Mark::Blunder { "??" } else { "?" }
    }
}

/// Scores are White's lead, in hundredths of a man.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judged {
    /// The score with the best move.
    pub before: i32,
    /// The score with the move that was played.
    pub after: i32,
    pub is_forced: bool,
    pub depth: Depth,
    pub mark: Option<Mark>,
    /// What could have been played. It is empty unless the move has a mark.
    pub better: Vec<Move>,
    /// The play after a marked move that shows its fault.
    pub refutation: Vec<Move>,
}

impl Judged {
    /// How much of the expected result the move gives up.
    pub fn loss(&self) -> f32 {
        (expected(self.before) - expected(self.after)).abs()
    }
}

/// The best move counts 100%, and a blunder nothing. Forced moves do not count.
pub fn accuracy<'a>(moves: impl Iterator<Item = &'a Judged>) -> Option<u8> {
    let chosen = moves.filter(|it| !it.is_forced);
    let shares: Vec<f32> = chosen.map(|it| (1.0 - it.loss() / BLUNDER).max(0.0)).collect();
    let mean = shares.iter().sum::<f32>() / shares.len() as f32;
    (!shares.is_empty()).then_some((100.0 * mean).round() as u8)
}

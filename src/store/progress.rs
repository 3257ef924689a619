//! How far the player has come in lessons, puzzles and the journey. Any new field or value needs a
//! new version of the format.

use super::document::{Format, SMALL};
use super::settings::variant_id;
use crate::play::Character;
use serde::{Deserialize, Serialize};
use shashka_rules::Variant;
use std::collections::{BTreeMap, BTreeSet};

pub const FORMAT: Format = Format { name: "shashka-progress", version: 1, most_bytes: SMALL };

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Progress {
    /// The most stars won, by lesson id.
    pub lessons: BTreeMap<String, u8>,
    /// By variant id.
    pub puzzles: BTreeMap<String, PuzzleProgress>,
    #[serde(with = "variant_id")]
    pub puzzle_variant: Variant,
    pub beaten: BTreeSet<Character>,
    /// By variant id.
    pub runs: BTreeMap<String, Run>,
}

impl Progress {
    /// Keeps the better of both in everything.
    pub fn absorb(&mut self, other: Progress) {
        for (lesson, stars) in other.lessons {
            let known = self.lessons.entry(lesson).or_default();
            *known = stars.max(*known);
        }
        for (variant, puzzles) in other.puzzles {
            let known = self.puzzles.entry(variant).or_default();
            known.skill = known.skill.max(puzzles.skill);
            known.solved.extend(puzzles.solved);
            known.missed.extend(puzzles.missed);
            known.daily_solved = known.daily_solved.max(puzzles.daily_solved);
        }
        self.beaten.extend(other.beaten);
        self.runs.extend(other.runs);
    }

    pub fn stars(&self) -> usize {
        self.lessons.values().map(|&stars| usize::from(stars)).sum()
    }

    pub fn puzzles_solved(&self) -> usize {
        self.puzzles.values().map(|it| it.solved.len()).sum()
    }
}

/// The latest games against one level that all went the same way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Run {
    pub level: u8,
    /// Negative for losses.
    pub wins: i16,
}

/// A puzzle's id is the CRC-32 of its FEN, so that it outlasts changes to the collection.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct PuzzleProgress {
    /// In hundredths of a step of difficulty above the first.
    pub skill: u16,
    /// Without a slip.
    pub solved: BTreeSet<u32>,
    /// Each with how many other puzzles come before it does again.
    pub missed: BTreeMap<u32, u8>,
    /// When the puzzle of the day was last solved, in days from the first of the common era.
    pub daily_solved: Option<i32>,
}

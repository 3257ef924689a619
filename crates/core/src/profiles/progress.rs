//! How far the player has come in lessons, puzzles and the journey.

use crate::play::Character;
use crate::serde_as::variant_id;
use serde::{Deserialize, Serialize};
use shashka_rules::Variant;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    /// The most stars won, by lesson id.
    pub lessons: BTreeMap<String, u8>,
    /// The progress in puzzles, by variant id.
    pub puzzles: BTreeMap<String, PuzzleProgress>,
    #[serde(with = "variant_id")]
    pub puzzle_variant: Variant,
    pub beaten: BTreeSet<Character>,
    /// The latest run of results, by variant id.
    pub runs: BTreeMap<String, Streak>,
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
pub struct Streak {
    pub level: u8,
    /// The number of wins, which is negative for losses.
    pub wins: i16,
}

/// A puzzle's id is the CRC-32 of its FEN, so that it outlasts changes to the collection.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct PuzzleProgress {
    /// The player's skill, in hundredths of a step of difficulty above the first.
    pub skill: u16,
    /// The puzzles that were solved with no mistake or hint.
    pub solved: BTreeSet<u32>,
    /// The missed puzzles, each with how many others come before it does again.
    pub missed: BTreeMap<u32, u8>,
    /// When the puzzle of the day was last solved, in days from the first of the common era.
    pub daily_solved: Option<i32>,
}

//! How far the player has come in lessons, puzzles and the journey.

use super::{Assignments, Day, OwnMistakes};
use crate::play::Character;
use crate::serde_as::variant_id;
use crate::settings::Choices;
use serde::{Deserialize, Serialize};
use shashka_rules::Variant;
use std::collections::{BTreeMap, BTreeSet};

/// A beaten character earns this many stars, and so does a day's goal.
const STARS_FOR_A_FEAT: u32 = 3;
const DAYS_KEPT: u32 = 14;
/// A mistake that was made this often is worth a lesson.
const REPEATED: u16 = 3;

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
    /// The stars that nothing else here shows: for days' goals, and for puzzles solved with help
    /// or once more.
    pub extra_stars: u32,
    /// The latest days on which anything was done, counted from the first of the common era.
    pub days: BTreeMap<i32, Day>,
    /// How often each lesson's idea has been missed since that lesson last went well.
    pub mistakes: BTreeMap<String, u16>,
    #[serde(skip_serializing_if = "OwnMistakes::is_empty")]
    pub own_mistakes: OwnMistakes,
    /// The ids of the exercises from collections that have been solved.
    #[serde(skip_serializing_if = "BTreeSet::is_empty")]
    pub exercises: BTreeSet<u32>,
    #[serde(skip_serializing_if = "Assignments::is_empty")]
    pub homework: Assignments,
    /// A player who has none yet shares the device's.
    pub choices: Option<Choices>,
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
        self.extra_stars = self.extra_stars.saturating_add(other.extra_stars);
        self.days.extend(other.days);
        self.mistakes.extend(other.mistakes);
        self.own_mistakes.absorb(other.own_mistakes);
        self.exercises.extend(other.exercises);
        self.homework.absorb(other.homework);
        self.choices = self.choices.or(other.choices);
    }

    /// All the stars that the player has. Nothing ever takes one away.
    pub fn stars(&self) -> u32 {
        let for_lessons: u32 = self.lessons.values().map(|&stars| u32::from(stars)).sum();
        let for_journey = self.beaten.len() as u32 * STARS_FOR_A_FEAT;
        (for_lessons + for_journey + self.puzzles_solved() as u32).saturating_add(self.extra_stars)
    }

    pub fn day(&self, day: i32) -> Day {
        self.days.get(&day).copied().unwrap_or_default()
    }

    /// Counts what has just been finished, which may complete the day's goal.
    pub fn add_to_day(&mut self, today: i32, done: Day) {
        let (before, after) = (self.day(today), self.day(today).plus(done));
        if after.meets_goal() && !before.meets_goal() {
            self.extra_stars = self.extra_stars.saturating_add(STARS_FOR_A_FEAT);
        }
        self.days.insert(today, after);
        self.days.retain(|day, _| day.abs_diff(today) < DAYS_KEPT);
    }

    pub fn add_mistakes(&mut self, lesson: &str, count: u16) {
        let known = self.mistakes.entry(lesson.into()).or_default();
        *known = known.saturating_add(count);
    }

    /// The ids of the lessons whose ideas are missed again and again, the most often missed first.
    pub fn repeated_mistakes(&self) -> Vec<&str> {
        let mut repeated: Vec<_> = self.mistakes.iter().filter(|it| *it.1 >= REPEATED).collect();
        repeated.sort_by_key(|&(_, &count)| std::cmp::Reverse(count));
        repeated.into_iter().map(|(lesson, _)| lesson.as_str()).collect()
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

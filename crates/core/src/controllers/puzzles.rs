//! The screen where puzzles are chosen.

use crate::learn::{Collection, Filter, Puzzle, Series, VARIANTS};
use crate::profiles::{Progress, PuzzleProgress};
use crate::settings::Settings;
use rand::Rng;
use shashka_rules::Variant;

#[derive(Clone, Copy, Debug)]
pub enum PuzzlesAction {
    ChooseVariant(Variant),
    ChooseDifficulty(Option<u8>),
    /// Opens a puzzle of this theme, or of any.
    Open(Option<&'static str>),
    OpenFirst,
    /// Opens the first puzzles or the others, whichever suit the player.
    OpenRound,
    OpenDaily,
    OpenOwnMistakes,
}

#[derive(Default)]
pub struct PuzzlesController {
    /// With no difficulty chosen, puzzles follow the player's level.
    pub difficulty: Option<u8>,
}

impl PuzzlesController {
    pub fn filter(&self, theme: Option<&'static str>) -> Filter {
        Filter { theme, difficulty: self.difficulty }
    }
}

pub fn chosen_variant(progress: &Progress) -> Variant {
    Some(progress.puzzle_variant).filter(|it| VARIANTS.contains(it)).unwrap_or(VARIANTS[0])
}

pub fn progress_in_chosen(progress: &Progress) -> PuzzleProgress {
    progress.puzzles.get(chosen_variant(progress).id()).cloned().unwrap_or_default()
}

pub fn has_solved_daily(progress: &Progress, today: i32) -> bool {
    progress_in_chosen(progress).daily_solved == Some(today)
}

/// A learner is given the first puzzles until the lesson on combinations is behind them.
pub fn needs_first_puzzles(progress: &Progress, settings: &Settings) -> bool {
    let is_russian = chosen_variant(progress) == Variant::RUSSIAN;
    settings.learner && is_russian && !progress.lessons.contains_key("combinations")
}

/// `last` is the id of the puzzle that has just been solved.
pub fn next(
    series: Series,
    last: Option<u32>,
    (progress, settings): (&Progress, &Settings),
    rng: &mut impl Rng,
) -> Option<&'static Puzzle> {
    match series {
        Series::Daily(day) => daily(day, progress, settings),
        Series::First => Collection::next_first(progress, last, rng),
        Series::Chosen(filter) => Collection::of(chosen_variant(progress)).next(
            filter,
            &progress_in_chosen(progress),
            last,
            rng,
        ),
    }
}

pub fn daily(day: i32, progress: &Progress, settings: &Settings) -> Option<&'static Puzzle> {
    if needs_first_puzzles(progress, settings) {
        Collection::first_of_the_day(day, progress)
    } else {
        Collection::of(chosen_variant(progress)).of_the_day(day, &progress_in_chosen(progress))
    }
}

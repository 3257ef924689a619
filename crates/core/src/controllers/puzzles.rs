//! The screen where puzzles are chosen.

use crate::learn::{Collection, Filter, Puzzle, Series, VARIANTS};
use crate::profiles::{Progress, PuzzleProgress};
use rand::Rng;
use shashka_rules::Variant;

#[derive(Clone, Copy, Debug)]
pub enum PuzzlesAction {
    ChooseVariant(Variant),
    ChooseDifficulty(Option<u8>),
    /// Opens a puzzle of this theme, or of any.
    Open(Option<&'static str>),
    OpenDaily,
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

/// `last` is the id of the puzzle that has just been solved.
pub fn next(
    series: Series,
    last: Option<u32>,
    progress: &Progress,
    rng: &mut impl Rng,
) -> Option<&'static Puzzle> {
    let collection = Collection::of(chosen_variant(progress));
    match series {
        Series::Daily(day) => collection.of_the_day(day),
        Series::Chosen(filter) => collection.next(filter, &progress_in_chosen(progress), last, rng),
    }
}

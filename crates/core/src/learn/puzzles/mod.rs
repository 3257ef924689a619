//! The puzzles under `assets/puzzles`, and which of them a player meets next.

mod collection;
mod first;
mod puzzle;
mod rating;
mod theme;

pub use collection::{Collection, Filter, VARIANTS};
pub use first::{FIRST_LESSONS, first_goal};
pub use puzzle::{Puzzle, PuzzleGoal, TOP_DIFFICULTY};
pub use rating::{level, rating, record};
pub use theme::{THEMES, lesson_for, theme_of};

/// This many puzzles make a round.
pub const ROUND: u8 = 5;

/// The set that a puzzle was chosen from, which also supplies the next one.
#[derive(Clone, Copy, Debug)]
pub enum Series {
    /// The puzzle of this day.
    Daily(i32),
    /// The small puzzles that practise finished lessons.
    First,
    Chosen(Filter),
}

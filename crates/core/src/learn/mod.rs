//! Lessons, puzzles, the coach and the journey.

mod attempt;
mod coach;
mod course;
mod goal;
mod journey;
mod judge;
mod line_summary;
mod puzzles;
mod race;
mod roaming;
pub mod rules_pages;
mod streak;
mod task;
mod tutor;

pub use attempt::{Attempt, AttemptEvent};
pub use coach::{Blunder, Merit, merit};
pub use course::{Course, Lesson, MOST_STARS, Step, stars_after};
pub use goal::Goal;
pub use journey::{Mood, Voice, game_against, is_open, next_character};
pub use judge::Why;
pub use puzzles::{
    Collection, Filter, Puzzle, Series, THEMES, TOP_DIFFICULTY, VARIANTS, level, record,
};
pub use streak::{count_result, streak_for_level_change};
pub use task::{Exercise, Gesture, Task};
pub use tutor::{Reply, Request};

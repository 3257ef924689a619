//! Lessons, puzzles, the coach and the journey.

mod attempt;
mod coach;
mod course;
mod goal;
mod journey;
mod judge;
mod line_summary;
mod praise;
mod problem;
mod puzzles;
mod race;
pub mod rewards;
mod roaming;
pub mod rules_pages;
mod streak;
mod task;
mod tutor;

pub use attempt::{Attempt, AttemptEvent};
pub use coach::{Blunder, Fault, Horizon, Merit, Verdict, merit};
pub use course::{Chapter, Course, Lesson, MOST_STARS, Step};
pub use goal::{Goal, Quest};
pub use journey::{Mood, Voice, game_against, is_open, next_character};
pub use judge::Why;
pub use line_summary::{MaterialChange, can_capture, with_turn};
pub use praise::{Praise, best_moment};
pub use puzzles::{
    Collection, FIRST_LESSONS, Filter, Puzzle, PuzzleGoal, ROUND, Series, THEMES, TOP_DIFFICULTY,
    VARIANTS, first_goal, lesson_for, level, rating, record, theme_of,
};
pub use streak::{count_result, streak_for_level_change};
pub use task::{Aim, Exercise, Gesture, Task};
pub use tutor::{Reply, Request};

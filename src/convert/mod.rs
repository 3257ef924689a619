//! Turns the core's values into the markup's, where more than one screen shows them.

pub mod curve;
mod day;
mod history_row;
mod learning;
mod library;
mod lists;
mod online_error;
mod pieces;
mod players;

pub use day::day_at;
pub use history_row::history_row;
pub use learning::{lesson_row, praise};
pub use library::{chosen_sort_key, results, sort_key};
pub use lists::{int, list, refill, update};
pub use online_error::online_error;
pub use pieces::{chosen_side, diagram, emblem, figure, move_text, side};
pub use players::{character_id, parse_profile_id, profile_id, who};

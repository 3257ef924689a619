//! A club's evening: tournaments on this device, their printed forms, and homework.

mod local;
mod sheets;
mod tasks;

pub use local::{LocalTournament, draw_openings};
pub use sheets::{cards_sheet, legend, name_of, table_rows};
pub use tasks::{MissedTheme, missed_themes, problem_of, task_of};

/// The most characters in a name that is typed into a tournament.
pub const LONGEST_ENTRANT: usize = 40;

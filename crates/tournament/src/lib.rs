//! A round robin or a Swiss tournament, as both the app and the server run it. `docs/tournaments.md`
//! has the rules.
#![doc(hidden)]

mod cross_table;
mod edit;
mod history;
mod matching;
mod model;
mod round_robin;
mod standings;
mod swiss;

pub use cross_table::{CrossTable, to_csv};
pub use edit::{Edit, EditError};
pub use model::{Board, Entrant, Format, Game, Outcome, Round, Stage, System, Tournament};
pub use model::{MOST_ENTRANTS, MOST_SWISS_ROUNDS};
pub use standings::Standing;

//! One interface to every game that the app plays: the variants of draughts for two, and the
//! [`crate::graph_board`] games. Its names are those of the crate's own types, which it wraps. Not a
//! stable interface.

mod game;
mod moves;
mod piece;
mod position;
mod routes;
mod side;
mod variant;

pub use crate::pdn::sheet::{Item, PdnGame};
pub use game::{Exit, Game, Outcome};
pub use moves::{Move, MoveTextError, Route};
pub use piece::{Piece, Role};
pub use position::{FenError, IllegalReason, Position};
pub use routes::Continuations;
pub use side::{BySide, Side};
pub use variant::{Shape, UnknownVariant, Variant};

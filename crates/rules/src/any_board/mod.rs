//! A variant, a position and a move on either kind of board. Each is an enum of the bitboard type
//! and the graph board type, with the same method names as the bitboard type.

mod moves;
mod notation;
mod position;
mod routes;
mod variant;

pub use moves::{Move, Route};
pub use notation::MoveTextError;
pub use position::{FenError, Position};
pub use routes::{Continuations, PreparedMoves};
pub use variant::{UnknownVariant, Variant};

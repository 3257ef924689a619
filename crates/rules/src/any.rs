//! One interface to every game that the app plays: draughts for two on a bitboard, and draughts for
//! three and shatra on a graph board. This is not a stable interface.

pub use crate::any_board::{
    Continuations, FenError, Move, MoveTextError, Position, PreparedMoves, Route, UnknownVariant,
    Variant,
};
pub use crate::game::Exit;
pub use crate::graph_board::{Piece, Role, Shape};
pub use crate::illegal_reason::IllegalReason;
pub use crate::side::{BySide, Side};

use crate::pdn;

pub type Game = crate::Game<Position>;
pub type Outcome = crate::Outcome<Side>;
pub type PdnGame = pdn::Game<Position>;
pub type Item = pdn::Item<Position>;

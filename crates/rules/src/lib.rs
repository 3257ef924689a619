//! The rules of draughts: boards, positions, moves, variants and endings; FEN and [PDN](pdn).
//!
//! A [`Variant`] is a row of data. Text becomes a [`Setup`], a valid `Setup` becomes a
//! [`Position`], and a [`Game`] adds the history that the draw rules need. Nothing here opens a
//! file, reads a clock or draws a random number.
//!
//! ```
//! use shashka_rules::{Color, Game, Position, Variant};
//!
//! let position = Position::from_fen(Variant::RUSSIAN, "W:Wh6:Bg7,c5,d2")?;
//! let capture = position.parse_move("h6:e1")?;
//! assert_eq!(position.long_form(&capture)?, "h6xf8xb4xe1");
//!
//! let mut game = Game::new(position);
//! game.play(&capture)?;
//! assert_eq!(game.outcome().and_then(|outcome| outcome.winner), Some(Color::White));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#[doc(hidden)]
pub mod any;
#[allow(missing_docs, reason = "only hidden modules export it")]
mod any_board;
#[allow(missing_docs, reason = "only hidden modules export it")]
mod bitboard;
#[allow(missing_docs, reason = "only hidden modules export it")]
mod bits;
mod cache;
mod color;
mod counters;
mod ending;
mod fen;
mod game;
mod geometry;
#[doc(hidden)]
pub mod graph_board;
#[allow(missing_docs, reason = "only hidden modules export it")]
mod illegal_reason;
#[doc(hidden)]
pub mod kernel;
#[allow(missing_docs, reason = "only hidden modules export it")]
mod movement;
mod moves;
mod naming;
mod notation;
mod outcome;
pub mod pdn;
mod piece;
mod plies;
mod position;
mod routes;
mod setup;
#[allow(missing_docs, reason = "only hidden modules export it")]
mod side;
#[allow(missing_docs, reason = "only hidden modules export it")]
mod specialise;
mod square;
mod variant;
#[cfg(feature = "wire")]
mod wire;

pub use color::{ByColor, Color};
pub use counters::Countdown;
pub use fen::FenError;
pub use game::Game;
pub use moves::{Hop, IllegalMove, Move, Route};
pub use notation::MoveTextError;
pub use outcome::{Outcome, Reason};
pub use piece::{Piece, Role};
pub use plies::{FullMoves, Plies};
pub use position::Position;
pub use setup::{Setup, SetupError, SetupFault};
pub use square::Square;
pub use variant::{UnknownVariant, Variant};

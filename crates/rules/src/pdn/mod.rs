//! Portable Draughts Notation: read what people really have, and write clean PDN 3.0.
//!
//! ```
//! use shashka_rules::{Variant, pdn};
//!
//! let file = "[GameType \"25\"]\n1. cd4 fe5 {A quick exchange.} 2. d:f6 g7xe5 1-1";
//! for game in pdn::Reader::new(file.as_bytes()) {
//!     let game = game?;
//!     assert_eq!((game.variant(), game.replay().plies.0), (Variant::RUSSIAN, 4));
//!     assert!(game.to_string().contains("1. c3-d4 f6-e5 {A quick exchange.} 2. d4:f6 g7:e5 *"));
//! }
//! # Ok::<(), pdn::ReadError>(())
//! ```

mod comment;
mod game;
mod game_type;
mod graph_board;
mod heading;
mod item;
mod lexer;
mod lines;
mod lookalikes;
mod loose_position;
mod matcher;
mod orientation;
mod prose;
mod raw_game;
mod reader;
mod remark;
mod resolver;
mod result;
mod splitter;
mod squares;
mod tags;
mod writer;

pub use game::{Game, Replay};
pub use item::Item;
pub use reader::Reader;
pub use remark::{ReadError, Remark, Topic};
#[doc(hidden)]
pub use tags::standard_date;

/// The largest file, in bytes.
pub const MAX_FILE_BYTES: u64 = 2 << 30;
/// The longest line, in bytes.
pub const MAX_LINE_BYTES: usize = 4 << 20;
/// The longest game with its comments, in bytes.
pub const MAX_GAME_BYTES: usize = 4 << 20;
/// The most variations inside one another.
pub const MAX_NESTING: usize = 100;

//! A game in progress, with no window: seats, move entry, undo, offers and the computer's thread.

mod clock;
mod computer;
mod entry;
mod lineup;
mod live_game;
mod record;

pub use clock::Clock;
pub use computer::{Answer, Computer, Question};
pub use entry::{Entry, Refusal};
pub use lineup::{Lineup, Presence, Token};
pub use live_game::{DrawOffer, Event, Hint, LiveGame};
pub use record::{Agreed, Cause, Ending, GameId, Record, Seat};

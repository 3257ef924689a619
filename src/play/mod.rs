//! A game in progress, with no window: seats, move entry, undo, offers and the computer's thread.

mod character;
mod clock;
mod computer;
mod entry;
mod lineup;
mod live_game;
mod preparer;
mod record;
mod refusal;

pub use character::Character;
pub use clock::Clock;
pub use computer::{Answer, Computer, Question};
pub use entry::{Entry, Tap};
pub use lineup::{Landing, Lineup, Presence, Token};
pub use live_game::{DrawOffer, Event, Hint, LiveGame};
pub use preparer::Preparer;
pub use record::{Agreed, Cause, Ending, GameId, ProfileId, Record, Seat, Standing, solo};
pub use refusal::Refusal;

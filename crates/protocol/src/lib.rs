//! What the app and the server say to each other: JSON in the text frames of a WebSocket at
//! [`PATH`]. `docs/protocol.md` is the stable interface, and these types are not.
#![doc(hidden)]

mod class;
mod class_request;
pub mod elo;
mod event;
mod game;
mod ids;
pub mod limits;
pub mod network;
pub mod passwords;
mod people;
mod photo;
mod request;

pub use class::{
    Class, Exercise, Homework, Mark, NumberedEntry, Pace, Pupil, Report, Task, TournamentName,
    TournamentState, Work,
};
pub use class_request::{ClassRequest, CoachRequest};
pub use event::{Card, Event, KeptGame, Policy, Refusal};
pub use game::{Clock, Color, End, Game, Invitation, Offer, Seat, Standing, Terms};
pub use ids::{ClassId, GameId, HomeworkId, InvitationId, PlayerId, TournamentId};
pub use people::{Bond, ClassName, Contact, Entry, Me, Message, Page, Player, Ranked, Rating};
pub use photo::Photo;
pub use request::{Ask, Request};

/// A version only gains messages, fields and values, and a reader skips what it does not know.
pub const VERSION: u32 = 1;
pub const PATH: &str = "/ws";
pub const PORT: u16 = 7427;

//! The client of a `shashka-server`, with no window. Nothing here touches the network until a
//! [`Session`] is started.

mod address;
mod game;
mod link;
pub mod photo;
mod session;
mod socket;
mod tls;

pub use address::Address;
pub use game::{RemoteGame, terms};
pub use link::Delivery;
pub use session::{Session, SessionEvent, Stage};
pub use socket::Fault;
pub use tls::Fingerprint;

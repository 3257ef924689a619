//! The inside of `shashka-server`. Its command line and `docs/protocol.md` are the stable interface.
#![doc(hidden)]

mod banner;
mod certificate;
mod cli;
mod club;
mod db;
mod failure;
mod game_state;
mod hub;
mod limits;
mod net;
mod operator;
mod server;
mod session;
mod tournament_state;

pub use cli::main;
pub use server::Background;

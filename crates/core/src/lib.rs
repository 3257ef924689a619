//! The Shashka app with no window, thread, file, socket or clock. It serves the app alone, and is
//! not a stable interface.
#![doc(hidden)]

pub mod assets;
pub mod learn;
pub mod library;
pub mod online;
pub mod play;
pub mod ports;
pub mod profiles;
pub mod search;
pub mod serde_as;
pub mod settings;
pub mod study;
pub mod texts;
pub mod time;

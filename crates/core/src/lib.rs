//! The Shashka app with no window, thread, file, socket or clock. It serves the app alone, and is
//! not a stable interface.
//!
//! [`app::App`] takes actions and replies, and gives effects. It hands each action to one of the
//! [`controllers`], which work on the models in the other modules.
#![doc(hidden)]

pub mod app;
pub mod assets;
pub mod board;
pub mod club;
pub mod controllers;
pub mod expected_result;
pub mod learn;
pub mod library;
pub mod navigation;
pub mod online;
pub mod openings;
pub mod play;
pub mod ports;
pub mod problem;
pub mod profiles;
pub mod random;
pub mod search;
pub mod serde_as;
pub mod settings;
pub mod study;
pub mod texts;
pub mod time;
pub mod variants;

//! The glue to Slint: one presenter per screen, and the shell that holds them.

mod app;
mod art;
mod board;
mod context;
mod game;
mod history;
mod home;
mod keyboard;
mod models;
mod new_game;
mod problems;
mod rules;
mod settings;
mod shell;
mod variants;

pub use app::App;
pub use context::{Cue, Services};

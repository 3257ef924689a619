//! The glue to Slint: one presenter per screen, and the shell that holds them.

mod app;
mod art;
mod board;
mod clipboard;
mod context;
mod curve;
mod editor;
mod exercise;
mod game;
mod history;
mod home;
mod journey;
mod keyboard;
mod learn;
mod lock;
mod looks;
mod models;
mod new_game;
mod notices;
mod online;
mod players;
mod problems;
mod prompt;
mod puzzles;
mod rules;
mod settings;
mod shell;
mod study;
mod timeline;
mod toast;
mod transfer;
mod variants;

pub use app::App;
pub use context::{Clipboard, FileRequest, Picked, Services, Sound};

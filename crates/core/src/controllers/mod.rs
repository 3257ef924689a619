//! The state and the actions of each screen that has state, named as in `src/screens` and `ui/screens`.
//!
//! A controller imports no other controller. It is handed what it uses, and asks for anything else
//! with a [`request::Request`], which the app carries out.

pub mod club;
pub mod editor;
pub mod exercise;
pub mod game;
pub mod history;
pub mod journey;
pub mod lock;
pub mod narrator;
pub mod new_game;
pub mod online;
pub mod players;
pub mod puzzles;
pub mod request;
pub mod rules;
pub mod study;
pub mod transfer;

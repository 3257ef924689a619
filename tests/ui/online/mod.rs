//! Two windows and a real server.

mod browser;
pub mod classes;
pub mod club;
mod connecting;
mod games;
mod people;
mod watching;

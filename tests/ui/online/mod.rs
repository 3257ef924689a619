//! Two windows and a real server.

pub mod club;
mod connecting;
mod games;
mod people;

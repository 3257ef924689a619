//! The real program, over real sockets. With SHASHKA_TEST_POSTGRES set, each test makes a database
//! there; otherwise it uses SQLite.
#![allow(clippy::unwrap_used)]

mod abuse;
mod accounts;
mod browsers;
mod classes;
mod classroom;
mod client;
mod cluster;
mod games;
mod homework;
mod http;
mod killed;
mod operator;
mod people;
mod rig;
mod running;
mod safety;
mod sign_in_codes;
mod site;
mod tournaments;
mod watching;

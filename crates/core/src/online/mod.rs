//! Playing on a server: its address, the conversation with it, and its games.

mod access;

pub use access::Access;

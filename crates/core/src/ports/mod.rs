//! Everything slow or outside the core, as requests and replies.

pub mod storage;

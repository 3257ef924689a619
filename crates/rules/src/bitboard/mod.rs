//! Bitboards, and the one move generator for them. It is given a `Movement`, and knows nothing else
//! about a variant.

mod board;
mod capture_graph;
mod captures;
mod cpu;
mod generate;
mod perft;
mod rules;

pub use board::{Board, RawMove};
pub use capture_graph::{CaptureGraph, Jump};
pub use captures::{MAX_ROUTES, Sink, walk_captures};
pub use cpu::Cpu;
pub use generate::{
    can_capture, can_step, captures, legal_moves, plain_moves, plain_moves_by, walked_captures,
};
pub use perft::Perft;
pub use rules::{Rules, Task};

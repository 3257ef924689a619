//! Entry points, and sound.

pub mod desktop;
mod sound;
mod synth;

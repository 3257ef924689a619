//! The app's flow from screen to screen, with a clock that the test turns, and no window or sleep.
#![cfg(test)]

mod boards;
mod browser;
mod classes;
mod clocks;
mod coach;
mod evening;
mod games;
mod harness;
mod learning;
mod lifecycle;
mod lock;
mod navigation;
mod players;
mod puzzles;
mod studying;
mod switching;
mod voice;

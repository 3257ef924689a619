//! Entry points, and sound.

#[cfg(target_os = "android")]
mod android;
#[cfg(not(target_os = "android"))]
pub mod desktop;
mod folder;
mod sound;

use std::time::{Duration, Instant};

fn stopwatch() -> Box<dyn Fn() -> Duration> {
    let started = Instant::now();
    Box::new(move || started.elapsed())
}

fn today() -> i32 {
    chrono::Datelike::num_days_from_ce(&chrono::Local::now())
}

//! Values that several commands take.

use shashka_engine::Level;
use shashka_rules::{Variant, any};
use std::time::Duration;

const MAX_SECONDS: f64 = 7.0 * 24.0 * 3600.0;

pub fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds =
        text.parse().ok().filter(|&seconds: &f64| 0.0 < seconds && seconds <= MAX_SECONDS);
    seconds.map(Duration::from_secs_f64).ok_or("give seconds, above 0 and up to a week, as in 0.5")
}

pub fn parse_level(text: &str) -> Result<Level, &'static str> {
    text.parse().ok().and_then(Level::new).ok_or("levels run from 1 to 12")
}

/// The `variants` command lists three-player and shatra too, so they get a clearer error than an
/// unknown id.
pub fn parse_draughts(id: &str) -> Result<Variant, String> {
    id.parse::<Variant>().map_err(|error| match id.parse::<any::Variant>() {
        Ok(other) => format!("this command serves only draughts for two, which {other} is not"),
        Err(_) => error.to_string(),
    })
}

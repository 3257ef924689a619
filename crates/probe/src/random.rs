//! Games of random moves, and moments to kill at.

use crate::Result;
use rand::prelude::*;
use shashka_rules::{Game, Position, Variant, pdn};
use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::Path;
use std::time::Duration;

/// Russian, to its end.
pub fn game(rng: &mut StdRng) -> Result<Game> {
    let mut game = Game::new(Position::start(Variant::RUSSIAN));
    while game.outcome().is_none() {
        game.play(game.position().legal_moves().choose(rng).ok_or("an open game has a move")?)?;
    }
    Ok(game)
}

pub fn write_pdn(path: &Path, games: usize, rng: &mut StdRng) -> Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    for _ in 0..games {
        let mut written = pdn::Game::from(&game(rng)?);
        for tag in ["White", "Black", "Event"] {
            let _ = written.set_tag(tag, &format!("{tag} {}", rng.random::<u32>()));
        }
        writeln!(out, "{written}")?;
    }
    Ok(out.flush()?)
}

/// Evenly over the orders of magnitude from 30 µs to 300 ms: a save takes a few ms.
pub fn moment(rng: &mut StdRng) -> Duration {
    Duration::from_secs_f64(3e-5 * 10_f64.powf(rng.random_range(0.0..4.0)))
}

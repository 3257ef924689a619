//! Positions for games to start from.

use crate::{Failure, files};
use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_engine::{Engine, Knowledge, Limits, Stop};
use shashka_rules::{Game, Position, Variant};
use std::ops::RangeInclusive;
use std::path::Path;

/// Reads a file that has one FEN on each line.
pub fn read(path: &Path, variant: Variant) -> Result<Vec<Position>, Failure> {
    let text = String::from_utf8_lossy(&files::read(path)?).into_owned();
    let lines = text.trim_start_matches('\u{FEFF}').split(['\n']).map(str::trim).zip(1..);
    let positions = lines.filter(|(line, _)| !line.is_empty()).map(|(line, number)| {
        Position::from_fen(variant, line)
            .map_err(|error| files::invalid(path, format!("line {number}: {error}")))
    });
    let positions: Vec<Position> = positions.collect::<Result<_, _>>()?;
    if positions.is_empty() {
        Err(files::invalid(path, "it has no position"))
    } else {
        Ok(positions)
    }
}

/// Plays random moves until they leave neither side more than `lead` ahead, in hundredths of a man.
pub fn random(variant: Variant, seed: u64, plies: RangeInclusive<u32>, lead: i32) -> Position {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut judge = Engine::new().with_knowledge(Knowledge::HandSet);
    loop {
        let mut position = Position::start(variant);
        for _ in 0..rng.random_range(plies.clone()) {
            let next =
                position.legal_moves().choose(&mut rng).and_then(|it| position.play(it).ok());
            position = next.unwrap_or(position);
        }
        let found = judge.analyse(&Game::new(position), Limits::depth(4), &Stop::new());
        if found.is_some_and(|found| found.score.hundredths().abs() <= lead) {
            return position;
        }
    }
}

//! Writes seeded random games as PDN, to measure the reader with.
//!
//!     cargo run --release -p shashka-rules --example random_games -- VARIANT COUNT > games.pdn

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_rules::{Game, Position, Variant, pdn};
use std::io::{self, Write};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |place: usize| std::env::args().nth(place).ok_or("give a variant and a count");
    let (variant, count): (Variant, u32) = (argument(1)?.parse()?, argument(2)?.parse()?);
    let (mut rng, mut out) =
        (Xoshiro256PlusPlus::seed_from_u64(1), io::BufWriter::new(io::stdout()));
    for round in 1..=count {
        let mut game = Game::new(Position::start(variant));
        while game.outcome().is_none() {
            game.play(
                game.position().legal_moves().choose(&mut rng).ok_or("an open game has a move")?,
            )?;
        }
        let mut written = pdn::Game::from(&game);
        let round = round.to_string();
        let tags = [
            ("Event", "Random games"),
            ("Date", "2024.03.09"),
            ("Round", &round),
            ("White", "Chance"),
            ("Black", "Luck"),
        ];
        assert!(tags.iter().all(|(name, value)| written.set_tag(name, value)));
        writeln!(out, "{written}")?;
    }
    Ok(out.flush()?)
}

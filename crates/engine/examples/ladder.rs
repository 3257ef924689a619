//! Plays one level against another in any game, the first in each seat in turn and the second in
//! all the other seats: `ladder VARIANT GAMES FIRST SECOND [SECONDS]`. Level 0 moves at random, and
//! the seconds cut each move short.

use rand::{RngExt, SeedableRng, rngs::StdRng, seq::IndexedRandom};
use shashka_engine::{Engine, Level, Stop};
use shashka_rules::any::{Game, Position, Variant};
use std::error::Error;
use std::time::{Duration, Instant};

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).collect();
    let [variant, games, first, second, rest @ ..] = &words[..] else {
        return Err("give VARIANT GAMES FIRST SECOND [SECONDS]".into());
    };
    let (variant, games): (Variant, usize) = (variant.parse()?, games.parse()?);
    let levels = [Level::new(first.parse()?), Level::new(second.parse()?)];
    let time = match rest.first() {
        Some(seconds) => Duration::try_from_secs_f64(seconds.parse()?)?,
        None => Duration::MAX,
    };

    let (mut rng, mut engine) = (StdRng::seed_from_u64(1), Engine::new());
    let (mut won, mut drawn, mut lost, mut plies, mut slowest) = (0, 0, 0, 0, Duration::ZERO);
    for &own in variant.sides().iter().cycle().take(games) {
        let mut game = Game::new(Position::start(variant));
        while game.outcome().is_none() && game.position().count(own) > 0 {
            let began = Instant::now();
            let played = match levels[usize::from(game.position().turn() != own)] {
                Some(level) => engine
                    .play_any(&game, level, rng.random(), time, &Stop::new())
                    .map(|it| it.chosen),
                None => game.position().legal_moves().choose(&mut rng).copied(),
            };
            slowest = slowest.max(began.elapsed());
            game.play(&played.ok_or("no move")?)?;
        }
        plies += game.plies().0;
        match game.outcome().map(|outcome| outcome.winner) {
            Some(Some(winner)) if winner == own => won += 1,
            Some(None) if game.position().count(own) > 0 => drawn += 1,
            _ => lost += 1,
        }
    }
    let score = 100.0 * (f64::from(won) + f64::from(drawn) / 2.0) / games as f64;
    let length = plies as usize / games.max(1);
    println!(
        "{won}-{drawn}-{lost}, {score:.1}%, {length} plies a game, slowest move {slowest:.0?}"
    );
    Ok(())
}

//! Measures the levels against each other, and how soon a stop takes effect.
//!
//!     cargo run --release -p shashka-engine --example ladder -- [GAMES [VARIANT [HIGHEST]]]

use rand::prelude::*;
use rand::rngs::Xoshiro256PlusPlus;
use shashka_engine::{Engine, Level, Limits, Stop};
use shashka_rules::{Color, Game, Move, Position, Variant};
use std::time::{Duration, Instant};

#[derive(Clone, Copy, Debug)]
enum Player {
    Random,
    Engine(Level),
}

fn choose(player: Player, game: &Game, rng: &mut impl Rng) -> Option<Move> {
    match player {
        Player::Random => game.position().legal_moves().choose(rng).copied(),
        Player::Engine(level) => {
            Engine::new().play(game, level, rng.random(), &Stop::new()).map(|found| found.chosen)
        }
    }
}

/// The first player's wins, draws and losses, with colours alternating.
fn contest(variant: Variant, one: Player, other: Player, games: u64) -> [u64; 3] {
    let mut tally = [0; 3];
    for seed in 0..games {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        let side = Color::BOTH[seed as usize % 2];
        let mut game = Game::new(Position::start(variant));
        while game.outcome().is_none() {
            let player = if game.position().turn() == side { one } else { other };
            let played = choose(player, &game, &mut rng).expect("an open game has a move");
            game.play(&played).expect("players choose legal moves");
        }
        let winner = game.outcome().and_then(|outcome| outcome.winner);
        tally[winner.map_or(1, |winner| if winner == side { 0 } else { 2 })] += 1;
    }
    tally
}

fn slowest_stop(variant: Variant) -> Duration {
    let game = Game::new(Position::start(variant));
    let delays = (1..=20).map(|tenths| {
        let stop = Stop::new();
        let requested = std::thread::scope(|scope| {
            scope.spawn(|| Engine::new().analyse(&game, Limits::depth(Limits::MAX_DEPTH), &stop));
            std::thread::sleep(Duration::from_millis(100 * tenths));
            stop.request();
            Instant::now()
        });
        requested.elapsed()
    });
    delays.max().unwrap_or_default()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let argument = |place: usize| std::env::args().nth(place);
    let games: u64 = argument(1).map_or(Ok(100), |text| text.parse())?;
    let variant: Variant = argument(2).map_or(Ok(Variant::RUSSIAN), |text| text.parse())?;
    let highest: u8 = argument(3).map_or(Ok(10), |text| text.parse())?;

    let mut weaker = Player::Random;
    for player in (1..=highest).filter_map(Level::new).map(Player::Engine) {
        let [wins, draws, losses] = contest(variant, player, weaker, games);
        let percent = (100 * wins + 50 * draws) / games.max(1);
        println!("{player:?} against {weaker:?}: {wins}-{draws}-{losses}, {percent}%");
        weaker = player;
    }
    println!("slowest of 20 stops: {:?}", slowest_stop(variant));
    Ok(())
}

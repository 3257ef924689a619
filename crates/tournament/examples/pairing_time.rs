//! Times the pairing of each round of the largest Swiss, and judges nothing. Run it in the release profile.

use rand::prelude::*;
use shashka_tournament::{Edit, EditError, Entrant, Format, MOST_ENTRANTS, MOST_SWISS_ROUNDS};
use shashka_tournament::{Outcome, System, Tournament};
use std::time::{Duration, Instant};

fn main() -> Result<(), EditError> {
    // A field of twice the rounds is the largest in which the rounds to come are planned too.
    for players in [MOST_ENTRANTS, 2 * MOST_SWISS_ROUNDS, MOST_SWISS_ROUNDS + 1] {
        let mut slowest = Duration::ZERO;
        for seed in 0..5 {
            slowest = slowest.max(slowest_round(players, &mut StdRng::seed_from_u64(seed))?);
        }
        println!("{players} players: the slowest round took {slowest:.1?}");
    }
    Ok(())
}

fn slowest_round(players: usize, rng: &mut StdRng) -> Result<Duration, EditError> {
    let format = Format { system: System::Swiss, rounds: MOST_SWISS_ROUNDS, two_games: false };
    let (mut tournament, mut slowest) =
        (Tournament { format, ..Tournament::default() }, Duration::ZERO);
    for number in 0..players {
        tournament
            .apply(Edit::Enter(Entrant { name: number.to_string(), ..Entrant::default() }))?;
    }
    for round in 0..format.rounds {
        let began = Instant::now();
        tournament.apply(Edit::PairRound)?;
        slowest = slowest.max(began.elapsed());
        for game in &mut tournament.rounds[round].games {
            game.result =
                [Outcome::WhiteWins, Outcome::Draw, Outcome::BlackWins].choose(rng).copied();
        }
    }
    Ok(slowest)
}

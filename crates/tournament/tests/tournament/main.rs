//! Pairings, corrections and standings.
#![cfg(test)]

mod edits;
mod round_robin;
mod standings;
mod swiss;

use rand::prelude::*;
use shashka_tournament::{Board, Edit, Entrant, Format, Outcome, System, Tournament};

const ROUND_ROBIN: Format = Format { system: System::RoundRobin, rounds: 0, two_games: false };

fn swiss(rounds: usize) -> Format {
    Format { system: System::Swiss, rounds, two_games: false }
}

fn entrant(name: impl ToString) -> Edit {
    Edit::Enter(Entrant { name: name.to_string(), ..Entrant::default() })
}

/// The players are named by their numbers, from 1.
fn tournament(format: Format, players: usize) -> Tournament {
    let mut tournament = Tournament { format, ..Tournament::default() };
    (1..=players).for_each(|number| tournament.apply(entrant(number)).unwrap());
    tournament
}

/// The last round, as in `1-6 2-5 3-4`.
fn pairs(tournament: &Tournament) -> String {
    let pairs =
        tournament.current_games().map(|(_, it)| format!("{}-{}", it.white + 1, it.black + 1));
    pairs.collect::<Vec<_>>().join(" ")
}

fn finish_round(tournament: &mut Tournament, mut outcome: impl FnMut([usize; 2]) -> Outcome) {
    let open = tournament.current_games().filter(|it| it.1.result.is_none());
    for (board, players) in open.map(|it| (it.0, it.1.players())).collect::<Vec<(Board, _)>>() {
        tournament.apply(Edit::SetResult { board, result: Some(outcome(players)) }).unwrap();
    }
}

fn play_round(tournament: &mut Tournament, rng: &mut StdRng) {
    tournament.apply(Edit::PairRound).unwrap();
    let outcomes = [Outcome::WhiteWins, Outcome::Draw, Outcome::BlackWins];
    finish_round(tournament, |_| *outcomes.choose(rng).unwrap());
}

/// Every pair that has met, with the lower index first, once for each game.
fn meetings(tournament: &Tournament) -> Vec<[usize; 2]> {
    let games = tournament.rounds.iter().flat_map(|round| &round.games);
    let mut all: Vec<_> =
        games.map(|it| [it.white.min(it.black), it.white.max(it.black)]).collect();
    all.sort_unstable();
    all
}

fn has_no_repeat(sorted: &[impl PartialEq]) -> bool {
    sorted.windows(2).all(|two| two[0] != two[1])
}

/// A player's colours, as 1 for White and -1 for Black.
fn colors(tournament: &Tournament, player: usize) -> Vec<i32> {
    let games = tournament.rounds.iter().flat_map(|round| &round.games);
    games
        .filter(|it| it.players().contains(&player))
        .map(|it| if it.white == player { 1 } else { -1 })
        .collect()
}

/// Whether everyone who has not withdrawn has exactly one game or the bye in the last round.
fn seats_everyone_once(tournament: &Tournament) -> bool {
    let round = tournament.rounds.last().unwrap();
    let mut seated: Vec<_> =
        round.games.iter().flat_map(|it| it.players()).chain(round.byes.clone()).collect();
    seated.sort_unstable();
    seated.retain(|&it| !tournament.entrants[it].withdrawn);
    seated
        .into_iter()
        .eq((0..tournament.entrants.len()).filter(|&it| !tournament.entrants[it].withdrawn))
}

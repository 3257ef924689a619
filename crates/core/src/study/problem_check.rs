//! The engine's check of a position that a coach wants as an exercise.

use super::review::{GOOD_ENOUGH, Gain, MISTAKE, expected, to_end_of_exchange};
use serde::{Deserialize, Serialize};
use shashka_engine::{Engine, Limits, Stop};
use shashka_rules::{Game, Move};

const LIMITS: Limits = Limits::nodes(1_500_000);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Checked {
    Sound {
        solution: Vec<Move>,
        is_unique: bool,
    },
    /// No move is clearly better than most of the others.
    NothingToFind,
    /// The solver's move at this ply of the given solution is not good.
    Flawed(usize),
}

/// With no solution given, the engine supplies one. Returns `None` if it was stopped.
pub fn check(engine: &mut Engine, game: &Game, given: &[Move], stop: &Stop) -> Option<Checked> {
    let mut look = |game: &Game, moves: &[Move]| {
        let found = engine.analyse_among(game, moves, LIMITS, stop)?;
        Some((expected(found.score.hundredths()), found)).filter(|_| !stop.is_requested())
    };
    let mut left = game.position().legal_moves();
    if left.len() < 2 {
        return Some(Checked::NothingToFind);
    }
    let (best_result, best) = look(game, &left)?;
    let mut good = 0;
    let mut next = (best_result, best.chosen);
    while best_result - next.0 < MISTAKE {
        good += 1;
        left.retain(|other| *other != next.1);
        if good > 2 || left.is_empty() {
            return Some(Checked::NothingToFind);
        }
        next = look(game, &left).map(|(result, found)| (result, found.chosen))?;
    }

    let mut later = game.clone();
    for (ply, played) in given.iter().enumerate() {
        let legal = later.position().legal_moves();
        let is_choice = ply % 2 == 0 && legal.len() > 1 && later.outcome().is_none();
        if is_choice && look(&later, &legal)?.0 - look(&later, &[*played])?.0 >= GOOD_ENOUGH {
            return Some(Checked::Flawed(ply));
        }
        later.play(played).ok()?;
    }
    let solution = if given.is_empty() { solution(game, &best.line) } else { given.into() };
    Some(Checked::Sound { solution, is_unique: good == 1 })
}

/// Of a line that wins nothing, only the first move can be asked for.
pub fn solution(game: &Game, line: &[Move]) -> Vec<Move> {
    match to_end_of_exchange(game, line, game.position().turn()) {
        (_, Gain::Position) => line.iter().take(1).copied().collect(),
        (line, _) => line.into(),
    }
}

//! The best few moves of a position, each with what it leads to.

use super::review::LARGEST_LEAD;
use serde::{Deserialize, Serialize};
use shashka_engine::{Analysis, Engine, Limits, Proven, Stop};
use shashka_rules::{Color, Game, Move};

const LINES: usize = 3;
/// How many positions are searched for each line in each round. Analysis stops after the last, so
/// that a phone can rest.
pub const ROUNDS: [u64; 5] = [20_000, 100_000, 500_000, 2_500_000, 12_000_000];

/// How a position stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outlook {
    /// White's lead, in hundredths of a man.
    Score(i32),
    /// The number of moves is 0 if it is not known.
    Wins {
        side: Color,
        moves: u32,
    },
    Draw,
}

impl Outlook {
    /// What the endgame tables and the draw rules prove. This can take a few tenths of a second.
    pub fn proven(game: &Game) -> Option<Self> {
        Some(Self::of(Proven::of(game)?, 0))
    }

    /// The outlook of a position so many plies before the one that was proven.
    fn of(proven: Proven, earlier: u32) -> Self {
        match proven {
            Proven::Draw => Outlook::Draw,
            Proven::Win { winner, plies } => {
                let moves = plies.map_or(0, |plies| (plies.0 + earlier).div_ceil(2));
                Outlook::Wins { side: winner, moves }
            }
        }
    }

    pub fn proven_after(game: &Game, played: &Move) -> Option<Self> {
        let mut next = game.clone();
        next.play(played).ok()?;
        Some(Self::of(Proven::of(&next)?, 1))
    }

    fn estimated(turn: Color, found: &Analysis) -> Self {
        let score = found.score.hundredths().clamp(-LARGEST_LEAD, LARGEST_LEAD);
        match found.score.win_in() {
            Some(plies) => {
                let side = if plies > 0 { turn } else { !turn };
                Outlook::Wins { side, moves: plies.unsigned_abs().div_ceil(2) }
            }
            None => Outlook::Score(if turn == Color::White { score } else { -score }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Line {
    pub moves: Vec<Move>,
    pub outlook: Outlook,
    pub depth: u8,
}

/// Returns the best lines, the best first. `prove` gives what is proven of a move, if anything is.
pub fn best(
    engine: &mut Engine,
    game: &Game,
    nodes: u64,
    stop: &Stop,
    mut prove: impl FnMut(&Move) -> Option<Outlook>,
) -> Vec<Line> {
    let (mut left, mut found) = (game.position().legal_moves(), Vec::new());
    while let Some(next) = (found.len() < LINES)
        .then(|| engine.analyse_among(game, &left, Limits::nodes(nodes), stop))
        .flatten()
    {
        left.retain(|other| *other != next.chosen);
        found.push(next);
    }
    found.sort_by_key(|it| std::cmp::Reverse(it.score));
    let line = |it: Analysis| {
        // Showing the line will ask for the moves of each position in it.
        it.line.iter().try_fold(*game.position(), |position, played| position.play(played).ok());
        let outlook = prove(&it.chosen).unwrap_or(Outlook::estimated(game.position().turn(), &it));
        Line { outlook, depth: it.depth, moves: it.line }
    };
    found.into_iter().map(line).collect()
}

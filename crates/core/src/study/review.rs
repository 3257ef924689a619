//! What the engine thinks of a move that was played.

use crate::learn::{Merit, merit};
use serde::{Deserialize, Serialize};
use shashka_engine::{Analysis, Engine, Limits, Stop};
use shashka_rules::{Color, Game, Move};

const FIRST_LOOK: Limits = Limits::nodes(200_000);
/// A move that looks like a mistake is searched again to this limit before it is called one.
const SECOND_LOOK: Limits = Limits::nodes(1_000_000);
/// These are losses of expected result. From a level position they are half a man and a man.
const MISTAKE: f32 = 0.12;
const BLUNDER: f32 = 0.24;
/// Another try at a mistake is good if it gives up less than this.
const GOOD_ENOUGH: f32 = 0.06;
/// Only this many plies of the better line can be trusted.
const LONGEST_LINE: usize = 9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mark {
    Mistake,
    Blunder,
    /// The better move gives pieces away, to take more.
    MissedCombination,
    MissedWin,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Judged {
    /// White's lead after the move, in hundredths of a man.
    pub score: i32,
    pub mark: Option<Mark>,
    /// The better line, which is empty unless the move has a mark.
    pub better: Vec<Move>,
}

/// The expected result, from 0 for a loss to 1 for a win.
pub fn expected(score: i32) -> f32 {
    1.0 / (1.0 + (-score as f32 / 100.0).exp())
}

pub fn judge(engine: &mut Engine, game: &Game, played: &Move, stop: &Stop) -> Option<Judged> {
    let mut compared = compare(engine, game, played, FIRST_LOOK, stop)?;
    if compared.loss() >= MISTAKE {
        compared = compare(engine, game, played, SECOND_LOOK, stop)?;
    }
    let (loss, Compared { mut best, score }) = (compared.loss(), compared);
    let mark = (loss >= MISTAKE).then(|| match merit(game, &best) {
        Merit::GivesAndTakes(..) if score > -100 => Mark::MissedCombination,
        _ if best.score.win_in().is_some_and(|plies| plies > 0) => Mark::MissedWin,
        _ if loss >= BLUNDER => Mark::Blunder,
        _ => Mark::Mistake,
    });
    best.line.truncate(if mark.is_some() { LONGEST_LINE } else { 0 });
    // Showing the better line will ask for the moves of each position in it.
    best.line.iter().try_fold(*game.position(), |position, played| position.play(played).ok());
    let score = if game.position().turn() == Color::White { score } else { -score };
    Some(Judged { score, mark, better: best.line })
}

pub fn is_good(engine: &mut Engine, game: &Game, tried: &Move, stop: &Stop) -> Option<bool> {
    Some(compare(engine, game, tried, SECOND_LOOK, stop)?.loss() < GOOD_ENOUGH)
}

struct Compared {
    best: Analysis,
    /// The score of the move in question, for the side that played it.
    score: i32,
}

impl Compared {
    fn loss(&self) -> f32 {
        expected(self.best.score.hundredths()) - expected(self.score)
    }
}

fn compare(
    engine: &mut Engine,
    game: &Game,
    played: &Move,
    limits: Limits,
    stop: &Stop,
) -> Option<Compared> {
    let best = engine.analyse(game, limits, stop)?;
    let score = match best.chosen == *played {
        true => best.score,
        false => engine.analyse_among(game, &[*played], limits, stop)?.score,
    };
    Some(Compared { best, score: score.hundredths() })
}

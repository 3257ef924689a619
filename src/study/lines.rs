//! The best few moves of a position, each with what it leads to.

use shashka_engine::{Analysis, Engine, Exact, Limits, Stop};
use shashka_rules::{Color, Game, Move, Position};

const LINES: usize = 3;
/// Positions for each line, round after round. The last ends, so that a phone can rest.
pub const ROUNDS: [u64; 5] = [20_000, 100_000, 500_000, 2_500_000, 12_000_000];
/// Beyond this a score is a win by the tables.
const DECIDED: i32 = 15_000;

/// How a position stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    /// For White, in hundredths of a man.
    Score(i32),
    /// In 0 moves if it is not known how many.
    Wins {
        side: Color,
        moves: u32,
    },
    Draw,
}

impl Outlook {
    /// By the endgame tables, which count no draw rule.
    pub fn exact(position: &Position) -> Option<Self> {
        let wins = |side, plies: u32| Outlook::Wins { side, moves: plies.div_ceil(2) };
        Some(match Exact::of(position)? {
            Exact::Win(plies) => wins(position.turn(), plies.0),
            Exact::Draw => Outlook::Draw,
            Exact::Loss(plies) => wins(!position.turn(), plies.0),
        })
    }

    fn after(position: &Position, found: &Analysis) -> Self {
        let (turn, score) = (position.turn(), found.score.hundredths());
        let by_tables = position.play(&found.chosen).ok().and_then(|next| Self::exact(&next));
        match (found.score.win_in(), by_tables) {
            (Some(plies), _) => {
                let side = if plies > 0 { turn } else { !turn };
                Outlook::Wins { side, moves: plies.unsigned_abs().div_ceil(2) }
            }
            (None, Some(Outlook::Draw)) => Outlook::Draw,
            (None, Some(Outlook::Wins { side, moves })) if score.abs() > DECIDED => {
                Outlook::Wins { side, moves: moves + u32::from(side == turn) }
            }
            _ if score.abs() > DECIDED => {
                Outlook::Wins { side: if score > 0 { turn } else { !turn }, moves: 0 }
            }
            _ => Outlook::Score(if turn == Color::White { score } else { -score }),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    pub moves: Vec<Move>,
    pub outlook: Outlook,
    pub depth: u8,
}

/// The best first.
pub fn best(engine: &mut Engine, game: &Game, nodes: u64, stop: &Stop) -> Vec<Line> {
    let (mut left, mut found) = (game.position().legal_moves(), Vec::new());
    while let Some(next) = (found.len() < LINES)
        .then(|| engine.analyse_among(game, &left, Limits::nodes(nodes), stop))
        .flatten()
    {
        left.retain(|other| *other != next.chosen);
        found.push(next);
    }
    found.sort_by_key(|it| std::cmp::Reverse(it.score));
    let line = |it: Analysis| Line {
        outlook: Outlook::after(game.position(), &it),
        depth: it.depth,
        moves: it.line,
    };
    found.into_iter().map(line).collect()
}

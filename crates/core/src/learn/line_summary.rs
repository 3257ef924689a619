//! What a line of the engine's comes to, in terms that a beginner can see on the board.

use serde::{Deserialize, Serialize};
use shashka_engine::{Engine, Knowledge};
use shashka_rules::{Color, Game, Move, Position, Role, Route, Setup, Square};

/// A beginner cannot follow a longer line, unless it is all captures.
const LONGEST: usize = 6;
/// A king's worth in men, when deciding who came out ahead.
const FLYING_KING: i32 = 3;
const SHORT_KING: i32 = 2;

/// What some moves did, as one side sees it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct MaterialChange {
    pub taken: u32,
    pub lost: u32,
    /// What was taken less what was lost, in men.
    pub balance: i32,
    /// A man was crowned, and the king is still on the board.
    pub crowned: bool,
    pub opponent_crowned: bool,
}

impl MaterialChange {
    /// Counts the moves after the first `skipped`.
    pub fn of(game: &Game, skipped: usize, side: Color) -> Self {
        let king = if game.variant().kings_fly() { FLYING_KING } else { SHORT_KING };
        // A man that is crowned and taken within these moves counts as a man.
        let (mut tally, mut new_kings) = (Self::default(), Vec::<(Square, Color)>::new());
        for (position, played) in game.history().skip(skipped) {
            let is_old_king = |&at: &Square| {
                let is_king = position.piece_at(at).is_some_and(|piece| piece.role == Role::King);
                is_king && new_kings.iter().all(|new| new.0 != at)
            };
            let (count, kings) =
                (played.captured().count(), played.captured().filter(is_old_king).count());
            let (count, worth) = (count as u32, count as i32 + kings as i32 * (king - 1));
            if position.turn() == side {
                (tally.taken, tally.balance) = (tally.taken + count, tally.balance + worth);
            } else {
                (tally.lost, tally.balance) = (tally.lost + count, tally.balance - worth);
            }
            let is_new = played.crowns() || new_kings.iter().any(|new| new.0 == played.from());
            new_kings
                .retain(|new| new.0 != played.from() && played.captured().all(|at| at != new.0));
            new_kings.extend(is_new.then_some((played.to(), position.turn())));
        }
        tally.crowned = new_kings.iter().any(|new| new.1 == side);
        tally.opponent_crowned = new_kings.iter().any(|new| new.1 != side);
        tally
    }
}

/// The start of a line, as far as its first consequence.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LineSummary {
    pub routes: Vec<Route>,
    pub tally: MaterialChange,
    pub winner: Option<Color>,
}

impl LineSummary {
    /// A line in which nothing is won or lost stops after `fewest` plies and their captures.
    pub fn of(game: &Game, line: &[Move], side: Color, fewest: usize) -> Self {
        let (mut game, skipped) = (game.clone(), game.history().len());
        let (mut summary, mut uneventful) = (Self::default(), None);
        for played in line {
            let Ok(route) = game.position().route(played) else { break };
            if game.outcome().is_some() || game.play(played).is_err() {
                break;
            }
            summary.routes.push(route);
            summary.tally = MaterialChange::of(&game, skipped, side);
            summary.winner = game.outcome().and_then(|outcome| outcome.winner);
            if can_capture(game.position())
                || summary.routes.len() < fewest && summary.winner.is_none()
            {
                continue;
            }
            let MaterialChange { balance, crowned, opponent_crowned, .. } = summary.tally;
            if balance != 0 || crowned || opponent_crowned || summary.winner.is_some() {
                return summary;
            }
            uneventful.get_or_insert_with(|| summary.clone());
            if summary.routes.len() >= LONGEST {
                break;
            }
        }
        uneventful.unwrap_or(summary)
    }
}

/// An engine with no endgame tables. To it a lost man is a loss even in an ending that is still a
/// draw, as a beginner should think.
pub fn plain_engine() -> Engine {
    Engine::new().with_knowledge(Knowledge::HandSet)
}

pub fn can_capture(position: &Position) -> bool {
    position.legal_moves().iter().any(Move::is_capture)
}

/// The same pieces with this side to move.
pub fn with_turn(position: &Position, turn: Color) -> Position {
    let mut setup = Setup::empty(position.variant());
    (setup.turn, setup.pieces) = (turn, position.pieces().collect());
    Position::try_from(&setup).unwrap_or(*position)
}

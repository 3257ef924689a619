//! Finds the one winning line of a position, and confirms it.

use shashka_engine::{Analysis, Engine, Limits, Stop};
use shashka_rules::{Color, Game, Move, Position, Role};

const MAX_MOVES: usize = 6;
const MAN: i32 = 2;
const SHORT_KING: i32 = 3;
const FLYING_KING: i32 = 6;

/// The solution must score at least `winning`, and no other move may score above `other`. Both are
/// in hundredths of a man.
#[derive(Clone, Copy)]
pub struct Threshold {
    winning: i32,
    other: i32,
}

impl Threshold {
    /// A new puzzle must pass a stricter test than the check, so that it does not depend on a few
    /// hundredths.
    pub const MINING: Threshold = Threshold { winning: 95, other: 30 };
    pub const CHECKING: Threshold = Threshold { winning: 80, other: 55 };
}

#[derive(Clone, Copy)]
pub struct Prover {
    pub nodes: u64,
    pub threshold: Threshold,
}

impl Prover {
    /// The line runs until the gain is on the board, and ends with the winner's move.
    pub fn solve(self, start: &Position) -> Option<Vec<Move>> {
        let mut game = Game::new(*start);
        let side = start.turn();
        if start.legal_moves().len() < 2 || lead(start, side) > 0 {
            return None;
        }
        for _ in 0..MAX_MOVES {
            let chosen = self.best(&game)?;
            self.confirm_choice(&game, &chosen).ok()?;
            game.play(&chosen).ok()?;
            if has_won(&game, side) {
                return Some(game.history().map(|(_, played)| *played).collect());
            }
            game.play(&self.best(&game)?).ok()?;
        }
        None
    }

    pub fn confirm(self, start: &Position, line: &[Move]) -> Result<(), String> {
        let mut game = Game::new(*start);
        let side = start.turn();
        if start.legal_moves().len() < 2 {
            return Err("its first move is forced".into());
        }
        for played in line {
            if game.position().turn() == side {
                self.confirm_choice(&game, played)?;
            }
            game.play(played).map_err(|error| error.to_string())?;
        }
        if game.position().turn() != side && has_won(&game, side) {
            Ok(())
        } else {
            Err("its line ends before anything is won".into())
        }
    }

    fn confirm_choice(self, game: &Game, chosen: &Move) -> Result<(), String> {
        let name = |played: &Move| game.position().long_form(played).unwrap_or_default();
        let mut others = game.position().legal_moves();
        others.retain(|other| other != chosen);
        if others.is_empty() {
            return Ok(());
        }
        let score = self.search(game, &[*chosen]).map_or(0, |found| found.score.hundredths());
        if score < self.threshold.winning {
            return Err(format!("{} scores only {score}", name(chosen)));
        }
        match self.search(game, &others).map(|rival| (rival.chosen, rival.score.hundredths())) {
            Some((rival, score)) if score > self.threshold.other => {
                Err(format!("{} scores {score} and may win too", name(&rival)))
            }
            _ => Ok(()),
        }
    }

    fn best(self, game: &Game) -> Option<Move> {
        match &game.position().legal_moves()[..] {
            [only] => Some(*only),
            moves => self.search(game, moves).map(|found| found.chosen),
        }
    }

    fn search(self, game: &Game, moves: &[Move]) -> Option<Analysis> {
        Engine::new().analyse_among(game, moves, Limits::nodes(self.nodes), &Stop::new())
    }
}

/// Whether the side has won the game, or a man that the captures now due do not win back.
fn has_won(game: &Game, side: Color) -> bool {
    match game.outcome() {
        Some(outcome) => outcome.winner == Some(side),
        None => lead(game.position(), side).min(settled_lead(game.position(), side)) >= MAN,
    }
}

fn lead(position: &Position, side: Color) -> i32 {
    let king = if position.variant().kings_fly() { FLYING_KING } else { SHORT_KING };
    let piece_values = position.pieces().map(|(_, piece)| {
        let score = if piece.role == Role::King { king } else { MAN };
        if piece.color == side { score } else { -score }
    });
    piece_values.sum()
}

fn settled_lead(position: &Position, side: Color) -> i32 {
    let captures = position.legal_moves().into_iter().filter(Move::is_capture);
    let next = captures.filter_map(|capture| position.play(&capture).ok());
    let leads = next.map(|next| settled_lead(&next, side));
    let best = if position.turn() == side { leads.max() } else { leads.min() };
    best.unwrap_or_else(|| lead(position, side))
}

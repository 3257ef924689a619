//! The searches that studying asks for. Each reports its findings as it makes them.

use super::lines::{self, Line, Outlook, ROUNDS};
use super::review::{self, Judged};
use shashka_engine::{Engine, Stop};
use shashka_rules::{Game, Move, Position};
use std::collections::HashMap;

const TABLE_BYTES: usize = 8 << 20;

pub enum Task {
    Lines(Game),
    /// The game so far, and each step after it with the position that it leads to. A step that is
    /// no move is a set-up.
    Review(Game, Vec<(Option<Move>, Position)>),
    Try(Game, Move),
}

#[derive(Debug)]
pub enum Finding {
    /// What the tables prove. This comes before the first lines.
    Proven(Option<Outlook>),
    Lines(Vec<Line>),
    /// The review of the next step.
    Judged(Judged),
    Tried {
        good: bool,
    },
}

/// People play on past draws that nobody claimed, and the engine has to as well.
fn playable(game: Game) -> Game {
    if game.outcome().is_some() { Game::new(*game.position()) } else { game }
}

/// Returns `None` if it was stopped.
pub fn analyse(task: Task, stop: &Stop, tell: &dyn Fn(Finding)) -> Option<()> {
    let mut engine = Engine::with_table_bytes(TABLE_BYTES);
    let goes_on = || (!stop.is_requested()).then_some(());
    match task {
        Task::Lines(game) => {
            // At the very move that draws the game, nothing that could follow changes that.
            let has_just_ended = game.outcome().is_some_and(|end| end.ply == game.plies());
            let judged = if has_just_ended { game.clone() } else { playable(game.clone()) };
            tell(Finding::Proven(Outlook::proven(&judged)));
            let (game, mut engine, mut proofs) =
                (playable(game), engine.with_memory(), HashMap::new());
            for nodes in ROUNDS {
                let prove = |played: &Move| {
                    *proofs.entry(*played).or_insert_with(|| Outlook::proven_after(&judged, played))
                };
                let lines = lines::best(&mut engine, &game, nodes, stop, prove);
                goes_on().map(|()| tell(Finding::Lines(lines)))?;
            }
        }
        Task::Review(mut game, steps) => {
            for (played, position) in steps {
                game = playable(game);
                let judged = match played {
                    Some(played) => review::judge(&mut engine, &game, &played, stop)?,
                    None => Judged { score: 0, mark: None, better: Vec::new() },
                };
                goes_on().map(|()| tell(Finding::Judged(judged)))?;
                if played.is_none_or(|played| game.play(&played).is_err()) {
                    game = Game::new(position);
                }
            }
        }
        Task::Try(game, tried) => {
            tell(Finding::Tried {
                good: review::is_good(&mut engine, &playable(game), &tried, stop)?,
            });
        }
    }
    Some(())
}

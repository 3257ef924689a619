//! The searches that studying asks for. Each reports its findings as it makes them.

use super::lines::{self, Line, Outlook, ROUNDS};
use super::problem_check::{self, Checked};
use super::review::{self, Depth, Judged, Step};
use serde::{Deserialize, Serialize};
use shashka_engine::{Engine, Stop};
use shashka_rules::{Game, Move, Position, Role};
use std::collections::HashMap;

const TABLE_BYTES: usize = 8 << 20;

#[derive(Serialize, Deserialize)]
pub enum Task {
    Lines(Game),
    /// The start of a main line, and its steps.
    Review(Position, Vec<Step>, Depth),
    /// A position for an exercise, and its solution if there is one yet.
    CheckProblem(Game, Vec<Move>),
    Try(Game, Move),
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Finding {
    /// What the tables prove. This comes before the first lines.
    Proven(Option<Outlook>),
    Lines(Vec<Line>),
    /// The review of the step with this index.
    Judged(usize, Judged),
    Checked(Checked),
    Tried {
        good: bool,
    },
}

/// People play on past draws that nobody claimed, and the engine has to as well.
fn playable(game: Game) -> Game {
    if game.outcome().is_some() { Game::new(*game.position()) } else { game }
}

/// Whether the game has ended, and only kings have moved about since. After a capture or a man's
/// move, the draw that nobody claimed says nothing more of the position.
fn is_still_over(game: &Game) -> bool {
    let only_moves_a_king = |(before, played): (&Position, &Move)| {
        !played.is_capture()
            && before.piece_at(played.from()).is_some_and(|it| it.role == Role::King)
    };
    game.outcome().is_some_and(|end| game.history().skip(end.ply.0 as usize).all(only_moves_a_king))
}

pub(super) fn engine() -> Engine {
    Engine::with_table_bytes(TABLE_BYTES).with_memory()
}

/// Returns `None` if it was stopped.
pub fn analyse(task: Task, stop: &Stop, tell: &dyn Fn(Finding)) -> Option<()> {
    let mut engine = engine();
    let goes_on = || (!stop.is_requested()).then_some(());
    match task {
        Task::Lines(game) => {
            let judged = if is_still_over(&game) { game.clone() } else { playable(game.clone()) };
            tell(Finding::Proven(Outlook::proven(&judged)));
            let (game, mut proofs) = (playable(game), HashMap::new());
            for nodes in ROUNDS {
                let prove = |played: &Move| {
                    *proofs.entry(*played).or_insert_with(|| Outlook::proven_after(&judged, played))
                };
                let lines = lines::best(&mut engine, &game, nodes, stop, prove);
                goes_on().map(|()| tell(Finding::Lines(lines)))?;
            }
        }
        Task::Review(start, steps, depth) => {
            let tell = |index, judged| tell(Finding::Judged(index, judged));
            review::review(&mut engine, (start, &steps), depth, stop, tell)?;
        }
        Task::CheckProblem(game, given) => {
            tell(Finding::Checked(problem_check::check(&mut engine, &game, &given, stop)?));
        }
        Task::Try(game, tried) => {
            tell(Finding::Tried {
                good: review::is_good(&mut engine, &playable(game), &tried, stop)?,
            });
        }
    }
    Some(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use shashka_rules::Variant;

    #[test]
    fn shuffling_on_past_a_draw_does_not_bring_the_win_back() {
        let mut game =
            Game::new(Position::from_fen(Variant::RUSSIAN, "W:WKa1,Kc1,Kg1:BKh4").unwrap());
        for text in "g1-a7 h4-e1 a7-g1 e1-h4 g1-a7 h4-e1 a7-g1 e1-h4 g1-a7".split(' ') {
            game.play(game.position().parse_route(text).unwrap().as_move()).unwrap();
        }
        let (stop, verdict) = (Stop::new(), std::cell::Cell::new(None));
        analyse(Task::Lines(game), &stop, &|finding| {
            if let Finding::Proven(proven) = finding {
                verdict.set(proven);
                stop.request();
            }
        });
        assert_eq!(verdict.get(), Some(Outlook::Draw));
    }
}

//! A problem as a task, in which the engine judges any move that is not the solution's.

use super::line_summary::can_capture;
use super::task::{Exercise, Task};
use crate::expected_result::{GOOD_ENOUGH, expected};
use crate::problem::Problem;
use shashka_engine::{Engine, Limits, Stop};
use shashka_rules::{Game, Move};

/// A move off the solution is judged within this limit, which a slow phone reaches in a second.
const LIMITS: Limits = Limits::nodes(500_000);
/// A lead of this many hundredths of a man wins.
const CLEAR_WIN: i32 = 150;

impl Problem {
    pub fn exercise(&self) -> Exercise {
        Exercise {
            game: Game::new(self.start),
            lead: false,
            task: Task::Problem(self.solution.clone()),
        }
    }
}

/// What the engine makes of a move that is not the solution's.
pub(super) enum Deviation {
    Fails,
    Solves,
    /// The move is good, and this reply leaves an exchange to finish.
    GoesOn(Move),
}

/// `written` is the rest of the solution, if the game had kept to it until this move.
pub(super) fn judge_deviation(game: &Game, tried: &Move, written: &[Move]) -> Option<Deviation> {
    let (mut engine, stop) = (Engine::new(), Stop::new());
    let side = game.position().turn();
    let best = engine.analyse(game, LIMITS, &stop)?.score.hundredths();
    // A composition may be too deep for this search, so its end is judged as well.
    let mut end = game.clone();
    written.iter().try_for_each(|played| end.play(played)).ok()?;
    let at_end = match end.outcome().map(|outcome| outcome.winner) {
        Some(winner) => winner.map_or(0.5, |winner| f32::from(winner == side)),
        None if written.is_empty() => 0.0,
        None => {
            let score = engine.analyse(&end, LIMITS, &stop)?.score.hundredths();
            expected(if end.position().turn() == side { score } else { -score })
        }
    };
    let found = engine.analyse_among(game, &[*tried], LIMITS, &stop)?;
    // A solution often shows a weak defence, so a clear win need not be as large as the one there.
    let wanted = expected(best).max(at_end.min(expected(CLEAR_WIN)));
    if wanted - expected(found.score.hundredths()) >= GOOD_ENOUGH {
        return Some(Deviation::Fails);
    }
    let after = game.position().play(tried).ok()?;
    let reply = found.line.get(1).filter(|_| can_capture(&after));
    let goes_on = |reply: &&Move| after.play(reply).is_ok_and(|next| next.can_move());
    Some(reply.filter(goes_on).map_or(Deviation::Solves, |&reply| Deviation::GoesOn(reply)))
}

//! When a player is ready for another level.

use crate::play::Record;
use crate::play::{PlayerResult, Score};
use crate::profiles::{Progress, Run};

const LONG_ENOUGH: i16 = 3;

/// Counts a game that has just ended. A draw, or a game at another level, begins the count again.
pub fn count_result(progress: &mut Progress, record: &Record) {
    let Some((level, won)) = result(record) else { return };
    let run = progress.runs.entry(record.variant().id().into()).or_default();
    let goes_on = run.level == level && run.wins.signum() == won;
    *run = Run { level, wins: if goes_on { run.wins.saturating_add(won) } else { won } };
}

/// The wins in a row that this game ended, negative for losses, if they call for a change. Else 0.
pub fn telling_run(progress: &Progress, record: &Record) -> i16 {
    let run = result(record).and(progress.runs.get(record.variant().id()));
    run.map(|run| run.wins).filter(|wins| wins.saturating_abs() >= LONG_ENOUGH).unwrap_or(0)
}

/// The game's level, with 1 for a win, 0 for a draw or -1 for a loss.
fn result(record: &Record) -> Option<(u8, i16)> {
    let counts = record.character.is_none() && record.counts() && !record.is_set_up();
    let level = record.level().filter(|_| counts)?;
    let won = match Score::of(record.ending?).for_side(record.solo()?) {
        Some(PlayerResult::Win) => 1,
        Some(PlayerResult::Loss) => -1,
        Some(PlayerResult::Draw) | None => 0,
    };
    Some((level.number(), won))
}

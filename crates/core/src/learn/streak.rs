//! Wins or losses in a row, and when they suggest another level.

use crate::play::Record;
use crate::play::{PlayerResult, Score};
use crate::profiles::{Progress, Streak};
use shashka_engine::Level;

const GAMES_TO_SUGGEST: i16 = 3;

/// Counts a game that has just ended. A draw, or a game at another level, begins the count again.
pub fn count_result(progress: &mut Progress, record: &Record) {
    let Some((level, won)) = result(record) else { return };
    let streak = progress.runs.entry(record.variant().id().into()).or_default();
    let goes_on = streak.level == level && streak.wins.signum() == won;
    *streak = Streak { level, wins: if goes_on { streak.wins.saturating_add(won) } else { won } };
}

/// The wins in a row, including this game, if they suggest a harder level. For losses that suggest
/// an easier one the number is negative.
pub fn streak_for_level_change(progress: &Progress, record: &Record) -> Option<i16> {
    let (level, _) = result(record)?;
    let wins = progress.runs.get(record.variant().id())?.wins;
    let suggested = Level::new(level.saturating_add_signed(wins.signum() as i8));
    (wins.saturating_abs() >= GAMES_TO_SUGGEST && suggested.is_some()).then_some(wins)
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

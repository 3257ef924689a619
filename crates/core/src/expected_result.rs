//! Moves are compared by the result that they can expect, since a man matters less in a won game.

/// A move that gives up less than this is as good as the best.
pub const GOOD_ENOUGH: f32 = 0.06;

/// The expected result, from 0 for a loss to 1 for a win.
pub fn expected(score: i32) -> f32 {
    1.0 / (1.0 + (-score as f32 / 100.0).exp())
}

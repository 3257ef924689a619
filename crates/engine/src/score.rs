/// The score of a side that has won. A win that is `n` plies away scores `n` less.
pub const WIN: i32 = 30_000;
pub const INFINITE: i32 = WIN + 1;
pub const DRAW: i32 = 0;
/// No search goes further from its root.
pub const MAX_PLY: usize = 200;
/// The score of a win by the endgame tables that a draw rule might yet spoil. Its plies are
/// subtracted, as for a proven win.
pub const LIKELY_WIN: i32 = 20_000;
/// No static score passes this, so none can be mistaken for a win.
pub const MAX_ESTIMATE: i32 = 15_000;

/// Alpha and beta: the scores between which a search gives an exact result.
pub type Window = (i32, i32);

/// The plies to the end, if the score is a proven win or loss.
pub fn proven_distance(score: i32) -> Option<i32> {
    (score.abs() > WIN - 1_000).then(|| WIN - score.abs())
}

/// The plies to the end, if the score is a proven or a likely win or loss.
#[inline(always)]
pub fn ending_distance(score: i32) -> Option<i32> {
    (score.abs() > MAX_ESTIMATE).then(|| proven_distance(score).unwrap_or(LIKELY_WIN - score.abs()))
}

/// What a position is worth to the side to move. A greater score is better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Score(pub(crate) i32);

impl Score {
    /// The game is over, and the side to move has won.
    pub const WON: Score = Score(WIN);
    /// The game is over, and the side to move has lost.
    pub const LOST: Score = Score(-WIN);

    /// In hundredths of a man. A proven result is near ±30,000, and one that the endgame tables
    /// give but a draw rule might spoil is near ±20,000.
    pub fn hundredths(self) -> i32 {
        self.0
    }

    /// The plies to a proven win, negative for a proven loss.
    pub fn win_in(self) -> Option<i32> {
        proven_distance(self.0).map(|plies| plies * self.0.signum())
    }
}

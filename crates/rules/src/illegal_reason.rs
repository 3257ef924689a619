/// A rule that keeps a piece from a plain move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalReason {
    NotDiagonal,
    Backwards,
    TooFar,
    /// In Frisian, the king has made three plain moves in a row.
    KingRests,
    /// The biy can capture, so it has to capture or move.
    BiyFirst,
    /// Another shatra must leave the fortress before this one.
    NotNextOut,
    /// A drop must go to the player's own half.
    OwnHalf,
    HomeClosed,
}

/// A rule that keeps a piece from a plain move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum IllegalReason {
    NotDiagonal,
    Backwards,
    TooFar,
    /// In Frisian, it has made three plain moves in a row.
    KingRests,
    /// The biy can capture, so it has to capture or move.
    BiyFirst,
    /// Another shatra leaves the fortress before it.
    NotNextOut,
    /// A drop goes to the player's own half.
    OwnHalf,
    HomeClosed,
}

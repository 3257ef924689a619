use crate::{Color, Plies};

/// How the rules ended a game. Leave the type parameter out: it is for Shashka's own use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Outcome<S = Color> {
    /// The plies played until then.
    pub ply: Plies,
    /// The side that won, or `None` for a draw.
    pub winner: Option<S>,
    /// The rule that ended the game.
    pub reason: Reason,
}

/// A rule that ends a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Reason {
    /// The player to move has no piece.
    NoPieces,
    /// The player to move has pieces but no move.
    Blocked,
    /// The same position occurred for the third time, or in Italian for the fourth.
    Repetition,
    /// A lone king held the long diagonal against three pieces.
    LongDiagonal,
    /// Three or more kings did not catch a lone king.
    ThreeKings,
    /// Both sides have kings, and the material has long stayed the same.
    Balance,
    /// One or two pieces did not catch a lone king in five moves.
    FiveMoves,
    /// Three pieces did not catch a lone king in sixteen moves.
    SixteenMoves,
    /// Three kings did not catch a lone king in thirteen moves.
    ThirteenMoves,
    /// Three kings, one of them on the long diagonal, did not catch a lone king in twelve moves.
    TwelveMoves,
    /// Two kings did not catch a lone king in seven moves.
    SevenMoves,
    /// One king faced one king for two moves.
    TwoMoves,
    /// Each side has one piece.
    OneEach,
    /// For too long nothing was captured and no man advanced.
    NoProgress,
    /// In shatra, the biy was taken.
    BiyTaken,
    /// In shatra, only the two biys were left for three plies.
    TwoBiys,
}

impl Reason {
    /// A stable name, such as `no-pieces`.
    pub const fn id(self) -> &'static str {
        match self {
            Reason::NoPieces => "no-pieces",
            Reason::Blocked => "blocked",
            Reason::Repetition => "repetition",
            Reason::LongDiagonal => "long-diagonal",
            Reason::ThreeKings => "three-kings",
            Reason::Balance => "balance",
            Reason::FiveMoves => "five-moves",
            Reason::SixteenMoves => "sixteen-moves",
            Reason::ThirteenMoves => "thirteen-moves",
            Reason::TwelveMoves => "twelve-moves",
            Reason::SevenMoves => "seven-moves",
            Reason::TwoMoves => "two-moves",
            Reason::OneEach => "one-each",
            Reason::NoProgress => "no-progress",
            Reason::BiyTaken => "biy-taken",
            Reason::TwoBiys => "two-biys",
        }
    }
}

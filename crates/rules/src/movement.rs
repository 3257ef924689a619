//! All that the move generator needs to know of a variant.

use crate::geometry::{Direction, Geometry};
use crate::{ByColor, Color};

const fn step(files: i8, ranks: i8) -> Direction {
    Direction { files, ranks }
}

pub const DIAGONAL: &[Direction] = &[step(-1, 1), step(1, 1), step(-1, -1), step(1, -1)];
pub const DIAGONAL_FORWARD: &[Direction] = &[step(-1, 1), step(1, 1)];
pub const STRAIGHT: &[Direction] = &[step(0, 1), step(-1, 0), step(1, 0), step(0, -1)];
pub const NOT_BACK: &[Direction] = &[step(0, 1), step(-1, 0), step(1, 0)];
pub const ANY_BUT_BACK: &[Direction] =
    &[step(0, 1), step(-1, 0), step(1, 0), step(-1, 1), step(1, 1)];
pub const ANY: &[Direction] = &[
    step(0, 1),
    step(-1, 0),
    step(1, 0),
    step(0, -1),
    step(-1, 1),
    step(1, 1),
    step(-1, -1),
    step(1, -1),
];
/// Every line of a chequered board. Along a rank or a file, the next playing square is two away.
pub const ANY_LINE: &[Direction] = &[
    step(-1, 1),
    step(1, 1),
    step(-1, -1),
    step(1, -1),
    step(0, 2),
    step(-2, 0),
    step(2, 0),
    step(0, -2),
];

/// The directions in which a kind of piece moves and captures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PieceMovement {
    pub steps: &'static [Direction],
    pub jumps: &'static [Direction],
}

/// One test that ranks complete captures. A player chooses among those that rank highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    MostPieces,
    /// A king is worth just under two men.
    GreatestValue,
    ByKing,
    MostKings,
    KingsEarliest,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Movement {
    pub geometry: Geometry,
    pub man: PieceMovement,
    pub king: PieceMovement,
    pub kings_fly: bool,
    /// A flying king may land on any free square behind its victim, not only the first.
    pub kings_land_anywhere: bool,
    pub men_take_kings: bool,
    /// These tests rank the captures, the most important first. With no tests, the player chooses
    /// freely.
    pub priority: &'static [Priority],
    /// The most plain moves in a row by one king of a side that still has a man.
    pub king_run_limit: Option<u8>,
    /// A man that reaches the far rank in mid-capture goes on as a king.
    pub crowns_at_once: bool,
    /// Each victim is lifted as it is jumped, and so blocks nothing.
    pub removes_at_once: bool,
    /// A jump may go straight back along the one before.
    pub may_reverse: bool,
    /// Where each side's men are crowned.
    pub crowning: ByColor<u128>,
    pub long_diagonal: u128,
}

impl Movement {
    /// Returns the defaults for a board: kings fly, any capture may be chosen, and captured pieces
    /// are removed at the end of the move.
    pub const fn new(geometry: Geometry, man: PieceMovement, king: PieceMovement) -> Self {
        Self {
            geometry,
            man,
            king,
            kings_fly: true,
            kings_land_anywhere: true,
            men_take_kings: true,
            priority: &[],
            king_run_limit: None,
            crowns_at_once: false,
            removes_at_once: false,
            may_reverse: true,
            crowning: ByColor::new(
                crowning_squares(&geometry, man.steps, Color::White),
                crowning_squares(&geometry, man.steps, Color::Black),
            ),
            long_diagonal: geometry.long_diagonal(),
        }
    }

    /// Whether every further victim raises a capture's rank, and their order does not count.
    #[inline(always)]
    pub const fn has_capture_graph(&self) -> bool {
        use Priority::{GreatestValue, KingsEarliest, MostPieces};
        matches!(self.priority, [MostPieces | GreatestValue, ..])
            && !matches!(self.priority, [.., KingsEarliest])
    }
}

/// The squares that leave a man no step forward.
const fn crowning_squares(geometry: &Geometry, steps: &[Direction], color: Color) -> u128 {
    let mut ends = geometry.squares;
    let mut next = 0;
    while next < steps.len() {
        if steps[next].ranks != 0 {
            let shift = geometry.shift(steps[next].facing(color));
            ends &= !if shift > 0 { geometry.squares >> shift } else { geometry.squares << -shift };
        }
        next += 1;
    }
    ends
}

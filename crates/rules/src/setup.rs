//! Checks that a described position can be played.

use crate::bitboard::Board;
use crate::bits::Bits;
use crate::{ByColor, Color, Piece, Position, Role, Square, Variant};

/// A description of a position. It may be nonsense; [`Position::try_from`] finds out.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The rules that the position is to be played under.
    pub variant: Variant,
    /// Who is to move.
    pub turn: Color,
    /// The pieces with their squares, in any order.
    pub pieces: Vec<(Square, Piece)>,
}

impl Setup {
    /// An empty board, with the variant's first mover to move.
    pub fn empty(variant: Variant) -> Self {
        Self { variant, turn: variant.first_mover(), pieces: Vec::new() }
    }
}

/// One thing that is wrong with a [`Setup`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SetupFault {
    /// A piece stands on a square that is not played on.
    NotPlayable(Square),
    /// The square has more than one piece.
    Repeated(Square),
    /// A man stands where it would have been crowned.
    Uncrowned(Square),
    /// A side has more than this many pieces. Only Turkish, Armenian and Frisian have such a limit.
    MorePiecesThan(u32),
}

/// All that is wrong with a [`Setup`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.describe())]
pub struct SetupError {
    variant: Variant,
    faults: Vec<SetupFault>,
}

impl SetupError {
    /// The faults. There is at least one, and none is repeated.
    pub fn faults(&self) -> &[SetupFault] {
        &self.faults
    }

    fn describe(&self) -> String {
        let name = |square| self.variant.square_name(square);
        let sentences = self.faults.iter().map(|&fault| match fault {
            SetupFault::NotPlayable(at) => format!("{} is not a playing square", name(at)),
            SetupFault::Repeated(at) => format!("square {} is named twice", name(at)),
            SetupFault::Uncrowned(at) => format!("a man on {} would be a king", name(at)),
            SetupFault::MorePiecesThan(most) => format!("a side has more than {most} pieces"),
        });
        sentences.collect::<Vec<_>>().join("; ")
    }
}

impl TryFrom<&Setup> for Position {
    type Error = SetupError;

    fn try_from(setup: &Setup) -> Result<Position, SetupError> {
        setup.check(setup.variant.row().max_pieces)
    }
}

impl Setup {
    /// Checks everything but the limit on pieces, because a stored Frisian game may exceed that
    /// limit and must still open.
    #[doc(hidden)]
    pub fn into_stored_position(self) -> Result<Position, SetupError> {
        self.check(None)
    }

    fn check(&self, max_pieces: Option<u32>) -> Result<Position, SetupError> {
        let variant = self.variant;
        let movement = self.variant.movement();
        let mut board = Board::new(ByColor::new(0, 0), 0, self.turn);
        let mut faults = Vec::new();
        let mut report = |fault| {
            if !faults.contains(&fault) {
                faults.push(fault);
            }
        };
        for &(square, Piece { color, role }) in &self.pieces {
            let Some(index) = movement.geometry.index_of(square) else {
                report(SetupFault::NotPlayable(square));
                continue;
            };
            if board.occupied().has(index) {
                report(SetupFault::Repeated(square));
            }
            match role {
                Role::King => board.kings |= u128::only(index),
                Role::Man if movement.crowning[color].has(index) => {
                    report(SetupFault::Uncrowned(square));
                }
                Role::Man => {}
            }
            board.sides[color] |= u128::only(index);
        }
        let largest = board.sides[Color::White].count().max(board.sides[Color::Black].count());
        faults.extend(max_pieces.filter(|&most| largest > most).map(SetupFault::MorePiecesThan));
        if faults.is_empty() {
            Ok(Position { variant, board })
        } else {
            Err(SetupError { variant, faults })
        }
    }
}

use crate::bitboard::{self, Board, Perft, RawMove};
use crate::bits::Bits;
use crate::specialise::{Wide, specialise};
use crate::{ByColor, Color, Piece, Role, Square, Variant};

/// Pieces on a board, and whose turn it is. It is always one that can be played.
///
/// ```
/// use shashka_rules::{Position, Variant};
///
/// let start = Position::start(Variant::RUSSIAN);
/// assert_eq!(start.legal_moves().len(), 7);
/// let next = start.play(&start.parse_move("c3-d4")?)?;
/// assert!(next.fen().starts_with("B:"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Position {
    pub(crate) variant: Variant,
    pub(crate) board: Board<u128>,
}

impl Position {
    /// Where a game of this variant begins.
    pub fn start(variant: Variant) -> Self {
        let row = variant.row();
        let sides = ByColor::from_fn(|color| row.start.squares(&row.movement.geometry, color));
        Self { variant, board: Board::new(sides, 0, variant.first_mover()) }
    }

    /// The rules that the position is played under.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// Who is to move.
    pub fn turn(&self) -> Color {
        self.board.turn
    }

    /// What stands on a square.
    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let index = self.variant.movement().geometry.index_of(square)?;
        let color = Color::BOTH.into_iter().find(|&color| self.board.sides[color].has(index))?;
        Some(Piece {
            color,
            role: if self.board.kings.has(index) { Role::King } else { Role::Man },
        })
    }

    /// Every piece, in the order in which a FEN lists squares.
    pub fn pieces(&self) -> impl Iterator<Item = (Square, Piece)> {
        let squares = self.variant.squares().into_iter();
        squares.filter_map(|square| Some((square, self.piece_at(square)?)))
    }

    /// How many pieces a side has.
    pub fn count(&self, color: Color) -> u32 {
        self.board.sides[color].count()
    }

    /// In Frisian, the king that may not make a fourth plain move in a row. A FEN does not keep it.
    pub fn resting_king(&self) -> Option<Square> {
        let movement = self.variant.movement();
        self.board
            .resting_king(movement)
            .indexes()
            .next()
            .map(|index| movement.geometry.square(index))
    }

    pub(crate) fn play_unchecked(&self, played: &RawMove<u128>) -> Position {
        Self {
            variant: self.variant,
            board: self.board.play_unchecked(self.variant.movement(), played),
        }
    }

    /// The number of move sequences of a length, with draw rules ignored.
    pub fn perft(&self, depth: u8) -> u64 {
        specialise(self.variant, Perft { board: self.board, depth })
    }

    /// Whether there is a legal move. It is quick even where the moves are slow to list.
    pub fn can_move(&self) -> bool {
        bitboard::can_step(self.rules(), &self.board)
            || bitboard::can_capture(self.rules(), &self.board)
    }

    pub(crate) fn rules(&self) -> Wide {
        Wide(self.variant)
    }
}

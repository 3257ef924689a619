use crate::Color;

/// Whether a piece is a man or a king.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// A piece that has not been crowned.
    Man,
    /// A piece that has been crowned.
    King,
}

/// A man or a king of one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// The side that owns the piece.
    pub color: Color,
    /// Whether the piece is a man or a king.
    pub role: Role,
}

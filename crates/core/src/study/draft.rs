//! A position being set up, which may be nonsense for now.

use shashka_rules::{Color, FenError, Piece, Position, Setup, SetupFault, Square, Variant};

/// Why a draft cannot be played, or a FEN be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Flaw {
    NoPieces(Color),
    /// Men that stand where they would have been crowned.
    Uncrowned(Vec<Square>),
    MorePiecesThan(u32),
    CannotMove(Color),
    NotFen,
    NoSuchSquare(String),
    SquareTwice(Square),
}

#[derive(Clone, Debug)]
pub struct Draft(pub Setup);

impl Draft {
    pub fn of(position: &Position) -> Self {
        let mut setup = Setup::empty(position.variant());
        (setup.turn, setup.pieces) = (position.turn(), position.pieces().collect());
        Self(setup)
    }

    pub fn from_fen(variant: Variant, fen: &str) -> Result<Self, Flaw> {
        let setup = Setup::from_fen(variant, fen).map_err(|error| match error {
            FenError::Square { item, .. } => Flaw::NoSuchSquare(item.chars().take(12).collect()),
            _ => Flaw::NotFen,
        })?;
        let twice = faults(&setup).into_iter().find_map(|fault| match fault {
            SetupFault::Repeated(square) => Some(Flaw::SquareTwice(square)),
            _ => None,
        });
        twice.map_or(Ok(Self(setup)), Err)
    }

    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.0.pieces.iter().find(|it| it.0 == square).map(|it| it.1)
    }

    pub fn put(&mut self, square: Square, piece: Option<Piece>) {
        self.0.pieces.retain(|it| it.0 != square);
        self.0.pieces.extend(piece.map(|piece| (square, piece)));
    }

    /// The pieces stay if they were placed by hand and the board is the same.
    pub fn with_variant(&self, variant: Variant) -> Self {
        let old = self.0.variant;
        let same_board = old.squares().len() == variant.squares().len()
            && old.squares().into_iter().all(|square| variant.has_square(square));
        if !same_board || self.position() == Ok(Position::start(old)) {
            return Self::of(&Position::start(variant));
        }
        let mut setup = self.0.clone();
        setup.variant = variant;
        Self(setup)
    }

    pub fn position(&self) -> Result<Position, Flaw> {
        let Ok(position) = Position::try_from(&self.0) else {
            let mut uncrowned = Vec::new();
            for fault in faults(&self.0) {
                match fault {
                    SetupFault::MorePiecesThan(most) => return Err(Flaw::MorePiecesThan(most)),
                    SetupFault::Uncrowned(square) => uncrowned.push(square),
                    _ => {}
                }
            }
            return Err(Flaw::Uncrowned(uncrowned));
        };
        match Color::BOTH.into_iter().find(|&side| position.count(side) == 0) {
            Some(side) => Err(Flaw::NoPieces(side)),
            None if !position.can_move() => Err(Flaw::CannotMove(position.turn())),
            None => Ok(position),
        }
    }
}

fn faults(setup: &Setup) -> Vec<SetupFault> {
    Position::try_from(setup).err().map(|error| error.faults().to_vec()).unwrap_or_default()
}

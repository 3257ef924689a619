//! The pieces as individuals, which the rules do not care about and an animation does.

use shashka_rules::{Color, Hop, Piece, Position, Role, Route, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Standing,
    /// Jumped, and still in the way until the move ends.
    Ghost,
    Taken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub square: Square,
    pub piece: Piece,
    pub presence: Presence,
}

/// Every piece that the game began with. A piece's place in the list is its lasting id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup(Vec<Token>);

impl Lineup {
    pub fn after(start: &Position, played: &[Route]) -> Self {
        let token = |(square, piece)| Token { square, piece, presence: Presence::Standing };
        let mut lineup = Self(start.pieces().map(token).collect());
        for route in played {
            lineup.travel(route.as_move().from(), route.hops());
            for token in lineup.0.iter_mut().filter(|token| token.presence == Presence::Ghost) {
                token.presence = Presence::Taken;
            }
        }
        lineup
    }

    /// Makes some hops of a move, leaving ghosts behind.
    pub fn travel(&mut self, from: Square, hops: &[Hop]) {
        let Some(mover) = self.standing_on(from) else { return };
        for hop in hops {
            if let Some(victim) = hop.victim.and_then(|square| self.standing_on(square)) {
                self.0[victim].presence = Presence::Ghost;
            }
            self.0[mover].square = hop.to;
            if hop.crowned {
                self.0[mover].piece.role = Role::King;
            }
        }
    }

    pub fn tokens(&self) -> &[Token] {
        &self.0
    }

    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.standing_on(square).map(|id| self.0[id].piece)
    }

    /// How many pieces a side has lost.
    pub fn lost(&self, color: Color) -> usize {
        let taken = self.0.iter().filter(|token| token.presence == Presence::Taken);
        taken.filter(|token| token.piece.color == color).count()
    }

    fn standing_on(&self, square: Square) -> Option<usize> {
        self.0.iter().position(|at| at.square == square && at.presence == Presence::Standing)
    }
}

//! The pieces as individuals, which the rules do not care about and an animation does.

use shashka_rules::any::{Piece, Position, Route, Side};
use shashka_rules::{Hop, Square};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    Standing,
    /// The piece has been jumped, but stays on the board until the move ends.
    Ghost,
    Taken,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    pub square: Square,
    pub piece: Piece,
    pub presence: Presence,
}

/// The piece now on `at` has made a hop, after which the board looks like this.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Landing {
    pub lineup: Lineup,
    pub at: Square,
    pub victim: Option<Square>,
    pub crowned: bool,
}

/// Every piece that the game began with. A piece's place in the list is its lasting id.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    tokens: Vec<Token>,
    /// What a piece becomes as it is jumped.
    jumped: Presence,
}

impl Lineup {
    pub fn after(start: impl Into<Position>, played: &[Route]) -> Self {
        let start = start.into();
        let mut lineup = Self::of_pieces(start.pieces());
        if start.variant().removes_at_once() {
            lineup.jumped = Presence::Taken;
        }
        played.iter().for_each(|route| lineup.play(route));
        lineup
    }

    pub fn of_pieces(pieces: impl IntoIterator<Item = (Square, Piece)>) -> Self {
        let token = |(square, piece)| Token { square, piece, presence: Presence::Standing };
        Self { tokens: pieces.into_iter().map(token).collect(), jumped: Presence::Ghost }
    }

    pub fn play(&mut self, route: &Route) {
        self.travel(route.as_move().from(), route.hops());
        for token in &mut self.tokens {
            if token.presence == Presence::Ghost || route.removes_side(token.piece.side) {
                token.presence = Presence::Taken;
            }
        }
    }

    /// Each hop of a move that is yet to be played.
    pub fn landings(&self, route: &Route) -> impl Iterator<Item = Landing> {
        let crowning = route.hops().iter().position(|hop| hop.crowned);
        route.hops().iter().enumerate().map(move |(place, hop)| {
            let mut lineup = self.clone();
            lineup.travel(route.as_move().from(), &route.hops()[..=place]);
            Landing { lineup, at: hop.to, victim: hop.victim, crowned: crowning == Some(place) }
        })
    }

    /// Makes some hops of a move, leaving ghosts behind.
    pub fn travel(&mut self, from: Square, hops: &[Hop]) {
        let Some(mover) = self.standing_on(from) else { return };
        for hop in hops {
            if let Some(victim) = hop.victim.and_then(|square| self.standing_on(square)) {
                self.tokens[victim].presence = self.jumped;
            }
            self.tokens[mover].square = hop.to;
            if hop.crowned {
                self.tokens[mover].piece.role = self.tokens[mover].piece.role.promoted();
            }
        }
    }

    pub fn tokens(&self) -> &[Token] {
        &self.tokens
    }

    pub fn piece_on(&self, square: Square) -> Option<Piece> {
        self.standing_on(square).map(|id| self.tokens[id].piece)
    }

    /// How many pieces a side has lost.
    pub fn lost(&self, side: Side) -> usize {
        let taken = self.tokens.iter().filter(|token| token.presence == Presence::Taken);
        taken.filter(|token| token.piece.side == side).count()
    }

    fn standing_on(&self, square: Square) -> Option<usize> {
        self.tokens.iter().position(|at| at.square == square && at.presence == Presence::Standing)
    }
}

use crate::kernel::{self, Bits, Board, Perft, Wide};
use crate::moves::RouteRecorder;
use crate::{ByColor, Color, IllegalMove, Move, Piece, Role, Route, Square, Variant};
use std::collections::HashSet;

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
pub struct Position {
    pub(crate) variant: Variant,
    pub(crate) board: Board<u128>,
}

impl Position {
    /// Where a game of this variant begins.
    pub fn start(variant: Variant) -> Self {
        let (geometry, ranks) = (&variant.movement().geometry, variant.row().start_ranks);
        let sides = ByColor::new(
            geometry.mask(|square| ranks.contains(&square.rank)),
            geometry.mask(|square| ranks.contains(&(geometry.height - 1 - square.rank))),
        );
        Self { variant, board: Board { sides, kings: 0, turn: variant.first_mover() } }
    }

    /// The rules that it is played under.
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

    /// Every legal move, once. Draw rules play no part here: [`Game`](crate::Game) applies them.
    pub fn legal_moves(&self) -> Vec<Move> {
        let mut list = Vec::new();
        kernel::legal_moves(self.rules(), &self.board, &mut list);
        list.into_iter().map(|raw| Move { variant: self.variant, raw }).collect()
    }

    /// Every way to play each legal move.
    pub fn legal_routes(&self) -> Vec<Route> {
        let (captures, plain): (Vec<Move>, _) =
            self.legal_moves().into_iter().partition(Move::is_capture);
        let legal: HashSet<Move> = captures.into_iter().collect();
        let mut routes = self.capture_routes(|capture| legal.contains(capture));
        routes.extend(plain.into_iter().map(Route::of_plain_move));
        routes
    }

    /// The complete captures that the priority rule forbids, to explain a refusal with.
    pub fn outranked_routes(&self) -> Vec<Route> {
        let legal: HashSet<Move> = self.legal_moves().into_iter().collect();
        self.capture_routes(|capture| !legal.contains(capture))
    }

    /// One way to play a legal move.
    pub fn route(&self, played: &Move) -> Result<Route, IllegalMove> {
        let mut routes = self.legal_routes().into_iter();
        routes.find(|route| route.as_move() == played).ok_or(IllegalMove)
    }

    /// The position after a legal move.
    pub fn play(&self, played: &Move) -> Result<Position, IllegalMove> {
        if !self.legal_moves().contains(played) {
            return Err(IllegalMove);
        }
        Ok(Self { variant: self.variant, board: self.board.play_unchecked(&played.raw) })
    }

    /// The number of move sequences of a length, with draw rules ignored.
    pub fn perft(&self, depth: u8) -> u64 {
        kernel::specialise(self.variant, Perft { position: self, depth })
    }

    pub(crate) fn can_move(&self) -> bool {
        kernel::can_step(self.rules(), &self.board)
            || kernel::can_capture(self.rules(), &self.board)
    }

    fn rules(&self) -> Wide {
        Wide(self.variant.movement())
    }

    fn capture_routes(&self, wanted: impl Fn(&Move) -> bool) -> Vec<Route> {
        let mut recorder =
            RouteRecorder { variant: self.variant, wanted, trail: Vec::new(), routes: Vec::new() };
        kernel::walk_captures(self.rules(), &self.board, self.turn(), &mut recorder);
        recorder.routes
    }
}

impl std::fmt::Debug for Position {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} {}", self.variant, self.fen())
    }
}

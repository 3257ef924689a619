use super::{Move, Route, Variant};
use crate::bits::Bits;
use crate::graph_board::{Board, Piece};
use crate::illegal_reason::IllegalReason;
use crate::side::{BySide, Side};
use crate::{Color, Reason, Role, Square};
use std::fmt;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub enum Position {
    Draughts(crate::Position),
    GraphBoard(Board),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FenError(String);

impl Position {
    pub fn start(variant: impl Into<Variant>) -> Self {
        match variant.into() {
            Variant::Draughts(variant) => crate::Position::start(variant).into(),
            Variant::GraphBoard(rules) => Position::GraphBoard(Board::start(rules)),
        }
    }

    pub fn from_fen(variant: impl Into<Variant>, fen: &str) -> Result<Self, FenError> {
        let read = match variant.into() {
            Variant::Draughts(variant) => {
                crate::Position::from_fen(variant, fen).map(Self::from).map_err(|it| it.to_string())
            }
            Variant::GraphBoard(rules) => Board::from_fen(rules, fen).map(Position::GraphBoard),
        };
        read.map_err(FenError)
    }

    /// Works like [`Position::from_fen`], but waives the limit on pieces for text that the app
    /// stored.
    pub fn from_stored_fen(variant: Variant, fen: &str) -> Option<Self> {
        match variant {
            Variant::Draughts(variant) => {
                Some(crate::Setup::from_fen(variant, fen).ok()?.into_stored_position().ok()?.into())
            }
            Variant::GraphBoard(_) => Self::from_fen(variant, fen).ok(),
        }
    }

    pub fn draughts(&self) -> Option<&crate::Position> {
        if let Position::Draughts(position) = self { Some(position) } else { None }
    }

    pub fn graph_board(&self) -> Option<&Board> {
        if let Position::GraphBoard(board) = self { Some(board) } else { None }
    }

    pub fn variant(&self) -> Variant {
        self.dispatch(|it| it.variant().into(), |board| Variant::GraphBoard(board.rules))
    }

    pub fn fen(&self) -> String {
        self.dispatch(crate::Position::fen, Board::fen)
    }

    pub fn turn(&self) -> Side {
        self.dispatch(|it| it.turn().into(), |board| board.turn)
    }

    pub fn piece_at(&self, square: Square) -> Option<Piece> {
        let graph_board = |board: &Board| board.piece_on(board.rules.ruleset().cell(square)?);
        self.dispatch(|it| it.piece_at(square).map(Piece::from), graph_board)
    }

    pub fn pieces(&self) -> Vec<(Square, Piece)> {
        let graph_board = |board: &Board| {
            let placed = |cell| Some(((board.rules.ruleset().square)(cell), board.piece_on(cell)?));
            board.occupied().indexes().filter_map(placed).collect()
        };
        self.dispatch(|it| it.pieces().map(|(at, piece)| (at, piece.into())).collect(), graph_board)
    }

    pub fn count(&self, side: Side) -> u32 {
        let draughts = |it: &crate::Position| side.color().map_or(0, |color| it.count(color));
        self.dispatch(draughts, |board| board.sides[side].count())
    }

    /// The sides that have pieces, in the order of their turns.
    pub fn sides_left(&self) -> impl Iterator<Item = Side> + Clone {
        self.variant().sides().iter().copied().filter(|&side| self.count(side) > 0)
    }

    /// Whether every player has had a turn, once a move has led from here to `next`.
    pub fn ends_round(&self, next: &Position) -> bool {
        self.variant().turn_order(next.turn()) < self.variant().turn_order(self.turn())
    }

    /// Returns the move by which a side gives up, or `None` unless the others would play on without
    /// it.
    pub fn withdrawal(&self, side: Side) -> Option<Route> {
        let Position::GraphBoard(board) = self else { return None };
        let cell = board.sides[side].indexes().next().filter(|_| board.sides_left() > 2)?;
        let played = Move::Withdrawal(board.rules, side, (board.rules.ruleset().square)(cell));
        Some(Route {
            played,
            hops: Vec::new(),
            removed_sides: removed_sides(board, &board.without(side)),
        })
    }

    /// The sides that a move from here to `after` leaves with no pieces, each with the reason. A
    /// withdrawal has no reason.
    pub(crate) fn eliminated(
        &self,
        played: &Move,
        after: &Position,
    ) -> impl Iterator<Item = (Side, Option<Reason>)> {
        self.sides_left().filter(move |&side| after.count(side) == 0).map(move |side| {
            let is_own = |at: &_| self.piece_at(*at).is_some_and(|piece| piece.side == side);
            let all_taken = played.captured().filter(is_own).count() == self.count(side) as usize;
            let reason = if all_taken { Reason::NoPieces } else { Reason::Blocked };
            (side, (played.withdraws() != Some(side)).then_some(reason))
        })
    }

    pub(crate) fn play_unchecked(&self, played: &Move) -> Position {
        match (self, played) {
            (Position::Draughts(it), Move::Draughts(played)) => {
                it.play_unchecked(&played.raw).into()
            }
            (Position::GraphBoard(it), Move::GraphBoard(_, raw)) => {
                Position::GraphBoard(it.play_unchecked(raw))
            }
            (Position::GraphBoard(it), Move::Withdrawal(_, side, _)) => {
                Position::GraphBoard(it.without(*side))
            }
            _ => *self,
        }
    }

    /// Explains why the piece on `from` cannot move to the empty square `to`, or cannot move at all
    /// if `to` is `None`.
    pub fn illegal_reason(&self, from: Square, to: Option<Square>) -> Option<IllegalReason> {
        let draughts = |it: &crate::Position| match to {
            Some(to) => why_step_is_illegal(it, from, to),
            None => (it.resting_king() == Some(from)).then_some(IllegalReason::KingRests),
        };
        self.dispatch(draughts, |board| {
            let ruleset = board.rules.ruleset();
            board.illegal_reason(ruleset.cell(from)?, to.and_then(|to| ruleset.cell(to)))
        })
    }

    pub fn perft(&self, depth: u8) -> u64 {
        self.dispatch(|it| it.perft(depth), |board| board.perft(depth))
    }

    pub(super) fn dispatch<T>(
        &self,
        draughts: impl FnOnce(&crate::Position) -> T,
        graph_board: impl FnOnce(&Board) -> T,
    ) -> T {
        match self {
            Position::Draughts(position) => draughts(position),
            Position::GraphBoard(board) => graph_board(board),
        }
    }
}

pub(super) fn removed_sides(before: &Board, after: &Board) -> BySide<bool> {
    BySide::from_fn(|side| before.sides[side] != after.sides[side])
}

/// Which rule of plain moves on a chequered board forbids the step.
fn why_step_is_illegal(
    position: &crate::Position,
    from: Square,
    to: Square,
) -> Option<IllegalReason> {
    let variant = position.variant();
    let piece = position.piece_at(from).filter(|_| variant.is_chequered())?;
    let distance = from.rank.abs_diff(to.rank);
    let is_man = piece.role == Role::Man;
    if from.file.abs_diff(to.file) != distance {
        Some(IllegalReason::NotDiagonal)
    } else if is_man && (to.rank < from.rank) == (piece.color == Color::White) {
        Some(IllegalReason::Backwards)
    } else {
        (distance > 1 && (is_man || !variant.kings_fly())).then_some(IllegalReason::TooFar)
    }
}

impl From<crate::Position> for Position {
    fn from(position: crate::Position) -> Self {
        Position::Draughts(position)
    }
}

impl From<&crate::Position> for Position {
    fn from(position: &crate::Position) -> Self {
        Position::Draughts(*position)
    }
}

impl From<&Position> for Position {
    fn from(position: &Position) -> Self {
        *position
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.variant(), self.fen())
    }
}

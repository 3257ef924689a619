//! What a game needs to know about a position, for each type of position.

use crate::counters::Counters;
use crate::graph_board::Board;
use crate::side::Side;
use crate::{Color, Countdown, Move, Plies, Position, Reason, Variant, any_board};
use std::fmt::Debug;

/// On a graph board, the game is drawn when a position occurs this many times.
const GRAPH_BOARD_REPETITIONS: usize = 3;

/// A position that a game can be played from. No other crate can name or implement this trait.
pub trait GamePosition: Copy + Debug + Eq + Into<any_board::Position> {
    type Variant;
    type Move: Copy + Debug + Eq + Into<any_board::Move>;
    type Side: Copy + Debug + Eq + Into<Side>;

    fn variant(&self) -> Self::Variant;

    fn is_legal(&self, played: &Self::Move) -> bool;

    /// The draw counters of a game that begins in this position.
    fn initial_counters(&self) -> Counters;

    /// Plays a move that is known to be legal, and counts it towards the draw rules.
    fn advance(&mut self, played: &Self::Move, counters: &mut Counters);

    fn countdown(&self, counters: &Counters) -> Countdown;

    /// Whether the repetition rule counts the two positions as the same.
    fn repeats(&self, other: &Self) -> bool;

    /// The game is drawn when a position occurs this many times.
    fn repetitions_to_draw(&self) -> usize;

    /// The winner and the reason, if there is no legal move. `last` is the move that led here,
    /// with the position that it was played in.
    fn win(&self, last: Option<(&Self, &Self::Move)>) -> Option<(Self::Side, Reason)>;
}

impl GamePosition for Position {
    type Variant = Variant;
    type Move = Move;
    type Side = Color;

    fn variant(&self) -> Variant {
        self.variant
    }

    fn is_legal(&self, played: &Move) -> bool {
        Position::is_legal(self, played)
    }

    fn initial_counters(&self) -> Counters {
        Counters::new(self.variant, &self.board)
    }

    fn advance(&mut self, played: &Move, counters: &mut Counters) {
        *self = self.play_unchecked(&played.raw);
        *counters = counters.after(self.variant, &played.raw, &self.board);
    }

    fn countdown(&self, counters: &Counters) -> Countdown {
        counters.countdown(self.variant)
    }

    fn repeats(&self, other: &Self) -> bool {
        self.board.repeats(&other.board)
    }

    fn repetitions_to_draw(&self) -> usize {
        self.variant.row().repetitions
    }

    fn win(&self, _: Option<(&Self, &Move)>) -> Option<(Color, Reason)> {
        if self.can_move() {
            return None;
        }
        let stuck = self.turn();
        let reason = if self.count(stuck) == 0 { Reason::NoPieces } else { Reason::Blocked };
        Some((if self.variant.is_giveaway() { stuck } else { !stuck }, reason))
    }
}

impl GamePosition for any_board::Position {
    type Variant = any_board::Variant;
    type Move = any_board::Move;
    type Side = Side;

    fn variant(&self) -> Self::Variant {
        any_board::Position::variant(self)
    }

    fn is_legal(&self, played: &Self::Move) -> bool {
        any_board::Position::is_legal(self, played)
    }

    fn initial_counters(&self) -> Counters {
        self.draughts().map_or_else(Counters::default, Position::initial_counters)
    }

    fn advance(&mut self, played: &Self::Move, counters: &mut Counters) {
        if let (Self::Draughts(position), Self::Move::Draughts(played)) = (&mut *self, played) {
            return position.advance(played, counters);
        }
        let next = self.play_unchecked(played);
        let is_idle = match (&*self, played, &next) {
            (Self::GraphBoard(before), Self::Move::GraphBoard(_, raw), Self::GraphBoard(after)) => {
                !after.is_progress_from(before, raw)
            }
            _ => false,
        };
        *counters = Counters::only_idle(if is_idle { counters.idle.next() } else { Plies(0) });
        *self = next;
    }

    fn countdown(&self, counters: &Counters) -> Countdown {
        match self {
            Self::Draughts(position) => position.countdown(counters),
            Self::GraphBoard(board) => board.countdown(counters.idle),
        }
    }

    fn repeats(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Draughts(position), Self::Draughts(other)) => position.repeats(other),
            _ => self == other,
        }
    }

    fn repetitions_to_draw(&self) -> usize {
        self.draughts().map_or(GRAPH_BOARD_REPETITIONS, Position::repetitions_to_draw)
    }

    fn win(&self, last: Option<(&Self, &Self::Move)>) -> Option<(Side, Reason)> {
        match self {
            Self::Draughts(position) => {
                position.win(None).map(|(winner, reason)| (winner.into(), reason))
            }
            Self::GraphBoard(board) if board.can_move() => None,
            Self::GraphBoard(board) => {
                let eliminated = last.map(|(before, played)| before.eliminated(played, self));
                let mut reasons = eliminated.into_iter().flatten().map(|(_, reason)| reason);
                let by_block = reasons.any(|reason| reason == Some(Reason::Blocked));
                Some((board.winner(), reason_for_win(board, by_block)))
            }
        }
    }
}

/// In a game for three a blocked player's pieces are removed, so the board alone does not show a
/// block. `removed_by_block` says whether the last move removed anyone in that way.
fn reason_for_win(board: &Board, removed_by_block: bool) -> Reason {
    if board.rules.ruleset().has_biys && board.sides[board.turn] & board.biys == 0 {
        Reason::BiyTaken
    } else if board.sides_left() > 1 || removed_by_block {
        Reason::Blocked
    } else {
        Reason::NoPieces
    }
}

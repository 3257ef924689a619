//! Draw rules for endings, as data: a condition on the position, a way to count, and a limit.

use crate::bitboard::Board;
use crate::bits::Bits;
use crate::{Color, FullMoves, Reason};

/// The most ending rules that a variant can have, since the draw counters keep a byte for each.
pub const MAX_ENDINGS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Ending {
    pub reason: Reason,
    pub condition: Condition,
    pub count: Count,
    pub limit: FullMoves,
}

/// Each condition needs a king on both sides, or a side with one piece.
#[derive(Clone, Copy, Debug)]
pub enum Condition {
    /// A lone king faces this many pieces, of which at least `kings` are kings.
    LoneKing {
        fewest: u32,
        most: u32,
        kings: u32,
    },
    /// A lone king on the long diagonal faces three pieces, none of them on it.
    LongDiagonal,
    /// A lone king faces three kings and nothing else, one of them on the long diagonal.
    ThreeKingsWithDiagonal,
    OneEach,
    /// Each side has a king, with this many pieces on the board in all.
    KingsOnBothSides {
        fewest: u32,
        most: u32,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Count {
    /// The rule counts the plies for which its condition has held without a break.
    Held,
    /// The rule counts the plies since its condition first held, whatever happened later.
    Since,
    /// The rule counts like `Since`, and while it runs the variant's limit on idle plies does not
    /// apply.
    SinceAlone,
    /// While its condition holds, the rule counts the plies since the last capture or crowning.
    Steady,
}

impl Condition {
    #[inline(always)]
    pub fn holds<B: Bits>(self, board: &Board<B>, long_diagonal: B) -> bool {
        self.holds_for(Color::White, board, long_diagonal)
            || self.holds_for(Color::Black, board, long_diagonal)
    }

    #[inline(always)]
    fn holds_for<B: Bits>(self, color: Color, board: &Board<B>, long_diagonal: B) -> bool {
        let own = board.sides[color];
        let force = board.sides[!color];
        let has_king = (own & board.kings).any();
        let lone = has_king && own.count() == 1;
        match self {
            Condition::LoneKing { fewest, most, kings } => {
                lone && (fewest..=most).contains(&force.count())
                    && (force & board.kings).count() >= kings
            }
            Condition::LongDiagonal => {
                lone && force.count() == 3 && board.occupied() & long_diagonal == own
            }
            Condition::ThreeKingsWithDiagonal => {
                let all_kings = force & board.kings == force;
                lone && all_kings && force.count() == 3 && (force & long_diagonal).any()
            }
            Condition::OneEach => own.count() == 1 && force.count() == 1,
            Condition::KingsOnBothSides { fewest, most } => {
                has_king
                    && (force & board.kings).any()
                    && (fewest..=most).contains(&board.occupied().count())
            }
        }
    }
}

pub const LONG_DIAGONAL: Ending = Ending {
    reason: Reason::LongDiagonal,
    condition: Condition::LongDiagonal,
    count: Count::Held,
    limit: FullMoves(5),
};

pub const THREE_KINGS: Ending = Ending {
    reason: Reason::ThreeKings,
    condition: Condition::LoneKing { fewest: 3, most: u32::MAX, kings: 3 },
    count: Count::Steady,
    limit: FullMoves(15),
};

/// With more pieces than this, no rule about kings on both sides applies.
pub const MOST_IN_A_BALANCE: u32 = 7;

pub const fn balance(fewest: u32, most: u32, limit: FullMoves) -> Ending {
    assert!(most <= MOST_IN_A_BALANCE);
    Ending {
        reason: Reason::Balance,
        condition: Condition::KingsOnBothSides { fewest, most },
        count: Count::Steady,
        limit,
    }
}

pub const FIVE_MOVES: Ending = Ending {
    reason: Reason::FiveMoves,
    condition: Condition::LoneKing { fewest: 1, most: 2, kings: 1 },
    count: Count::Since,
    limit: FullMoves(5),
};

pub const SIXTEEN_MOVES: Ending = Ending {
    reason: Reason::SixteenMoves,
    condition: Condition::LoneKing { fewest: 3, most: 3, kings: 1 },
    count: Count::Since,
    limit: FullMoves(16),
};

const fn kings_against_one(reason: Reason, kings: u32, limit: FullMoves) -> Ending {
    let condition = Condition::LoneKing { fewest: kings, most: kings, kings };
    Ending { reason, condition, count: Count::Held, limit }
}

pub const THIRTEEN_MOVES: Ending = kings_against_one(Reason::ThirteenMoves, 3, FullMoves(13));
pub const SEVEN_MOVES: Ending = kings_against_one(Reason::SevenMoves, 2, FullMoves(7));
pub const TWO_MOVES: Ending = kings_against_one(Reason::TwoMoves, 1, FullMoves(2));

pub const TWELVE_MOVES: Ending = Ending {
    reason: Reason::TwelveMoves,
    condition: Condition::ThreeKingsWithDiagonal,
    count: Count::SinceAlone,
    limit: FullMoves(12),
};

pub const ONE_EACH: Ending = Ending {
    reason: Reason::OneEach,
    condition: Condition::OneEach,
    count: Count::Held,
    limit: FullMoves(0),
};

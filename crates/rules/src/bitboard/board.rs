use crate::bits::Bits;
use crate::movement::Movement;
use crate::{ByColor, Color};

/// The pieces and whose turn it is. A move makes a new one, so there is no unmake to get wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct Board<B> {
    pub sides: ByColor<B>,
    pub kings: B,
    pub turn: Color,
    /// King runs are counted only in variants that limit them. The repetition rule ignores them.
    pub runs: ByColor<KingRun>,
}

/// The plain moves in a row that a side has made with the king now on `square`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct KingRun {
    pub square: u8,
    pub length: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "wire", derive(serde::Serialize, serde::Deserialize))]
pub struct RawMove<B> {
    pub captured: B,
    pub from: u8,
    pub to: u8,
    pub crowns: bool,
}

impl<B: Bits> Board<B> {
    pub fn new(sides: ByColor<B>, kings: B, turn: Color) -> Self {
        Self { sides, kings, turn, runs: ByColor::default() }
    }

    pub(crate) fn repeats(&self, other: &Self) -> bool {
        (self.sides, self.kings, self.turn) == (other.sides, other.kings, other.turn)
    }

    /// The king of the side to move that has made too many plain moves in a row to make another.
    #[inline(always)]
    pub fn resting_king(&self, movement: &Movement) -> B {
        let run = self.runs[self.turn];
        let at_limit = movement.king_run_limit.is_some_and(|limit| run.length >= limit);
        if at_limit && (self.sides[self.turn] & !self.kings).any() {
            B::only(run.square)
        } else {
            B::NONE
        }
    }

    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.sides[Color::White] | self.sides[Color::Black]
    }

    #[inline(always)]
    pub fn empty(&self, movement: &Movement) -> B {
        B::narrow(movement.geometry.squares) & !self.occupied()
    }

    #[inline(always)]
    pub fn play_unchecked(&self, movement: &Movement, played: &RawMove<B>) -> Self {
        let from = B::only(played.from);
        let to = B::only(played.to);
        let king_lands = played.crowns || (self.kings & from).any();
        let mut sides = self.sides;
        sides[self.turn] = sides[self.turn] & !from | to;
        sides[!self.turn] = sides[!self.turn] & !played.captured;
        let kings = self.kings & !(from | played.captured) | if king_lands { to } else { B::NONE };
        let mut runs = self.runs;
        if movement.king_run_limit.is_some() {
            let run = runs[self.turn];
            let so_far = if run.square == played.from { run.length } else { 0 };
            runs[self.turn] = if (self.kings & from).any() && !played.captured.any() {
                KingRun { square: played.to, length: so_far.saturating_add(1) }
            } else {
                KingRun::default()
            };
        }
        Self { sides, kings, turn: !self.turn, runs }
    }

    pub(crate) fn resize<C: Bits>(&self) -> Board<C> {
        Board {
            sides: ByColor::from_fn(|color| C::narrow(self.sides[color].widen())),
            kings: C::narrow(self.kings.widen()),
            turn: self.turn,
            runs: self.runs,
        }
    }
}

impl<B: Bits> RawMove<B> {
    /// Where straight jumps allow one route of a move to touch the far rank and another not, the
    /// first one found decides whether it crowns.
    #[inline(always)]
    pub(crate) fn is_same_move(&self, other: &Self) -> bool {
        (self.from, self.to, self.captured) == (other.from, other.to, other.captured)
    }

    pub(crate) fn resize<C: Bits>(&self) -> RawMove<C> {
        let Self { captured, from, to, crowns } = *self;
        RawMove { captured: C::narrow(captured.widen()), from, to, crowns }
    }
}

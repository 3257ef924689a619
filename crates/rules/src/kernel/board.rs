use super::{Bits, Movement};
use crate::{ByColor, Color};

/// The pieces and whose turn it is. A move makes a new one, so there is no unmake to get wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board<B> {
    pub sides: ByColor<B>,
    pub kings: B,
    pub turn: Color,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RawMove<B> {
    pub captured: B,
    pub from: u8,
    pub to: u8,
    pub crowns: bool,
}

impl<B: Bits> Board<B> {
    #[inline(always)]
    pub fn occupied(&self) -> B {
        self.sides[Color::White] | self.sides[Color::Black]
    }

    #[inline(always)]
    pub fn empty(&self, movement: &Movement) -> B {
        B::narrow(movement.geometry.squares) & !self.occupied()
    }

    #[inline(always)]
    pub fn play_unchecked(&self, played: &RawMove<B>) -> Self {
        let (from, to) = (B::only(played.from), B::only(played.to));
        let king_lands = played.crowns || (self.kings & from).any();
        let mut sides = self.sides;
        sides[self.turn] = sides[self.turn] & !from | to;
        sides[!self.turn] = sides[!self.turn] & !played.captured;
        let kings = self.kings & !(from | played.captured) | if king_lands { to } else { B::NONE };
        Self { sides, kings, turn: !self.turn }
    }

    pub(crate) fn resize<C: Bits>(&self) -> Board<C> {
        Board {
            sides: ByColor::from_fn(|color| C::narrow(self.sides[color].widen())),
            kings: C::narrow(self.kings.widen()),
            turn: self.turn,
        }
    }
}

impl<B: Bits> RawMove<B> {
    pub(crate) fn resize<C: Bits>(&self) -> RawMove<C> {
        let Self { captured, from, to, crowns } = *self;
        RawMove { captured: C::narrow(captured.widen()), from, to, crowns }
    }
}

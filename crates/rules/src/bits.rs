use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitXor, Not};

/// A set of squares.
pub trait Bits:
    Copy
    + Debug
    + Eq
    + Hash
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
{
    const NONE: Self;
    const BITS: u32;

    fn only(index: u8) -> Self;
    /// Drops the high bits, so the caller must know that the board fits this type.
    fn narrow(wide: u128) -> Self;
    fn widen(self) -> u128;
    fn shifted(self, by: i32) -> Self;
    fn count(self) -> u32;
    fn lowest(self) -> u8;
    fn without_lowest(self) -> Self;

    #[inline(always)]
    fn any(self) -> bool {
        self != Self::NONE
    }

    #[inline(always)]
    fn has(self, index: u8) -> bool {
        (self & Self::only(index)).any()
    }

    #[inline(always)]
    fn indexes(mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(move || {
            let index = self.any().then(|| self.lowest())?;
            self = self.without_lowest();
            Some(index)
        })
    }
}

macro_rules! bits_for {
    ($($word:ty),*) => {$(
        impl Bits for $word {
            const NONE: Self = 0;
            const BITS: u32 = <$word>::BITS;

            #[inline(always)]
            fn only(index: u8) -> Self {
                1 << index
            }

            #[inline(always)]
            fn narrow(wide: u128) -> Self {
                wide as Self
            }

            #[inline(always)]
            fn widen(self) -> u128 {
                self.into()
            }

            #[inline(always)]
            fn shifted(self, by: i32) -> Self {
                if by >= 0 { self << by } else { self >> -by }
            }

            #[inline(always)]
            fn count(self) -> u32 {
                self.count_ones()
            }

            #[inline(always)]
            fn lowest(self) -> u8 {
                self.trailing_zeros() as u8
            }

            #[inline(always)]
            fn without_lowest(self) -> Self {
                self & self.wrapping_sub(1)
            }
        }
    )*};
}

bits_for!(u64, u128);

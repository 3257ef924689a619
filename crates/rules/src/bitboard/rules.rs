//! The traits by which the generator is compiled once for each common movement.

use crate::bits::Bits;
use crate::movement::Movement;

/// The rules as a type, so that the compiler can treat them as constants.
pub trait Rules: Copy {
    type Bits: Bits;

    fn movement(self) -> &'static Movement;

    /// Whether the house rule lets a player decline a capture.
    #[inline(always)]
    fn captures_optional(self) -> bool {
        false
    }
}

/// Work that runs on whichever copy of the generator suits a variant.
pub trait Task {
    type Output;

    fn run<R: Rules>(self, rules: R) -> Self::Output;
}

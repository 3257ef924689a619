//! The generator is written once. Here it is compiled again for the commonest movements, with
//! their parameters as constants; any other row runs on the general copies.

use crate::Variant;
use crate::bitboard::{Rules, Task};
use crate::movement::Movement;
use crate::variant::table;

macro_rules! general {
    ($name:ident, $bits:ty) => {
        #[derive(Clone, Copy)]
        pub struct $name(pub Variant);

        impl Rules for $name {
            type Bits = $bits;

            #[inline(always)]
            fn movement(self) -> &'static Movement {
                self.0.movement()
            }

            #[inline(always)]
            fn captures_optional(self) -> bool {
                self.0.captures_optional()
            }
        }
    };
}

general!(Narrow, u64);
general!(Wide, u128);

pub fn specialise<T: Task>(variant: Variant, task: T) -> T::Output {
    let movement = variant.movement();

    macro_rules! try_constant {
        ($($row:path),*) => {$({
            #[derive(Clone, Copy)]
            struct Constant;

            impl Rules for Constant {
                type Bits = u64;

                #[inline(always)]
                fn movement(self) -> &'static Movement {
                    const { &$row.movement }
                }
            }

            if !variant.captures_optional() && movement == Constant.movement() {
                return task.run(Constant);
            }
        })*};
    }
    try_constant!(table::RUSSIAN, table::INTERNATIONAL, table::ENGLISH);

    match u64::try_from(movement.geometry.squares) {
        Ok(_) => task.run(Narrow(variant)),
        Err(_) => task.run(Wide(variant)),
    }
}

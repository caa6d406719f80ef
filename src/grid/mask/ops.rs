//! Set algebra on masks, a word at a time.

use super::Mask;
use std::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

/// Implements an operator for masks and references. `combine` must leave spare bits 0.
macro_rules! binary_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $combine:expr) => {
        binary_operator!($Op $op, $Assign $assign, $combine, Mask);
        binary_operator!($Op $op, $Assign $assign, $combine, &Mask);
    };
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $combine:expr, $Other:ty) => {
        impl $Assign<$Other> for Mask {
            #[track_caller]
            fn $assign(&mut self, other: $Other) {
                assert_eq!(self.shape, other.shape, "the masks differ in shape");
                let combine: fn(u64, u64) -> u64 = $combine;
                for (word, &other) in self.words.iter_mut().zip(&other.words) {
                    *word = combine(*word, other);
                }
            }
        }

        impl $Op<$Other> for Mask {
            type Output = Mask;

            #[track_caller]
            fn $op(mut self, other: $Other) -> Mask {
                self.$assign(other);
                self
            }
        }

        impl $Op<$Other> for &Mask {
            type Output = Mask;

            #[track_caller]
            fn $op(self, other: $Other) -> Mask {
                self.clone().$op(other)
            }
        }
    };
}

binary_operator!(BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
binary_operator!(BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
binary_operator!(BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
binary_operator!(Sub sub, SubAssign sub_assign, |a, b| a & !b);

impl Not for Mask {
    type Output = Mask;

    fn not(mut self) -> Mask {
        self.invert();
        self
    }
}

impl Not for &Mask {
    type Output = Mask;

    fn not(self) -> Mask {
        !self.clone()
    }
}

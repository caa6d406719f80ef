//! Set algebra on masks, a word at a time.

use super::Mask;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not};

macro_rules! binary_operator {
    ($Op:ident $op:ident, $Assign:ident $assign:ident) => {
        binary_operator!($Op $op, $Assign $assign, Mask);
        binary_operator!($Op $op, $Assign $assign, &Mask);
    };
    ($Op:ident $op:ident, $Assign:ident $assign:ident, $Other:ty) => {
        impl $Assign<$Other> for Mask {
            #[track_caller]
            fn $assign(&mut self, other: $Other) {
                assert_eq!(self.shape, other.shape, "the masks differ in shape");
                self.words.iter_mut().zip(&other.words).for_each(|(word, other)| word.$assign(other));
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

binary_operator!(BitAnd bitand, BitAndAssign bitand_assign);
binary_operator!(BitOr bitor, BitOrAssign bitor_assign);
binary_operator!(BitXor bitxor, BitXorAssign bitxor_assign);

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

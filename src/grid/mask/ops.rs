//! Set algebra on masks, a word at a time.

use super::Mask;
use std::ops::Not;

/// Implements `&`, `|`, `^`, `-` and their assignments for a type and for references to it. The type
/// has a method `combine`, as [`Mask`] does.
macro_rules! set_operators {
    ($Set:ty) => {
        set_operators!($Set, BitAnd bitand, BitAndAssign bitand_assign, |a, b| a & b);
        set_operators!($Set, BitOr bitor, BitOrAssign bitor_assign, |a, b| a | b);
        set_operators!($Set, BitXor bitxor, BitXorAssign bitxor_assign, |a, b| a ^ b);
        set_operators!($Set, Sub sub, SubAssign sub_assign, |a, b| a & !b);
    };
    ($Set:ty, $Op:ident $op:ident, $Assign:ident $assign:ident, $words:expr) => {
        set_operators!($Set, $Op $op, $Assign $assign, $words, $Set);
        set_operators!($Set, $Op $op, $Assign $assign, $words, &$Set);
    };
    ($Set:ty, $Op:ident $op:ident, $Assign:ident $assign:ident, $words:expr, $Other:ty) => {
        impl std::ops::$Assign<$Other> for $Set {
            #[track_caller]
            fn $assign(&mut self, other: $Other) {
                self.combine(&other, $words);
            }
        }

        impl std::ops::$Op<$Other> for $Set {
            type Output = $Set;

            #[track_caller]
            fn $op(mut self, other: $Other) -> $Set {
                self.combine(&other, $words);
                self
            }
        }

        impl std::ops::$Op<$Other> for &$Set {
            type Output = $Set;

            #[track_caller]
            fn $op(self, other: $Other) -> $Set {
                std::ops::$Op::$op(self.clone(), other)
            }
        }
    };
}

pub(in crate::grid) use set_operators;

set_operators!(Mask);

impl Mask {
    /// Replaces each word with what `words` makes of it and that of `other`. Spare bits must stay 0.
    #[track_caller]
    pub(in crate::grid) fn combine(&mut self, other: &Self, words: impl Fn(u64, u64) -> u64) {
        assert_eq!(self.shape, other.shape, "the masks differ in shape");
        for (word, &other) in self.words.iter_mut().zip(&other.words) {
            *word = words(*word, other);
        }
    }
}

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

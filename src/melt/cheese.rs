//! What can be melted.

use crate::{Grid, Mask};
use std::{borrow::Cow, ops::Deref};

/// What [`melt_hours`](super::melt_hours) and [`Melt`](super::Melt) accept: a `Grid<bool>`, a grid
/// of any integer in which anything but 0 is cheese, a [`Mask`], or a reference to one of them.
///
/// The trait is sealed. For other cells, say which are cheese with [`Grid::mask`].
///
/// ```
/// use gridperm::{Grid, melt_hours};
///
/// let letters = Grid::from_fn(2, 3, |_| 'c');
/// assert_eq!(melt_hours(letters.mask(|&c| c == 'c')), melt_hours(Grid::from_fn(2, 3, |_| 7)));
/// ```
pub trait Cheese: AsMask {}

impl<C: AsMask> Cheese for C {}

/// Out of callers' reach, which seals [`Cheese`].
pub trait AsMask {
    fn as_mask(&self) -> Cow<'_, Mask>;
}

impl AsMask for Mask {
    fn as_mask(&self) -> Cow<'_, Mask> {
        Cow::Borrowed(self)
    }
}

impl<C: AsMask> AsMask for &C {
    fn as_mask(&self) -> Cow<'_, Mask> {
        C::as_mask(self)
    }
}

impl<C: AsMask> AsMask for &mut C {
    fn as_mask(&self) -> Cow<'_, Mask> {
        C::as_mask(self)
    }
}

macro_rules! non_zero_is_cheese {
    ($($cell:ty)*) => {$(
        impl<B: Deref<Target = [$cell]>> AsMask for Grid<$cell, B> {
            fn as_mask(&self) -> Cow<'_, Mask> {
                Cow::Owned(self.mask(|&cell| cell != <$cell>::default()))
            }
        }
    )*};
}

non_zero_is_cheese!(bool u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);

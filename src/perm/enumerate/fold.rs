//! Folds, minima and maxima of borrowed arrangements.

use super::arrangements::Arrangements;
use super::cursor::Family;
use super::run::Run;
use crate::perm::search::{Bound, GaveUp, Unlimited};
use std::cmp::Reverse;

impl<T: Clone, K: Family<T>> Arrangements<T, K> {
    /// [`Iterator::fold`] on borrowed slices, at the speed of [`for_each`](Self::for_each).
    ///
    /// ```
    /// let rolls = gridperm::perm::Product::repeat(1..=6, 3);
    /// let tens = rolls.fold_slices(0, |n, roll| n + u32::from(roll.iter().sum::<u8>() == 10));
    /// assert_eq!(tens, 27);
    /// ```
    #[inline]
    pub fn fold_slices<A>(self, start: A, fold: impl FnMut(A, &[T]) -> A) -> A {
        Unlimited::answer(self.into_run().serial_fold::<false, _>(start, fold))
    }

    /// The remaining arrangement with the least `key`, and that key. Ties go to the first.
    ///
    /// Unlike [`Iterator::min_by_key`], it copies only an arrangement that beats all before it, and
    /// keys may be floats. A key that is NaN is passed over. Gives `None` if nothing is left.
    ///
    /// ```
    /// // Split the weights as evenly as can be.
    /// let halves = gridperm::perm::Subsets::by_position([1.5, 4.0, 2.0, 1.0]);
    /// let best = halves.minimum_by_key(|half| (half.iter().sum::<f64>() - 4.25).abs());
    /// assert_eq!(best, Some((vec![1.5, 2.0, 1.0], 0.25)));
    /// ```
    #[inline]
    pub fn minimum_by_key<C: PartialOrd>(self, key: impl FnMut(&[T]) -> C) -> Option<(Vec<T>, C)> {
        Unlimited::answer(self.into_run().serial_minimum::<false, _>(key))
    }

    /// Like [`minimum_by_key`](Self::minimum_by_key), for the greatest key. Ties go to the first,
    /// where [`Iterator::max_by_key`] gives the last.
    ///
    /// ```
    /// let sums = gridperm::perm::Partitions::new(10);
    /// let best = sums.maximum_by_key(|parts| parts.iter().product::<usize>());
    /// assert_eq!(best, Some((vec![2, 2, 3, 3], 36)));
    /// ```
    #[inline]
    pub fn maximum_by_key<C: PartialOrd>(self, key: impl FnMut(&[T]) -> C) -> Option<(Vec<T>, C)> {
        Unlimited::answer(self.into_run().serial_maximum::<false, _>(key))
    }
}

/// `IS_WATCHED` says whether there may be limits, progress or a shard.
impl<T: Clone, K: Family<T>, L> Run<'_, T, K, L> {
    #[inline]
    pub(super) fn serial_fold<const IS_WATCHED: bool, A>(
        self,
        start: A,
        mut fold: impl FnMut(A, &[T]) -> A,
    ) -> Result<A, GaveUp> {
        let mut folded = Folded::new(start);
        self.serial_for_each::<IS_WATCHED>(|items| folded.update(|so_far| fold(so_far, items)))?;
        Ok(folded.into_inner())
    }

    #[inline]
    pub(super) fn serial_minimum<const IS_WATCHED: bool, C: PartialOrd>(
        self,
        mut key: impl FnMut(&[T]) -> C,
    ) -> Result<Option<(Vec<T>, C)>, GaveUp> {
        let mut least = Least::default();
        self.serial_for_each::<IS_WATCHED>(|items| least.offer(items, key(items)))?;
        Ok(least.0)
    }

    #[inline]
    pub(super) fn serial_maximum<const IS_WATCHED: bool, C: PartialOrd>(
        self,
        mut key: impl FnMut(&[T]) -> C,
    ) -> Result<Option<(Vec<T>, C)>, GaveUp> {
        Ok(self.serial_minimum::<IS_WATCHED, _>(|items| Reverse(key(items)))?.map(unreverse))
    }
}

/// An accumulator that a closure can replace through a reference.
pub(super) struct Folded<A>(Option<A>);

impl<A> Folded<A> {
    pub fn new(start: A) -> Self {
        Self(Some(start))
    }

    #[inline(always)]
    pub fn update(&mut self, fold: impl FnOnce(A) -> A) {
        self.0 = self.0.take().map(fold);
    }

    pub fn into_inner(self) -> A {
        self.0.expect("only a panic loses the accumulator")
    }
}

/// The first arrangement with the least key so far.
pub(super) struct Least<T, C>(pub Option<(Vec<T>, C)>);

impl<T, C> Default for Least<T, C> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone, C: PartialOrd> Least<T, C> {
    #[inline(always)]
    pub fn offer(&mut self, items: &[T], key: C) {
        match &mut self.0 {
            Some((best, least)) if key < *least => {
                items.clone_into(best);
                *least = key;
            }
            None if key.partial_cmp(&key).is_some() => self.0 = Some((items.to_vec(), key)),
            _ => {}
        }
    }
}

pub(super) fn unreverse<T, C>((items, Reverse(key)): (T, Reverse<C>)) -> (T, C) {
    (items, key)
}

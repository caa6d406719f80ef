//! The methods that run a whole enumeration on many threads. `threads` does the work.

use super::arrangements::Arrangements;
use super::cursor::Family;
use super::run::Run;
use crate::perm::search::{Bound, Unlimited};

/// With the `rayon` feature: the remaining arrangements on every thread of rayon's current pool.
impl<T: Clone + Send + Sync, K: Family<T>> Arrangements<T, K> {
    /// Lends each arrangement to `visit` once, in no fixed order.
    ///
    /// ```
    /// use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
    ///
    /// let best = AtomicU32::new(0);
    /// gridperm::perm::Permutations::new(1..=5, 4).par_for_each(|digits| {
    ///     best.fetch_max((10 * digits[0] + digits[1]) * (10 * digits[2] + digits[3]), Relaxed);
    /// });
    /// assert_eq!(best.into_inner(), 52 * 43);
    /// ```
    pub fn par_for_each(self, visit: impl Fn(&[T]) + Sync) {
        Unlimited::answer(self.into_run().threaded_for_each::<false>(visit));
    }

    /// Like [`par_for_each`](Self::par_for_each), but can stop or fail.
    ///
    /// # Errors
    ///
    /// The error of the first arrangement in order that gives one. Later ones may be visited too.
    ///
    /// ```
    /// let pairs = gridperm::perm::Combinations::new(0..100, 2);
    /// let check = |p: &[i32]| if p[0] * p[1] < 500 { Ok(()) } else { Err(p[1]) };
    /// assert_eq!(pairs.par_try_for_each(check), Err(84));
    /// ```
    pub fn par_try_for_each<E: Send>(
        self,
        visit: impl Fn(&[T]) -> Result<(), E> + Sync,
    ) -> Result<(), E> {
        Unlimited::answer(self.into_run().threaded_try_for_each::<false, _>(visit))
    }

    /// The first arrangement in order that passes `test`, for any number of threads.
    ///
    /// ```
    /// let orders = gridperm::perm::Permutations::new(0..4, 4);
    /// assert_eq!(orders.par_find(|order| order[3] == 0), Some(vec![1, 2, 3, 0]));
    /// ```
    pub fn par_find(self, test: impl Fn(&[T]) -> bool + Sync) -> Option<Vec<T>> {
        Unlimited::answer(self.into_run().threaded_find::<false>(test))
    }

    /// How many arrangements pass `test`.
    ///
    /// ```
    /// let hands = gridperm::perm::Combinations::new(0..52, 5);
    /// let flushes = hands.par_count_if(|hand| hand[0] / 13 == hand[4] / 13);
    /// assert_eq!(flushes, 5148);
    /// ```
    pub fn par_count_if(self, test: impl Fn(&[T]) -> bool + Sync) -> u64 {
        Unlimited::answer(self.into_run().threaded_count_if::<false>(test))
    }

    /// Folds blocks of arrangements, each from `start()`, and merges their results in order.
    ///
    /// It equals [`fold_slices`](Self::fold_slices) if `merge` is associative and `start()` is its
    /// identity; `merge` need not commute. The blocks do not depend on the number of threads, so
    /// even a sum of floats is the same on any number.
    ///
    /// ```
    /// let pairs = gridperm::perm::Product::repeat("ab".chars(), 2);
    /// let append = |text: String, pair: &[char]| text + &String::from_iter(pair);
    /// assert_eq!(pairs.par_fold_slices(String::new, append, |a, b| a + &b), "aaabbabb");
    /// ```
    pub fn par_fold_slices<A: Send>(
        self,
        start: impl Fn() -> A + Sync,
        fold: impl Fn(A, &[T]) -> A + Sync,
        merge: impl Fn(A, A) -> A + Sync,
    ) -> A {
        Unlimited::answer(self.into_run().threaded_fold::<false, _>(start, fold, merge))
    }

    /// The same arrangement and key that [`minimum_by_key`](Self::minimum_by_key) gives.
    ///
    /// ```
    /// let pairs = gridperm::perm::Combinations::new([1, 4, 6, 11, 13], 2);
    /// assert_eq!(pairs.par_minimum_by_key(|pair| pair[1] - pair[0]), Some((vec![4, 6], 2)));
    /// ```
    pub fn par_minimum_by_key<C: PartialOrd + Send>(
        self,
        key: impl Fn(&[T]) -> C + Sync,
    ) -> Option<(Vec<T>, C)> {
        Unlimited::answer(self.into_run().threaded_minimum::<false, _>(key))
    }

    /// The same arrangement and key that [`maximum_by_key`](Self::maximum_by_key) gives.
    ///
    /// ```
    /// let shares = gridperm::perm::Compositions::new(7, 2);
    /// assert_eq!(shares.par_maximum_by_key(|share| share[0] * share[1]), Some((vec![3, 4], 12)));
    /// ```
    pub fn par_maximum_by_key<C: PartialOrd + Send>(
        self,
        key: impl Fn(&[T]) -> C + Sync,
    ) -> Option<(Vec<T>, C)> {
        Unlimited::answer(self.into_run().threaded_maximum::<false, _>(key))
    }
}

/// With the `rayon` feature: the same on every thread of rayon's current pool.
impl<T: Clone + Send + Sync, K: Family<T>, L: Bound> Run<'_, T, K, L> {
    /// As [`Arrangements::par_for_each`].
    ///
    /// ```
    /// let run = gridperm::perm::Partitions::new(5).within(gridperm::perm::Limits::new());
    /// assert_eq!(run.par_for_each(|parts| assert!(parts.is_sorted())), Ok(()));
    /// ```
    pub fn par_for_each(self, visit: impl Fn(&[T]) + Sync) -> L::Answer<()> {
        L::answer(self.threaded_for_each::<true>(visit))
    }

    /// As [`Arrangements::par_try_for_each`].
    ///
    /// ```
    /// let run = gridperm::perm::Partitions::new(5).within(gridperm::perm::Limits::new());
    /// assert_eq!(run.par_try_for_each(|parts| Err(parts.len())), Ok(Err(5)));
    /// ```
    #[must_use]
    pub fn par_try_for_each<E: Send>(
        self,
        visit: impl Fn(&[T]) -> Result<(), E> + Sync,
    ) -> L::Answer<Result<(), E>> {
        L::answer(self.threaded_try_for_each::<true, _>(visit))
    }

    /// As [`Arrangements::par_find`].
    ///
    /// ```
    /// let run = gridperm::perm::Partitions::new(5).within(gridperm::perm::Limits::new());
    /// assert_eq!(run.par_find(|parts| parts.len() == 2), Ok(Some(vec![1, 4])));
    /// ```
    #[must_use]
    pub fn par_find(self, test: impl Fn(&[T]) -> bool + Sync) -> L::Answer<Option<Vec<T>>> {
        L::answer(self.threaded_find::<true>(test))
    }

    /// As [`Arrangements::par_count_if`].
    ///
    /// ```
    /// let run = gridperm::perm::Partitions::new(5).within(gridperm::perm::Limits::new());
    /// assert_eq!(run.par_count_if(|parts| parts.len() == 2), Ok(2));
    /// ```
    #[must_use]
    pub fn par_count_if(self, test: impl Fn(&[T]) -> bool + Sync) -> L::Answer<u64> {
        L::answer(self.threaded_count_if::<true>(test))
    }

    /// As [`Arrangements::par_fold_slices`].
    ///
    /// ```
    /// let run = gridperm::perm::Partitions::new(5).within(gridperm::perm::Limits::new());
    /// assert_eq!(run.par_fold_slices(|| 0, |sum, parts| sum + parts.len(), |a, b| a + b), Ok(20));
    /// ```
    #[must_use]
    pub fn par_fold_slices<A: Send>(
        self,
        start: impl Fn() -> A + Sync,
        fold: impl Fn(A, &[T]) -> A + Sync,
        merge: impl Fn(A, A) -> A + Sync,
    ) -> L::Answer<A> {
        L::answer(self.threaded_fold::<true, _>(start, fold, merge))
    }

    /// As [`Arrangements::par_minimum_by_key`].
    ///
    /// ```
    /// let run = gridperm::perm::Partitions::new(5).within(gridperm::perm::Limits::new());
    /// assert_eq!(run.par_minimum_by_key(|parts| parts.len()), Ok(Some((vec![5], 1))));
    /// ```
    #[must_use]
    pub fn par_minimum_by_key<C: PartialOrd + Send>(
        self,
        key: impl Fn(&[T]) -> C + Sync,
    ) -> L::Answer<Option<(Vec<T>, C)>> {
        L::answer(self.threaded_minimum::<true, _>(key))
    }

    /// As [`Arrangements::par_maximum_by_key`].
    ///
    /// ```
    /// let run = gridperm::perm::Partitions::new(5).within(gridperm::perm::Limits::new());
    /// assert_eq!(run.par_maximum_by_key(|parts| parts[0]), Ok(Some((vec![5], 5))));
    /// ```
    #[must_use]
    pub fn par_maximum_by_key<C: PartialOrd + Send>(
        self,
        key: impl Fn(&[T]) -> C + Sync,
    ) -> L::Answer<Option<(Vec<T>, C)>> {
        L::answer(self.threaded_maximum::<true, _>(key))
    }
}

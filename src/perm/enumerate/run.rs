//! [`Run`]: a whole enumeration with limits, progress or a shard.

use super::arrangements::Arrangements;
use super::blocks::{Blocks, EarlyExit};
use super::cursor::Family;
use crate::perm::search::{Bound, GaveUp, Limited, Limits, Options, Shard, Unlimited};
use std::marker::PhantomData;
use std::sync::Arc;

/// The remaining [`Arrangements`], with limits, progress or a shard.
///
/// Its methods are those of `Arrangements`, and run the same loop. The `L::Answer<T>` that one
/// returns is plain `T`, until [`within`](Self::within) makes it `Result<T, GaveUp>`.
///
/// ```
/// use gridperm::perm::{Combinations, Limits};
///
/// let part = Combinations::new(0..20, 5).shard("0/2".parse()?).within(Limits::new().steps(9000));
/// assert_eq!(part.fold_slices(0, |count, _| count + 1), Ok(7755));
/// # Ok::<(), gridperm::perm::ShardError>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "a run does nothing until it is asked for an answer"]
pub struct Run<'a, T, K, L = Unlimited> {
    pub(super) all: Arrangements<T, K>,
    pub(super) options: Options<'a>,
    bound: PhantomData<L>,
}

impl<T: Clone, K: Family<T>> Arrangements<T, K> {
    /// Gives up at these [`Limits`], where each arrangement is one step. They are checked before
    /// each. Every answer becomes a `Result`.
    ///
    /// ```
    /// use gridperm::perm::{GaveUp, Limits, Subsets};
    ///
    /// let visit = |n| Subsets::new(0..n).within(Limits::new().steps(1024)).for_each(|_| ());
    /// assert_eq!([visit(10), visit(200)], [Ok(()), Err(GaveUp::Steps)]);
    /// ```
    pub fn within(self, limits: Limits<'_>) -> Run<'_, T, K, Limited> {
        self.into_run().within(limits)
    }

    /// Visits only this [`Shard`] of the remaining arrangements, in order.
    ///
    /// Blocks of neighbouring ranks are dealt to the shards in turn, at least 512 to each where
    /// there are that many, so shards are even in size and tend to be even in work. The deal
    /// depends only on the enumeration, its position, the number of shards and this crate's version.
    ///
    /// ```
    /// use gridperm::perm::{Product, Shard};
    ///
    /// let mut seen = Vec::new();
    /// Product::repeat(0..2, 2).shard(Shard::new(1, 2)?).for_each(|bits| seen.push(bits.to_vec()));
    /// assert_eq!(seen, [[0, 1], [1, 1]]);
    /// # Ok::<(), gridperm::perm::ShardError>(())
    /// ```
    pub fn shard<'a>(self, shard: Shard) -> Run<'a, T, K> {
        self.into_run().shard(shard)
    }

    /// Calls `report` with the exact fraction visited of what remained, or of the shard.
    ///
    /// It is called as by [`Search::on_progress`](crate::perm::Search::on_progress), and with 1 at
    /// the end. A total above `u128::MAX` is taken to be that.
    ///
    /// ```
    /// let bar = std::sync::Mutex::new(0.0);
    /// let hands = gridperm::perm::Combinations::new(0..20, 5);
    /// hands.on_progress(|done| *bar.lock().unwrap() = done).for_each(|_| ());
    /// assert_eq!(*bar.lock().unwrap(), 1.0);
    /// ```
    pub fn on_progress<'a>(self, report: impl Fn(f64) + Send + Sync + 'a) -> Run<'a, T, K> {
        self.into_run().on_progress(report)
    }

    pub(super) fn into_run<'a>(self) -> Run<'a, T, K> {
        Run { all: self, options: Options::default(), bound: PhantomData }
    }
}

impl<'a, T: Clone, K: Family<T>, L: Bound> Run<'a, T, K, L> {
    /// As [`Arrangements::within`], in place of any earlier limits.
    ///
    /// ```
    /// use gridperm::perm::{Limits, Partitions};
    ///
    /// let run = Partitions::new(5).on_progress(|_| ()).within(Limits::new().steps(6));
    /// assert!(run.for_each(|_| ()).is_err());
    /// ```
    pub fn within(self, limits: Limits<'a>) -> Run<'a, T, K, Limited> {
        Run { all: self.all, options: Options { limits, ..self.options }, bound: PhantomData }
    }

    /// As [`Arrangements::shard`], in place of any earlier shard.
    ///
    /// ```
    /// use gridperm::perm::{Partitions, Shard};
    ///
    /// let run = Partitions::new(5).on_progress(|_| ()).shard(Shard::new(0, 2).unwrap());
    /// assert_eq!(run.fold_slices(0, |count, _| count + 1), 4);
    /// ```
    pub fn shard(mut self, shard: Shard) -> Self {
        self.options.shard = shard;
        self
    }

    /// As [`Arrangements::on_progress`].
    ///
    /// ```
    /// use gridperm::perm::{Limits, Partitions};
    ///
    /// let run = Partitions::new(5).within(Limits::new()).on_progress(|done| assert!(done <= 1.0));
    /// assert_eq!(run.for_each(|_| ()), Ok(()));
    /// ```
    pub fn on_progress(mut self, report: impl Fn(f64) + Send + Sync + 'a) -> Self {
        self.options.progress = Some(Arc::new(report));
        self
    }

    /// As [`Arrangements::for_each`]. Without a shard, the number of visits is how far to
    /// [`seek`](Arrangements::seek) on to resume.
    ///
    /// ```
    /// use gridperm::perm::{Limits, Partitions};
    ///
    /// let mut done = 0;
    /// assert!(Partitions::new(5).within(Limits::new().steps(6)).for_each(|_| done += 1).is_err());
    /// assert_eq!(Partitions::new(5).unrank(done), Ok(vec![5]));
    /// ```
    #[inline]
    pub fn for_each(self, visit: impl FnMut(&[T])) -> L::Answer<()> {
        L::answer(self.serial_for_each::<true>(visit))
    }

    /// As [`Arrangements::try_for_each`].
    ///
    /// ```
    /// use gridperm::perm::{Limits, Partitions};
    ///
    /// let run = Partitions::new(5).within(Limits::new());
    /// assert_eq!(run.try_for_each(|parts| Err(parts.len())), Ok(Err(5)));
    /// ```
    #[inline]
    #[must_use]
    pub fn try_for_each<E>(
        self,
        visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> L::Answer<Result<(), E>> {
        L::answer(self.serial_try_for_each(visit))
    }

    /// As [`Arrangements::fold_slices`].
    ///
    /// ```
    /// use gridperm::perm::{Limits, Partitions};
    ///
    /// let run = Partitions::new(5).within(Limits::new());
    /// assert_eq!(run.fold_slices(0, |sum, parts| sum + parts.len()), Ok(20));
    /// ```
    #[inline]
    #[must_use]
    pub fn fold_slices<A>(self, start: A, fold: impl FnMut(A, &[T]) -> A) -> L::Answer<A> {
        L::answer(self.serial_fold::<true, _>(start, fold))
    }

    /// As [`Arrangements::minimum_by_key`].
    ///
    /// ```
    /// use gridperm::perm::{Limits, Partitions};
    ///
    /// let run = Partitions::new(5).within(Limits::new());
    /// assert_eq!(run.minimum_by_key(|parts| parts.len()), Ok(Some((vec![5], 1))));
    /// ```
    #[inline]
    #[must_use]
    pub fn minimum_by_key<C: PartialOrd>(
        self,
        key: impl FnMut(&[T]) -> C,
    ) -> L::Answer<Option<(Vec<T>, C)>> {
        L::answer(self.serial_minimum::<true, _>(key))
    }

    /// As [`Arrangements::maximum_by_key`].
    ///
    /// ```
    /// use gridperm::perm::{Limits, Partitions};
    ///
    /// let run = Partitions::new(2).within(Limits::new());
    /// assert_eq!(run.maximum_by_key(|parts| parts.len()), Ok(Some((vec![1, 1], 2))));
    /// ```
    #[inline]
    #[must_use]
    pub fn maximum_by_key<C: PartialOrd>(
        self,
        key: impl FnMut(&[T]) -> C,
    ) -> L::Answer<Option<(Vec<T>, C)>> {
        L::answer(self.serial_maximum::<true, _>(key))
    }
}

impl<T: Clone, K: Family<T>, L> Run<'_, T, K, L> {
    /// Without `IS_WATCHED` there are no options, and so no blocks.
    #[inline]
    pub(super) fn serial_for_each<const IS_WATCHED: bool>(
        self,
        mut visit: impl FnMut(&[T]),
    ) -> Result<(), GaveUp> {
        if !IS_WATCHED {
            self.all.for_each(visit);
            return Ok(());
        }
        let outcome = self.serial_try_for_each(|items| {
            visit(items);
            Ok::<(), !>(())
        });
        outcome.map(drop)
    }

    #[inline]
    fn serial_try_for_each<E>(
        self,
        mut visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<Result<(), E>, GaveUp> {
        let blocks = Blocks::new(&self.all, self.options, false);
        let exit = blocks.work::<true, _, _, _>(self.all, || (), |(), all| visit(all), |_, ()| ());
        EarlyExit::answer(exit.map(|(_, exit)| exit), &blocks)
    }
}

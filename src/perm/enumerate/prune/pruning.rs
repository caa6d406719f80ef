//! [`Pruning`]: a search whose paths are turned back into items.

use super::edges::{Edges, Readable};
use super::filter::Filter;
use super::resumed::ResumablePruning;
use crate::perm::enumerate::{Arrangements, Family};
use crate::perm::search::{
    Bound, Checkpoint, Limited, Limits, Search, Shard, Solutions, Unlimited,
};
use std::cell::RefCell;
use std::marker::PhantomData;

/// The arrangements that [`prune`](Arrangements::prune) or
/// [`prune_with`](Arrangements::prune_with) leaves, in order.
///
/// It has the methods of a [`Search`], with the same contracts. `P::Item` is the type of the items.
/// Lending an arrangement copies its items into one buffer.
///
/// ```
/// // Rolls of three dice that only rise.
/// let rolls = gridperm::perm::Product::repeat(1..=6, 3);
/// assert_eq!(rolls.prune(|roll| matches!(roll, [.., a, b] if a >= b)).count(), 20);
/// ```
#[derive(Clone, Debug)]
#[must_use = "a search does nothing until it is asked for an answer"]
pub struct Pruning<'a, P, L = Unlimited> {
    pub(super) search: Search<'a, P, Limited>,
    bound: PhantomData<L>,
}

/// The best arrangement and its cost.
pub(super) type Best<P, C> = Option<(Vec<<P as Readable>::Item>, C)>;

impl<T: Clone, K: Family<T>, F: Filter<T>> Pruning<'_, Edges<T, K, F>> {
    pub(in crate::perm::enumerate) fn new(remaining: Arrangements<T, K>, filter: F) -> Self {
        Self::of(Search::new(Edges::new(remaining, filter)).within(Limits::new()))
    }
}

impl<'a, P: Readable, L: Bound> Pruning<'a, P, L> {
    fn of(search: Search<'a, P, Limited>) -> Self {
        Self { search, bound: PhantomData }
    }

    /// As [`Search::within`].
    ///
    /// ```
    /// use gridperm::perm::{GaveUp, Limits};
    ///
    #[doc = example_pruning!()]
    /// assert_eq!(sums.within(Limits::new().steps(2)).count(), Err(GaveUp::Steps));
    /// ```
    pub fn within(self, limits: Limits<'a>) -> Pruning<'a, P, Limited> {
        Pruning::of(self.search.within(limits))
    }

    /// As [`Search::shard`].
    ///
    /// ```
    /// use gridperm::perm::Shard;
    ///
    #[doc = example_pruning!()]
    /// let count = |index| sums.clone().shard(Shard::new(index, 2).unwrap()).count();
    /// assert_eq!(count(0) + count(1), 3);
    /// ```
    pub fn shard(self, shard: Shard) -> Self {
        Self::of(self.search.shard(shard))
    }

    /// As [`Search::seed`].
    ///
    /// ```
    #[doc = example_pruning!()]
    /// assert_eq!(sums.seed(7).first().unwrap().iter().sum::<u8>(), 5);
    /// ```
    pub fn seed(self, seed: u64) -> Self {
        Self::of(self.search.seed(seed))
    }

    /// As [`Search::on_progress`].
    ///
    /// ```
    #[doc = example_pruning!()]
    /// assert_eq!(sums.on_progress(|done| assert!(done <= 1.0)).count(), 3);
    /// ```
    pub fn on_progress(self, report: impl Fn(f64) + Send + Sync + 'a) -> Self {
        Self::of(self.search.on_progress(report))
    }

    /// As [`Search::resume`].
    ///
    /// ```
    /// use gridperm::perm::Checkpoint;
    ///
    #[doc = example_pruning!()]
    /// assert_eq!(sums.resume(&mut Checkpoint::new()).count().unwrap().so_far, 3);
    /// ```
    pub fn resume<'c>(self, checkpoint: &'c mut Checkpoint) -> ResumablePruning<'a, 'c, P> {
        ResumablePruning(self.search.resume(checkpoint))
    }

    /// As [`Search::first`].
    ///
    /// ```
    #[doc = example_pruning!()]
    /// assert_eq!(sums.first(), Some(vec![1, 4]));
    /// ```
    #[must_use]
    pub fn first(self) -> L::Answer<Option<Vec<P::Item>>> {
        L::answer(self.search.first().map(|first| first.map(P::items)))
    }

    /// As [`Search::count`].
    ///
    /// ```
    #[doc = example_pruning!()]
    /// assert_eq!(sums.count(), 3);
    /// ```
    #[must_use]
    pub fn count(self) -> L::Answer<u64> {
        L::answer(self.search.count())
    }

    /// As [`Search::best`]. After `prune_with`, the closures get the carried value; after `prune`,
    /// the items. `lower_bound` may be asked about any prefix, an empty or a whole one too.
    ///
    /// ```
    /// // Pack the most worth in 10 kg. Each thing is its weight and its worth.
    /// let things = gridperm::perm::Subsets::by_position([(5, 10), (4, 40), (6, 30), (3, 50)]);
    /// let pack = |&(room, worth): &(u32, i32), &(kg, adds): &(u32, i32)| {
    ///     Some((room.checked_sub(kg)?, worth + adds))
    /// };
    /// // No thing is worth more than 17 a kg.
    /// let bound = |&(room, worth): &(u32, i32)| -(worth + 17 * room as i32);
    /// let best = things.prune_with((10, 0), pack, |_| true).best(|&(_, worth)| -worth, bound);
    /// assert_eq!(best, Some((vec![(4, 40), (3, 50)], -90)));
    /// ```
    #[must_use]
    pub fn best<C: PartialOrd + Clone>(
        self,
        cost: impl Fn(&P::Seen) -> C,
        lower_bound: impl Fn(&P::Seen) -> C,
    ) -> L::Answer<Best<P, C>> {
        L::answer(
            self.search
                .best(scoring::<P, C>(cost), scoring::<P, C>(lower_bound))
                .map(read_best::<P, C>),
        )
    }

    /// As [`Search::for_each`].
    ///
    /// ```
    #[doc = example_pruning!()]
    /// let mut sizes = Vec::new();
    /// sums.for_each(|parts| sizes.push(parts.len()));
    /// assert_eq!(sizes, [2, 2, 1]);
    /// ```
    pub fn for_each(self, visit: impl FnMut(&[P::Item])) -> L::Answer<()> {
        L::answer(self.search.for_each(lending::<P, _>(visit)))
    }

    /// As [`Search::try_for_each`].
    ///
    /// ```
    #[doc = example_pruning!()]
    /// assert_eq!(sums.try_for_each(|parts| Err(parts[1])), Err(4));
    /// ```
    #[must_use]
    pub fn try_for_each<E>(
        self,
        visit: impl FnMut(&[P::Item]) -> Result<(), E>,
    ) -> L::Answer<Result<(), E>> {
        L::answer(self.search.try_for_each(lending::<P, _>(visit)))
    }
}

/// Makes a visitor of items one of paths.
pub(super) fn lending<P: Readable, R>(
    mut visit: impl FnMut(&[P::Item]) -> R,
) -> impl FnMut(&[P::Choice]) -> R {
    let mut buffer = Vec::new();
    move |path| visit(P::read(path, &mut buffer))
}

/// Makes a cost or a bound one of paths.
pub(super) fn scoring<P: Readable, C>(score: impl Fn(&P::Seen) -> C) -> impl Fn(&[P::Choice]) -> C {
    let buffer = RefCell::new(Vec::new());
    move |path| score(P::seen(path, &mut buffer.borrow_mut()))
}

pub(super) fn read_best<P: Readable, C>(best: Option<(Vec<P::Choice>, C)>) -> Best<P, C> {
    best.map(|(path, cost)| (P::items(path), cost))
}

impl<'a, P: Readable, L: Bound> IntoIterator for Pruning<'a, P, L> {
    type Item = L::Answer<Vec<P::Item>>;
    type IntoIter = std::iter::Map<
        Solutions<'a, P, Limited>,
        fn(<Limited as Bound>::Answer<Vec<P::Choice>>) -> Self::Item,
    >;

    fn into_iter(self) -> Self::IntoIter {
        self.search.into_iter().map(|path| L::answer(path.map(P::items)))
    }
}

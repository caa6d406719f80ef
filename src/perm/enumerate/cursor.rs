//! What [`Arrangements`] asks of every kind.

use super::arrangements::Arrangements;
use super::error::RankError;
use super::pool::Pool;
use super::prune::Prefixes;
use super::sample::Random;
use std::fmt::Debug;

/// Any kind of [`Arrangements`] with items of type `T`.
///
/// It cannot be implemented outside this crate, but serves to write code for them all.
///
/// ```
/// use gridperm::perm::{Arrangements, Family, Partitions, Subsets};
///
/// fn middle<T: Clone>(all: Arrangements<T, impl Family<T>>) -> Option<Vec<T>> {
///     all.unrank(all.total().ok()? / 2).ok()
/// }
/// assert_eq!(middle(Partitions::new(4)), Some(vec![1, 3]));
/// assert_eq!(middle(Subsets::by_position([0.5, 0.25])), Some(vec![0.5, 0.25]));
/// ```
pub trait Family<T>: Cursor<T> + Clone + Debug + Send + Sync {
    /// What [`prune`](Arrangements::prune) gives: a [`Search`](crate::perm::Search) for
    /// permutations and combinations by value, and a [`Pruning`](super::Pruning) for the rest.
    type Pruned<'a, F: FnMut(&[T]) -> bool>;

    #[doc(hidden)]
    fn prune<'a, F: FnMut(&[T]) -> bool>(
        all: Arrangements<T, Self>,
        reject: F,
    ) -> Self::Pruned<'a, F>;
}

/// A position on one arrangement, the *current* one. It is not exported, which seals [`Family`].
///
/// `items` is the working copy that arrangements are lent from. A count of `None` is above
/// `u128::MAX`. If there is no arrangement, only `is_empty` and `rank` are called.
pub trait Cursor<T>: Sized {
    /// The tree that pruning searches.
    type Prefixes: Prefixes;

    fn into_prefixes(self, pool: &Pool<T>) -> Self::Prefixes;

    /// The item of one of that tree's picks.
    #[inline(always)]
    fn item<'a>(pool: &'a [T], &pick: &'a usize) -> &'a T {
        &pool[pick]
    }

    /// The picks of the current arrangement, which has just been asked for.
    fn picks(&self, pool: &Pool<T>, items: &[T]) -> Vec<usize>;

    /// Whether there is no arrangement at all.
    fn is_empty(&self, pool: &Pool<T>) -> bool;

    /// Fails if an arrangement is too long to allocate.
    fn check_memory(&self) -> Result<(), RankError> {
        Ok(())
    }

    /// The current arrangement.
    fn current<'i>(&mut self, pool: &Pool<T>, items: &'i mut Vec<T>) -> &'i [T];

    /// Moves to the next arrangement, if there is one. `current` has been called.
    fn step(&mut self, pool: &Pool<T>, items: &mut [T]) -> bool;

    /// Visits the current arrangement, which has just been asked for, and all after it. If `visit`
    /// fails or panics, the cursor stays on the arrangement that it was given.
    fn visit_rest<E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E>;

    /// Jumps `count` steps, if there are that many. `current` has been called.
    fn skip(&mut self, pool: &Pool<T>, items: &mut [T], count: u128) -> bool;

    /// Moves to the arrangement with this rank, or stays if there is none.
    fn seek(&mut self, pool: &Pool<T>, items: &mut [T], rank: u128) -> bool;

    /// The rank of the current arrangement.
    fn position(&self, pool: &Pool<T>, items: &[T]) -> Option<u128>;

    /// The last arrangement.
    fn last(self, pool: Pool<T>) -> Vec<T>;

    /// The number of arrangements.
    fn total(&self, pool: &Pool<T>) -> Option<u128>;

    /// The rank of an arrangement that a caller gave.
    fn rank(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<u128, RankError>
    where
        T: PartialEq;

    /// The arrangement with this rank, if there is one.
    fn unrank(&self, pool: &Pool<T>, rank: u128) -> Option<Vec<T>>;

    /// A uniformly random arrangement, found without counting them.
    fn sample(&self, pool: &Pool<T>, random: &mut Random<'_>) -> Vec<T>;
}

//! What permutations and combinations share: k items drawn from one sorted multiset.

use super::arrangements::Arrangements;
use super::cursor::{Cursor, Family};
use super::error::RankError;
use super::pool::Pool;
use super::prune::{Prefixes, Pruned};
use super::sample::Random;
use crate::perm::search::Search;

/// Whether order matters in an arrangement: [`Ordered`](super::Ordered) or
/// [`Unordered`](super::Unordered).
///
/// It cannot be implemented outside this crate, but serves to write code for both, with items of
/// any ordered type. For code that takes products, subsets and the rest too, see
/// [`Family`](super::Family).
///
/// ```
/// use gridperm::perm::{Arrangements, Combinations, Kind, Permutations};
///
/// fn fifth<K: Kind>(mut all: Arrangements<u8, K>) -> Option<Vec<u8>> {
///     all.nth(4)
/// }
/// assert_eq!(fifth(Permutations::new(0..4, 2)), Some(vec![1, 2]));
/// assert_eq!(fifth(Combinations::new(0..4, 2)), Some(vec![1, 3]));
/// ```
pub trait Kind: Draw + Clone + std::fmt::Debug + Send + Sync {}

/// A position among the arrangements of a pool that has at least k items.
///
/// `items` is the cursor's working copy, whose first k are the current arrangement. A *pick* is an
/// index into the sorted pool. The trait is not exported, which seals [`Kind`].
pub trait Draw: Sized {
    /// Whether any unused item may come next. If not, the picks of an arrangement ascend.
    const ORDER_MATTERS: bool;

    /// The tree that pruning searches.
    type Prefixes: Prefixes;

    fn prefixes<T: Ord>(pool: &Pool<T>) -> Self::Prefixes;

    /// The first position, and its `items`.
    fn start<T: Ord + Clone>(pool: &Pool<T>) -> (Self, Vec<T>);

    /// Moves to the arrangement with these picks.
    fn jump<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T], picks: Vec<usize>);

    /// Moves to the next arrangement, if there is one.
    fn step<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T]) -> bool;

    /// Visits the current arrangement and all after it. If `visit` fails or panics, the cursor
    /// stays on the arrangement that it was given.
    fn visit_rest<T: Ord + Clone, E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E>;

    /// The last arrangement.
    fn last<T>(pool: Pool<T>) -> Vec<T>;

    /// The number of arrangements, if it fits.
    fn total<T: Ord>(&self, pool: &Pool<T>) -> Option<u128>;

    /// The rank of an arrangement of k items.
    fn rank<T: Ord>(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<u128, RankError>;

    /// The picks of the arrangement with this rank, if there is one.
    fn unrank<T: Ord>(&self, pool: &Pool<T>, rank: u128) -> Option<Vec<usize>>;
}

impl<T: Ord + Clone, K: Kind> Arrangements<T, K> {
    /// Starts before the first permutation or combination of `k` of the items, **by value**: they
    /// are sorted, and equal items give no duplicates. To tell equal items apart, keep their order
    /// or arrange floats, use `by_position`.
    ///
    /// ```
    /// use gridperm::perm::Permutations;
    ///
    /// assert_eq!(Vec::from_iter(Permutations::new([7, 5, 5], 1)), [[5], [7]]);
    /// assert_eq!(Vec::from_iter(Permutations::by_position([7, 5, 5], 1)), [[7], [5], [5]]);
    /// ```
    ///
    /// `k == 0` gives one empty arrangement, and `k > n` none. Takes O(n log n) time, and clones
    /// each item at most twice; for items that are not `Clone`, pass references.
    pub fn new(items: impl IntoIterator<Item = T>, k: usize) -> Self {
        let pool = Pool::new(items.into_iter().collect(), k);
        let (cursor, items) = K::start(&pool);
        Self::from_parts(pool, items, cursor)
    }
}

impl<T: Ord + Clone, K: Kind> Family<T> for K {
    type Pruned<'a, F: FnMut(&[T]) -> bool> = Search<'a, Pruned<T, K, F>>;

    fn prune<'a, F: FnMut(&[T]) -> bool>(
        all: Arrangements<T, Self>,
        reject: F,
    ) -> Self::Pruned<'a, F> {
        Search::new(Pruned::new(all, reject))
    }
}

impl<T: Ord + Clone, K: Kind> Cursor<T> for K {
    type Prefixes = <K as Draw>::Prefixes;

    fn into_prefixes(self, pool: &Pool<T>) -> Self::Prefixes {
        K::prefixes(pool)
    }

    fn picks(&self, pool: &Pool<T>, items: &[T]) -> Vec<usize> {
        locate(pool, &items[..pool.k()])
    }

    fn is_empty(&self, pool: &Pool<T>) -> bool {
        pool.is_too_small()
    }

    #[inline(always)]
    fn current<'i>(&mut self, pool: &Pool<T>, items: &'i mut Vec<T>) -> &'i [T] {
        &items[..pool.k()]
    }

    #[inline(always)]
    fn step(&mut self, pool: &Pool<T>, items: &mut [T]) -> bool {
        Draw::step(self, pool, items)
    }

    #[inline]
    fn visit_rest<E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        Draw::visit_rest(self, pool, items, visit)
    }

    fn skip(&mut self, pool: &Pool<T>, items: &mut [T], mut count: u128) -> bool {
        // A jump reads the whole pool.
        while count >= pool.items().len() as u128 && count > 0 {
            let target = self.position(pool, items).and_then(|rank| rank.checked_add(count));
            if let Some(rank) = target {
                return self.seek(pool, items, rank);
            }
            let Some(left) = jump_within_suffix(self, pool, items, count) else { return true };
            if !Draw::step(self, pool, items) {
                return false;
            }
            count = left;
        }
        (0..count).all(|_| Draw::step(self, pool, items))
    }

    fn seek(&mut self, pool: &Pool<T>, items: &mut [T], rank: u128) -> bool {
        Draw::unrank(self, pool, rank).map(|picks| self.jump(pool, items, picks)).is_some()
    }

    fn position(&self, pool: &Pool<T>, items: &[T]) -> Option<u128> {
        let current = &items[..pool.k()];
        if pool.items().starts_with(current) {
            return Some(0);
        }
        Draw::rank(self, pool, current).ok()
    }

    fn last(self, pool: Pool<T>) -> Vec<T> {
        <K as Draw>::last(pool)
    }

    fn total(&self, pool: &Pool<T>) -> Option<u128> {
        Draw::total(self, pool)
    }

    #[inline]
    fn rank(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<u128, RankError> {
        RankError::check_length(pool.k(), arrangement.len())?;
        Draw::rank(self, pool, arrangement)
    }

    #[inline]
    fn unrank(&self, pool: &Pool<T>, rank: u128) -> Option<Vec<T>> {
        Draw::unrank(self, pool, rank).map(|picks| pool.picked(&picks))
    }

    fn sample(&self, pool: &Pool<T>, random: &mut Random<'_>) -> Vec<T> {
        let copies: Vec<_> = pool.copies().collect();
        pool.picked(&random.draw(&copies, pool.k()..=pool.k(), K::ORDER_MATTERS))
    }
}

/// Where ranks overflow, they still fit among the arrangements that share a long enough prefix with
/// the current one. Moves `count` on among those. If they are too few, it stops on their last, and
/// gives how far the target lies beyond the arrangement after that.
fn jump_within_suffix<T: Ord + Clone, K: Kind>(
    cursor: &mut K,
    pool: &Pool<T>,
    items: &mut [T],
    count: u128,
) -> Option<u128> {
    let current = items[..pool.k()].to_vec();
    let target = |settled: usize| {
        let suffixes = after_prefix::<T, K>(pool, &current[..settled]);
        let rank = suffixes.rank(&current[settled..]).ok()?.checked_add(count)?;
        Some((suffixes, rank))
    };
    let lengths: Vec<_> = (0..current.len()).collect();
    let settled = lengths.partition_point(|&settled| target(settled).is_none());
    let (suffixes, rank) = target(settled).expect("the empty suffix has rank 0");
    let (suffix, left) = match suffixes.unrank(rank) {
        Err(RankError::OutOfRange { total, .. }) => (suffixes.last(), Some(rank - total)),
        within => (within.ok(), None),
    };
    let suffix = suffix.expect("the current arrangement completes its prefix");
    cursor.jump(pool, items, locate(pool, &[&current[..settled], &suffix].concat()));
    left
}

/// The ways to complete an arrangement that starts with `prefix`.
fn after_prefix<T: Ord + Clone, K: Kind>(pool: &Pool<T>, prefix: &[T]) -> Arrangements<T, K> {
    let mut picks = locate(pool, prefix);
    picks.sort_unstable();
    let is_left = |pick: &usize| match K::ORDER_MATTERS {
        true => picks.binary_search(pick).is_err(),
        false => picks.last() < Some(pick),
    };
    let left = (0..pool.items().len()).filter(is_left).map(|pick| pool.items()[pick].clone());
    Arrangements::<T, K>::new(left, pool.k() - prefix.len())
}

/// The picks of items that came from the pool.
fn locate<T: Ord>(pool: &Pool<T>, items: &[T]) -> Vec<usize> {
    pool.locate(items).expect("the items are from the pool")
}

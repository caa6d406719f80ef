//! The cursor of combinations.
//!
//! A combination is an ascending list of picks from the sorted pool, which takes equal items from
//! the left. A step moves the last pick that has room on to the next greater value, and puts the
//! later picks directly after it. Of 6 items, `0 [2] 4 5` becomes `0 3 4 5`, then `1 2 3 4`.
//!
//! Plain data is copied from the pool. Cloning an item that owns memory could allocate, so for
//! those the working copy has a spare pool after the arrangement, and items are swapped in and out
//! of it.

pub(super) mod rank;

use super::arrangements::Arrangements;
use super::ascending::Ascending;
use super::counting::binomial;
use super::error::RankError;
use super::multiset::{Draw, Kind};
use super::pool::Pool;
use super::subsets::Selection;
use super::tree::{self, Path};
use rank::RankTable;
use std::mem::needs_drop;
use std::sync::OnceLock;

/// The ways to choose `k` of some items, each in ascending order, in lexicographic order.
///
/// `new` goes by value, so equal items give no duplicates. `by_position` tells them apart. See
/// [`Arrangements`] for the methods.
///
/// ```
/// use gridperm::perm::Combinations;
///
/// let pairs: Vec<_> = Combinations::new([3, 1, 2, 1], 2).collect();
/// assert_eq!(pairs, [[1, 1], [1, 2], [1, 3], [2, 3]]);
/// assert_eq!(Combinations::by_position([3, 1, 2, 1], 2).count(), 6);
/// ```
pub type Combinations<T> = Arrangements<T, Unordered>;

/// The [`Kind`] of [`Combinations`].
///
/// ```
/// use gridperm::perm::{Arrangements, Unordered};
///
/// assert_eq!(Arrangements::<_, Unordered>::new(0..4, 2).count(), 6);
/// ```
#[derive(Clone, Debug)]
pub struct Unordered {
    picks: Vec<usize>,
    /// For each item of a multiset, the index of the first greater one. Empty for a set.
    greater: Vec<usize>,
    table: OnceLock<RankTable>,
    /// Kept between visits of a set, for its memory.
    path: Option<Path<Ascending<1>>>,
}

impl Kind for Unordered {}

impl Unordered {
    fn table<T: Ord>(&self, pool: &Pool<T>) -> &RankTable {
        self.table
            .get_or_init(|| RankTable::new(&Vec::from_iter(pool.copies()), pool.k()..=pool.k()))
    }

    /// Gives back the items in the places from `first` on.
    #[inline(always)]
    fn release<T>(&self, items: &mut [T], first: usize) {
        let k = self.picks.len();
        if needs_drop::<T>() {
            (first..k).for_each(|place| items.swap(place, k + self.picks[place]));
        }
    }

    /// Moves the last pick before `end` that has room, and puts the later ones directly after it.
    #[inline(always)]
    fn carry<T: Clone>(&mut self, pool: &Pool<T>, items: &mut [T], end: usize) -> bool {
        let n = pool.items().len();
        let k = self.picks.len();
        for first in (0..end).rev() {
            let next = next_value(&self.greater, self.picks[first]);
            if next + (k - first) <= n {
                self.release(items, first);
                for (place, pick) in (first..k).zip(next..) {
                    self.picks[place] = pick;
                    take(pool.items(), items, k, place, pick);
                }
                return true;
            }
        }
        false
    }

    /// Distinct items go by position too, so the tree's loop serves. For 12 of 24 it is 1.4 times
    /// as fast as the last pairs.
    #[inline(always)]
    fn visit_as_tree<T: Clone, E>(
        &mut self,
        sorted: &[T],
        items: &mut [T],
        visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let rule = Ascending::new(sorted.len(), self.picks.len());
        let path = self.path.get_or_insert_with(|| Path::new(&rule));
        let mut lowest = 0;
        path.reset(
            &rule,
            self.picks.iter().map(|&pick| pick - std::mem::replace(&mut lowest, pick + 1)),
        );
        let position = TreePosition { rule: &rule, path, picks: &mut self.picks };
        tree::visit_rest(&rule, position.path, sorted, items, visit)
    }

    /// Visits the combinations that differ from the current one only in the last two places, as two
    /// nested loops. That is 1.4 to 1.5 times as fast as a step for each.
    #[inline(always)]
    fn visit_last_pairs<T: Clone, E>(
        &mut self,
        sorted: &[T],
        items: &mut [T],
        visit: &mut impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let k = self.picks.len();
        assert!(k >= 2 && k <= items.len());
        let mut pair = LastPair::new(self.picks.last_chunk_mut().expect("there are two picks"));
        loop {
            visit(&items[..k])?;
            let next = next_value(&self.greater, pair.inner);
            if next < sorted.len() {
                give_back(items, k, k - 1, pair.inner);
                pair.inner = next;
            } else {
                let next = next_value(&self.greater, pair.outer);
                if next + 1 >= sorted.len() {
                    return Ok(());
                }
                give_back(items, k, k - 1, pair.inner);
                give_back(items, k, k - 2, pair.outer);
                pair.outer = next;
                pair.inner = next + 1;
                take(sorted, items, k, k - 2, pair.outer);
            }
            take(sorted, items, k, k - 1, pair.inner);
        }
    }
}

/// Dropping it stores the picks of the path, so the cursor is right even after a visitor panics.
struct TreePosition<'p> {
    rule: &'p Ascending<1>,
    path: &'p mut Path<Ascending<1>>,
    picks: &'p mut [usize],
}

impl Drop for TreePosition<'_> {
    fn drop(&mut self) {
        self.picks.iter_mut().zip(self.path.picks(self.rule)).for_each(|(old, pick)| *old = pick);
    }
}

/// The last two picks, held in registers. Dropping it stores them, so the cursor is right even
/// after a visitor panics.
struct LastPair<'p> {
    outer: usize,
    inner: usize,
    stored: &'p mut [usize; 2],
}

impl<'p> LastPair<'p> {
    #[inline(always)]
    fn new(stored: &'p mut [usize; 2]) -> Self {
        debug_assert!(stored[0] < stored[1]);
        Self { outer: stored[0], inner: stored[1], stored }
    }
}

impl Drop for LastPair<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        *self.stored = [self.outer, self.inner];
    }
}

/// The first pick whose item is greater than that of `pick`.
#[inline(always)]
fn next_value(greater: &[usize], pick: usize) -> usize {
    greater.get(pick).copied().unwrap_or(pick + 1)
}

/// Returns the item in `place` to the spare pool, if there is one.
#[inline(always)]
fn give_back<T>(items: &mut [T], k: usize, place: usize, pick: usize) {
    if needs_drop::<T>() {
        items.swap(place, k + pick);
    }
}

/// Puts the item of `pick` in `place`.
#[inline(always)]
fn take<T: Clone>(sorted: &[T], items: &mut [T], k: usize, place: usize, pick: usize) {
    if needs_drop::<T>() {
        items.swap(place, k + pick);
    } else {
        items[place] = sorted[pick].clone();
    }
}

impl Draw for Unordered {
    const ORDER_MATTERS: bool = false;

    type Prefixes = Selection;

    fn prefixes<T: Ord>(pool: &Pool<T>) -> Selection {
        Selection::new(pool.copies()).with_sizes(pool.k(), pool.k())
    }

    fn start<T: Ord + Clone>(pool: &Pool<T>) -> (Self, Vec<T>) {
        let mut greater = Vec::new();
        if !pool.is_set() {
            for copies in pool.copies() {
                let end = greater.len() + copies;
                greater.resize(end, end);
            }
        }
        let first = pool.items().get(..pool.k()).unwrap_or(&[]);
        let spare = if needs_drop::<T>() { pool.items() } else { &[] };
        let picks = (0..first.len()).collect();
        (Self { picks, greater, table: OnceLock::new(), path: None }, [first, spare].concat())
    }

    fn jump<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T], picks: Vec<usize>) {
        self.release(items, 0);
        for (place, &pick) in picks.iter().enumerate() {
            take(pool.items(), items, pool.k(), place, pick);
        }
        self.picks = picks;
    }

    #[inline(always)]
    fn step<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T]) -> bool {
        let Some(last) = self.picks.len().checked_sub(1) else { return false };
        let next = next_value(&self.greater, self.picks[last]);
        if next >= pool.items().len() {
            return self.carry(pool, items, last);
        }
        give_back(items, pool.k(), last, self.picks[last]);
        self.picks[last] = next;
        take(pool.items(), items, pool.k(), last, next);
        true
    }

    #[inline]
    fn visit_rest<T: Ord + Clone, E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        mut visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        if pool.is_set() && !needs_drop::<T>() {
            return self.visit_as_tree(pool.items(), items, visit);
        }
        if pool.k() < 2 {
            loop {
                visit(&items[..pool.k()])?;
                if !Draw::step(self, pool, items) {
                    return Ok(());
                }
            }
        }
        loop {
            self.visit_last_pairs(pool.items(), items, &mut visit)?;
            if !self.carry(pool, items, pool.k() - 2) {
                return Ok(());
            }
        }
    }

    fn last<T>(pool: Pool<T>) -> Vec<T> {
        let unused = pool.items().len() - pool.k();
        pool.into_items().split_off(unused)
    }

    fn total<T: Ord>(&self, pool: &Pool<T>) -> Option<u128> {
        if pool.is_set() {
            return binomial(pool.items().len(), pool.k());
        }
        self.table(pool).total()
    }

    fn rank<T: Ord>(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<u128, RankError> {
        let mut picks = pool.locate(arrangement)?;
        picks.sort_unstable();
        self.table(pool).rank(&picks).ok_or(RankError::Overflow)
    }

    fn unrank<T: Ord>(&self, pool: &Pool<T>, rank: u128) -> Option<Vec<usize>> {
        self.table(pool).unrank(rank)
    }
}

//! Walking through combinations.
//!
//! A combination is a rising list of picks from the sorted pool, which takes equal items from the
//! left. A step moves the last pick that has room on to the next greater value, and lines the later
//! picks up behind it. Plain data is copied from the pool. Items that own memory are lent by a
//! spare pool behind the arrangement and swapped back, as cloning them could allocate.

use super::kind::{Kind, Walk};
use super::pool::Pool;
use super::{Arrangements, RankError, rank};
use std::mem::needs_drop;
use std::sync::OnceLock;

/// The ways to choose `k` of some items, each in ascending order, in lexicographic order.
///
/// See [`Arrangements`] for the methods.
///
/// ```
/// use gridperm::perm::Combinations;
///
/// let pairs: Vec<_> = Combinations::new([3, 1, 2, 1], 2).collect();
/// assert_eq!(pairs, [[1, 1], [1, 2], [1, 3], [2, 3]]);
/// ```
pub type Combinations<T> = Arrangements<T, Unordered>;

/// The [`Kind`] of [`Combinations`].
#[derive(Clone, Debug)]
pub struct Unordered {
    picks: Vec<usize>,
    /// For each item of a multiset, the index of the first greater one. Empty for a set.
    greater: Vec<usize>,
    table: OnceLock<rank::Table>,
}

impl Kind for Unordered {}

impl Unordered {
    fn table<T: Ord>(&self, pool: &Pool<T>) -> &rank::Table {
        self.table.get_or_init(|| rank::Table::new(&pool.copies().collect::<Vec<_>>(), pool.k))
    }

    #[inline(always)]
    fn after(&self, pick: usize) -> usize {
        self.greater.get(pick).copied().unwrap_or(pick + 1)
    }

    /// Gives back the items in the places from `first` on.
    #[inline(always)]
    fn release<T>(&self, items: &mut [T], first: usize) {
        let k = self.picks.len();
        if needs_drop::<T>() {
            (first..k).for_each(|place| items.swap(place, k + self.picks[place]));
        }
    }

    /// Moves the last pick before `end` that has room, and lines the later ones up behind it.
    #[inline(always)]
    fn carry<T: Clone>(&mut self, pool: &Pool<T>, items: &mut [T], end: usize) -> bool {
        let (n, k) = (pool.sorted.len(), self.picks.len());
        for first in (0..end).rev() {
            let next = self.after(self.picks[first]);
            if next + (k - first) <= n {
                self.release(items, first);
                for (place, pick) in (first..k).zip(next..) {
                    self.picks[place] = pick;
                    take(&pool.sorted, items, k, place, pick);
                }
                return true;
            }
        }
        false
    }

    /// Runs the last two places as nested loops. `after` is `Self::after`, made cheaper for a set.
    #[inline(always)]
    fn visit_by_pairs<T: Clone, E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        after: impl Fn(&Self, usize) -> usize,
        mut visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let (sorted, k) = (&pool.sorted[..], pool.k);
        assert!(k >= 2 && k <= items.len() && k == self.picks.len());
        loop {
            let (mut outer, mut inner) = (self.picks[k - 2], self.picks[k - 1]);
            let result = loop {
                if let Err(error) = visit(&items[..k]) {
                    break Err(error);
                }
                let next = after(self, inner);
                if next < sorted.len() {
                    give_back(items, k, k - 1, inner);
                    inner = next;
                } else {
                    let next = after(self, outer);
                    if next + 1 >= sorted.len() {
                        break Ok(());
                    }
                    give_back(items, k, k - 1, inner);
                    give_back(items, k, k - 2, outer);
                    (outer, inner) = (next, next + 1);
                    take(sorted, items, k, k - 2, outer);
                }
                take(sorted, items, k, k - 1, inner);
            };
            (self.picks[k - 2], self.picks[k - 1]) = (outer, inner);
            if result.is_err() || !self.carry(pool, items, k - 2) {
                return result;
            }
        }
    }
}

#[inline(always)]
fn give_back<T>(items: &mut [T], k: usize, place: usize, pick: usize) {
    if needs_drop::<T>() {
        items.swap(place, k + pick);
    }
}

#[inline(always)]
fn take<T: Clone>(sorted: &[T], items: &mut [T], k: usize, place: usize, pick: usize) {
    if needs_drop::<T>() {
        items.swap(place, k + pick);
    } else {
        items[place] = sorted[pick].clone();
    }
}

impl Walk for Unordered {
    const ORDER_MATTERS: bool = false;

    fn start<T: Ord + Clone>(pool: &Pool<T>) -> (Self, Vec<T>) {
        let mut greater = Vec::new();
        if !pool.is_set {
            for copies in pool.copies() {
                let end = greater.len() + copies;
                greater.resize(end, end);
            }
        }
        let first = pool.sorted.get(..pool.k).unwrap_or(&[]);
        let spare = if needs_drop::<T>() { &pool.sorted[..] } else { &[] };
        let picks = (0..first.len()).collect();
        (Self { picks, greater, table: OnceLock::new() }, [first, spare].concat())
    }

    fn jump<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T], picks: Vec<usize>) {
        self.release(items, 0);
        for (place, &pick) in picks.iter().enumerate() {
            take(&pool.sorted, items, pool.k, place, pick);
        }
        self.picks = picks;
    }

    #[inline(always)]
    fn step<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T]) -> bool {
        let Some(last) = self.picks.len().checked_sub(1) else { return false };
        let next = self.after(self.picks[last]);
        if next >= pool.sorted.len() {
            return self.carry(pool, items, last);
        }
        give_back(items, pool.k, last, self.picks[last]);
        self.picks[last] = next;
        take(&pool.sorted, items, pool.k, last, next);
        true
    }

    #[inline]
    fn visit_rest<T: Ord + Clone, E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        mut visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        if pool.k < 2 {
            loop {
                visit(&items[..pool.k])?;
                if !self.step(pool, items) {
                    return Ok(());
                }
            }
        } else if pool.is_set {
            self.visit_by_pairs(pool, items, |_, pick| pick + 1, visit)
        } else {
            self.visit_by_pairs(pool, items, Self::after, visit)
        }
    }

    fn last<T>(mut pool: Pool<T>) -> Vec<T> {
        pool.sorted.split_off(pool.sorted.len() - pool.k)
    }

    fn total<T: Ord>(&self, pool: &Pool<T>) -> Option<u128> {
        if pool.is_set {
            return rank::binomial(pool.sorted.len(), pool.k);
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

//! Walking through permutations by swaps alone.
//!
//! The working copy holds the current arrangement and then the unused items, in ascending order.
//! Trading the last place for the next greater unused item keeps them so: `4 1 | 0 2 3` becomes
//! `4 2 | 0 1 3`, then `4 3 | 0 1 2`. When at most one item is unused such sweeps are too short to
//! pay, so the last four items are held in registers instead, and their orders are written out with
//! stores alone. (Swaps would reload what was just stored, which took four times as long.)

use super::kind::{Kind, Walk};
use super::pool::Pool;
use super::step::{next_permutation, step_before};
use super::{Arrangements, RankError, rank};
use std::mem::{needs_drop, swap};

/// The ways to put `k` of some items in a row, in lexicographic order.
///
/// See [`Arrangements`] for the methods.
///
/// ```
/// use gridperm::perm::Permutations;
///
/// let words: Vec<String> = Permutations::new("bob".chars(), 2).map(String::from_iter).collect();
/// assert_eq!(words, ["bb", "bo", "ob"]);
/// ```
pub type Permutations<T> = Arrangements<T, Ordered>;

/// The [`Kind`] of [`Permutations`].
#[derive(Clone, Debug)]
pub struct Ordered {
    /// No unused item before this index is greater than the one in the last place.
    cursor: usize,
    /// Whether at most one item is unused, so that the arrangement fixes the whole working copy.
    is_whole: bool,
}

impl Kind for Ordered {}

impl Walk for Ordered {
    const ORDER_MATTERS: bool = true;

    fn start<T: Ord + Clone>(pool: &Pool<T>) -> (Self, Vec<T>) {
        let is_whole = pool.k > 0 && pool.sorted.len().saturating_sub(pool.k) <= 1;
        (Self { cursor: pool.k, is_whole }, pool.sorted.clone())
    }

    fn jump<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T], picks: Vec<usize>) {
        let mut unused = vec![true; pool.sorted.len()];
        picks.iter().for_each(|&pick| unused[pick] = false);
        let order = picks.into_iter().chain((0..unused.len()).filter(|&pick| unused[pick]));
        items.iter_mut().zip(order).for_each(|(item, pick)| item.clone_from(&pool.sorted[pick]));
        self.cursor = pool.k;
    }

    #[inline(always)]
    fn step<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T]) -> bool {
        if self.is_whole {
            return next_permutation(items);
        }
        let k = pool.k;
        let Some(last) = k.checked_sub(1) else { return false };
        while self.cursor < items.len() {
            self.cursor += 1;
            if items[last] < items[self.cursor - 1] {
                items.swap(last, self.cursor - 1);
                return true;
            }
        }
        self.cursor = k;
        carry(items, k)
    }

    #[inline]
    fn visit_rest<T: Ord + Clone, E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        mut visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let k = pool.k;
        self.cursor = k;
        if k >= 4 && self.is_whole {
            visit_by_tails(items, k, visit)
        } else if k == 0 {
            visit(&[])
        } else {
            visit_by_sweeps(items, k, visit)
        }
    }

    fn last<T>(pool: Pool<T>) -> Vec<T> {
        pool.sorted.into_iter().rev().take(pool.k).collect()
    }

    fn total<T: Ord>(&self, pool: &Pool<T>) -> Option<u128> {
        if pool.is_set {
            return rank::falling_factorial(pool.sorted.len(), pool.k);
        }
        rank::Stock::new(pool.copies(), 0, pool.k).total()
    }

    fn rank<T: Ord>(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<u128, RankError> {
        let rank = pool.is_set.then(|| rank::rank_in_set(&pool.sorted, arrangement)).flatten();
        if let Some(rank) = rank {
            return Ok(rank);
        }
        // This also tells why an arrangement of a set has no rank.
        let picks = pool.locate(arrangement)?;
        rank::rank_in_multiset(pool.copies(), &picks).ok_or(RankError::Overflow)
    }

    fn unrank<T: Ord>(&self, pool: &Pool<T>, rank: u128) -> Option<Vec<usize>> {
        if pool.is_set {
            return rank::unrank_in_set(pool.sorted.len(), pool.k, rank);
        }
        rank::unrank_in_multiset(&pool.copies().collect::<Vec<_>>(), pool.k, rank)
    }
}

/// Takes a step when no unused item is greater than the one in the last place.
#[inline]
fn carry<T: Ord>(items: &mut [T], k: usize) -> bool {
    let (current, unused) = items.split_at_mut(k);
    // Most often the place before the last can grow, and takes the next greater item.
    if let [.., pivot, last] = current
        && pivot < last
        && !unused.is_empty()
    {
        let heir = unused.iter().position(|item| *pivot < *item);
        swap(pivot, heir.map_or(&mut *last, |heir| &mut unused[heir]));
        unused.iter_mut().rev().for_each(|item| swap(last, item));
        return true;
    }
    unused.reverse();
    step_before(items, k - 1, T::lt)
}

#[inline]
fn visit_by_sweeps<T: Ord, E>(
    items: &mut [T],
    k: usize,
    mut visit: impl FnMut(&[T]) -> Result<(), E>,
) -> Result<(), E> {
    loop {
        let (current, unused) = items.split_at_mut(k);
        visit(current)?;
        for item in unused {
            if current[k - 1] < *item {
                swap(&mut current[k - 1], item);
                visit(current)?;
            }
        }
        if !carry(items, k) {
            return Ok(());
        }
    }
}

/// Visits arrangements that leave at most one item unused, of at least four items.
#[inline]
fn visit_by_tails<T: Ord + Clone, E>(
    items: &mut [T],
    k: usize,
    mut visit: impl FnMut(&[T]) -> Result<(), E>,
) -> Result<(), E> {
    let n = items.len();
    assert!(n >= 4 && k <= n && k >= 4);
    // Cloning an item that owns memory could allocate.
    while needs_drop::<T>() || !items[n - 3..].is_sorted() {
        visit(&items[..k])?;
        if !next_permutation(items) {
            return Ok(());
        }
    }
    macro_rules! show {
        ($($item:ident)*) => {
            *items.last_chunk_mut().expect("there are four items") = [$($item.clone()),*];
            visit(&items[..k])?;
        };
    }
    loop {
        let [mut head, mut a, mut b, mut c] =
            items.last_chunk().expect("there are four items").clone();
        loop {
            show!(head a b c);
            if a < b && b < c {
                show!(c b);
                show!(b a c);
                show!(c a);
                show!(c a b);
                show!(b a);
            } else if a < b {
                show!(b a c);
                show!(c a);
            } else if b < c {
                show!(c b);
                show!(c a b);
            }
            if head < a {
                swap(&mut head, &mut a);
            } else if head < b {
                swap(&mut head, &mut b);
            } else if head < c {
                swap(&mut head, &mut c);
            } else {
                break;
            }
        }
        if !step_before(items, n - 4, T::lt) {
            return Ok(());
        }
    }
}

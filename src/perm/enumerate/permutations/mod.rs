//! The cursor of permutations.
//!
//! The working copy holds the current arrangement and then the unused items, in ascending order.
//! Swapping the last place with the next greater unused item keeps them so: `4 1 | 0 2 3` becomes
//! `4 2 | 0 1 3`, then `4 3 | 0 1 2`. That pass over the unused items is a *sweep*.
//!
//! When at most one item is unused, a sweep is too short to help. The last four items, the *tail*,
//! are then held in registers, and their orders are written out with stores alone. Swaps would
//! reload what was just stored. This makes listing them 9 times as fast.

mod by_position;
mod multiset_rank;
mod set_rank;

use super::arrangements::Arrangements;
use super::counting::falling_factorial;
use super::error::RankError;
use super::multiset::{Draw, Kind};
use super::pool::Pool;
use super::prune::Unused;
use crate::perm::step::{next_permutation, step_before};
use std::mem::{needs_drop, swap};

/// The ways to put `k` of some items in a row, in lexicographic order.
///
/// `new` goes by value, so equal items give no duplicates. `by_position` tells them apart. See
/// [`Arrangements`] for the methods.
///
/// ```
/// use gridperm::perm::Permutations;
///
/// let words: Vec<String> = Permutations::new("bob".chars(), 2).map(String::from_iter).collect();
/// assert_eq!(words, ["bb", "bo", "ob"]);
/// assert_eq!(Permutations::by_position("bob".chars(), 2).count(), 6);
/// ```
pub type Permutations<T> = Arrangements<T, Ordered>;

/// The [`Kind`] of [`Permutations`].
///
/// ```
/// use gridperm::perm::{Arrangements, Ordered};
///
/// assert_eq!(Arrangements::<_, Ordered>::new(0..4, 2).count(), 12);
/// ```
#[derive(Clone, Debug)]
pub struct Ordered {
    /// No unused item before this index is greater than the one in the last place.
    next_unused: usize,
    /// Whether at most one item is unused, so that the arrangement fixes the whole working copy.
    is_whole: bool,
}

impl Kind for Ordered {}

impl Draw for Ordered {
    const ORDER_MATTERS: bool = true;

    type Prefixes = Unused;

    fn prefixes<T: Ord>(pool: &Pool<T>) -> Unused {
        Unused::new(pool.copies(), pool.k())
    }

    fn start<T: Ord + Clone>(pool: &Pool<T>) -> (Self, Vec<T>) {
        let is_whole = pool.k() > 0 && pool.items().len().saturating_sub(pool.k()) <= 1;
        (Self { next_unused: pool.k(), is_whole }, pool.items().to_vec())
    }

    fn jump<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T], picks: Vec<usize>) {
        let mut unused = vec![true; pool.items().len()];
        picks.iter().for_each(|&pick| unused[pick] = false);
        let order = picks.into_iter().chain((0..unused.len()).filter(|&pick| unused[pick]));
        items.iter_mut().zip(order).for_each(|(item, pick)| item.clone_from(&pool.items()[pick]));
        self.next_unused = pool.k();
    }

    #[inline(always)]
    fn step<T: Ord + Clone>(&mut self, pool: &Pool<T>, items: &mut [T]) -> bool {
        if self.is_whole {
            return next_permutation(items);
        }
        let k = pool.k();
        let Some(last) = k.checked_sub(1) else { return false };
        while self.next_unused < items.len() {
            self.next_unused += 1;
            if items[last] < items[self.next_unused - 1] {
                items.swap(last, self.next_unused - 1);
                return true;
            }
        }
        self.next_unused = k;
        carry(items, k)
    }

    #[inline]
    fn visit_rest<T: Ord + Clone, E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        mut visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let k = pool.k();
        self.next_unused = k;
        if k >= 4 && self.is_whole {
            visit_by_tails(items, k, visit)
        } else if k == 0 {
            visit(&[])
        } else {
            visit_by_sweeps(items, k, visit)
        }
    }

    fn last<T>(pool: Pool<T>) -> Vec<T> {
        let k = pool.k();
        pool.into_items().into_iter().rev().take(k).collect()
    }

    fn total<T: Ord>(&self, pool: &Pool<T>) -> Option<u128> {
        if pool.is_set() {
            return falling_factorial(pool.items().len(), pool.k());
        }
        multiset_rank::total(pool.copies(), pool.k())
    }

    fn rank<T: Ord>(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<u128, RankError> {
        let rank = pool.is_set().then(|| set_rank::rank(pool.items(), arrangement)).flatten();
        if let Some(rank) = rank {
            return Ok(rank);
        }
        // This also tells why an arrangement of a set has no rank.
        let picks = pool.locate(arrangement)?;
        multiset_rank::rank(pool.copies(), &picks).ok_or(RankError::Overflow)
    }

    fn unrank<T: Ord>(&self, pool: &Pool<T>, rank: u128) -> Option<Vec<usize>> {
        if pool.is_set() {
            return set_rank::unrank(pool.items().len(), pool.k(), rank);
        }
        multiset_rank::unrank(&pool.copies().collect::<Vec<_>>(), pool.k(), rank)
    }
}

/// Takes a step when no unused item is greater than the one in the last place.
#[inline]
fn carry<T: Ord>(items: &mut [T], k: usize) -> bool {
    let (current, unused) = items.split_at_mut(k);
    // Most often the pivot is the place before the last. Handling that here is 1.6 times as fast.
    if let [.., pivot, last] = current
        && pivot < last
        && !unused.is_empty()
    {
        let successor = unused.iter().position(|item| *pivot < *item);
        swap(pivot, successor.map_or(&mut *last, |successor| &mut unused[successor]));
        unused.iter_mut().rev().for_each(|item| swap(last, item));
        return true;
    }
    unused.reverse();
    step_before(items, k - 1, T::lt)
}

/// Visits arrangements of at least one item, a sweep at a time.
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
    // Step plainly until the last three items ascend, as the loop below expects. Items that own
    // memory never leave this loop, since cloning them could allocate.
    while needs_drop::<T>() || !items[n - 3..].is_sorted() {
        visit(&items[..k])?;
        if !next_permutation(items) {
            return Ok(());
        }
    }
    macro_rules! write_and_visit {
        ($($item:ident)*) => {
            *items.last_chunk_mut().expect("there are four items") = [$($item.clone()),*];
            visit(&items[..k])?;
        };
    }
    loop {
        let [mut head, mut a, mut b, mut c] =
            items.last_chunk().expect("there are four items").clone();
        loop {
            // The distinct orders of `a <= b <= c`. Each line writes only the places that change.
            write_and_visit!(head a b c);
            if a < b && b < c {
                write_and_visit!(c b);
                write_and_visit!(b a c);
                write_and_visit!(c a);
                write_and_visit!(c a b);
                write_and_visit!(b a);
            } else if a < b {
                write_and_visit!(b a c);
                write_and_visit!(c a);
            } else if b < c {
                write_and_visit!(c b);
                write_and_visit!(c a b);
            }
            // Swapping `head` with its successor keeps the other three ascending.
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

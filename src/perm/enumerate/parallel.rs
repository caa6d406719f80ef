//! Whole enumerations on many threads.
//!
//! Threads claim equal blocks of ranks in order, jump to them and run the serial loop, which is
//! several times as fast as a search that rejects nothing.

use super::arrangements::Arrangements;
use super::multiset::Kind;
use crate::perm::cutoff::Cutoff;
use rayon::prelude::*;
use std::convert::Infallible;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// Long enough to hide the cost of the jump, even if a visit costs nothing.
const LONGEST_BLOCK: usize = 1 << 17;
const BLOCKS_PER_THREAD: usize = 16;

/// With the `rayon` feature: the remaining arrangements on every thread of rayon's current pool.
impl<T: Ord + Clone + Send + Sync, K: Kind> Arrangements<T, K> {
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
        self.par_count_if(
            #[inline(always)]
            |arrangement| {
                visit(arrangement);
                false
            },
        );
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
        self.count_on_threads(
            #[inline(always)]
            |arrangement| visit(arrangement).map(|()| false),
        )
        .map(drop)
    }

    /// The first arrangement in order that passes `test`, for any number of threads.
    ///
    /// ```
    /// let orders = gridperm::perm::Permutations::new(0..4, 4);
    /// assert_eq!(orders.par_find(|order| order[3] == 0), Some(vec![1, 2, 3, 0]));
    /// ```
    pub fn par_find(self, test: impl Fn(&[T]) -> bool + Sync) -> Option<Vec<T>> {
        self.count_on_threads(
            #[inline(always)]
            |found| if test(found) { Err(found.to_vec()) } else { Ok(false) },
        )
        .err()
    }

    /// How many arrangements pass `test`.
    ///
    /// ```
    /// let hands = gridperm::perm::Combinations::new(0..52, 5);
    /// let flushes = hands.par_count_if(|hand| hand[0] / 13 == hand[4] / 13);
    /// assert_eq!(flushes, 5148);
    /// ```
    pub fn par_count_if(self, test: impl Fn(&[T]) -> bool + Sync) -> u64 {
        let Ok(count) = self.count_on_threads(
            #[inline(always)]
            |arrangement| Ok::<_, Infallible>(test(arrangement)),
        );
        count
    }

    /// How often `test` is true, or its earliest error.
    fn count_on_threads<E: Send>(
        &self,
        test: impl Fn(&[T]) -> Result<bool, E> + Sync,
    ) -> Result<u64, E> {
        let threads = rayon::current_num_threads();
        // A jump also costs time for each item.
        let longest = LONGEST_BLOCK.max(self.pool().items().len().saturating_mul(256));
        let length = (self.size_hint().0 / (threads * BLOCKS_PER_THREAD)).clamp(1, longest);
        let unclaimed = AtomicUsize::new(0);
        let cutoff = Cutoff::new();
        let work = || {
            let mut count = 0;
            loop {
                let block = unclaimed.fetch_add(1, Relaxed);
                let mut rest = self.clone();
                rest.pass_over(block as u128 * length as u128);
                let is_cut_off = || cutoff.excludes(block);
                let (passed, end) = rest.count_in_block(length, is_cut_off, &test);
                count += passed;
                match end {
                    Err(BlockEnd::Done) => {}
                    Ok(()) | Err(BlockEnd::CutOff) => return Ok(count),
                    Err(BlockEnd::Failed(error)) => {
                        cutoff.lower_to(block);
                        return Err((block, error));
                    }
                }
            }
        };
        let ends = (0..threads).into_par_iter().with_max_len(1).map(|_| cutoff.stop_on_panic(work));
        let merge = |a: Result<u64, (usize, E)>, b: Result<u64, (usize, E)>| match (a, b) {
            (Ok(a), Ok(b)) => Ok(a + b),
            (Err(a), Err(b)) => Err(if a.0 < b.0 { a } else { b }),
            (Err(error), Ok(_)) | (Ok(_), Err(error)) => Err(error),
        };
        ends.reduce(|| Ok(0), merge).map_err(|(_, error)| error)
    }

    /// How many of the next `left` arrangements pass `test`, and why the count ended.
    fn count_in_block<E>(
        &mut self,
        mut left: usize,
        is_cut_off: impl Fn() -> bool,
        test: &impl Fn(&[T]) -> Result<bool, E>,
    ) -> (u64, Result<(), BlockEnd<E>>) {
        let mut passed = 0;
        let end = self.try_for_each(
            #[inline(always)]
            |arrangement| {
                if is_cut_off() {
                    return Err(BlockEnd::CutOff);
                }
                passed += u64::from((*test)(arrangement).map_err(BlockEnd::Failed)?);
                left -= 1;
                if left == 0 { Err(BlockEnd::Done) } else { Ok(()) }
            },
        );
        (passed, end)
    }
}

/// Why a thread left a block before the last arrangement of all.
enum BlockEnd<E> {
    Done,
    CutOff,
    Failed(E),
}

//! The interface that permutations and combinations share.

use super::cursor::Kind;
use super::error::RankError;
use super::pool::Pool;
use std::convert::Infallible;
use std::iter::FusedIterator;

/// Below this distance, stepping is quicker than ranking and unranking.
const SHORTEST_JUMP: u128 = 128;

/// The arrangements of `k` out of n items: [`Permutations`](super::Permutations) or
/// [`Combinations`](super::Combinations).
///
/// They go by value, in lexicographic order, whatever order the items came in, and equal items give
/// no duplicates. [`for_each`](Self::for_each), [`try_for_each`](Self::try_for_each) and
/// [`advance`](Self::advance) lend each arrangement and allocate nothing. The [`Iterator`] yields a
/// `Vec` for each; its `size_hint` is exact where the number fits, and its `nth`, `last` and
/// `count` jump. All carry on from the same position, so they can be mixed. If a visitor panics,
/// the position is just after the arrangement that it was given.
///
/// ```
/// use gridperm::perm::Permutations;
///
/// let mut orders = Permutations::new(0..20, 20);
/// assert_eq!(orders.nth(1_000_000_000).unwrap()[..10], [0, 1, 2, 3, 4, 5, 6, 9, 8, 7]);
/// ```
#[derive(Clone, Debug)]
#[must_use = "arrangements are made only when asked for"]
pub struct Arrangements<T, K> {
    pool: Pool<T>,
    /// The cursor's working copy, which starts with the current arrangement.
    items: Vec<T>,
    cursor: K,
    current: Current,
}

/// What has become of the arrangement at the cursor.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Current {
    Pending,
    Given,
    PastTheEnd,
}

impl<T: Ord + Clone, K: Kind> Arrangements<T, K> {
    /// Starts before the first arrangement of `k` of the items.
    ///
    /// `k == 0` gives one empty arrangement, and `k > n` none. Sorts the items and clones each at
    /// most twice; for items that are not `Clone`, pass references.
    ///
    /// ```
    /// use gridperm::perm::Permutations;
    ///
    /// assert_eq!(Permutations::new([2, 1], 2).collect::<Vec<_>>(), [[1, 2], [2, 1]]);
    /// assert_eq!(Permutations::new([2, 1], 3).next(), None);
    /// ```
    pub fn new(items: impl IntoIterator<Item = T>, k: usize) -> Self {
        let pool = Pool::new(items.into_iter().collect(), k);
        let (cursor, items) = K::start(&pool);
        let current = if pool.is_too_small() { Current::PastTheEnd } else { Current::Pending };
        Self { pool, items, cursor, current }
    }

    /// Lends the next arrangement, or gives `None` ever after the last.
    ///
    /// Takes O(k) time or less on average, and O(1) for distinct items unless they are combinations
    /// of nearly all.
    ///
    /// ```
    /// let mut pairs = gridperm::perm::Combinations::new(1..=3, 2);
    /// let mut products = Vec::new();
    /// while let Some(pair) = pairs.advance() {
    ///     products.push(pair[0] * pair[1]);
    /// }
    /// assert_eq!(products, [2, 3, 6]);
    /// ```
    #[inline(always)]
    pub fn advance(&mut self) -> Option<&[T]> {
        if self.current != Current::Given {
            if self.current == Current::PastTheEnd {
                return None;
            }
            self.current = Current::Given;
        } else if !self.cursor.step(&self.pool, &mut self.items) {
            self.current = Current::PastTheEnd;
            return None;
        }
        Some(&self.items[..self.pool.k()])
    }

    /// Lends each remaining arrangement to `visit`. This is the fastest way through them.
    ///
    /// ```
    /// let mut derangements = 0;
    /// gridperm::perm::Permutations::new(0..5, 5).for_each(|order| {
    ///     derangements += usize::from((0..5).all(|place| order[place] != place));
    /// });
    /// assert_eq!(derangements, 44);
    /// ```
    #[inline]
    pub fn for_each(mut self, mut visit: impl FnMut(&[T])) {
        let Ok(()) = self.try_for_each(
            #[inline(always)]
            move |arrangement| {
                visit(arrangement);
                Ok::<(), Infallible>(())
            },
        );
    }

    /// Like [`for_each`](Self::for_each), but can stop or fail, and carry on later.
    ///
    /// # Errors
    ///
    /// The first error of `visit`. The position is then just after that arrangement.
    ///
    /// ```
    /// let mut triples = gridperm::perm::Combinations::new(1..20, 3);
    /// let is_right_angled = |t: &[i32]| t[0] * t[0] + t[1] * t[1] == t[2] * t[2];
    /// let stop = |t: &[i32]| if is_right_angled(t) { Err(t[2]) } else { Ok(()) };
    /// assert_eq!(triples.try_for_each(stop), Err(5));
    /// assert_eq!(triples.try_for_each(stop), Err(13));
    /// ```
    #[inline]
    pub fn try_for_each<E>(&mut self, visit: impl FnMut(&[T]) -> Result<(), E>) -> Result<(), E> {
        if self.advance().is_some() {
            self.cursor.visit_rest(&self.pool, &mut self.items, visit)?;
            self.current = Current::PastTheEnd;
        }
        Ok(())
    }

    /// The exact number of arrangements, wherever the position is.
    ///
    /// Takes O(k) time for distinct items, and is linear in n otherwise.
    ///
    /// # Errors
    ///
    /// [`RankError::Overflow`] if the number is above `u128::MAX`.
    ///
    /// ```
    /// use gridperm::perm::Permutations;
    ///
    /// assert_eq!(Permutations::new("mississippi".chars(), 11).total(), Ok(34_650));
    /// ```
    pub fn total(&self) -> Result<u128, RankError> {
        if self.pool.is_too_small() {
            return Ok(0);
        }
        self.cursor.total(&self.pool).ok_or(RankError::Overflow)
    }

    /// How many arrangements come before this one. A combination may be given in any order.
    ///
    /// Works even where the total does not fit, in O(n log n) time.
    ///
    /// # Errors
    ///
    /// If it is not an arrangement of `k` of the items, or its rank is above `u128::MAX`.
    ///
    /// ```
    /// use gridperm::perm::Permutations;
    ///
    /// assert_eq!(Permutations::new(0..3, 3).rank(&[1, 2, 0]), Ok(3));
    /// ```
    pub fn rank(&self, arrangement: &[T]) -> Result<u128, RankError> {
        let expected = self.pool.k();
        let found = arrangement.len();
        if found != expected {
            return Err(RankError::WrongLength { expected, found });
        }
        self.cursor.rank(&self.pool, arrangement)
    }

    /// The arrangement with this [`rank`](Self::rank), at the same cost.
    ///
    /// # Errors
    ///
    /// [`RankError::OutOfRange`] unless the rank is below the total.
    ///
    /// ```
    /// use gridperm::perm::Combinations;
    ///
    /// let draws = Combinations::new(1..=49, 6);
    /// assert_eq!(draws.unrank(13_983_815), Ok(vec![44, 45, 46, 47, 48, 49]));
    /// ```
    pub fn unrank(&self, rank: u128) -> Result<Vec<T>, RankError> {
        Ok(self.picks(rank)?.iter().map(|&pick| self.pool.sorted()[pick].clone()).collect())
    }

    /// Moves forwards or back, so that the arrangement with this rank comes next.
    ///
    /// Seeking to the total leaves nothing, so a count of finished arrangements is always a place
    /// to resume from. Costs as much as [`unrank`](Self::unrank), plus O(n).
    ///
    /// # Errors
    ///
    /// [`RankError::OutOfRange`] if the rank is above the total. The position is then unchanged.
    ///
    /// ```
    /// let mut orders = gridperm::perm::Permutations::new(0..3, 3);
    /// orders.seek(4)?;
    /// assert_eq!(orders.collect::<Vec<_>>(), [[2, 0, 1], [2, 1, 0]]);
    /// # Ok::<(), gridperm::perm::RankError>(())
    /// ```
    pub fn seek(&mut self, rank: u128) -> Result<(), RankError> {
        match self.picks(rank) {
            Ok(picks) => self.jump(picks),
            Err(RankError::OutOfRange { total, .. }) if rank == total => self.end(),
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Makes the arrangement with these picks the next.
    fn jump(&mut self, picks: Vec<usize>) {
        self.cursor.jump(&self.pool, &mut self.items, picks);
        self.current = Current::Pending;
    }

    fn end(&mut self) {
        self.current = Current::PastTheEnd;
    }

    #[cfg(feature = "rayon")]
    pub(super) fn pool(&self) -> &Pool<T> {
        &self.pool
    }

    pub(super) fn into_pool(self) -> Pool<T> {
        self.pool
    }

    /// The picks of items that came from the pool.
    fn locate(&self, items: &[T]) -> Vec<usize> {
        self.pool.locate(items).expect("the items are from the pool")
    }

    /// The picks of the arrangement with this rank.
    fn picks(&self, rank: u128) -> Result<Vec<usize>, RankError> {
        let picks = (!self.pool.is_too_small()).then(|| self.cursor.unrank(&self.pool, rank));
        match picks.flatten() {
            Some(picks) => Ok(picks),
            None => Err(RankError::OutOfRange { rank, total: self.total()? }),
        }
    }

    /// The rank of the arrangement that comes next, if it fits.
    fn next_rank(&self) -> Option<u128> {
        if self.current == Current::PastTheEnd {
            return self.total().ok();
        }
        let current = &self.items[..self.pool.k()];
        let is_first = *current == self.pool.sorted()[..self.pool.k()];
        let rank = if is_first { 0 } else { self.rank(current).ok()? };
        rank.checked_add(u128::from(self.current == Current::Given))
    }

    /// Moves past `count` arrangements, or to the end.
    pub(super) fn pass_over(&mut self, mut count: u128) {
        // A jump reads the whole pool.
        while count >= SHORTEST_JUMP.max(self.pool.sorted().len() as u128) {
            if let Some(rank) = self.next_rank().and_then(|rank| rank.checked_add(count)) {
                return self.seek(rank).unwrap_or_else(|_| self.end());
            }
            if self.current != Current::Pending && self.advance().is_none() {
                return;
            }
            count = self.jump_within_suffix(count);
        }
        (0..count).all(|_| self.advance().is_some());
    }

    /// Where ranks overflow, they still fit among the arrangements that share a long enough prefix
    /// with the current one. Moves up to `count` on among those, and gives what is left of `count`.
    fn jump_within_suffix(&mut self, count: u128) -> u128 {
        let current = self.items[..self.pool.k()].to_vec();
        let target = |settled: usize| {
            let suffixes = self.after_prefix(&current[..settled]);
            let rank = suffixes.rank(&current[settled..]).ok()?.checked_add(count)?;
            Some((suffixes, rank))
        };
        let lengths: Vec<_> = (0..current.len()).collect();
        let settled = lengths.partition_point(|&settled| target(settled).is_none());
        let (suffixes, rank) = target(settled).expect("the empty suffix has rank 0");
        let (suffix, left_over) = match suffixes.unrank(rank) {
            Err(RankError::OutOfRange { total, .. }) => {
                (K::last(suffixes.pool), Some(rank - total))
            }
            within => (within.expect("the rank is in range"), None),
        };
        self.jump(self.locate(&[&current[..settled], &suffix].concat()));
        if left_over.is_some() {
            self.current = Current::Given;
        }
        left_over.unwrap_or(0)
    }

    /// The ways to complete an arrangement that starts with `prefix`.
    fn after_prefix(&self, prefix: &[T]) -> Self {
        let mut picks = self.locate(prefix);
        picks.sort_unstable();
        let is_left = |pick: &usize| match K::ORDER_MATTERS {
            true => picks.binary_search(pick).is_err(),
            false => picks.last() < Some(pick),
        };
        let left = (0..self.pool.sorted().len()).filter(is_left);
        Self::new(left.map(|pick| self.pool.sorted()[pick].clone()), self.pool.k() - prefix.len())
    }

    /// How many arrangements remain, if that fits.
    fn remaining(&self) -> Option<usize> {
        if self.current == Current::PastTheEnd {
            return Some(0);
        }
        usize::try_from(self.total().ok()? - self.next_rank()?).ok()
    }
}

impl<T: Ord + Clone, K: Kind> Iterator for Arrangements<T, K> {
    type Item = Vec<T>;

    #[inline]
    fn next(&mut self) -> Option<Vec<T>> {
        self.advance().map(<[T]>::to_vec)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = self.remaining();
        (remaining.unwrap_or(usize::MAX), remaining)
    }

    fn nth(&mut self, n: usize) -> Option<Vec<T>> {
        self.pass_over(n as u128);
        self.next()
    }

    /// # Panics
    ///
    /// If the number is above `usize::MAX`, like `count` on a range. [`total`](Self::total) returns
    /// an error instead.
    fn count(self) -> usize {
        self.remaining().expect("more arrangements than fit in a usize; use `total`")
    }

    fn last(mut self) -> Option<Vec<T>> {
        self.advance()?;
        Some(K::last(self.pool))
    }
}

impl<T: Ord + Clone, K: Kind> FusedIterator for Arrangements<T, K> {}

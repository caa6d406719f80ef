//! The interface that every kind of enumeration shares.

use super::cursor::Family;
use super::error::RankError;
use super::pool::Pool;
use super::sample::Random;
use std::iter::FusedIterator;

/// Below this distance, stepping is quicker than ranking and unranking.
const SHORTEST_JUMP: u128 = 128;

/// An enumeration in lexicographic order: [`Permutations`](super::Permutations),
/// [`Combinations`](super::Combinations),
/// [`CombinationsWithReplacement`](super::CombinationsWithReplacement),
/// [`Subsets`](super::Subsets), [`Product`](super::Product), [`Compositions`](super::Compositions),
/// [`Partitions`](super::Partitions) or [`SetPartitions`](super::SetPartitions).
///
/// [`for_each`](Self::for_each), [`try_for_each`](Self::try_for_each) and
/// [`advance`](Self::advance) lend each arrangement and allocate nothing for it. The [`Iterator`]
/// yields a `Vec` for each; its `size_hint` is exact where the number fits, and its `nth`, `last`
/// and `count` jump. All carry on from the same position, so they can be mixed. If a visitor
/// panics, the position is just after the arrangement that it was given.
///
/// Permutations and combinations by value move their items. The other kinds copy them with
/// `clone_from`, so pass references to items that own memory.
///
/// ```
/// use gridperm::perm::Permutations;
///
/// let mut orders = Permutations::new(0..20, 20);
/// assert_eq!(orders.nth(1_000_000_000).unwrap()[..10], [0, 1, 2, 3, 4, 5, 6, 9, 8, 7]);
/// ```
///
/// # Panics
///
/// Whatever lists or samples arrangements panics if a single one does not fit in memory, as with
/// `Partitions::new(usize::MAX)`. Constructors and [`total`](Self::total) need no such memory.
#[derive(Clone, Debug)]
#[must_use = "arrangements are made only when asked for"]
pub struct Arrangements<T, K> {
    pool: Pool<T>,
    /// The cursor's working copy, from which arrangements are lent.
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

impl<T: Clone, K: Family<T>> Arrangements<T, K> {
    /// Starts before the arrangement at the cursor, which is the first.
    pub(super) fn from_parts(pool: Pool<T>, items: Vec<T>, cursor: K) -> Self {
        let current = if cursor.is_empty(&pool) { Current::PastTheEnd } else { Current::Pending };
        Self { pool, items, cursor, current }
    }

    /// Lends the next arrangement, or gives `None` ever after the last.
    ///
    /// Takes O(1) time on average, or O(k) where most places have one choice: with many equal items,
    /// or in combinations of nearly all. Permutations by position take O(k).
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
        Some(self.cursor.current(&self.pool, &mut self.items))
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
                Ok::<(), !>(())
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
    /// Takes O(k) time for k distinct items. The other kinds give their costs.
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
        if self.cursor.is_empty(&self.pool) {
            return Ok(0);
        }
        self.cursor.total(&self.pool).ok_or(RankError::Overflow)
    }

    /// How many arrangements come before this one. A combination or a subset may be given in any
    /// order. Where equal items are told apart, this is the rank of the first that looks the same;
    /// [`next_rank`](Self::next_rank) tells them apart.
    ///
    /// Works even where the total does not fit. Permutations and combinations by value take
    /// O(n log n) time; the other kinds scan their items for each place.
    ///
    /// # Errors
    ///
    /// If it is not one of the arrangements, or its rank is above `u128::MAX`.
    ///
    /// ```
    /// use gridperm::perm::Permutations;
    ///
    /// assert_eq!(Permutations::new(0..3, 3).rank(&[1, 2, 0]), Ok(3));
    /// ```
    pub fn rank(&self, arrangement: &[T]) -> Result<u128, RankError>
    where
        T: PartialEq,
    {
        self.cursor.rank(&self.pool, arrangement)
    }

    /// The rank of the arrangement that comes next, or the total after the last. It is the place
    /// to [`seek`](Self::seek) to resume, and 1 more than the rank of the arrangement just given.
    ///
    /// Costs no more than [`rank`](Self::rank).
    ///
    /// # Errors
    ///
    /// [`RankError::Overflow`] if it is above `u128::MAX`.
    ///
    /// ```
    /// let mut rolls = gridperm::perm::Product::repeat(1..=6, 3);
    /// assert_eq!(rolls.find(|roll| roll.iter().sum::<u8>() == 10), Some(vec![1, 3, 6]));
    /// assert_eq!(rolls.next_rank(), Ok(18));
    /// ```
    pub fn next_rank(&self) -> Result<u128, RankError> {
        if self.current == Current::PastTheEnd {
            return self.total();
        }
        let given = u128::from(self.current == Current::Given);
        let rank = self.cursor.position(&self.pool, &self.items);
        rank.and_then(|rank| rank.checked_add(given)).ok_or(RankError::Overflow)
    }

    /// The arrangement with this [`rank`](Self::rank), at the same cost.
    ///
    /// # Errors
    ///
    /// [`RankError::OutOfRange`] unless the rank is below the total, and [`RankError::TooLong`] if
    /// an arrangement does not fit in memory.
    ///
    /// ```
    /// use gridperm::perm::Combinations;
    ///
    /// let draws = Combinations::new(1..=49, 6);
    /// assert_eq!(draws.unrank(13_983_815), Ok(vec![44, 45, 46, 47, 48, 49]));
    /// ```
    pub fn unrank(&self, rank: u128) -> Result<Vec<T>, RankError> {
        let found = if self.can_list()? { self.cursor.unrank(&self.pool, rank) } else { None };
        match found {
            Some(arrangement) => Ok(arrangement),
            None => Err(RankError::OutOfRange { rank, total: self.total()? }),
        }
    }

    /// Moves forwards or back, so that the arrangement with this rank comes next.
    ///
    /// Seeking to the total leaves nothing, so a count of finished arrangements is always a place
    /// to resume from. Costs as much as [`unrank`](Self::unrank), plus O(n).
    ///
    /// # Errors
    ///
    /// [`RankError::OutOfRange`] if the rank is above the total, and [`RankError::TooLong`] if an
    /// arrangement does not fit in memory. The position is then unchanged.
    ///
    /// ```
    /// let mut orders = gridperm::perm::Permutations::new(0..3, 3);
    /// orders.seek(4)?;
    /// assert_eq!(orders.collect::<Vec<_>>(), [[2, 0, 1], [2, 1, 0]]);
    /// # Ok::<(), gridperm::perm::RankError>(())
    /// ```
    pub fn seek(&mut self, rank: u128) -> Result<(), RankError> {
        if self.can_list()? && self.cursor.seek(&self.pool, &mut self.items, rank) {
            self.current = Current::Pending;
            return Ok(());
        }
        let total = self.total()?;
        if rank > total {
            return Err(RankError::OutOfRange { rank, total });
        }
        self.current = Current::PastTheEnd;
        Ok(())
    }

    /// One of all the arrangements, each as likely as any other, or `None` if there are none. The
    /// position plays no part.
    ///
    /// `random` gives 64 uniform bits a call: with the `rand` crate, `|| rng.next_u64()`. It is
    /// called until a draw is accepted, so a constant will not do.
    ///
    /// The draw is exactly uniform if the bits are, for any total, and the same bits give the same
    /// draw on every platform. Where the total fits in a `u128`, this is [`unrank`](Self::unrank) of
    /// a random rank. Beyond that it takes about O(n + k) time, and up to √n times as long for
    /// equal items, subsets and partitions.
    ///
    /// ```
    /// use std::hash::{BuildHasher, RandomState};
    ///
    /// let mut deck = gridperm::perm::Permutations::new(0..52, 52)
    ///     .sample(|| RandomState::new().hash_one(0))
    ///     .unwrap();
    /// assert!(!deck.is_sorted());
    /// deck.sort();
    /// assert_eq!(deck, Vec::from_iter(0..52));
    /// ```
    pub fn sample(&self, mut random: impl FnMut() -> u64) -> Option<Vec<T>> {
        if !self.can_list().unwrap_or_else(|error| panic!("{error}")) {
            return None;
        }
        let mut random = Random::new(&mut random);
        match self.cursor.total(&self.pool) {
            Some(total) => self.cursor.unrank(&self.pool, random.up_to(total - 1)),
            None => Some(self.cursor.sample(&self.pool, &mut random)),
        }
    }

    /// Whether there is any arrangement, given that one fits in memory.
    fn can_list(&self) -> Result<bool, RankError> {
        if self.cursor.is_empty(&self.pool) {
            return Ok(false);
        }
        self.cursor.check_memory().map(|()| true)
    }

    /// Whether there is no arrangement at all.
    pub(super) fn has_none(&self) -> bool {
        self.cursor.is_empty(&self.pool)
    }

    pub(super) fn pool(&self) -> &Pool<T> {
        &self.pool
    }

    /// The picks of the arrangement that has just been given.
    pub(super) fn picks(&self) -> Vec<usize> {
        self.cursor.picks(&self.pool, &self.items)
    }

    pub(super) fn into_parts(self) -> (Pool<T>, K) {
        (self.pool, self.cursor)
    }

    /// Moves past `count` arrangements, or to the end.
    pub(super) fn pass_over(&mut self, count: u128) {
        if count < SHORTEST_JUMP {
            (0..count).all(|_| self.advance().is_some());
        } else if self.advance().is_some() {
            let is_left = self.cursor.skip(&self.pool, &mut self.items, count);
            self.current = if is_left { Current::Pending } else { Current::PastTheEnd };
        }
    }

    /// How many arrangements remain, if the total fits.
    pub(super) fn remaining(&self) -> Option<u128> {
        if self.current == Current::PastTheEnd {
            return Some(0);
        }
        Some(self.total().ok()? - self.next_rank().ok()?)
    }
}

impl<T: Clone, K: Family<T>> Iterator for Arrangements<T, K> {
    type Item = Vec<T>;

    #[inline]
    fn next(&mut self) -> Option<Vec<T>> {
        self.advance().map(<[T]>::to_vec)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let remaining = self.remaining().and_then(|remaining| usize::try_from(remaining).ok());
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
        self.size_hint().1.expect("more arrangements than fit in a usize; use `total`")
    }

    fn last(mut self) -> Option<Vec<T>> {
        self.advance()?;
        Some(self.cursor.last(self.pool))
    }
}

impl<T: Clone, K: Family<T>> FusedIterator for Arrangements<T, K> {}

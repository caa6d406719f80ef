//! Permutations by position: those of the indices, with the items copied in their order.

use super::{Ordered, Permutations};
use crate::perm::enumerate::arrangements::Arrangements;
use crate::perm::enumerate::cursor::{Cursor, Family};
use crate::perm::enumerate::error::RankError;
use crate::perm::enumerate::multiset;
use crate::perm::enumerate::pool::Pool;
use crate::perm::enumerate::prune::{Edges, Pruning, Reject, Unused};
use crate::perm::enumerate::sample::Random;

impl<T: Clone> Permutations<T> {
    /// Starts before the first permutation of `k` items, **by position**, as itertools does: equal
    /// items give duplicates, the order is that of the input, and items need no order of their own.
    ///
    /// ```
    /// use gridperm::perm::Permutations;
    ///
    /// assert_eq!(Permutations::by_position([7, 5, 5], 3).count(), 6);
    /// assert_eq!(Permutations::new([7, 5, 5], 3).count(), 3);
    /// assert_eq!(Permutations::by_position([0.5, 0.25], 2).last(), Some(vec![0.25, 0.5]));
    /// ```
    ///
    /// Takes O(n) time, and each arrangement copies `k` items. The result is another [`Family`],
    /// with the same methods.
    pub fn by_position(items: impl IntoIterator<Item = T>, k: usize) -> Arrangements<T, Positions> {
        let pool = Pool::as_given(Vec::from_iter(items), k);
        let indices = Pool::new((0..pool.items().len()).collect(), k);
        let (cursor, picks) = <Ordered as multiset::Draw>::start(&indices);
        let first = pool.items().get(..k).unwrap_or(&[]).to_vec();
        Arrangements::from_parts(pool, first, Positions { indices, picks, cursor })
    }
}

/// A position among the permutations of the indices.
#[derive(Clone, Debug)]
pub struct Positions {
    indices: Pool<usize>,
    /// The working copy of `cursor`.
    picks: Vec<usize>,
    cursor: Ordered,
}

#[inline(always)]
fn copy<'i, T: Clone>(pool: &[T], picks: &[usize], items: &'i mut [T]) -> &'i [T] {
    items.iter_mut().zip(picks).for_each(|(item, &pick)| item.clone_from(&pool[pick]));
    items
}

impl<T: Clone> Family<T> for Positions {
    type Pruned<'a, F: FnMut(&[T]) -> bool> = Pruning<'a, Edges<T, Self, Reject<T, F>>>;

    fn prune<'a, F: FnMut(&[T]) -> bool>(
        all: Arrangements<T, Self>,
        reject: F,
    ) -> Self::Pruned<'a, F> {
        Pruning::new(all, Reject::new(reject))
    }
}

impl<T: Clone> Cursor<T> for Positions {
    type Prefixes = Unused;

    fn into_prefixes(self, _: &Pool<T>) -> Unused {
        self.cursor.into_prefixes(&self.indices)
    }

    fn picks(&self, pool: &Pool<T>, _: &[T]) -> Vec<usize> {
        self.picks[..pool.k()].to_vec()
    }

    fn is_empty(&self, _: &Pool<T>) -> bool {
        self.indices.is_too_small()
    }

    #[inline(always)]
    fn current<'i>(&mut self, pool: &Pool<T>, items: &'i mut Vec<T>) -> &'i [T] {
        copy(pool.items(), &self.picks, items)
    }

    #[inline(always)]
    fn step(&mut self, _: &Pool<T>, _: &mut [T]) -> bool {
        self.cursor.step(&self.indices, &mut self.picks)
    }

    #[inline]
    fn visit_rest<E>(
        &mut self,
        pool: &Pool<T>,
        items: &mut [T],
        mut visit: impl FnMut(&[T]) -> Result<(), E>,
    ) -> Result<(), E> {
        let pool = pool.items();
        self.cursor
            .visit_rest(&self.indices, &mut self.picks, |picks| visit(copy(pool, picks, items)))
    }

    fn skip(&mut self, _: &Pool<T>, _: &mut [T], count: u128) -> bool {
        self.cursor.skip(&self.indices, &mut self.picks, count)
    }

    fn seek(&mut self, _: &Pool<T>, _: &mut [T], rank: u128) -> bool {
        self.cursor.seek(&self.indices, &mut self.picks, rank)
    }

    fn position(&self, _: &Pool<T>, _: &[T]) -> Option<u128> {
        self.cursor.position(&self.indices, &self.picks)
    }

    fn last(self, pool: Pool<T>) -> Vec<T> {
        <Ordered as multiset::Draw>::last(pool)
    }

    fn total(&self, _: &Pool<T>) -> Option<u128> {
        self.cursor.total(&self.indices)
    }

    fn rank(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<u128, RankError>
    where
        T: PartialEq,
    {
        RankError::check_length(pool.k(), arrangement.len())?;
        self.cursor.rank(&self.indices, &pool.scan_for(arrangement, |_| 0, false)?)
    }

    fn unrank(&self, pool: &Pool<T>, rank: u128) -> Option<Vec<T>> {
        self.cursor.unrank(&self.indices, rank).map(|picks| pool.picked(&picks))
    }

    fn sample(&self, pool: &Pool<T>, random: &mut Random<'_>) -> Vec<T> {
        pool.picked(&self.cursor.sample(&self.indices, random))
    }
}

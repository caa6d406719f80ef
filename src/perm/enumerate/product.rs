//! Cartesian products. A rank is a number in mixed radix, with a digit for each list.

use super::arrangements::Arrangements;
use super::counting::running_products;
use super::error::RankError;
use super::pool::Pool;
use super::sample::Random;
use super::tree::{Picks, Rule, RuleCursor};
use std::ops::Range;

/// The ways to take one item from each of some lists, as nested loops would give them.
///
/// It always goes by position: each list is taken as given, and the last changes fastest. Items
/// need no order. See [`Arrangements`] for the methods. `total` takes O(1) time, and `unrank`
/// O(k log n).
///
/// ```
/// use gridperm::perm::Product;
///
/// let pairs: Vec<_> = Product::new([vec![2, 1], vec![7, 8]]).collect();
/// assert_eq!(pairs, [[2, 7], [2, 8], [1, 7], [1, 8]]);
/// ```
pub type Product<T> = Arrangements<T, RuleCursor<Lists>>;

impl<T: Clone> Product<T> {
    /// Starts before the first way to take an item from each list, **by position**: equal items in
    /// a list give duplicates. To go by value, pass each list as a `BTreeSet`.
    ///
    /// ```
    /// use gridperm::perm::Product;
    /// use std::collections::BTreeSet;
    ///
    /// assert_eq!(Vec::from_iter(Product::new([[7, 5, 5]])), [[7], [5], [5]]);
    /// assert_eq!(Vec::from_iter(Product::new([BTreeSet::from([7, 5, 5])])), [[5], [7]]);
    /// ```
    ///
    /// No lists give one empty arrangement, and an empty list gives none. Takes O(n) time for n
    /// items in all.
    pub fn new(lists: impl IntoIterator<Item: IntoIterator<Item = T>>) -> Self {
        let mut items = Vec::new();
        let mut append = |list| {
            let start = items.len();
            items.extend(list);
            start..items.len()
        };
        let lists: Vec<_> = lists.into_iter().map(&mut append).collect();
        let k = lists.len();
        RuleCursor::arrange(Lists::new(lists.into_iter().rev().collect(), k), items)
    }

    /// The product of `k` copies of one list, **by position**: equal items give duplicates. To go
    /// by value, pass a `BTreeSet`.
    ///
    /// ```
    /// use gridperm::perm::Product;
    /// use std::collections::BTreeSet;
    ///
    /// let die = [1, 2, 2, 3, 3, 4];
    /// assert_eq!(Product::repeat(die, 2).count(), 36);
    /// assert_eq!(Product::repeat(BTreeSet::from(die), 2).count(), 16);
    /// ```
    ///
    /// Takes O(n) time, whatever `k` is.
    pub fn repeat(items: impl IntoIterator<Item = T>, k: usize) -> Self {
        let items = Vec::from_iter(items);
        RuleCursor::arrange(Lists::new(Vec::from_iter((k > 0).then_some(0..items.len())), k), items)
    }
}

/// The rule of a [`Product`]. A node is the number of places left to fill.
#[derive(Clone, Debug)]
pub struct Lists {
    /// The picks of each list, from the last place back. The final one serves all earlier places.
    lists: Vec<Range<usize>>,
    /// The product of the first i of those lengths, as far as it fits.
    counts: Vec<u128>,
    k: usize,
    is_empty: bool,
}

impl Lists {
    fn new(lists: Vec<Range<usize>>, k: usize) -> Self {
        let counts = running_products(lists.iter().map(Range::len));
        Self { is_empty: lists.iter().any(Range::is_empty), lists, counts, k }
    }

    /// The picks for the first of the last `places` places.
    #[inline(always)]
    fn list(&self, places: usize) -> Range<usize> {
        self.lists[places.min(self.lists.len()) - 1].clone()
    }
}

impl Rule for Lists {
    type Node = usize;

    const IS_FIXED: bool = true;

    fn identity(&self) -> (&'static str, Vec<usize>) {
        ("product", self.lists.iter().map(Range::len).chain([self.k]).collect())
    }

    fn root(&self) -> Option<usize> {
        (!self.is_empty).then_some(self.k)
    }

    fn longest(&self) -> usize {
        self.k
    }

    #[inline(always)]
    fn ends_within(&self, places: usize, items: usize) -> bool {
        places <= items
    }

    #[inline(always)]
    fn last_branch(&self, places: usize) -> usize {
        let list = self.list(places);
        list.end - list.start - 1
    }

    fn greatest_branch(&self, _: usize) -> usize {
        self.lists.iter().map(|list| list.len() - 1).max().unwrap_or(0)
    }

    #[inline(always)]
    fn child(&self, places: usize, branch: usize) -> (usize, usize) {
        (self.list(places).start + branch, places - 1)
    }

    #[inline(always)]
    fn try_children<E>(
        &self,
        places: usize,
        mut visit: impl FnMut(usize, usize) -> Result<(), E>,
    ) -> Result<(), E> {
        for pick in self.list(places) {
            visit(pick, places - 1)?;
        }
        Ok(())
    }

    fn count(&self, places: usize) -> Option<u128> {
        if places <= self.lists.len() {
            return self.counts.get(places).copied();
        }
        // One list is repeated. Its 128th power overflows unless it has one item.
        (self.list(places).len() as u128).checked_pow(places.min(128) as u32)
    }

    fn count_before(&self, places: usize, branch: usize) -> Option<u128> {
        self.count(places - 1)?.checked_mul(branch as u128)
    }

    fn sample(&self, random: &mut Random<'_>) -> Vec<usize> {
        let lists = (1..=self.k).rev().map(|places| self.list(places));
        lists.map(|list| list.start + random.below(list.len())).collect()
    }
}

impl<T> Picks<T> for Lists {
    #[inline(always)]
    fn item<'a>(pool: &'a [T], &pick: &'a usize) -> &'a T {
        &pool[pick]
    }

    #[inline(always)]
    fn last_items<'a>(&self, pool: &'a [T], _: usize) -> Option<&'a [T]> {
        Some(&pool[self.list(1)])
    }

    fn locate(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<Vec<usize>, RankError>
    where
        T: PartialEq,
    {
        let find = |(index, item): (usize, &T)| {
            let pick = self.list(self.k - index).find(|&pick| pool.items()[pick] == *item);
            pick.ok_or(RankError::Unavailable { index })
        };
        arrangement.iter().enumerate().map(find).collect()
    }
}

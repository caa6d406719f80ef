//! Pruned enumeration, as a problem for the backtracking driver.

use super::{Arrangements, Choices, Kind, Problem, Search};
use crate::bits::ones;
use std::fmt;
use std::marker::PhantomData;

impl<T: Ord + Clone, K: Kind> Arrangements<T, K> {
    /// The remaining arrangements that have no prefix for which `reject` is true, as a [`Search`].
    ///
    /// Everything that begins with a rejected prefix is skipped unseen. A prefix has from 1 to `k`
    /// items, and is asked about only if the shorter ones passed, so `reject` need only test its
    /// last item. The search keeps the order, and adds limits, progress, shards and threads; to
    /// have those on a whole enumeration, reject nothing. `into_iter` makes it an iterator.
    ///
    /// Each prefix costs a clone of one item, so pass references to items that own memory. The
    /// accepted items that wait their turn take O(nk) memory at worst.
    ///
    /// ```
    /// use gridperm::perm::Permutations;
    ///
    /// // Orders of 1 to 15 in which neighbours add up to a square: 2 out of 1.3 trillion.
    /// let is_square = |n: u32| n.isqrt().pow(2) == n;
    /// let chains = Permutations::new(1..=15, 15)
    ///     .prune(|prefix| matches!(prefix, [.., a, b] if !is_square(a + b)));
    /// assert_eq!(chains.clone().count(), 2);
    /// assert_eq!(chains.first().unwrap(), [8, 1, 15, 10, 6, 3, 13, 12, 4, 5, 11, 14, 2, 7, 9]);
    /// ```
    pub fn prune<'a, F>(mut self, reject: F) -> Search<'a, Pruned<T, K, F>>
    where
        F: FnMut(&[T]) -> bool,
    {
        let next = self.next();
        let (sorted, k) = (&self.pool.sorted, self.pool.k);
        let mut values = Vec::with_capacity(sorted.len());
        let mut end = 0;
        for copies in self.pool.copies() {
            values.push(Value { item: sorted[end].clone(), next: end, end: end + copies });
            end += copies;
        }
        let mut in_stock = vec![0; values.len().div_ceil(64)];
        (0..values.len()).for_each(|value| in_stock[value / 64] |= 1 << (value % 64));
        Search::new(Pruned {
            k: next.is_some().then_some(k),
            resume_at: next.filter(|next| !sorted.starts_with(next)),
            prefix: sorted.iter().take(k).cloned().collect(),
            taken: vec![0; k.min(sorted.len())],
            depth: 0,
            hint: 0,
            sorted: self.pool.sorted,
            values,
            in_stock,
            reject,
            kind: PhantomData,
        })
    }
}

/// The [`Problem`] that [`Arrangements::prune`] searches.
#[derive(Clone)]
pub struct Pruned<T, K, F> {
    sorted: Vec<T>,
    values: Vec<Value<T>>,
    /// A bit for each value that has a copy left.
    in_stock: Vec<u64>,
    /// `None` if no arrangement remained.
    k: Option<usize>,
    /// The first arrangement that remained, unless all did.
    resume_at: Option<Vec<T>>,
    /// The path, and after it room to try an item.
    prefix: Vec<T>,
    /// The value in each place of the path.
    taken: Vec<usize>,
    depth: usize,
    /// The lowest value that can be entered next, as the search takes choices in order.
    hint: usize,
    reject: F,
    kind: PhantomData<K>,
}

/// One distinct value, whose unused copies are `sorted[next..end]`.
#[derive(Clone)]
struct Value<T> {
    item: T,
    next: usize,
    end: usize,
}

impl<T: Ord + Clone, K: Kind, F: FnMut(&[T]) -> bool> Problem for Pruned<T, K, F> {
    type Choice = T;

    #[inline]
    fn is_solution(&self, path: &[T]) -> bool {
        Some(path.len()) == self.k
    }

    #[inline]
    fn choices(&mut self, path: &[T], next: &mut Choices<'_, T>) {
        let Some(k) = self.k else { return };
        let place = path.len();
        let mut lowest =
            if K::ORDER_MATTERS { 0 } else { self.taken[..place].last().copied().unwrap_or(0) };
        if let Some(first) = self.resume_at.as_ref().filter(|first| first.starts_with(path)) {
            lowest = self.values.partition_point(|value| value.item < first[place]);
        }
        self.hint = usize::MAX;
        let prefix = &mut self.prefix[..=place];
        let mut from_lowest = u64::MAX << (lowest % 64);
        for (word, &bits) in self.in_stock.iter().enumerate().skip(lowest / 64) {
            for bit in ones(bits & std::mem::replace(&mut from_lowest, u64::MAX)) {
                let value = word * 64 + bit as usize;
                let pick = self.values[value].next;
                if !K::ORDER_MATTERS && pick + (k - place) > self.sorted.len() {
                    break;
                }
                prefix[place].clone_from(&self.sorted[pick]);
                if !(self.reject)(prefix) {
                    self.hint = self.hint.min(value);
                    next.push(prefix[place].clone());
                }
            }
        }
    }

    #[inline(always)]
    fn enter(&mut self, item: &T) {
        let place = self.depth;
        self.depth += 1;
        // Nothing follows the last place, so it needs no record.
        if self.depth == self.taken.len() {
            return;
        }
        let mut index = self.hint;
        while self.values[index].item < *item {
            index += 1;
        }
        let value = &mut self.values[index];
        value.next += 1;
        self.in_stock[index / 64] ^= u64::from(value.next == value.end) << (index % 64);
        self.taken[place] = index;
        self.prefix[place].clone_from(item);
    }

    #[inline(always)]
    fn leave(&mut self, _: &T) {
        self.depth -= 1;
        if self.depth + 1 < self.taken.len() {
            let index = self.taken[self.depth];
            self.values[index].next -= 1;
            self.in_stock[index / 64] |= 1 << (index % 64);
            self.hint = index + 1;
        }
    }
}

impl<T: fmt::Debug, K, F> fmt::Debug for Pruned<T, K, F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pruned")
            .field("items", &self.sorted)
            .field("k", &self.k)
            .finish_non_exhaustive()
    }
}

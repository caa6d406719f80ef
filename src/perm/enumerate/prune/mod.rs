//! Pruned enumeration, on the backtracking driver.
//!
//! A search recurses or takes the one `walk` over a kind's `prefixes`. It has two forms of choice.
//! In `by_value` they are the bare items, for a plain [`Search`](crate::perm::Search). In `edges`
//! they also hold their pick and any value that the caller's `filter` carries, and `pruning`,
//! `resumed` and `parallel` turn the paths back into items.

/// Lines that give a doc example the pruning `sums`.
macro_rules! example_pruning {
    () => {
        "let subsets = gridperm::perm::Subsets::new(1..=5_u8);
let sums = subsets.prune_with(5_u8, |left, &n| left.checked_sub(n), |&left| left == 0);"
    };
}

mod by_value;
mod edges;
mod filter;
#[cfg(feature = "rayon")]
mod parallel;
mod prefixes;
mod pruning;
mod resumed;
mod walk;

pub use by_value::Pruned;
pub(super) use edges::Edges;
pub(super) use filter::Reject;
pub(super) use prefixes::{Prefixes, Unused};
pub use pruning::Pruning;
pub use resumed::ResumablePruning;

use super::arrangements::Arrangements;
use super::cursor::Family;
use filter::Carry;

impl<T: Clone, K: Family<T>> Arrangements<T, K> {
    /// The remaining arrangements that have no prefix for which `reject` is true.
    ///
    /// Everything that begins with a rejected prefix is skipped unseen. A prefix has at least one
    /// item, and is asked about only if the shorter ones passed, so `reject` need only test its
    /// last item. If it would add up the whole prefix, use [`prune_with`](Self::prune_with).
    ///
    /// Permutations and combinations by value give a [`Search`](crate::perm::Search), and the other
    /// kinds a [`Pruning`], with the same methods. Both keep the order, and add limits, progress,
    /// shards, threads, the best solution, seeds and checkpoints. `into_iter` makes an iterator.
    ///
    /// Each prefix is a step, and clones its last item, so pass references to items that own
    /// memory. The items that may follow a prefix come in
    /// [batches](crate::perm::Choices::batch), so limits hold however many they are, and the search
    /// takes O(n + k) memory.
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
    ///
    /// # Branch and bound
    ///
    /// A prefix is asked about just before it is searched, so `reject` may compare it with the best
    /// solution so far. That holds on threads and in shards too, whether or not they share the
    /// best.
    ///
    /// ```
    /// use gridperm::perm::Permutations;
    /// use std::cell::Cell;
    ///
    /// // The shortest tour that starts and ends in city 0.
    /// let miles = [[0, 1, 9, 5], [4, 0, 8, 8], [3, 2, 0, 8], [4, 4, 3, 0]];
    /// let so_far = |route: &[usize]| {
    ///     miles[0][route[0]] + route.array_windows().map(|&[a, b]| miles[a][b]).sum::<u32>()
    /// };
    /// let best = Cell::new(u32::MAX);
    /// Permutations::new(1..4, 3)
    ///     .prune(|route| so_far(route) >= best.get())
    ///     .for_each(|route| best.set(best.get().min(so_far(route) + miles[route[2]][0])));
    /// assert_eq!(best.get(), 14);
    /// ```
    pub fn prune<'a, F: FnMut(&[T]) -> bool>(self, reject: F) -> K::Pruned<'a, F> {
        K::prune(self, reject)
    }

    /// Like [`prune`](Self::prune), but carries a value down each prefix, as a recursion's
    /// arguments would.
    ///
    /// The empty prefix has the value `start`. `extend` gets a prefix's value and the next item,
    /// and gives the longer prefix's value, or `None` to skip all that begins so. An arrangement
    /// that is reached counts if `accept` is true of its value.
    ///
    /// Each prefix that is kept is a step. The same value and item should get the same answer; for
    /// branch and bound, use [`Pruning::best`].
    ///
    /// ```
    /// use gridperm::perm::{Permutations, Subsets};
    ///
    /// // Which jars hold exactly 25 litres?
    /// let jars = Subsets::by_position([20, 15, 10, 5, 5]);
    /// let fills = jars.prune_with(25_u32, |room, &jar| room.checked_sub(jar), |&room| room == 0);
    /// assert_eq!(fills.count(), 4);
    ///
    /// // Eight queens. The value is the columns that they attack along each diagonal.
    /// let place = |&(left, right): &(u32, u32), &col: &u32| {
    ///     let queen = 1 << col;
    ///     ((left | right) & queen == 0).then_some(((left | queen) << 1, (right | queen) >> 1))
    /// };
    /// assert_eq!(Permutations::new(0..8, 8).prune_with((0, 0), place, |_| true).count(), 92);
    /// ```
    pub fn prune_with<'a, V: Clone, E: FnMut(&V, &T) -> Option<V>, A: Fn(&V) -> bool>(
        self,
        start: V,
        extend: E,
        accept: A,
    ) -> Pruning<'a, Edges<T, K, Carry<V, E, A>>> {
        Pruning::new(self, Carry { start, extend: extend.into(), accept })
    }
}

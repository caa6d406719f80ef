//! Combinations as ascending picks, with or without replacement.
//!
//! The two differ only in the gap from one pick to the next. Taking its place from each pick of the
//! combination `1 2 4` gives `1 1 2`, one with replacement. So both have the same tree and counts.

use super::arrangements::Arrangements;
use super::combinations::Combinations;
use super::counting::{multichoose, multichoose_before};
use super::error::RankError;
use super::pool::Pool;
use super::sample::Random;
use super::tree::{Picks, Rule, RuleCursor};

/// The ways to choose `k` of some items, each as often as wanted, in lexicographic order.
///
/// `new` goes by value, and `by_position` tells equal items apart. See [`Arrangements`] for the
/// methods. `total` takes O(min(n, k)) time, and `unrank` O(k log n) such counts.
///
/// ```
/// use gridperm::perm::CombinationsWithReplacement;
///
/// let dominoes: Vec<_> = CombinationsWithReplacement::new(0..3, 2).collect();
/// assert_eq!(dominoes, [[0, 0], [0, 1], [0, 2], [1, 1], [1, 2], [2, 2]]);
/// ```
pub type CombinationsWithReplacement<T> = Arrangements<T, RuleCursor<Ascending<0>>>;

impl<T: Clone> CombinationsWithReplacement<T> {
    /// Starts before the first choice of `k` items, **by value**: they are sorted, and equal items
    /// count once. To tell them apart, keep their order or choose floats, use `by_position`.
    ///
    /// ```
    /// use gridperm::perm::CombinationsWithReplacement as Choices;
    ///
    /// assert_eq!(Vec::from_iter(Choices::new([7, 5, 5], 2)), [[5, 5], [5, 7], [7, 7]]);
    /// assert_eq!(Choices::by_position([7, 5, 5], 2).count(), 6);
    /// ```
    ///
    /// `k == 0` gives one empty choice, even of no items. Takes O(n log n) time.
    pub fn new(items: impl IntoIterator<Item = T>, k: usize) -> Self
    where
        T: Ord,
    {
        Self::by_position(Pool::new(Vec::from_iter(items), 1).into_items(), k)
    }

    /// Starts before the first choice of `k` items, **by position**, as itertools does: equal items
    /// give duplicates, and the order is that of the input. Takes O(n) time.
    ///
    /// ```
    /// use gridperm::perm::CombinationsWithReplacement as Choices;
    ///
    /// assert_eq!(Vec::from_iter(Choices::by_position([7, 5, 5], 1)), [[7], [5], [5]]);
    /// assert_eq!(Vec::from_iter(Choices::new([7, 5, 5], 1)), [[5], [7]]);
    /// ```
    pub fn by_position(items: impl IntoIterator<Item = T>, k: usize) -> Self {
        let items = Vec::from_iter(items);
        RuleCursor::arrange(Ascending::new(items.len(), k), items)
    }
}

impl<T: Clone> Combinations<T> {
    /// Starts before the first combination of `k` items, **by position**, as itertools does: equal
    /// items give duplicates, the order is that of the input, and items need no order of their own.
    ///
    /// ```
    /// use gridperm::perm::Combinations;
    ///
    /// let pairs = Vec::from_iter(Combinations::by_position([7, 5, 5], 2));
    /// assert_eq!(pairs, [[7, 5], [7, 5], [5, 5]]);
    /// assert_eq!(Vec::from_iter(Combinations::new([7, 5, 5], 2)), [[5, 5], [5, 7]]);
    /// ```
    ///
    /// Takes O(n) time. The result is another [`Family`](super::Family), with the same methods.
    pub fn by_position(
        items: impl IntoIterator<Item = T>,
        k: usize,
    ) -> Arrangements<T, RuleCursor<Ascending<1>>> {
        let items = Vec::from_iter(items);
        RuleCursor::arrange(Ascending::new(items.len(), k), items)
    }
}

/// The rule of `k` picks out of `n`, each at least `GAP` above the one before.
#[derive(Clone, Debug)]
pub struct Ascending<const GAP: usize> {
    n: usize,
    k: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    places: usize,
    /// The smallest pick that may come next.
    lowest: usize,
    /// How many greater ones may.
    slack: usize,
}

impl<const GAP: usize> Ascending<GAP> {
    pub(super) fn new(n: usize, k: usize) -> Self {
        Self { n, k }
    }
}

impl<const GAP: usize> Rule for Ascending<GAP> {
    type Node = Node;

    const IS_FIXED: bool = true;

    fn identity(&self) -> (&'static str, Vec<usize>) {
        ("ascending", vec![GAP, self.n, self.k])
    }

    fn root(&self) -> Option<Node> {
        let slack = if self.k == 0 { 0 } else { self.n.checked_sub((self.k - 1) * GAP + 1)? };
        Some(Node { places: self.k, lowest: 0, slack })
    }

    fn longest(&self) -> usize {
        self.k
    }

    #[inline(always)]
    fn ends_within(&self, node: Node, items: usize) -> bool {
        node.places <= items
    }

    #[inline(always)]
    fn last_branch(&self, node: Node) -> usize {
        node.slack
    }

    #[inline(always)]
    fn child(&self, node: Node, branch: usize) -> (usize, Node) {
        let pick = node.lowest + branch;
        (pick, Node { places: node.places - 1, lowest: pick + GAP, slack: node.slack - branch })
    }

    fn count(&self, node: Node) -> Option<u128> {
        multichoose(node.slack, node.places)
    }

    fn count_before(&self, node: Node, branch: usize) -> Option<u128> {
        multichoose_before(node.slack, node.places, branch)
    }

    fn sample(&self, random: &mut Random<'_>) -> Vec<usize> {
        let picks = random.multichoose(self.root().map_or(0, |root| root.slack), self.k);
        picks.into_iter().enumerate().map(|(place, pick)| pick + place * GAP).collect()
    }
}

impl<T, const GAP: usize> Picks<T> for Ascending<GAP> {
    #[inline(always)]
    fn item<'a>(pool: &'a [T], &pick: &'a usize) -> &'a T {
        &pool[pick]
    }

    #[inline(always)]
    fn last_items<'a>(&self, pool: &'a [T], node: Node) -> Option<&'a [T]> {
        Some(&pool[node.lowest..])
    }

    fn locate(&self, pool: &Pool<T>, arrangement: &[T]) -> Result<Vec<usize>, RankError>
    where
        T: PartialEq,
    {
        let mut picks = pool.scan_for(arrangement, |previous| previous + GAP, GAP == 0)?;
        picks.sort_unstable();
        Ok(picks)
    }
}

//! Compositions. Their running sums ascend, so they are counted as combinations with replacement:
//! `1 0 2 1` has the sums `1 1 3` before its last part.

use super::arrangements::Arrangements;
use super::counting::{multichoose, multichoose_before};
use super::sample::Random;
use super::tree::{Rule, RuleCursor, picks_are_numbers};

/// The ways to write `n` as a sum of `k` parts, each 0 or more, where their order matters.
///
/// See [`Arrangements`] for the methods. `total` takes O(min(n, k)) time, and `unrank` O(k log n)
/// such counts.
///
/// ```
/// use gridperm::perm::Compositions;
///
/// assert_eq!(Vec::from_iter(Compositions::new(2, 2)), [[0, 2], [1, 1], [2, 0]]);
/// ```
pub type Compositions = Arrangements<usize, RuleCursor<Sums>>;

impl Compositions {
    /// Starts before the first way to share `n` among `k` parts. Takes O(1) time.
    ///
    /// Parts are told apart **by position**, so `[1, 2]` and `[2, 1]` both appear, unlike in
    /// [`Partitions`](super::Partitions). For positive parts, share `n - k` and add 1 to each.
    ///
    /// ```
    /// use gridperm::perm::Compositions;
    ///
    /// assert_eq!(Vec::from_iter(Compositions::new(3, 2)), [[0, 3], [1, 2], [2, 1], [3, 0]]);
    /// assert_eq!([0, 1].map(|n| Compositions::new(n, 0).count()), [1, 0]);
    /// ```
    pub fn new(n: usize, k: usize) -> Self {
        RuleCursor::arrange(Sums(Node { left: n, places: k }), Vec::new())
    }
}

/// The rule of [`Compositions`], which is its root.
#[derive(Clone, Debug)]
pub struct Sums(Node);

#[derive(Clone, Copy, Debug)]
pub struct Node {
    left: usize,
    places: usize,
}

picks_are_numbers!(Sums);

impl Rule for Sums {
    type Node = Node;

    const IS_FIXED: bool = true;

    fn identity(&self) -> (&'static str, Vec<usize>) {
        ("compositions", vec![self.0.left, self.0.places])
    }

    fn root(&self) -> Option<Node> {
        (self.0.places > 0 || self.0.left == 0).then_some(self.0)
    }

    fn longest(&self) -> usize {
        self.0.places
    }

    #[inline(always)]
    fn ends_within(&self, node: Node, items: usize) -> bool {
        node.places <= items
    }

    #[inline(always)]
    fn last_branch(&self, node: Node) -> usize {
        if node.places == 1 { 0 } else { node.left }
    }

    #[inline(always)]
    fn child(&self, node: Node, branch: usize) -> (usize, Node) {
        let part = if node.places == 1 { node.left } else { branch };
        (part, Node { left: node.left - part, places: node.places - 1 })
    }

    fn count(&self, node: Node) -> Option<u128> {
        multichoose(node.left, node.places.saturating_sub(1))
    }

    fn count_before(&self, node: Node, branch: usize) -> Option<u128> {
        multichoose_before(node.left, node.places - 1, branch)
    }

    fn sample(&self, random: &mut Random<'_>) -> Vec<usize> {
        let Some(cuts) = self.0.places.checked_sub(1) else { return Vec::new() };
        let sums = random.multichoose(self.0.left, cuts).into_iter().chain([self.0.left]);
        let mut before = 0;
        sums.map(|sum| sum - std::mem::replace(&mut before, sum)).collect()
    }
}

//! Set partitions, as restricted growth strings: each item joins a block or opens the next one.
//! After `0 1 0`, the next item's block is 0, 1 or 2.

use super::arrangements::Arrangements;
use super::sample::Random;
use super::tree::{Rule, Tree, picks_are_numbers};
use std::collections::HashMap;

/// This many items have over 2¹²⁸ partitions.
const SURE_OVERFLOW: usize = 44;

/// The ways to split `n` items into blocks, in lexicographic order.
///
/// Each gives every item's block, with blocks numbered from 0 as they first appear. See
/// [`Arrangements`] for the methods. A count takes O(n²) time for n up to 43, and O(1) beyond.
///
/// ```
/// use gridperm::perm::SetPartitions;
///
/// let rhymes: Vec<_> = SetPartitions::new(3).collect();
/// assert_eq!(rhymes, [[0, 0, 0], [0, 0, 1], [0, 1, 0], [0, 1, 1], [0, 1, 2]]);
/// ```
pub type SetPartitions = Arrangements<usize, Tree<Blocks>>;

impl SetPartitions {
    /// Starts before the first partition of `n` items, which is one block. Takes O(1) time.
    ///
    /// Items are told apart **by position**. For `n` equal items, see
    /// [`Partitions`](super::Partitions). No items have one partition, which is empty.
    ///
    /// ```
    /// use gridperm::perm::{Partitions, SetPartitions};
    ///
    /// assert_eq!(SetPartitions::new(4).count(), 15);
    /// assert_eq!(Partitions::new(4).count(), 5);
    /// ```
    pub fn new(n: usize) -> Self {
        Tree::arrange(Blocks { n }, Vec::new())
    }
}

/// The rule of [`SetPartitions`].
#[derive(Clone, Debug)]
pub struct Blocks {
    n: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    places: usize,
    blocks: usize,
}

picks_are_numbers!(Blocks);

impl Rule for Blocks {
    type Node = Node;

    const IS_FIXED: bool = true;

    fn identity(&self) -> (&'static str, Vec<usize>) {
        ("set partitions", vec![self.n])
    }

    fn root(&self) -> Option<Node> {
        Some(Node { places: self.n, blocks: 0 })
    }

    fn longest(&self) -> usize {
        self.n
    }

    #[inline(always)]
    fn ends_within(&self, node: Node, items: usize) -> bool {
        node.places <= items
    }

    #[inline(always)]
    fn last_branch(&self, node: Node) -> usize {
        node.blocks
    }

    #[inline(always)]
    fn child(&self, node: Node, block: usize) -> (usize, Node) {
        (block, Node { places: node.places - 1, blocks: node.blocks.max(block + 1) })
    }

    fn count(&self, node: Node) -> Option<u128> {
        if node.places >= SURE_OVERFLOW {
            return None;
        }
        // `counts[opened]` is the count after that many new blocks, for more and more places.
        let mut counts = [1_u128; SURE_OVERFLOW];
        for filled in (0..node.places).rev() {
            for opened in 0..=filled {
                let joining = counts[opened].checked_mul((node.blocks + opened) as u128)?;
                counts[opened] = joining.checked_add(counts[opened + 1])?;
            }
        }
        Some(counts[0])
    }

    fn count_before(&self, node: Node, branch: usize) -> Option<u128> {
        self.count(self.child(node, 0).1)?.checked_mul(branch as u128)
    }

    /// Stam's method: take m urns with a chance in proportion to mⁿ / m!, and drop each item in a
    /// random urn.
    fn sample(&self, random: &mut Random<'_>) -> Vec<usize> {
        let mut ln_weights = vec![0.0];
        let mut peak = 0.0_f64;
        // The weights rise and then fall, until they are lost in rounding.
        while let Some(&last) = ln_weights.last().filter(|&&last| last > peak - 50.0) {
            let urns = ln_weights.len() as f64;
            peak = peak.max(last);
            ln_weights.push(last + self.n as f64 * urns.recip().ln_1p() - (urns + 1.0).ln());
        }
        let urns = 1 + random.weighted(&super::sample::cumulative(&ln_weights));
        let mut blocks = HashMap::new();
        let mut drop_item = |_| {
            let next = blocks.len();
            *blocks.entry(random.below(urns)).or_insert(next)
        };
        (0..self.n).map(&mut drop_item).collect()
    }
}

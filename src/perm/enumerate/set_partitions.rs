//! Set partitions, as restricted growth strings: each item joins a block or opens the next one.
//! After `0 1 0`, the next item's block is 0, 1 or 2.

use super::arrangements::Arrangements;
use super::counting::last_passing;
use super::sample::{Power, Random};
use super::tree::{Rule, RuleCursor, picks_are_numbers};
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
pub type SetPartitions = Arrangements<usize, RuleCursor<GrowthStrings>>;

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
        RuleCursor::arrange(GrowthStrings { n }, Vec::new())
    }
}

/// The rule of [`SetPartitions`].
#[derive(Clone, Debug)]
pub struct GrowthStrings {
    n: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    places: usize,
    blocks: usize,
}

picks_are_numbers!(GrowthStrings);

impl Rule for GrowthStrings {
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

    fn greatest_branch(&self, _: Node) -> usize {
        self.n - 1
    }

    #[inline(always)]
    fn child(&self, node: Node, block: usize) -> (usize, Node) {
        // With `max`, the compiler works it out again over all the outer loops, for each inner one.
        let blocks = node.blocks + usize::from(block == node.blocks);
        (block, Node { places: node.places - 1, blocks })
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

    /// Stam's method: take a random number of urns, and drop each item in a random urn.
    fn sample(&self, random: &mut Random<'_>) -> Vec<usize> {
        let urns = if self.n == 0 { 0 } else { sample_urns(self.n, random) };
        let mut blocks = HashMap::new();
        let mut drop_item = |_| {
            let next = blocks.len();
            *blocks.entry(random.below(urns)).or_insert(next)
        };
        (0..self.n).map(&mut drop_item).collect()
    }
}

/// A number m of at most `n` urns, with a chance in proportion to mⁿ / m!, times the chance that a
/// shuffle of n - m items moves them all. A partition into any number of blocks is then as likely,
/// since the factorial moments of a shuffle's fixed points are all 1.
fn sample_urns(n: usize, random: &mut Random<'_>) -> usize {
    // The ratio of mⁿ / m! to the same for m - 1.
    let ratio = |m: usize| (Power { base: m, exponent: n - 1 }, Power { base: m - 1, exponent: n });
    let mode = 1 + last_passing(n - 1, |below| ratio(below + 1).1.is_at_most(ratio(below + 1).0));
    loop {
        let urns = 1 + random.below(n);
        let is_accepted = random.accepts_against_mode(urns, mode, |random, m, is_rising| {
            let (weight, before) = ratio(m);
            match is_rising {
                true => random.chance_of_powers(before, weight),
                false => random.chance_of_powers(weight, before),
            }
        });
        // A run has i wins or more with the chance 1 / i!, so it is even with the chance of a
        // derangement.
        let wins = (1..=n - urns).take_while(|&i| random.chance(1, i as u128));
        if is_accepted && wins.count().is_multiple_of(2) {
            return urns;
        }
    }
}

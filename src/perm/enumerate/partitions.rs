//! Partitions of a number into ascending parts.
//!
//! The next part leaves at least as much again, or else takes all that is left. With 7 left after a
//! part of 2, it is 2, 3 or 7.

use super::arrangements::Arrangements;
use super::sample::Random;
use super::tree::{Rule, RuleCursor, picks_are_numbers};
use crate::bits;
use std::sync::{Arc, OnceLock};

/// Counts are kept for sums up to this. It has over 2¹⁵¹ partitions, and no seek or jump gets that
/// far. A larger sum is thus left only after parts of 1, where its count overflows.
const LARGEST_COUNTED: usize = 2000;

/// The ways to write `n` as a sum of positive parts in ascending order, in lexicographic order.
///
/// See [`Arrangements`] for the methods. The first count or rank builds a table in O(n²) time, of
/// at most 16 MB.
///
/// ```
/// use gridperm::perm::Partitions;
///
/// assert_eq!(Partitions::new(100).total(), Ok(190_569_292));
/// ```
pub type Partitions = Arrangements<usize, RuleCursor<Parts>>;

impl Partitions {
    /// Starts before the first partition of `n`, which is all ones. Takes O(1) time.
    ///
    /// Parts go **by value**, so `[1, 2]` appears and `[2, 1]` does not, unlike in
    /// [`Compositions`](super::Compositions). 0 has one partition, which is empty.
    ///
    /// ```
    /// use gridperm::perm::Partitions;
    ///
    /// assert_eq!(Vec::from_iter(Partitions::new(3)), [vec![1, 1, 1], vec![1, 2], vec![3]]);
    /// ```
    pub fn new(n: usize) -> Self {
        RuleCursor::arrange(Parts { n, table: Arc::default() }, Vec::new())
    }
}

/// The rule of [`Partitions`].
#[derive(Clone, Debug)]
pub struct Parts {
    n: usize,
    /// `table[left][least - 1]` is the count of a node that has more than one branch, or 0 if that
    /// overflows.
    table: Arc<OnceLock<Vec<Vec<u128>>>>,
}

#[derive(Clone, Copy, Debug)]
pub struct Node {
    left: usize,
    /// The smallest part that may come next.
    least: usize,
}

picks_are_numbers!(Parts);

fn look_up(table: &[Vec<u128>], node: Node) -> Option<u128> {
    table[node.left].get(node.least - 1).map_or(Some(1), |&count| (count > 0).then_some(count))
}

fn count_table(n: usize) -> Vec<Vec<u128>> {
    let mut table = Vec::new();
    for left in 0..=n {
        let mut row = vec![0; left / 2];
        let mut count = Some(1_u128);
        for least in (1..=left / 2).rev() {
            let rest = look_up(&table, Node { left: left - least, least });
            count = count.zip(rest).and_then(|(count, rest)| count.checked_add(rest));
            row[least - 1] = count.unwrap_or(0);
        }
        table.push(row);
    }
    table
}

impl Rule for Parts {
    type Node = Node;

    const IS_FIXED: bool = false;

    fn identity(&self) -> (&'static str, Vec<usize>) {
        ("partitions", vec![self.n])
    }

    fn root(&self) -> Option<Node> {
        Some(Node { left: self.n, least: 1 })
    }

    fn longest(&self) -> usize {
        self.n
    }

    #[inline(always)]
    fn ends_within(&self, node: Node, items: usize) -> bool {
        if items == 0 { node.left == 0 } else { node.left / (items + 1) < node.least }
    }

    #[inline(always)]
    fn last_branch(&self, node: Node) -> usize {
        (node.left / 2 + 1).saturating_sub(node.least)
    }

    #[inline(always)]
    fn child(&self, node: Node, branch: usize) -> (usize, Node) {
        let part = if branch == self.last_branch(node) { node.left } else { node.least + branch };
        (part, Node { left: node.left - part, least: part })
    }

    #[inline(always)]
    fn try_children<E>(
        &self,
        Node { left, least }: Node,
        mut visit: impl FnMut(usize, Node) -> Result<(), E>,
    ) -> Result<(), E> {
        for part in least..left / 2 + 1 {
            visit(part, Node { left: left - part, least: part })?;
        }
        Ok(())
    }

    #[inline(always)]
    fn closing_pick(&self, node: Node) -> Option<usize> {
        Some(node.left)
    }

    fn count(&self, node: Node) -> Option<u128> {
        if node.left > LARGEST_COUNTED {
            return None;
        }
        look_up(self.table.get_or_init(|| count_table(self.n.min(LARGEST_COUNTED))), node)
    }

    fn count_before(&self, node: Node, branch: usize) -> Option<u128> {
        let Some(all) = self.count(node) else { return self.add_up_before(node, branch) };
        Some(all - self.count(Node { least: node.least + branch, ..node })?)
    }

    /// The half-life of 0.54 √n makes n the mean sum.
    fn sample(&self, random: &mut Random<'_>) -> Vec<usize> {
        let half_life = (self.n as u128 * 292 / 1000).isqrt().max(1);
        sample_partition(self.n, half_life as usize, random)
    }
}

/// Fristedt's method: if a part i has each further copy with the chance 2^-(i / `half_life`), all
/// partitions of one sum are equally likely. The ones make up the sum, and are accepted with the
/// chance that they would have had. That takes about n^(1/4) tries.
fn sample_partition(n: usize, half_life: usize, random: &mut Random<'_>) -> Vec<usize> {
    loop {
        let mut parts = Vec::new();
        for first in (2..=n).step_by(64) {
            // Most parts get no copy, so 64 of them toss the coins that they share at once.
            let tosses = first / half_life;
            let mut survivors = u64::MAX >> (63 - (n - first).min(63));
            for _ in 0..tosses {
                survivors &= random.word();
                if survivors == 0 {
                    break;
                }
            }
            for part in bits::ones(survivors).map(|bit| first + bit as usize) {
                let mut to_toss = part - tosses * half_life;
                while random.chance_of_halvings(to_toss, half_life) {
                    parts.push(part);
                    to_toss = part;
                }
            }
        }
        if let Some(ones) = parts.iter().try_fold(n, |left, &part| left.checked_sub(part))
            && random.chance_of_halvings(ones, half_life)
        {
            return [vec![1; ones], parts].concat();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::sample::tests::assert_uniform;
    use super::*;

    #[test]
    fn samples_are_uniform_for_any_half_life() {
        for half_life in 1..=3 {
            assert_uniform(Partitions::new(7), |random| sample_partition(7, half_life, random));
        }
    }
}

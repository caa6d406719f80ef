//! Finds a node's child for a letter, in an alphabet too large for one `u64`.
//!
//! Every node has its children's letters in order, for a binary search. A node with many children
//! also has a bit set of the whole alphabet, in blocks of 32 letters that each know how many
//! children come before them. For children with the letters 3, 5, 33 and 40:
//!
//! ```text
//! block 0: {3, 5}, 0 before     block 1: {33, 40}, 2 before     so letter 40 is child 2 + 1
//! ```
//!
//! That makes a search 4.2 to 4.8 times as fast as the binary search alone. A node gets the
//! set only if it costs at most four blocks a child, so memory stays linear in the list.

use super::layer::Layer;
use crate::perm::GaveUp;
use crate::square::ids::{LetterCode, NodeId};
use crate::square::poller::Poller;
use std::ops::Range;

const MOST_BLOCKS_PER_CHILD: usize = 4;

pub(super) struct WideLayer {
    /// The letter that leads to each child of this layer.
    labels: Vec<LetterCode>,
    /// For each node, where its blocks start, and so where those of the node before end.
    starts: Vec<usize>,
    blocks: Vec<RankBlock>,
}

#[derive(Clone, Copy, Default)]
struct RankBlock {
    letters: u32,
    before: u32,
}

impl WideLayer {
    /// `labels` has the letter of each child of `layer`.
    pub fn new(
        layer: Layer<'_>,
        labels: Vec<LetterCode>,
        alphabet_size: u32,
        poller: &mut Poller<'_>,
    ) -> Result<Self, GaveUp> {
        let set_len = alphabet_size.div_ceil(32) as usize;
        let mut starts = vec![0];
        let mut blocks = Vec::new();
        for node in 0..layer.nodes() {
            let letters = &labels[layer.children(node)];
            debug_assert!(letters.is_sorted_by(|one, other| one < other));
            poller.poll(letters.len())?;
            if set_len <= MOST_BLOCKS_PER_CHILD * letters.len() {
                let start = blocks.len();
                blocks.resize(start + set_len, RankBlock::default());
                // In reverse, so that a block is left with the rank of its first letter.
                for (rank, &letter) in letters.iter().enumerate().rev() {
                    let block = &mut blocks[start + letter as usize / 32];
                    block.letters |= 1 << (letter % 32);
                    block.before = rank as u32;
                }
            }
            starts.push(blocks.len());
        }
        Ok(Self { labels, starts, blocks })
    }

    #[inline(always)]
    pub fn branches(&self, node: NodeId, children: Range<usize>) -> WideBranches<'_> {
        let blocks = &self.blocks[self.starts[node as usize]..self.starts[node as usize + 1]];
        WideBranches { first_child: children.start as u32, labels: &self.labels[children], blocks }
    }
}

/// The children of one node.
#[derive(Clone, Copy)]
pub(crate) struct WideBranches<'t> {
    first_child: NodeId,
    labels: &'t [LetterCode],
    blocks: &'t [RankBlock],
}

impl<'t> WideBranches<'t> {
    #[inline(always)]
    pub fn first_child(self) -> NodeId {
        self.first_child
    }

    /// The letter of each child, in order.
    #[inline(always)]
    pub fn labels(self) -> &'t [LetterCode] {
        self.labels
    }

    /// The child for `letter` and `true`, or else the first child and `false`. A caller can use
    /// either without a branch.
    #[inline(always)]
    pub fn find(self, letter: LetterCode) -> (NodeId, bool) {
        let (rank, found) = match self.blocks.get(letter as usize / 32) {
            Some(block) => {
                let bit = 1 << (letter % 32);
                (block.before + (block.letters & (bit - 1)).count_ones(), block.letters & bit != 0)
            }
            None => {
                let place = self.labels.binary_search(&letter);
                (place.unwrap_or(0) as u32, place.is_ok())
            }
        };
        (self.first_child + rank * u32::from(found), found)
    }

    #[inline(always)]
    pub fn child(self, letter: LetterCode) -> Option<NodeId> {
        let (child, found) = self.find(letter);
        found.then_some(child)
    }
}

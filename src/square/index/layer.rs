//! How a trie's nodes are stored: a layer for each depth, and a record of `u64`s for each node.
//!
//! Words are numbered in order, and so are the nodes of each layer. A node's children and its words
//! are then consecutive, each range ending where the next node's begins, and a leaf has the number
//! of its word. For `bat`, `bet` and `bin`, the record of the node `b` is
//!
//! ```text
//! header: first child ba, first word bat     letter sets: {a, e, i} {n, t}
//! ```
//!
//! Its child for `i` is 2 after the first, since 2 letters of the first set come before `i`. One
//! more header closes the last node of a layer.
//!
//! Layers are named by the letters `remaining` below them, which also gives the size of a record.

use crate::square::ids::{LetterCode, NodeId, WordId};
use std::ops::Range;

/// For how many of the next positions a node stores a set of letters.
pub(crate) const LOOKAHEAD: usize = 8;

/// The `u64`s in the record of a node.
#[inline(always)]
pub(super) fn record_len(remaining: usize) -> usize {
    1 + remaining.min(LOOKAHEAD)
}

#[inline(always)]
pub(super) fn header(first_child: usize, first_word: usize) -> u64 {
    debug_assert!(u32::try_from(first_child.max(first_word)).is_ok());
    first_child as u64 | (first_word as u64) << 32
}

/// All the layers of a trie, in one allocation.
pub(super) struct Layers {
    records: Vec<u64>,
    /// Each depth's part of `records`.
    spans: Vec<Range<usize>>,
}

impl Layers {
    /// Zeroed layers for words of `word_len` letters. `count_nodes` is asked about each depth in
    /// turn.
    pub fn zeroed<E>(
        word_len: usize,
        mut count_nodes: impl FnMut(usize) -> Result<usize, E>,
    ) -> Result<Self, E> {
        let mut spans = Vec::with_capacity(word_len);
        let mut end = 0;
        for depth in 0..word_len {
            let start = end;
            end += count_nodes(depth)? * record_len(word_len - depth) + 1;
            spans.push(start..end);
        }
        Ok(Self { records: vec![0; end], spans })
    }

    /// The nodes that have `remaining` letters, at least one, still to come.
    #[inline(always)]
    pub fn get(&self, remaining: usize) -> Layer<'_> {
        let span = self.spans[self.spans.len() - remaining].clone();
        Layer { records: &self.records[span], record_len: record_len(remaining) }
    }

    /// The records of one layer to fill in, and the layer below it unless that is the leaves.
    #[inline]
    pub fn split_mut(&mut self, remaining: usize) -> (&mut [u64], Option<Layer<'_>>) {
        let depth = self.spans.len() - remaining;
        let span = &self.spans[depth];
        let (records, rest) = self.records[span.start..].split_at_mut(span.len());
        let below = self.spans.get(depth + 1).map(|span| Layer {
            records: &rest[..span.len()],
            record_len: record_len(remaining - 1),
        });
        (records, below)
    }
}

/// The nodes at one depth.
#[derive(Clone, Copy)]
pub(crate) struct Layer<'t> {
    records: &'t [u64],
    record_len: usize,
}

impl<'t> Layer<'t> {
    pub fn nodes(self) -> u32 {
        (self.records.len() / self.record_len) as u32
    }

    /// For each of the next positions, up to [`LOOKAHEAD`], the letters that words of `node` have.
    #[inline(always)]
    pub fn letter_sets(self, node: NodeId) -> &'t [u64] {
        &self.records[node as usize * self.record_len + 1..][..self.record_len - 1]
    }

    /// The first word and the letter sets of each of `nodes`.
    #[inline(always)]
    pub(super) fn first_words_and_sets(
        self,
        nodes: Range<usize>,
    ) -> impl Iterator<Item = (usize, &'t [u64])> {
        let records = &self.records[nodes.start * self.record_len..nodes.end * self.record_len];
        records
            .chunks_exact(self.record_len)
            .map(|record| ((record[0] >> 32) as usize, &record[1..]))
    }

    /// A function from `i` to `letter_sets(first + i)[gap]`. Beyond [`LOOKAHEAD`] it allows any
    /// letter.
    #[inline(always)]
    pub fn letter_sets_from(self, first: NodeId, gap: usize) -> impl Fn(usize) -> u64 {
        debug_assert!(gap >= LOOKAHEAD || gap + 1 < self.record_len);
        let start = first as usize * self.record_len + 1 + gap;
        let sets = if gap < LOOKAHEAD { &self.records[start..] } else { &[!0] };
        let stride = if gap < LOOKAHEAD { self.record_len } else { 0 };
        #[inline(always)]
        move |i| sets[i * stride]
    }

    #[inline(always)]
    fn header(self, node: NodeId) -> u64 {
        self.records[node as usize * self.record_len]
    }

    #[inline(always)]
    pub fn first_word(self, node: NodeId) -> WordId {
        (self.header(node) >> 32) as u32
    }

    #[inline(always)]
    pub fn words(self, node: NodeId) -> Range<WordId> {
        self.first_word(node)..self.first_word(node + 1)
    }

    #[inline(always)]
    pub(super) fn children(self, node: NodeId) -> Range<usize> {
        self.header(node) as u32 as usize..self.header(node + 1) as u32 as usize
    }

    #[inline(always)]
    pub fn branches(self, node: NodeId) -> Branches {
        let record = &self.records[node as usize * self.record_len..][..2];
        Branches { first_child: record[0] as u32, letters: record[1] }
    }
}

/// The children of one node. In a wide alphabet only `letters` is of use.
#[derive(Clone, Copy, Default)]
pub(crate) struct Branches {
    pub first_child: NodeId,
    pub letters: u64,
}

impl Branches {
    /// The child for one of `letters`.
    #[inline(always)]
    pub fn child(self, letter: LetterCode) -> NodeId {
        debug_assert!(self.letters >> letter & 1 == 1);
        self.first_child + (self.letters & ((1 << (letter % 64)) - 1)).count_ones()
    }
}

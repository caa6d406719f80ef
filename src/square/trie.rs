//! The words of one length, sorted, with a trie whose nodes see several letters ahead.
//!
//! Words are numbered in order, and so are the nodes of each level. A node's children and its words
//! are then runs, each ending where the next node's begins, and a leaf's number is its word's. For
//! `bat`, `bet` and `bin`, the node `b` holds
//!
//! ```text
//! first child: ba    first word: bat    ahead: {a, e, i} {n, t}
//! ```
//!
//! and its child for `i` is 2 after the first, since 2 letters of the first set come before `i`.
//!
//! Several groups of words can stand one after another, each under its own root.

use super::alphabet::{Alphabet, CLASSES};
use std::ops::Range;

/// How many positions ahead a node knows the possible letters of.
pub(super) const SIGHT: usize = 8;

pub(super) struct Trie {
    pub len: usize,
    pub wide: bool,
    /// Each word's place in the index's list of distinct words.
    pub entries: Vec<u32>,
    /// Every word's first letter modulo 64, then every second letter, and so on; then padding.
    classes: Vec<u8>,
    /// The whole codes in the same order, for a wide alphabet only.
    codes: Vec<u32>,
    /// For each node: its first child and first word in one number, then its sets of letters.
    records: Vec<u64>,
    /// The letter that leads to each node, for a wide alphabet only.
    labels: Vec<u32>,
    /// For each depth: its records, and where its children's labels start.
    levels: Vec<(Range<usize>, usize)>,
}

impl Trie {
    /// `entries` picks from `words`; each group starts at one of `starts` and is sorted.
    pub fn new(words: &[&str], entries: Vec<u32>, starts: &[u32], alphabet: &Alphabet) -> Self {
        let (len, count) = (words[entries[0] as usize].chars().count(), entries.len());
        let wide = alphabet.is_wide();
        let mut classes = vec![0; len * count + 64];
        let mut codes = vec![0; if wide { len * count } else { 0 }];
        for (word, &entry) in entries.iter().enumerate() {
            for (position, letter) in words[entry as usize].chars().enumerate() {
                let code = alphabet.code(letter);
                classes[position * count + word] = (code % CLASSES as u32) as u8;
                if wide {
                    codes[position * count + word] = code;
                }
            }
        }
        let records = Vec::with_capacity((count + 1) * len * 3);
        let (labels, levels) = (Vec::new(), Vec::with_capacity(len));
        let mut trie = Self { len, wide, entries, classes, codes, records, labels, levels };

        let mut starts_node = vec![false; count];
        starts.iter().for_each(|&start| starts_node[start as usize] = true);
        (0..len).fold(starts.len(), |nodes, depth| trie.add_level(depth, nodes, &mut starts_node));
        trie
    }

    /// Adds the `nodes` at `depth`, and moves `starts_node` on to their children, which it counts.
    fn add_level(&mut self, depth: usize, nodes: usize, starts_node: &mut [bool]) -> usize {
        let (count, stride) = (starts_node.len(), stride(self.len - depth));
        let base = self.records.len();
        self.records.resize(base + nodes * stride + 1, 0);
        self.levels.push((base..self.records.len(), self.labels.len()));
        let records = &mut self.records[base..];

        let (mut end, mut children, mut previous) = (0, 0, 0);
        for (word, starts) in starts_node.iter_mut().enumerate() {
            end += usize::from(*starts) * stride;
            let record = &mut records[end - stride..end];
            record[0] |= u64::from(*starts) * (children | (word as u64) << 32);
            let mut at = depth * count + word;
            let letter = if self.wide { self.codes[at] } else { self.classes[at].into() };
            for set in &mut record[1..] {
                *set |= 1 << (self.classes[at] % 64);
                at += count;
            }
            *starts |= letter != previous;
            previous = letter;
            children += u64::from(*starts);
            if self.wide && *starts {
                self.labels.push(letter);
            }
        }
        records[end] = children | (count as u64) << 32;
        children as usize
    }

    /// The nodes that have `remaining` letters, at least one, still to come.
    #[inline(always)]
    pub fn level(&self, remaining: usize) -> Level<'_> {
        let (records, first_label) = &self.levels[self.len - remaining];
        Level {
            records: &self.records[records.clone()],
            stride: stride(remaining),
            labels: self.wide.then(|| &self.labels[*first_label..]),
        }
    }

    /// Each word's letter at `position`, modulo 64, with at least 64 more bytes after the last.
    #[inline(always)]
    pub fn classes(&self, position: usize) -> &[u8] {
        &self.classes[position * self.entries.len()..]
    }

    #[inline(always)]
    pub fn letter(&self, word: u32, position: usize) -> u32 {
        let at = position * self.entries.len() + word as usize;
        if self.wide { self.codes[at] } else { self.classes[at].into() }
    }
}

#[inline(always)]
fn stride(remaining: usize) -> usize {
    1 + remaining.min(SIGHT)
}

/// The nodes at one depth.
#[derive(Clone, Copy)]
pub(super) struct Level<'t> {
    records: &'t [u64],
    stride: usize,
    labels: Option<&'t [u32]>,
}

impl<'t> Level<'t> {
    pub fn len(self) -> u32 {
        (self.records.len() / self.stride) as u32
    }

    /// For each of the next positions within [`SIGHT`], the letters that a word of `node` has there.
    #[inline(always)]
    pub fn ahead(self, node: u32) -> &'t [u64] {
        &self.records[node as usize * self.stride + 1..][..self.stride - 1]
    }

    /// `ahead(node)[gap]` for each node from `first` on, as a slice and the step to take in it.
    /// Beyond sight, every letter is possible.
    #[inline(always)]
    pub fn sets_from(self, first: u32, gap: usize) -> (&'t [u64], usize) {
        match gap < SIGHT {
            true => (&self.records[first as usize * self.stride + 1 + gap..], self.stride),
            false => (&[!0], 0),
        }
    }

    #[inline(always)]
    fn header(self, node: u32) -> u64 {
        self.records[node as usize * self.stride]
    }

    #[inline(always)]
    pub fn words(self, node: u32) -> Range<u32> {
        (self.header(node) >> 32) as u32..(self.header(node + 1) >> 32) as u32
    }

    #[inline(always)]
    pub fn branches(self, node: u32) -> Branches<'t> {
        let first = self.header(node) as u32;
        let children = || first as usize..self.header(node + 1) as u32 as usize;
        let labels = self.labels.map(|labels| &labels[children()]);
        Branches { first, letters: self.ahead(node)[0], labels }
    }
}

/// The ways on from one node.
#[derive(Clone, Copy, Default)]
pub(super) struct Branches<'t> {
    pub first: u32,
    pub letters: u64,
    /// The children's letters, where `letters` cannot tell them apart.
    pub labels: Option<&'t [u32]>,
}

impl Branches<'_> {
    #[inline(always)]
    pub fn child(self, letter: u32) -> Option<u32> {
        if self.letters >> (letter % 64) & 1 == 0 {
            return None;
        }
        match self.labels {
            Some(labels) => labels.binary_search(&letter).ok().map(|i| self.first + i as u32),
            None => Some(self.narrow_child(letter)),
        }
    }

    /// The child for a letter that is known to be in `letters`, in a narrow alphabet.
    #[inline(always)]
    pub fn narrow_child(self, letter: u32) -> u32 {
        self.first + (self.letters & ((1 << (letter % 64)) - 1)).count_ones()
    }
}

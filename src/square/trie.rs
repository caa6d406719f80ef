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
use super::wide::{WideBranches, WideLevel};
use std::ops::Range;

/// How many positions ahead a node knows the possible letters of.
pub(super) const SIGHT: usize = 8;

pub(super) struct Trie {
    pub len: usize,
    /// The size of the alphabet.
    pub letters: u32,
    /// Each word's place in the index's list of distinct words.
    pub entries: Vec<u32>,
    /// Every word's first letter modulo 64, then every second letter, and so on; then padding.
    classes: Vec<u8>,
    /// The whole codes in the same order, for a wide alphabet only.
    codes: Vec<u32>,
    /// For each node: its first child and first word in one number, then its sets of letters.
    records: Vec<u64>,
    /// Each depth's part of `records`.
    levels: Vec<Range<usize>>,
    /// By depth, for a wide alphabet only.
    wide_levels: Vec<WideLevel>,
}

impl Trie {
    /// `entries` picks from `words`; each group starts at one of `starts` and is sorted.
    pub fn new(words: &[&str], entries: Vec<u32>, starts: &[u32], alphabet: &Alphabet) -> Self {
        let (len, count) = (words[entries[0] as usize].chars().count(), entries.len());
        let wide = alphabet.len > CLASSES;
        let mut classes = vec![0; len * count + 64];
        let mut codes = vec![0; if wide { len * count } else { 0 }];
        for (word, &entry) in entries.iter().enumerate() {
            for (position, letter) in words[entry as usize].chars().enumerate() {
                let code = alphabet.code(letter);
                classes[position * count + word] = (code % CLASSES) as u8;
                if wide {
                    codes[position * count + word] = code;
                }
            }
        }
        let records = Vec::with_capacity((count + 1) * len * 3);
        let (letters, levels, wide_levels) = (alphabet.len, Vec::with_capacity(len), Vec::new());
        let mut trie = Self { len, letters, entries, classes, codes, records, levels, wide_levels };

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
        self.levels.push(base..self.records.len());
        let (wide, mut labels) = (self.is_wide(), Vec::new());
        let records = &mut self.records[base..];

        let (mut end, mut children, mut previous) = (0, 0, 0);
        for (word, starts) in starts_node.iter_mut().enumerate() {
            end += usize::from(*starts) * stride;
            let record = &mut records[end - stride..end];
            record[0] |= u64::from(*starts) * (children | (word as u64) << 32);
            let mut at = depth * count + word;
            let letter = if wide { self.codes[at] } else { self.classes[at].into() };
            for set in &mut record[1..] {
                *set |= 1 << (self.classes[at] % 64);
                at += count;
            }
            *starts |= letter != previous;
            previous = letter;
            children += u64::from(*starts);
            if wide && *starts {
                labels.push(letter);
            }
        }
        records[end] = children | (count as u64) << 32;
        if wide {
            let level = self.level(self.len - depth);
            let families = (0..level.len()).map(|node| level.children(node));
            self.wide_levels.push(WideLevel::new(labels, families, self.letters));
        }
        children as usize
    }

    /// Whether letters share bits, so that a set can only rule a letter out.
    #[inline(always)]
    pub fn is_wide(&self) -> bool {
        self.letters > CLASSES
    }

    /// The nodes that have `remaining` letters, at least one, still to come.
    #[inline(always)]
    pub fn level(&self, remaining: usize) -> Level<'_> {
        let records = &self.records[self.levels[self.len - remaining].clone()];
        Level { records, stride: stride(remaining) }
    }

    /// The ways on from a node that has `remaining` letters to come, in a wide alphabet.
    #[inline(always)]
    pub fn wide_branches(&self, remaining: usize, node: u32) -> WideBranches<'_> {
        self.wide_levels[self.len - remaining].branches(node, self.level(remaining).children(node))
    }

    /// Each word's letter at `position`, modulo 64, with at least 64 more bytes after the last.
    #[inline(always)]
    pub fn classes(&self, position: usize) -> &[u8] {
        &self.classes[position * self.entries.len()..]
    }

    #[inline(always)]
    pub fn letter(&self, word: u32, position: usize) -> u32 {
        let at = position * self.entries.len() + word as usize;
        if self.is_wide() { self.codes[at] } else { self.classes[at].into() }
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
    fn children(self, node: u32) -> Range<usize> {
        self.header(node) as u32 as usize..self.header(node + 1) as u32 as usize
    }

    #[inline(always)]
    pub fn branches(self, node: u32) -> Branches {
        let record = &self.records[node as usize * self.stride..][..2];
        Branches { first: record[0] as u32, letters: record[1] }
    }
}

/// The ways on from one node. In a wide alphabet only `letters` is of use.
#[derive(Clone, Copy, Default)]
pub(super) struct Branches {
    pub first: u32,
    pub letters: u64,
}

impl Branches {
    /// The child for one of `letters`.
    #[inline(always)]
    pub fn child(self, letter: u32) -> u32 {
        self.first + (self.letters & ((1 << (letter % 64)) - 1)).count_ones()
    }
}

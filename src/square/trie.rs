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

use super::alphabet::CLASSES;
use super::lexicon::Lexicon;
use super::poller::Poller;
use super::wide::{WideBranches, WideLevel};
use crate::perm::GaveUp;
use std::ops::Range;

/// How many positions ahead a node knows the possible letters of.
pub(super) const SIGHT: usize = 8;

pub(super) struct Trie {
    pub len: usize,
    /// The size of the alphabet.
    pub letters: u32,
    /// Each word's entry in the lexicon.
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
    /// Each group of `entries` starts at one of `starts`, and is sorted.
    pub fn new(
        lexicon: &Lexicon<'_>,
        entries: Vec<u32>,
        starts: &[u32],
        poller: &mut Poller<'_>,
    ) -> Result<Self, GaveUp> {
        let len = lexicon.length(entries[0]);
        let count = entries.len();
        let letters = lexicon.letters();
        let wide = letters > CLASSES;
        let mut classes = vec![0; len * count + 64];
        let mut codes = vec![0; if wide { len * count } else { 0 }];
        poller.in_batches(count, len, |batch| {
            for (mut at, &entry) in (batch.start..).zip(&entries[batch]) {
                lexicon.spell(entry, |code| {
                    classes[at] = (code % CLASSES) as u8;
                    if wide {
                        codes[at] = code;
                    }
                    at += count;
                });
            }
        })?;
        // How many nodes, the root first, each word shares with the word before.
        let mut shared = vec![1; count];
        starts.iter().for_each(|&start| shared[start as usize] = 0);
        let (mut levels, mut size) = (Vec::with_capacity(len), 0);
        let mut nodes = starts.len();
        for depth in 0..len {
            poller.poll(count)?;
            levels.push(size..size + nodes * stride(len - depth) + 1);
            size = levels[depth].end;
            nodes = match wide {
                true => compare(&codes[depth * count..], depth, &mut shared),
                false => compare(&classes[depth * count..], depth, &mut shared),
            };
        }
        let records = vec![0; size];
        let wide_levels = Vec::new();
        let mut trie = Self { len, letters, entries, classes, codes, records, levels, wide_levels };
        for depth in (0..len).rev() {
            match len - depth {
                1 => trie.fill_level(depth, 1, &shared, poller)?,
                2 => trie.fill_level(depth, 2, &shared, poller)?,
                3 => trie.fill_level(depth, 3, &shared, poller)?,
                remaining => trie.fill_level(depth, remaining, &shared, poller)?,
            }
        }
        if wide {
            let levels = (0..len).map(|depth| trie.wide_level(depth, poller));
            trie.wide_levels = levels.collect::<Result<_, _>>()?;
        }
        Ok(trie)
    }

    /// Makes the records at `depth` from those below, or from the words.
    #[inline(always)]
    fn fill_level(
        &mut self,
        depth: usize,
        remaining: usize,
        shared: &[u32],
        poller: &mut Poller<'_>,
    ) -> Result<(), GaveUp> {
        let (count, level) = (shared.len(), self.levels[depth].clone());
        let (records, below) = self.records[level.start..].split_at_mut(level.len());
        let (letters, mut end) = (&self.classes[depth * count..][..count], 0);
        let children = match self.levels.get(depth + 1) {
            Some(level) => level.len() / stride(remaining - 1),
            None => count,
        };
        poller.in_batches(
            children,
            1,
            #[inline(always)]
            |batch| {
                for child in batch {
                    let (word, sets) = match remaining {
                        1 => (child, &[][..]),
                        _ => {
                            let record =
                                &below[child * stride(remaining - 1)..][..stride(remaining - 1)];
                            ((record[0] >> 32) as usize, &record[1..])
                        }
                    };
                    let eldest = shared[word] as usize <= depth;
                    end += usize::from(eldest) * stride(remaining);
                    let record = &mut records[end - stride(remaining)..end];
                    record[0] |= u64::from(eldest) * (child as u64 | (word as u64) << 32);
                    record[1] |= 1 << (letters[word] % 64);
                    record[2..].iter_mut().zip(sets).for_each(|(ours, theirs)| *ours |= theirs);
                }
            },
        )?;
        records[end] = children as u64 | (count as u64) << 32;
        Ok(())
    }

    fn wide_level(&self, depth: usize, poller: &mut Poller<'_>) -> Result<WideLevel, GaveUp> {
        let (remaining, level) = (self.len - depth, self.level(self.len - depth));
        let first_word = |child| match remaining {
            1 => child,
            _ => self.level(remaining - 1).words(child).start,
        };
        let children = level.children(level.len() - 1).end;
        let mut labels = Vec::with_capacity(children);
        poller.in_batches(children, 1, |batch| {
            labels.extend(batch.map(|child| self.letter(first_word(child as u32), depth)));
        })?;
        let families = (0..level.len()).map(|node| level.children(node));
        WideLevel::new(labels, families, self.letters, poller)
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

/// Extends `shared` over each word's letter at `depth`, and counts the nodes that those lead to.
fn compare<T: PartialEq>(letters: &[T], depth: usize, shared: &mut [u32]) -> usize {
    let mut merged = 0;
    for (shared, (before, letter)) in shared[1..].iter_mut().zip(letters.iter().zip(&letters[1..]))
    {
        let alike = u32::from((*shared == depth as u32 + 1) & (before == letter));
        *shared += alike;
        merged += alike;
    }
    shared.len() - merged as usize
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

//! For each empty row of a rectangle, the words that may still stand there, and bit tables to narrow
//! them down.
//!
//! Once a letter is chosen for a column, the trie knows which letters that column may have further
//! down. A later row's table holds, for each column and each letter that it may get next, one bit for
//! each word of that row's shortlist:
//!
//! ```text
//!                         shortlist:  ant  era  one  toe
//! column 0 gets "b":                   1    1    1    0
//! column 1 gets "a":                   1    1    1    0
//! column 2 gets "t":                   1    0    1    1
//! so after "bat" remain:               1    0    1    0
//! ```
//!
//! A candidate for the next row thus costs one AND for each column and 512 words. The bits that are
//! left make the next, far shorter, list; in the last row they are just counted.

use super::index::Index;
use super::sieve::{Letters, low_bits, ones};
use fearless_simd::{Simd, prelude::*, u8x64, u64x8};
use std::sync::Arc;

/// The words that one vector of a table covers.
pub(super) const CHUNK: usize = 512;

#[derive(Clone, Copy, Default)]
#[repr(align(64))]
pub(super) struct Bits(pub [u64; 8]);

/// The words across, spelt out one after another, with padding.
#[derive(Clone)]
pub(super) struct Spellings {
    letters: Arc<[u8]>,
    cols: usize,
    /// One more than the highest letter, across or down.
    alphabet: usize,
}

impl Spellings {
    fn new(index: &Index) -> Self {
        let (cols, count) = (index.cols, index.across.entries.len());
        let mut letters = vec![0; count * cols + 8];
        for col in 0..cols {
            let slots = letters.iter_mut().skip(col).step_by(cols);
            slots.zip(&index.across.classes(col)[..count]).for_each(|(slot, &c)| *slot = c);
        }
        let highest = [&index.across, index.down()].map(|trie| trie.classes(0).iter().max());
        let alphabet = highest.into_iter().flatten().max().map_or(0, |&c| usize::from(c) + 1);
        Self { letters: letters.into(), cols, alphabet }
    }

    #[inline(always)]
    pub fn of(&self, word: u32) -> &[u8] {
        &self.letters[word as usize * self.cols..][..self.cols]
    }

    /// Letters `col..col + 8` of up to 64 words, a vector for each column.
    #[inline(always)]
    fn transposed<S: Simd>(&self, simd: S, words: &[u32], col: usize) -> [u8x64<S>; 8] {
        let (mut gathered, letters) = ([[0; 8]; 64], &self.letters[col..]);
        for (slot, &word) in gathered.iter_mut().zip(words) {
            slot.copy_from_slice(&letters[word as usize * self.cols..][..8]);
        }
        let mut vectors = [u8x64::splat(simd, 0); 8];
        for (vector, bytes) in vectors.iter_mut().zip(gathered.as_flattened().as_chunks().0) {
            *vector = u8x64::load_array_ref(simd, bytes);
        }
        for _ in 0..3 {
            let before = vectors;
            for i in 0..4 {
                (vectors[i], vectors[i + 4]) = before[2 * i].deinterleave(before[2 * i + 1]);
            }
        }
        vectors
    }
}

#[derive(Clone, Default)]
pub(super) struct Shortlist {
    pub words: Vec<u32>,
    /// By chunk, column and letter. Only the letters that a column may get next are up to date.
    table: Vec<Bits>,
}

impl Shortlist {
    #[inline(always)]
    pub fn chunks(&self) -> usize {
        self.words.len().div_ceil(CHUNK)
    }

    /// Which words of a chunk can stand in this row, once `word` is the next row.
    #[inline(always)]
    pub fn after<S: Simd>(&self, simd: S, text: &Spellings, word: u32, chunk: usize) -> u64x8<S> {
        let mut fits = u64x8::splat(simd, !0);
        let mut at = chunk * text.cols * text.alphabet;
        for &letter in text.of(word) {
            fits &= u64x8::load_array_ref(simd, &self.table[at + usize::from(letter)].0);
            at += text.alphabet;
        }
        fits
    }

    /// Makes `kept` the words that can stand in this row, once `word` is the next row.
    #[inline(always)]
    fn narrow<S: Simd>(&self, simd: S, text: &Spellings, word: u32, kept: &mut Vec<u32>) {
        kept.clear();
        for (chunk, words) in self.words.chunks(CHUNK).enumerate() {
            let fits = self.after(simd, text, word, chunk);
            for block in ones(fits.simd_ne(0).to_bitmask()) {
                let words = &words[block as usize * 64..];
                kept.extend(ones(fits[block as usize]).map(|lane| words[lane as usize]));
            }
        }
    }
}

#[derive(Clone)]
pub(super) struct Shortlists {
    pub text: Spellings,
    /// By depth, then row.
    lists: Vec<Shortlist>,
    rows: usize,
}

impl Shortlists {
    /// `None` where the tables would be too large, or there is no later row.
    pub fn new(index: &Index) -> Option<Self> {
        let Index { rows, cols, .. } = *index;
        (!index.across.wide && (2..=16).contains(&rows) && cols <= 32).then(|| {
            let lists = vec![Shortlist::default(); rows * rows];
            Self { text: Spellings::new(index), lists, rows }
        })
    }

    #[inline(always)]
    pub fn get(&self, depth: usize, row: usize) -> &Shortlist {
        &self.lists[depth * self.rows + row]
    }

    /// Makes `words` the shortlist of `row` below `path`, from the table one level up.
    #[inline(always)]
    pub fn list<S: Simd>(
        &self,
        simd: S,
        index: &Index,
        path: &[u32],
        row: usize,
        words: &mut Vec<u32>,
    ) {
        match path.split_last() {
            Some((&word, above)) => {
                self.get(above.len(), row).narrow(simd, &self.text, word, words)
            }
            None => *words = index.across.level(index.cols).words(index.roots[row]).collect(),
        }
    }

    /// Makes the shortlist and table of a `row` beyond the next, where the columns are at `nodes`.
    #[inline(always)]
    pub fn tabulate<S: Simd>(
        &mut self,
        simd: S,
        index: &Index,
        path: &[u32],
        nodes: &[u32],
        row: usize,
    ) {
        let (depth, cols, alphabet) = (path.len(), self.text.cols, self.text.alphabet);
        let mut words = std::mem::take(&mut self.lists[depth * self.rows + row].words);
        self.list(simd, index, path, row, &mut words);
        let list = &mut self.lists[depth * self.rows + row];
        list.words = words;
        let size = list.chunks() * cols * alphabet;
        if list.table.len() < size {
            list.table.resize(size, Bits::default());
        }
        let here = index.down().level(self.rows - depth);
        let below = index.down().level(self.rows - depth - 1);
        for (block, words) in list.words.chunks(64).enumerate() {
            let (chunk, lane) = (block / 8, block % 8);
            let table = &mut list.table[chunk * cols * alphabet..][..cols * alphabet];
            let valid = low_bits(words.len());
            for first in (0..cols).step_by(8) {
                let letters = self.text.transposed(simd, words, first);
                for (col, &letters) in (first..cols).zip(&letters) {
                    let (letters, branches) = (Letters::new(letters), here.branches(nodes[col]));
                    for (child, letter) in (branches.first..).zip(ones(branches.letters)) {
                        let allowed = below.ahead(child).get(row - depth - 1).unwrap_or(&!0);
                        let bits = &mut table[col * alphabet + letter as usize];
                        if lane == 0 {
                            *bits = Bits::default();
                        }
                        bits.0[lane] = letters.within(*allowed) & valid;
                    }
                }
            }
        }
    }
}

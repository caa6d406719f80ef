//! [`flat`] bits a vector of words at a time, for the passes that find few bits in most of them.

use super::flat;
use crate::bits::{last_word_bits, ones};
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*, u64x8};

/// The words in a vector.
pub(super) const WORDS: usize = 8;

pub(super) type Words<S> = u64x8<S>;

/// What [`flat::behind`] gives for each word from `first` on.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn behind<S: Simd>(simd: S, bits: &[u64], first: usize, by: usize) -> Words<S> {
    let low = first.wrapping_sub(by / 64 + 1);
    match bits.get(low..).and_then(<[_]>::first_chunk::<{ WORDS + 1 }>) {
        Some(bits) if by == 0 => Words::from_slice(simd, &bits[1..]),
        Some(bits) => {
            let low = Words::from_slice(simd, &bits[..WORDS]);
            let by = by as u32 % 64;
            Words::from_slice(simd, &bits[1..]) << by | low >> 1 >> (63 - by)
        }
        None => Words::load_array(simd, behind_near_an_end(bits, first, by)),
    }
}

#[cold]
fn behind_near_an_end(bits: &[u64], first: usize, by: usize) -> [u64; WORDS] {
    std::array::from_fn(|word| flat::behind(bits, first + word, by))
}

/// The set bits that have another `by` places earlier.
pub(super) fn with_earlier(bits: &[u64], by: usize) -> Vec<u64> {
    let mut both = Vec::with_capacity(bits.len().next_multiple_of(WORDS));
    dispatch!(level(), simd => for first in (0..bits.len()).step_by(WORDS) {
        let words = behind(simd, bits, first, 0) & behind(simd, bits, first, by);
        both.extend_from_slice(words.as_slice());
    });
    both.truncate(bits.len());
    both
}

/// The lanes of those `words` that have a set bit.
#[inline(always)]
pub(super) fn in_use<S: Simd>(words: Words<S>) -> impl Iterator<Item = usize> {
    ones(words.simd_ne(0).to_bitmask()).map(|lane| lane as usize % WORDS)
}

/// Calls `visit` with the place in reading order of each set bit of the `words` from `first` on.
#[inline(always)]
pub(super) fn for_each_cell<S: Simd>(first: usize, words: Words<S>, mut visit: impl FnMut(usize)) {
    let bits = words.to_array();
    for lane in in_use(words) {
        for place in ones(bits[lane]) {
            visit((first + lane) * 64 + place as usize);
        }
    }
}

/// What [`flat::past_first_col`] gives, for each vector in turn.
pub(super) struct PastFirstCol<S: Simd> {
    /// The cells in the first column, of a word that starts with one.
    firsts: Words<S>,
    /// For each word, the place from its start of the next cell in the first column.
    next: Words<S>,
    cols: u64,
    /// How much nearer that cell is in each next vector, modulo `cols`.
    slip: u64,
}

impl<S: Simd> PastFirstCol<S> {
    #[inline(always)]
    pub fn new(simd: S, cols: usize) -> Self {
        let mut places = flat::places_of_first_col(cols);
        let next = |_| places.next().unwrap_or_default() as u64;
        Self {
            firsts: Words::splat(simd, flat::first_cols(cols)),
            next: Words::load_array(simd, std::array::from_fn(next)),
            cols: cols as u64,
            slip: (WORDS * 64 % cols) as u64,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn next(&mut self, simd: S) -> Words<S> {
        let Self { firsts, next, cols, slip } = *self;
        self.next = next.simd_lt(slip).select(next + cols, next) - slip;
        next.simd_lt(64).select(!(firsts << (next & 63)), Words::splat(simd, u64::MAX))
    }
}

/// For each word or vector in turn, the cells of a volume that have a cell above them in their layer.
pub(super) struct PastFirstRow {
    per_layer: usize,
    cols: usize,
    /// The cells of its layer that come before the next word.
    done: usize,
}

impl PastFirstRow {
    /// A layer has `per_layer` cells, in rows of `cols`.
    pub fn new(per_layer: usize, cols: usize) -> Self {
        Self { per_layer, cols, done: 0 }
    }

    #[inline(always)]
    pub fn next_word(&mut self) -> u64 {
        if self.skip(64) { u64::MAX } else { self.word_with_first_row() }
    }

    #[inline(always)]
    pub fn next<S: Simd>(&mut self, simd: S) -> Words<S> {
        if self.skip(WORDS * 64) {
            Words::splat(simd, u64::MAX)
        } else {
            Words::load_array(simd, std::array::from_fn(|_| self.next_word()))
        }
    }

    /// Passes over so many `cells`, if none of them is in a first row.
    #[inline(always)]
    fn skip(&mut self, cells: usize) -> bool {
        let can_skip = self.done >= self.cols && self.done + cells < self.per_layer;
        self.done += if can_skip { cells } else { 0 };
        can_skip
    }

    fn word_with_first_row(&mut self) -> u64 {
        let mut word = 0;
        let mut place = 0;
        while place < 64 {
            let is_first = self.done < self.cols;
            let end = if is_first { self.cols } else { self.per_layer };
            let len = (end - self.done).min(64 - place);
            word |= if is_first { 0 } else { last_word_bits(len) << place };
            place += len;
            self.done = if self.done + len == self.per_layer { 0 } else { self.done + len };
        }
        word
    }
}

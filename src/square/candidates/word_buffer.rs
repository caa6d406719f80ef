//! A list of words that is filled and filtered without a branch for each.
//!
//! Whether a word passes a test is unpredictable. So every word is written to the end of the kept
//! ones, and the length grows only if it passed.

use super::letter_set::low_bits;
use crate::square::ids::WordId;
use fearless_simd::{Simd, prelude::*};

#[derive(Clone, Default)]
pub(crate) struct WordBuffer {
    /// The words, then at least enough spare room to fill the last block of 64.
    padded: Vec<WordId>,
    len: usize,
}

impl WordBuffer {
    #[inline(always)]
    pub fn words(&self) -> &[WordId] {
        &self.padded[..self.len]
    }

    /// The words in blocks of 64, the last filled up with any numbers.
    #[inline(always)]
    pub fn blocks(&self) -> &[[WordId; 64]] {
        debug_assert!(self.padded.len() >= self.len.next_multiple_of(64));
        &self.padded.as_chunks().0[..self.len.div_ceil(64)]
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        self.len = 0;
    }

    pub fn set(&mut self, words: impl IntoIterator<Item = WordId>) {
        self.padded.clear();
        self.padded.extend(words);
        self.len = self.padded.len();
        self.padded.resize(self.len.next_multiple_of(64), 0);
    }

    /// Adds those of `words` whose bits are set.
    #[inline(always)]
    pub fn push_chosen<S: Simd>(&mut self, simd: S, words: &[WordId; 64], bits: u64) {
        if self.padded.len() < self.len + 128 {
            self.grow();
        }
        let room = &mut self.padded[self.len..self.len + 128];
        let width = S::u32s::LEN;
        for at in (0..64).step_by(width) {
            let vector = S::u32s::from_slice(simd, &words[at..at + width]);
            let kept = vector.compress(S::mask32s::from_bitmask(simd, bits >> at));
            let before = (bits & low_bits(at)).count_ones() as usize;
            kept.store_slice(&mut room[before..before + width]);
        }
        self.len += bits.count_ones() as usize;
    }

    #[cold]
    fn grow(&mut self) {
        self.padded.resize(2 * self.len + 192, 0);
    }

    #[inline(always)]
    pub fn retain(&mut self, keep: impl FnMut(WordId) -> bool) {
        self.filter(
            #[inline(always)]
            |words| compact(words, keep),
        );
    }

    /// Keeps as many words as `compact` says that it has moved to the front.
    #[inline(always)]
    pub fn filter(&mut self, compact: impl FnOnce(&mut [WordId]) -> usize) {
        self.len = compact(&mut self.padded[..self.len]);
    }
}

/// Moves the words to `keep` to the front, in order, and says how many they are.
#[inline(always)]
pub(super) fn compact(words: &mut [WordId], mut keep: impl FnMut(WordId) -> bool) -> usize {
    let mut kept = 0;
    for i in 0..words.len() {
        let word = words[i];
        words[kept] = word;
        kept += usize::from(keep(word));
    }
    kept
}

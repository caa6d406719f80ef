//! The words across, each with its letters side by side, for an alphabet of up to 64 letters.

use crate::perm::GaveUp;
use crate::square::ids::WordId;
use crate::square::index::Index;
use crate::square::poller::Poller;
use fearless_simd::{Level, Simd, prelude::*, u8x64};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct PackedWords {
    /// Each word, padded with zeros to whole groups of eight letters.
    groups: Arc<[[u8; 8]]>,
    cols: usize,
    alphabet_size: usize,
    level: Level,
}

impl PackedWords {
    pub fn new(index: &Index, poller: &mut Poller<'_>) -> Result<Self, GaveUp> {
        let across = index.across();
        debug_assert!(!across.is_wide());
        let cols = index.cols();
        let words = across.terms().len();
        let mut groups = vec![[0; 8]; words * cols.div_ceil(8)];
        for col in 0..cols {
            poller.poll(words)?;
            let bytes =
                groups.as_flattened_mut()[col..].iter_mut().step_by(cols.next_multiple_of(8));
            bytes.zip(across.classes(col)).for_each(|(byte, &letter)| *byte = letter);
        }
        let alphabet_size = across.alphabet_size();
        Ok(Self { groups: groups.into(), cols, alphabet_size, level: crate::simd::level() })
    }

    /// Calls `work` with the number of columns, as a constant if it is a usual one, so that a loop
    /// over them is unrolled. Counts of a whole dictionary gain only 1.1 to 1.2 times from this, but
    /// spend most of their time there. Debug builds go without, as each copy takes room on the stack.
    #[inline(always)]
    pub fn with_constant_cols(&self, mut work: impl FnMut(usize)) {
        match self.cols() {
            cols if cfg!(debug_assertions) => work(cols),
            4 => work(4),
            5 => work(5),
            6 => work(6),
            7 => work(7),
            cols => work(cols),
        }
    }

    #[inline(always)]
    pub fn cols(&self) -> usize {
        self.cols
    }

    #[inline(always)]
    pub fn alphabet_size(&self) -> usize {
        self.alphabet_size
    }

    /// The vector instructions to use on these words.
    #[inline(always)]
    pub fn level(&self) -> Level {
        self.level
    }

    #[inline(always)]
    pub fn letters(&self, word: WordId) -> &[u8] {
        self.letters_in_cols(word, self.cols)
    }

    /// [`letters`](Self::letters), where `cols` repeats their number, perhaps as a constant.
    #[inline(always)]
    pub fn letters_in_cols(&self, word: WordId, cols: usize) -> &[u8] {
        debug_assert_eq!(cols, self.cols);
        let groups = cols.div_ceil(8);
        &self.groups[word as usize * groups..][..groups].as_flattened()[..cols]
    }

    /// One group of eight letters from up to 64 `words`, as a vector for each column.
    ///
    /// Separating the even bytes from the odd ones moves one bit of a byte's index from the bottom
    /// to the top. Three rounds thus turn `word * 8 + col` into `col * 64 + word`. With two
    /// columns, one round turns `a0 a1 b0 b1` into `a0 b0 a1 b1`.
    #[inline(always)]
    pub fn transposed<S: Simd>(&self, simd: S, words: &[WordId], group: usize) -> [u8x64<S>; 8] {
        debug_assert!(words.len() <= 64);
        let groups = &self.groups[group..];
        let groups_per_word = self.cols.div_ceil(8);
        let mut gathered = [[0; 8]; 64];
        for (letters, &word) in gathered.iter_mut().zip(words) {
            *letters = groups[word as usize * groups_per_word];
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

//! The words across with their letters side by side, for a narrow alphabet.

use super::index::Index;
use super::poller::Poller;
use crate::perm::GaveUp;
use fearless_simd::{Level, Simd, prelude::*, u8x64};
use std::sync::Arc;

#[derive(Clone)]
pub(super) struct Spellings {
    /// Each word padded to whole groups of eight letters.
    letters: Arc<[[u8; 8]]>,
    pub cols: usize,
    /// The size of the alphabet.
    pub alphabet: usize,
    pub level: Level,
}

impl Spellings {
    pub fn new(index: &Index, poller: &mut Poller<'_>) -> Result<Self, GaveUp> {
        let (cols, count) = (index.cols, index.across.entries.len());
        let mut letters = vec![[0; 8]; count * cols.div_ceil(8)];
        for col in 0..cols {
            poller.poll(count)?;
            let slots = letters.as_flattened_mut()[col..].iter_mut().step_by(cols.div_ceil(8) * 8);
            slots.zip(index.across.classes(col)).for_each(|(slot, &letter)| *slot = letter);
        }
        let (alphabet, level) = (index.across.letters as usize, crate::simd::level());
        Ok(Self { letters: letters.into(), cols, alphabet, level })
    }

    /// The letters of `word`. A caller that has `cols` as a constant gets its loops unrolled.
    #[inline(always)]
    pub fn of(&self, word: u32, cols: usize) -> &[u8] {
        &self.letters[word as usize * cols.div_ceil(8)..][..cols.div_ceil(8)].as_flattened()[..cols]
    }

    /// One group of eight letters from the first 64 `words`, as a vector for each column.
    #[inline(always)]
    pub fn transposed<S: Simd>(&self, simd: S, words: &[u32], group: usize) -> [u8x64<S>; 8] {
        let (letters, groups) = (&self.letters[group..], self.cols.div_ceil(8));
        let mut gathered = [[0; 8]; 64];
        for (slot, &word) in gathered.iter_mut().zip(words) {
            *slot = letters[word as usize * groups];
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

/// Evaluates `$work` with the number of columns, as a constant if it is a usual one. Debug builds go
/// without, since each copy would take room on the stack.
macro_rules! unrolled {
    ($text:expr, $cols:ident => $work:expr) => {
        unrolled!($text.cols, $cols => $work, 4 5 6 7)
    };
    ($value:expr, $cols:ident => $work:expr, $($usual:literal)*) => {
        match $value {
            $(#[cfg(not(debug_assertions))] $usual => { let $cols: usize = $usual; $work })*
            $cols => $work,
        }
    };
}
pub(super) use unrolled;

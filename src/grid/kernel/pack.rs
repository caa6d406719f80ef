//! Between one byte a cell and one bit a cell.
//!
//! A caller's test only writes flags, 0 or 1, into a small buffer: a loop that the compiler
//! vectorises for any simple test. One comparison then turns 64 flags into a word:
//!
//! ```text
//! flags  1 0 0 1 1 | 0 1 ...      two rows of 5, back to back
//! word   0b11001                  the first row; the flags past its end are masked off
//! ```
//!
//! Short rows share one buffer, so a narrow grid costs no call for each row.

use crate::grid::{Pos, Shape};
use crate::simd::level;
use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

/// Flags handled at once; a multiple of 64 that stays in the first-level cache.
const BATCH: usize = 2048;

/// The bits of a row's last word that are cells.
#[inline]
pub(crate) fn last_word_bits(cols: usize) -> u64 {
    u64::MAX >> (cols.wrapping_neg() % 64)
}

/// Fills `words` with rows of `cols` cells. `write_flags(start, flags)` is given, in reading order,
/// either several whole rows or a part of one.
pub(crate) fn rows(cols: usize, words: &mut [u64], write_flags: &mut dyn FnMut(Pos, &mut [u8])) {
    if words.is_empty() {
        return;
    }
    let per_row = cols.div_ceil(64);
    let mut flags = [0; BATCH + 64];
    let mut pack = |start: Pos, rows: usize, cols: usize, words: &mut [u64]| {
        write_flags(start, &mut flags[..rows * cols]);
        dispatch!(level(), simd => squeeze(simd, &flags, cols, words));
    };
    if cols <= BATCH {
        let rows = BATCH / cols;
        for (batch, words) in words.chunks_mut(rows * per_row).enumerate() {
            pack(Pos::new(batch * rows, 0), words.len() / per_row, cols, words);
        }
    } else {
        for (row, words) in words.chunks_mut(per_row).enumerate() {
            for (col, words) in (0..).step_by(BATCH).zip(words.chunks_mut(BATCH / 64)) {
                pack(Pos { row, col }, 1, BATCH.min(cols - col), words);
            }
        }
    }
}

#[inline(always)]
fn squeeze<S: Simd>(simd: S, flags: &[u8], cols: usize, words: &mut [u64]) {
    let (per_row, last_bits) = (cols.div_ceil(64), last_word_bits(cols));
    for (row, words) in words.chunks_exact_mut(per_row).enumerate() {
        for (word, flags) in words.iter_mut().zip(flags[row * cols..].as_chunks().0) {
            *word = u8x64::load_array_ref(simd, flags).simd_eq(1).to_bitmask();
        }
        words[per_row - 1] &= last_bits;
    }
}

/// Builds a byte for each cell, a row at a time, from words of its binary digits.
pub(crate) struct Unpacker {
    shape: Shape,
    /// With room for the last word to overrun. Other rows overrun into the next, written later.
    bytes: Vec<u8>,
    start: usize,
}

impl Unpacker {
    pub fn new(shape: Shape) -> Self {
        Self { shape, bytes: vec![0; shape.len() + 64], start: 0 }
    }

    #[inline(always)]
    pub fn push_row<S: Simd, const N: usize>(
        &mut self,
        simd: S,
        row: impl Iterator<Item = [u64; N]>,
    ) {
        for (digits, bytes) in row.zip(self.bytes[self.start..].as_chunks_mut().0) {
            let mut values = u8x64::splat(simd, 0);
            for (place, digit) in digits.into_iter().enumerate() {
                values = mask8x64::from_bitmask(simd, digit).select(values | 1 << place, values);
            }
            values.store_array(bytes);
        }
        self.start += self.shape.cols;
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.bytes.truncate(self.shape.len());
        self.bytes
    }
}

/// The number of set bits.
pub(crate) fn count(words: &[u64]) -> usize {
    dispatch!(level(), _simd => {
        let mut count = 0;
        for word in words {
            count += word.count_ones() as usize;
        }
        count
    })
}

/// Flips every cell of rows of `cols` cells, and none of their spare bits.
pub(crate) fn invert(cols: usize, words: &mut [u64]) {
    words.iter_mut().for_each(|word| *word = !*word);
    clear_spare_bits(cols, words);
}

pub(crate) fn clear_spare_bits(cols: usize, words: &mut [u64]) {
    let (per_row, last_bits) = (cols.div_ceil(64).max(1), last_word_bits(cols));
    words.chunks_exact_mut(per_row).for_each(|row| row[per_row - 1] &= last_bits);
}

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

use crate::bits::last_word_bits;
use crate::grid::{Mask, Pos, Shape};
use crate::simd::level;
use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};
use std::ops::Range;

/// Flags handled at once; a multiple of 64 that stays in the first-level cache.
const BATCH: usize = 2048;

/// Fills a blank mask. `write_flags(start, flags)` is given, in reading order, either several whole
/// rows or a part of one.
pub(crate) fn rows(mask: &mut Mask, write_flags: &mut dyn FnMut(Pos, &mut [u8])) {
    let Shape { rows, cols } = mask.shape;
    if mask.shape.is_empty() {
        return;
    }
    let mut flags = [0; BATCH + 64];
    let rows_at_once = (BATCH / cols).max(1);
    for row in (0..rows).step_by(rows_at_once) {
        let count = rows_at_once.min(rows - row);
        for col in (0..cols).step_by(BATCH) {
            let start = Pos { row, col };
            let len = count * BATCH.min(cols - col);
            write_flags(start, &mut flags[..len]);
            if cols > BATCH || cols == mask.pitch {
                // No spare bit lies between these cells.
                let first = mask.locate(start).0;
                let words = &mut mask.words[first..][..len.div_ceil(64)];
                dispatch!(level(), simd => squeeze(simd, &flags, words));
                words[words.len() - 1] &= last_word_bits(len);
            } else {
                dispatch!(level(), simd => squeeze_rows(simd, &flags, row..row + count, mask));
            }
        }
    }
}

#[inline(always)]
fn squeeze_rows<S: Simd>(simd: S, flags: &[u8], rows: Range<usize>, mask: &mut Mask) {
    let cols = mask.cols();
    let first = rows.start;
    mask.update_rows(
        rows,
        #[inline(always)]
        |row, leading| {
            let flags = &flags[(row - first) * cols..][..(leading.len() + 1) * 64];
            let mut last = [0];
            squeeze(simd, flags, leading);
            squeeze(simd, &flags[leading.len() * 64..], &mut last);
            last[0]
        },
    );
}

#[inline(always)]
fn squeeze<S: Simd>(simd: S, flags: &[u8], words: &mut [u64]) {
    for (word, flags) in words.iter_mut().zip(flags.as_chunks().0) {
        *word = u8x64::load_array_ref(simd, flags).simd_eq(1).to_bitmask();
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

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

/// 64 bytes: `value` for each set bit of `word`, else 0.
#[inline(always)]
pub(crate) fn spread_bits<S: Simd>(simd: S, word: u64, value: u8) -> u8x64<S> {
    mask8x64::from_bitmask(simd, word).select(u8x64::splat(simd, value), u8x64::splat(simd, 0))
}

/// A flag for each cell of a mask.
pub(crate) fn unpack(shape: Shape, words: &[u64]) -> Vec<u8> {
    // A row's last word overruns into the next row, which is written after it.
    let mut flags = vec![0; shape.len() + 64];
    let rows = words.chunks_exact(shape.cols.div_ceil(64).max(1));
    dispatch!(level(), simd => for (row, words) in rows.enumerate() {
        for (&word, flags) in words.iter().zip(flags[row * shape.cols..].as_chunks_mut().0) {
            spread_bits(simd, word, 1).store_array(flags);
        }
    });
    flags.truncate(shape.len());
    flags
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

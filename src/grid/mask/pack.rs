//! From a test of each cell to one bit a cell.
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

use super::Mask;
use crate::bits::last_word_bits;
use crate::grid::dense::Grid;
use crate::grid::geometry::Pos;
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*, u8x64};
use std::ops::{Deref, Range};

/// Flags handled at once; a multiple of 64 that stays in the first-level cache.
const BATCH: usize = 2048;

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    /// The cells that pass `test`, which is called once for each, in reading order. O(cells).
    ///
    /// ```
    /// let heights = gridperm::Grid::from_rows([[3, 9, 4], [8, 1, 7]])?;
    /// assert_eq!(heights.mask(|&height| height > 5).count(), 3);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    pub fn mask(&self, mut test: impl FnMut(&T) -> bool) -> Mask {
        let mut mask = Mask::blank(self.shape);
        self.pack_into(&mut mask, 0, 0..self.rows(), &mut test);
        mask
    }

    /// Fills some blank `rows` of `mask`, whose row 0 stands for the row `top` of this grid. They
    /// must start a word.
    pub(in crate::grid) fn pack_into(
        &self,
        mask: &mut Mask,
        top: usize,
        rows: Range<usize>,
        test: &mut impl FnMut(&T) -> bool,
    ) {
        let cols = self.cols();
        let stride = self.stride();
        mask.pack(rows, &mut |start, flags| {
            let cells = &self.buffer()[(top + start.row) * stride + start.col..];
            let stretch = if stride == cols { flags.len() } else { cols };
            for (row, flags) in flags.chunks_mut(stretch).enumerate() {
                for (flag, cell) in flags.iter_mut().zip(&cells[row * stride..]) {
                    *flag = test(cell).into();
                }
            }
        });
    }
}

impl Mask {
    /// Fills some blank `rows`, which must start a word. `write_flags(start, flags)` is given, in
    /// reading order, either several whole rows or a part of one.
    pub(in crate::grid) fn pack(
        &mut self,
        rows: Range<usize>,
        write_flags: &mut dyn FnMut(Pos, &mut [u8]),
    ) {
        if self.shape.is_empty() {
            return;
        }
        debug_assert!((rows.start * self.pitch).is_multiple_of(64));
        let cols = self.cols();
        let mut flags = [0; BATCH + 64];
        let rows_at_once = (BATCH / cols).max(1);
        for row in rows.clone().step_by(rows_at_once) {
            let count = rows_at_once.min(rows.end - row);
            for col in (0..cols).step_by(BATCH) {
                let start = Pos { row, col };
                let len = count * BATCH.min(cols - col);
                write_flags(start, &mut flags[..len]);
                if cols > BATCH || cols == self.pitch {
                    // No spare bit lies between these cells.
                    let first = self.locate(start).0;
                    let words = &mut self.words[first..][..len.div_ceil(64)];
                    dispatch!(level(), simd => pack_words(simd, &flags, words));
                    words[words.len() - 1] &= last_word_bits(len);
                } else {
                    dispatch!(level(), simd => pack_rows(simd, &flags, row..row + count, self));
                }
            }
        }
    }
}

#[inline(always)]
fn pack_rows<S: Simd>(simd: S, flags: &[u8], rows: Range<usize>, mask: &mut Mask) {
    let cols = mask.cols();
    let first = rows.start;
    mask.update_rows(
        rows,
        #[inline(always)]
        |row, leading| {
            let flags = &flags[(row - first) * cols..][..(leading.len() + 1) * 64];
            let mut last = [0];
            pack_words(simd, flags, leading);
            pack_words(simd, &flags[leading.len() * 64..], &mut last);
            last[0]
        },
    );
}

#[inline(always)]
pub(in crate::grid) fn pack_words<S: Simd>(simd: S, flags: &[u8], words: &mut [u64]) {
    debug_assert!(flags.len() >= words.len() * 64);
    for (word, flags) in words.iter_mut().zip(flags.as_chunks().0) {
        *word = u8x64::load_array_ref(simd, flags).simd_eq(1).to_bitmask();
    }
}

//! Reading and writing a mask by columns, in blocks of up to 32 x 32 cells.

use super::Mask;
use crate::bits::transpose;
use crate::grid::geometry::Pos;
use std::ops::Range;

/// The most rows, and the most columns, of a block.
const SIDE: usize = 32;

/// Some rows and columns of a mask. The first column is a multiple of 32.
pub(crate) struct Block {
    pub rows: Range<usize>,
    pub cols: Range<usize>,
}

impl Block {
    /// Calls `visit` with the blocks that cover some rows of a mask of `cols` columns.
    #[inline]
    pub fn for_each(rows: Range<usize>, cols: usize, mut visit: impl FnMut(Self)) {
        for top in rows.clone().step_by(SIDE) {
            for left in (0..cols).step_by(SIDE) {
                visit(Self {
                    rows: top..rows.end.min(top + SIDE),
                    cols: left..cols.min(left + SIDE),
                });
            }
        }
    }
}

impl Mask {
    /// A word for each column of `block`, with the top cell in the lowest bit. Words past the last
    /// column mean nothing.
    #[inline]
    pub(in crate::grid) fn read_cols(&self, block: &Block) -> [u32; SIDE] {
        debug_assert!(block.cols.start.is_multiple_of(SIDE));
        let mut lines = [0; SIDE];
        let mut bit = self.bit_index(Pos::new(block.rows.start, block.cols.start));
        for line in &mut lines[..block.rows.len()] {
            *line = (self.words[bit / 64] >> (bit % 64)) as u32;
            bit += self.pitch;
        }
        transpose(&mut lines);
        lines
    }

    /// Sets the cells of `block`, from a word for each column. Bits past its last row are ignored.
    #[inline]
    pub(in crate::grid) fn add_cols(&mut self, block: &Block, cols: &[u32]) {
        let mut lines = [0; SIDE];
        lines[..block.cols.len()].copy_from_slice(&cols[..block.cols.len()]);
        transpose(&mut lines);
        self.add_rows(Pos::new(block.rows.start, block.cols.start), &lines[..block.rows.len()]);
    }

    /// Sets up to 32 cells from `first` on, and from each cell below it.
    #[inline]
    pub(super) fn add_rows(&mut self, first: Pos, rows: &[u32]) {
        debug_assert!(first.col.is_multiple_of(SIDE));
        let pitch = self.pitch;
        let mut bit = self.bit_index(first);
        let words = &mut self.words[..];
        for &row in rows {
            debug_assert!(row.bit_width() as usize <= self.shape.cols - first.col);
            words[bit / 64] |= u64::from(row) << (bit % 64);
            bit += pitch;
        }
    }
}

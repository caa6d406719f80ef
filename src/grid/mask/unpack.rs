//! From one bit a cell to one byte a cell.
//!
//! A word serves as the mask of a vector of 64 bytes. With several words, each is one binary digit:
//!
//! ```text
//! ones   1 0 1 1
//! twos   0 0 1 0
//! bytes  1 0 3 1
//! ```

use super::Mask;
use crate::grid::dense::Grid;
use crate::grid::geometry::Shape;
use crate::simd::level;
use fearless_simd::{dispatch, mask8x64, prelude::*, u8x64};

impl Mask {
    /// The same cells as a grid, `true` where they are set. O(cells).
    ///
    /// ```
    /// let mask = gridperm::Mask::from_fn(1, 3, |pos| pos.col == 1);
    /// assert_eq!(mask.to_grid().into_vec(), [false, true, false]);
    /// ```
    #[must_use]
    pub fn to_grid(&self) -> Grid<bool> {
        let mut flags = Unpacker::new(self.shape);
        dispatch!(level(), simd => self.for_each_row(
            #[inline(always)]
            |_, leading, last| flags.push_row(simd, leading.iter().chain([&last]).map(|&word| [word])),
        ));
        Grid::from_parts(self.shape, flags.finish().into_iter().map(|flag| flag != 0).collect())
    }

    /// Sets the lowest bit of `flags` in each cell where this mask has `value`.
    pub(in crate::grid) fn flag_cells(&self, value: bool, flags: &mut Grid<u8, &mut [u8]>) {
        let flip = if value { 0 } else { u64::MAX };
        dispatch!(level(), simd => self.for_each_row(
            #[inline(always)]
            |row, leading, last| {
                let (whole, rest) = flags.row_mut(row).split_at_mut(leading.len() * 64);
                for (flags, word) in whole.as_chunks_mut().0.iter_mut().zip(leading) {
                    (u8x64::load_array_ref(simd, flags) | to_bytes(simd, [word ^ flip])).store_array(flags);
                }
                let last = to_bytes(simd, [last ^ flip]);
                rest.iter_mut().zip(last.as_slice()).for_each(|(flag, byte)| *flag |= byte);
            },
        ));
    }
}

/// Builds a byte for each cell, a row at a time, from words of its binary digits.
pub(crate) struct Unpacker {
    shape: Shape,
    /// With room for the last word to overrun. Other rows overrun into the next, written later.
    bytes: Vec<u8>,
    /// Where the next row starts.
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
            to_bytes(simd, digits).store_array(bytes);
        }
        self.start += self.shape.cols;
    }

    pub fn finish(mut self) -> Vec<u8> {
        debug_assert_eq!(self.start, self.shape.len());
        self.bytes.truncate(self.shape.len());
        self.bytes
    }
}

#[inline(always)]
fn to_bytes<S: Simd, const N: usize>(simd: S, digits: [u64; N]) -> u8x64<S> {
    let mut bytes = u8x64::splat(simd, 0);
    for (place, digit) in digits.into_iter().enumerate() {
        bytes = mask8x64::from_bitmask(simd, digit).select(bytes | 1 << place, bytes);
    }
    bytes
}

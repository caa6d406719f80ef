//! Where each tile of a grid lies, and the copies between a mask's rows and tiles.
//!
//! A frame of spare tiles surrounds the grid, so that every real tile has eight neighbours and
//! the kernels test no edge. The right side of the frame doubles as the left side of the next
//! band. A grid of 2 bands of 3 tiles has a pitch of 4:
//!
//! ```text
//!  0   1  2  3
//!  4 [ 5  6  7]
//!  8 [ 9 10 11]
//! 12  13 14 15  16
//! ```

use super::tile::{Bits, SIDE};
use crate::bits::ones;
use crate::grid::{Mask, Pos, Shape};
use std::ops::Range;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Tiling {
    pub shape: Shape,
    /// Rows of real tiles.
    pub bands: usize,
    /// From a tile to the one below it.
    pub pitch: usize,
}

impl Tiling {
    pub fn new(shape: Shape) -> Self {
        let Shape { rows, cols } = if shape.is_empty() { Shape::default() } else { shape };
        Self { shape, bands: rows.div_ceil(SIDE), pitch: cols.div_ceil(SIDE) + 1 }
    }

    /// The number of tiles, the frame included.
    pub fn len(self) -> usize {
        (self.bands + 2) * self.pitch + 1
    }

    /// The real tiles of a band.
    pub fn tiles(self, band: usize) -> Range<usize> {
        (band + 1) * self.pitch + 1..(band + 2) * self.pitch
    }

    /// The cell in a real tile's top left corner.
    pub fn origin(self, at: usize) -> Pos {
        Pos { row: (at / self.pitch - 1) * SIDE, col: (at % self.pitch - 1) * SIDE }
    }

    #[inline]
    pub fn is_on_border(self, at: usize) -> bool {
        let (down, across) = (at / self.pitch, at % self.pitch);
        down == 1 || down == self.bands || across == 1 || across == self.pitch - 1
    }

    /// The tile, lane and bit of a cell. It may lie in the frame, at a row or column that has
    /// wrapped below 0.
    #[inline]
    pub fn locate(self, pos: Pos) -> (usize, usize, u32) {
        let (row, col) = (pos.row.wrapping_add(SIDE), pos.col.wrapping_add(SIDE));
        (row / SIDE * self.pitch + col / SIDE, row % SIDE, 1 << (col % SIDE))
    }

    /// The words of a mask that hold a band.
    pub fn words(self, band: usize) -> Range<usize> {
        let per_row = self.shape.cols.div_ceil(64);
        band * SIDE * per_row..self.shape.rows.min((band + 1) * SIDE) * per_row
    }

    /// Copies a band's `words`, each XORed with `flip`, into its tiles.
    pub fn write_band(self, band: usize, words: &[u64], flip: u64, plane: &mut [Bits]) {
        let (cols, tiles) = (self.shape.cols, &mut plane[self.tiles(band)]);
        let last_bits = u32::MAX >> (cols.wrapping_neg() % SIDE);
        for (lane, words) in words.chunks_exact(cols.div_ceil(64)).enumerate().take(SIDE) {
            let (pairs, odd) = tiles.as_chunks_mut();
            for ([left, right], word) in pairs.iter_mut().zip(words) {
                (left[lane], right[lane]) = ((word ^ flip) as u32, ((word ^ flip) >> SIDE) as u32);
            }
            if let [left] = odd {
                left[lane] = (words[words.len() - 1] ^ flip) as u32;
            }
            tiles[tiles.len() - 1][lane] &= last_bits;
        }
    }

    /// The cells of a mask, or all the others.
    pub fn plane(self, mask: &Mask, set: bool) -> Plane {
        let (mut plane, flip) = (Plane::new(self), if set { 0 } else { u64::MAX });
        for band in 0..self.bands {
            self.write_band(band, &mask.words[self.words(band)], flip, plane.tiles_mut());
        }
        plane
    }

    /// The cells of some bands, as a mask.
    pub fn mask(self, plane: &Plane, bands: impl Iterator<Item = usize>) -> Mask {
        let mut mask = Mask::blank(self.shape);
        let (per_row, last_bits) = (mask.words_per_row(), super::pack::last_word_bits(mask.cols()));
        for band in bands {
            // The frame's tile completes an odd pair.
            let pairs = plane.tiles()[self.tiles(band).start..].as_chunks().0;
            let rows = mask.words[self.words(band)].chunks_exact_mut(per_row);
            for (lane, words) in rows.enumerate().take(SIDE) {
                for (word, [left, right]) in words.iter_mut().zip(pairs) {
                    *word = u64::from(left[lane]) | u64::from(right[lane]) << SIDE;
                }
                words[per_row - 1] &= last_bits;
            }
        }
        mask
    }

    /// Calls `visit` with the position of each cell of `bits`, which belong to the tile `at`.
    #[inline]
    pub fn for_each_cell(self, at: usize, bits: &Bits, mut visit: impl FnMut(Pos)) {
        let origin = self.origin(at);
        let rows = (0..SIDE).fold(0_u32, |rows, lane| rows | u32::from(bits[lane] != 0) << lane);
        for lane in ones(rows.into()).map(|lane| lane as usize) {
            for bit in ones(bits[lane].into()) {
                visit(Pos { row: origin.row + lane, col: origin.col + bit as usize });
            }
        }
    }
}

const CACHE_LINE: usize = 64;

/// A bit for every cell of a tiling.
#[derive(Clone)]
pub(crate) struct Plane {
    /// Plain lanes, which the system zeroes lazily, with room to start tiles on a cache line.
    lanes: Vec<u32>,
    used: Range<usize>,
}

impl Plane {
    pub fn new(tiling: Tiling) -> Self {
        let lanes = vec![0; (tiling.len() + 1) * SIDE];
        let skip = lanes.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u32>();
        Self { lanes, used: skip..skip + tiling.len() * SIDE }
    }

    #[inline]
    pub fn tiles(&self) -> &[Bits] {
        self.lanes[self.used.clone()].as_chunks().0
    }

    #[inline]
    pub fn tiles_mut(&mut self) -> &mut [Bits] {
        self.lanes[self.used.clone()].as_chunks_mut().0
    }
}

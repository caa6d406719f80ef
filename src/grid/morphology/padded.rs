//! A mask as one sequence of bits, padded so that any move of all its cells is one shift.
//!
//! After each row come as many spare bits as a cell may move, so what leaves one row never arrives
//! in another. On an axis that wraps, the padding is on both sides and holds images of the cells.
//! The loops then run over all the words at once, however short the rows are.

use super::footprint::Reach;
use super::grow::grow;
use crate::bits::or_bits;
use crate::grid::geometry::{Axis, Lattice, Pos, Shape, Step};
use crate::grid::mask::Mask;
use crate::simd::level;
use fearless_simd::dispatch;

/// The bits of a padded mask. Those of the padding come to mean nothing.
#[derive(Clone)]
pub(super) struct PaddedBits(Vec<u64>);

impl PaddedBits {
    pub fn add(&mut self, other: &Self) {
        dispatch!(level(), _simd => for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        });
    }
}

#[derive(Clone, Copy)]
pub(super) enum Direction {
    AlongRows,
    DownCols,
}

/// Where the cells lie in [`PaddedBits`], and the operations that depend on it.
pub(super) struct Padding {
    lattice: Lattice,
    /// The rows above the first cell, and the columns before it.
    origin: Pos,
    /// The bits from one row to the next.
    pitch: usize,
    /// Each pass writes here, and swaps this with its input.
    spare: Vec<u64>,
}

impl Padding {
    /// For cells that move by no more than so many `rows` and `cols` in all.
    pub fn new(lattice: Lattice, rows: usize, cols: usize) -> Self {
        let images = |axis: Axis, reach| if axis.wraps() { reach } else { 0 };
        let origin = Pos::new(images(lattice.rows, rows), images(lattice.cols, cols));
        let width = origin.col + lattice.cols.len() + cols;
        // With these pitches, a move by whole rows can be made in whole words.
        let pitch = if width < 64 { width.next_power_of_two() } else { width.next_multiple_of(64) };
        let len = ((lattice.rows.len() + 2 * origin.row) * pitch).div_ceil(64);
        Self { lattice, origin, pitch, spare: vec![0; len] }
    }

    pub fn blank(&self) -> PaddedBits {
        PaddedBits(vec![0; self.spare.len()])
    }

    /// Whether each row starts a word, here and in a mask. Rows are then copied with no shifts,
    /// which makes a dilation by a small footprint about twice as fast.
    fn is_aligned(&self) -> bool {
        self.origin == Pos::default() && self.lattice.cols.len() >= 64
    }

    pub fn pad(&self, mask: &Mask) -> PaddedBits {
        if self.is_aligned() {
            return PaddedBits(mask.to_wider_rows(self.pitch / 64));
        }
        let mut bits = self.blank();
        for (rows, top) in self.lattice.rows.with_margin(self.origin.row) {
            for (cols, left) in self.lattice.cols.with_margin(self.origin.col) {
                let first = Pos::new(rows.start, cols.start);
                let part = Shape { rows: rows.len(), cols: cols.len() };
                mask.add_to_bits(first, part, &mut bits.0, top * self.pitch + left, self.pitch);
            }
        }
        bits
    }

    pub fn crop(self, bits: PaddedBits) -> Mask {
        if self.is_aligned() {
            return Mask::from_wider_rows(self.lattice.shape(), bits.0, self.pitch / 64);
        }
        drop(self.spare);
        let start = self.origin.row * self.pitch + self.origin.col;
        Mask::from_bits(self.lattice.shape(), &bits.0, |row| start + row * self.pitch)
    }

    /// Grows cells that have been grown by `from` in this direction, until that is `to`.
    pub fn grow(&mut self, bits: &mut PaddedBits, direction: Direction, from: Reach, to: Reach) {
        let unit = match direction {
            Direction::AlongRows => 1,
            Direction::DownCols => self.pitch,
        };
        grow(&mut bits.0, &mut self.spare, unit, from, to);
    }

    /// Sets in `bits` the cells of `other`, moved by a step.
    pub fn add_moved(&self, bits: &mut PaddedBits, other: &PaddedBits, (down, right): Step) {
        let shift = down * self.pitch as isize + right;
        let (to, from) = if shift < 0 { (0, shift.unsigned_abs()) } else { (shift as usize, 0) };
        let len = bits.0.len() * 64 - shift.unsigned_abs();
        dispatch!(level(), _simd => or_bits(&mut bits.0, to, &other.0, from, len));
    }
}

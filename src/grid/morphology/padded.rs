//! A mask as one sequence of bits, padded so that any move of all its cells is one shift.
//!
//! After each row come as many spare bits as a cell may move, so what leaves one row never arrives
//! in another. On an axis that wraps, the padding is on both sides and holds images of the cells.
//! The loops then run over all the words at once, however short the rows are.
//!
//! Cells grow by shifts that double, so a reach of `k` takes about log₂ `k` passes:
//!
//! ```text
//! reach 0   . . . . . . . # . . . . . . .
//! reach 1   . . . . . . # # # . . . . . .      with itself moved 1 either way
//! reach 3   . . . . # # # # # # # . . . .      moved 2
//! reach 7   # # # # # # # # # # # # # # #      moved 4
//! ```
//!
//! Longer shifts would do in the middle, but leave gaps where the end of the bits has cut a run off.

use super::footprint::Reach;
use crate::bits::funnel;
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
    /// The words in all.
    len: usize,
    /// Each pass writes here, and swaps this with its input.
    spare: Vec<u64>,
}

impl Padding {
    /// For cells that move by no more than so many `rows` and `cols` in all.
    pub fn new(lattice: Lattice, rows: usize, cols: usize) -> Self {
        let images = |axis: Axis, reach| if axis.wraps() { reach } else { 0 };
        let origin = Pos::new(images(lattice.rows, rows), images(lattice.cols, cols));
        let width = origin.col + lattice.cols.len() + cols;
        // Rows that start a word are quicker to copy in and out.
        let pitch = if width < 64 { width } else { width.next_multiple_of(64) };
        let len = ((lattice.rows.len() + 2 * origin.row) * pitch).div_ceil(64);
        Self { lattice, origin, pitch, len, spare: vec![0; len] }
    }

    pub fn blank(&self) -> PaddedBits {
        PaddedBits(vec![0; self.len])
    }

    pub fn pad(&self, mask: &Mask) -> PaddedBits {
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

    pub fn crop(self, bits: &PaddedBits) -> Mask {
        drop(self.spare);
        let start = self.origin.row * self.pitch + self.origin.col;
        Mask::from_bits(self.lattice.shape(), &bits.0, |row| start + row * self.pitch)
    }

    /// Grows cells that have been grown by `from` in this direction, until that is `to`.
    pub fn grow(&mut self, bits: &mut PaddedBits, direction: Direction, from: Reach, to: Reach) {
        debug_assert!(from.before <= to.before && from.after <= to.after);
        let unit = match direction {
            Direction::AlongRows => 1,
            Direction::DownCols => self.pitch as isize,
        };
        let mut reach = from;
        while reach != to {
            let before = (to.before - reach.before).min(reach.before + 1);
            let after = (to.after - reach.after).min(reach.after + 1);
            let shifts = [-(before as isize) * unit, after as isize * unit];
            dispatch!(level(), _simd => or_shifted(&mut self.spare, &bits.0, &bits.0, shifts));
            std::mem::swap(&mut bits.0, &mut self.spare);
            reach = Reach { before: reach.before + before, after: reach.after + after };
        }
    }

    /// Sets in `bits` the cells of `other`, moved by a step.
    pub fn add_moved(&mut self, bits: &mut PaddedBits, other: &PaddedBits, (down, right): Step) {
        let shift = down * self.pitch as isize + right;
        dispatch!(level(), _simd => or_shifted(&mut self.spare, &bits.0, &other.0, [shift]));
        std::mem::swap(&mut bits.0, &mut self.spare);
    }
}

/// Writes to `out` the union of `base` and of `moved` with its bits so many places later, for each
/// of the `shifts`.
#[inline(always)]
fn or_shifted<const N: usize>(out: &mut [u64], base: &[u64], moved: &[u64], shifts: [isize; N]) {
    let len = out.len();
    debug_assert!(base.len() == len && moved.len() == len);
    // Word `i` takes the 64 bits from `place` on of the words `i + ahead` and `i + ahead + 1`.
    let ahead = |shift: isize| (-shift).div_euclid(64);
    let place = |shift: isize| (-shift).rem_euclid(64) as usize;
    let mut start = 0;
    let mut end = len;
    for shift in shifts {
        start = start.max((-ahead(shift)).clamp(0, len as isize) as usize);
        end = end.min((len as isize - 1 - ahead(shift)).max(0) as usize);
    }
    let end = end.max(start);

    // Near either end, some of those words do not exist.
    let word_at = |index: usize| moved.get(index).copied().unwrap_or(0);
    for index in (0..start).chain(end..len) {
        out[index] = base[index];
        for shift in shifts {
            let low = index.wrapping_add_signed(ahead(shift));
            out[index] |= funnel(word_at(low), word_at(low.wrapping_add(1)), place(shift));
        }
    }
    if start < end {
        let count = end - start;
        let out = &mut out[start..][..count];
        let base = &base[start..][..count];
        let mut lows = [moved; N];
        let mut highs = [moved; N];
        for copy in 0..N {
            let low = start.wrapping_add_signed(ahead(shifts[copy]));
            lows[copy] = &moved[low..][..count];
            highs[copy] = &moved[low + 1..][..count];
        }
        for index in 0..count {
            let mut word = base[index];
            for copy in 0..N {
                word |= funnel(lows[copy][index], highs[copy][index], place(shifts[copy]));
            }
            out[index] = word;
        }
    }
}

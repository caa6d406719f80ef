//! The open cells as rows of bits, along which [`jump`](super::jump) looks 55 cells at a time.
//!
//! A straight run need only end at a wall, or where a wall beside it has just ended, as there a path
//! may have to turn. Going right from `a`, where corners may not be cut:
//!
//! ```text
//! side           . # # . . .
//! run            a . . . . #
//! side opens     0 0 0 1 0 0      open, and the cell before it is not
//! walls          0 0 0 0 0 1      the lowest bit of either is where the run ends
//! ```
//!
//! Where corners may be cut, the turn comes one cell sooner.

use super::turns::Around;
use crate::grid::geometry::Pos;
use crate::grid::mask::Mask;

/// The bits of an unaligned word that are sure to be cells, less one at either end to look at.
const CELLS_PER_LOOK: usize = 55;

/// The walls before and after each row, so that a word may start or end at any cell.
const MARGIN: usize = 64;

/// With a row of walls above the first and below the last.
pub(super) struct BitRows {
    bytes: Vec<u8>,
    bytes_per_row: usize,
    cuts_corners: bool,
}

/// Where a straight run ends.
#[derive(Clone, Copy)]
pub(super) struct RunEnd {
    /// The steps to that cell.
    pub steps: usize,
    /// Whether the cell is a wall, and not a place to turn.
    pub is_wall: bool,
}

impl BitRows {
    pub fn new(open: &Mask, cuts_corners: bool) -> Self {
        // One margin serves as the end of a row and the start of the next.
        let bytes_per_row = 8 * open.cols().div_ceil(64) + MARGIN / 8;
        let mut bytes = vec![0; (open.rows() + 2) * bytes_per_row + 2 * MARGIN / 8];
        let rows = bytes[bytes_per_row + MARGIN / 8..].chunks_exact_mut(bytes_per_row);
        for (row, bytes) in rows.take(open.rows()).enumerate() {
            for (bytes, word) in bytes.as_chunks_mut().0.iter_mut().zip(open.row_words(row)) {
                *bytes = word.to_le_bytes();
            }
        }
        Self { bytes, bytes_per_row, cuts_corners }
    }

    /// The place of a cell among the bits.
    #[inline(always)]
    fn bit(&self, pos: Pos) -> usize {
        (pos.row + 1) * 8 * self.bytes_per_row + MARGIN + pos.col
    }

    /// The open cells among those about `pos`.
    #[inline(always)]
    pub fn around(&self, pos: Pos) -> Around {
        let first = self.bit(pos) - 8 * self.bytes_per_row - 1;
        let three =
            |row: usize| self.word::<true>(first + row * 8 * self.bytes_per_row) as Around & 7;
        three(0) | three(1) << 3 | three(2) << 6
    }

    /// Follows a row from a cell, to the right if `FORWARD`.
    #[inline(always)]
    pub fn run<const FORWARD: bool>(&self, from: Pos) -> RunEnd {
        // Words start at the cell that the run has come to: with the lowest bit going right, and
        // with the highest going left.
        let nearer = |bits: u64| if FORWARD { bits >> 1 } else { bits << 1 };
        let first = |bits: u64| if FORWARD { bits.trailing_zeros() } else { bits.leading_zeros() };
        let opens = |side: u64| {
            let before_opening = !side & nearer(side);
            if self.cuts_corners { nearer(before_opening) } else { before_opening }
        };
        let mut bit = self.bit(from);
        let mut steps = 1;
        loop {
            let above = self.word::<FORWARD>(bit - 8 * self.bytes_per_row);
            let along = self.word::<FORWARD>(bit);
            let below = self.word::<FORWARD>(bit + 8 * self.bytes_per_row);
            let walls = !nearer(along);
            let end = first(walls | opens(above) | opens(below));
            if (end as usize) < CELLS_PER_LOOK {
                return RunEnd { steps: steps + end as usize, is_wall: end == first(walls) };
            }
            steps += CELLS_PER_LOOK;
            bit = if FORWARD { bit + CELLS_PER_LOOK } else { bit - CELLS_PER_LOOK };
        }
    }

    /// At least 57 bits, from `bit` on in the direction of a run.
    #[inline(always)]
    fn word<const FORWARD: bool>(&self, bit: usize) -> u64 {
        let start = if FORWARD { bit / 8 } else { bit / 8 - 7 };
        let word =
            u64::from_le_bytes(*self.bytes[start..].first_chunk().expect("a margin follows"));
        if FORWARD { word >> (bit % 8) } else { word << (7 - bit % 8) }
    }
}

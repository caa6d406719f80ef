//! Counting the set neighbours of every cell of a mask, a vector of words at a time.
//!
//! A band of rows, with the row above and the row below it, is copied out and shifted left and right
//! once. Each neighbour is then a load at a fixed offset, so one loop runs over the whole band,
//! however short its rows are. What is shifted in at either end of a row is the edge's value, or the
//! far end of a row that wraps:
//!
//! ```text
//! row       # . . # #
//! to_left   # # . . #      wrapped: the first cell's left neighbour is the last cell
//! to_right  . . # # #
//! ```

use super::adder::{Digits, count_neighbours};
use crate::grid::geometry::{Edge, Lattice, Neighbours, Step, Topology};
use crate::grid::mask::Mask;
use fearless_simd::prelude::*;
use std::ops::Range;

/// About how many words a band has, so that its copies stay in the first-level cache.
const BAND_WORDS: usize = 512;

/// The fewest rows of a band, so that the two around it add little.
const FEWEST_ROWS: usize = 8;

/// What to work out for each cell.
pub(super) trait Rule<const N: usize> {
    /// `N` bits for each of some `cells`, from whether it is set and its `count` of set neighbours.
    fn apply<S: Simd>(&self, simd: S, cells: S::u64s, count: Digits<S::u64s>) -> [S::u64s; N];
}

/// Calls `emit` with the rows of each band, from the top, and the bits that `rule` gives for them,
/// in whole words for each row. Those past the last column mean nothing.
#[inline(always)]
pub(super) fn for_each_band<S: Simd, const N: usize>(
    simd: S,
    mask: &Mask,
    topology: Topology,
    edge: Edge,
    rule: &impl Rule<N>,
    mut emit: impl FnMut(Range<usize>, [&[u64]; N]),
) {
    if mask.shape.is_empty() {
        return;
    }
    let lattice = Lattice::new(mask.shape, topology);
    let per_row = mask.words_per_row();
    let (height, len) = band_size::<S>(lattice);
    let mut scratch = vec![0; (Band::COPIES + N) * len];
    let (copies, results) = scratch.split_at_mut(Band::COPIES * len);
    let mut band = Band::new(lattice, edge, copies);
    for top in (0..mask.rows()).step_by(height) {
        let rows = top..mask.rows().min(top + height);
        band.load(mask, 0, rows.clone());
        let used = rows.len() * per_row;
        lattice.neighbourhood.specialise(
            #[inline(always)]
            |neighbourhood| {
                for word in (0..used).step_by(S::u64s::LEN) {
                    let around = band.neighbours(simd, word);
                    let count = count_neighbours(&around, neighbourhood, S::u64s::splat(simd, 0));
                    let outputs = rule.apply(simd, around.at((0, 0)), count);
                    for (place, bits) in outputs.iter().enumerate() {
                        bits.store_slice(&mut results[place * len + word..][..S::u64s::LEN]);
                    }
                }
            },
        );
        emit(rows, std::array::from_fn(|place| &results[place * len..][..used]));
    }
}

/// The most rows of a band of a lattice that has cells, and the words that a copy of it takes.
#[inline(always)]
pub(super) fn band_size<S: Simd>(lattice: Lattice) -> (usize, usize) {
    let per_row = lattice.cols.len().div_ceil(64);
    let height = (BAND_WORDS / per_row).max(FEWEST_ROWS).min(lattice.rows.len());
    // A vector may be loaded or stored from any word on.
    (height, ((height + 2) * per_row).next_multiple_of(S::u64s::LEN) + S::u64s::LEN)
}

/// Some rows and the two around them, each in `per_row` words.
pub(super) struct Band<'a> {
    lattice: Lattice,
    /// A word of the cells beyond an edge.
    beyond: u64,
    per_row: usize,
    /// For each cell, its neighbour on that side.
    to_left: &'a mut [u64],
    cells: &'a mut [u64],
    to_right: &'a mut [u64],
}

impl<'a> Band<'a> {
    /// The copies that it keeps of its rows.
    pub const COPIES: usize = 3;

    #[inline(always)]
    pub fn new(lattice: Lattice, edge: Edge, copies: &'a mut [u64]) -> Self {
        let len = copies.len() / Self::COPIES;
        let (to_left, rest) = copies.split_at_mut(len);
        let (cells, to_right) = rest.split_at_mut(len);
        let beyond = if edge == Edge::Open { u64::MAX } else { 0 };
        Self { lattice, beyond, per_row: lattice.cols.len().div_ceil(64), to_left, cells, to_right }
    }

    /// Loads rows that all lie beyond an edge.
    #[inline(always)]
    pub fn load_beyond(&mut self) {
        for copy in [&mut *self.to_left, self.cells, self.to_right] {
            copy.fill(self.beyond);
        }
    }

    /// Loads some `rows` of the lattice, whose row 0 is the row `first` of `mask`.
    #[inline(always)]
    pub fn load(&mut self, mask: &Mask, first: usize, rows: Range<usize>) {
        let per_row = self.per_row;
        let len = (rows.len() + 2) * per_row;
        let above = self.lattice.rows.offset(rows.start, -1);
        let below = self.lattice.rows.offset(rows.end - 1, 1);
        for (row, start) in [(above, 0), (below, len - per_row)] {
            let words = &mut self.cells[start..][..per_row];
            match row {
                Some(row) => mask.read_rows(first + row..first + row + 1, words),
                None => words.fill(self.beyond),
            }
        }
        mask.read_rows(
            first + rows.start..first + rows.end,
            &mut self.cells[per_row..len - per_row],
        );
        self.shift(len);
    }

    /// Fills `to_left` and `to_right` for the first `len` words.
    #[inline(always)]
    fn shift(&mut self, len: usize) {
        let pairs = self.cells[..len].iter().zip(&self.cells[1..len]);
        let shifted = self.to_right[..len - 1].iter_mut().zip(&mut self.to_left[1..len]);
        for ((to_right, next_to_left), (word, next)) in shifted.zip(pairs) {
            *to_right = word >> 1 | next << 63;
            *next_to_left = next << 1 | word >> 63;
        }

        // That ran from each row into the next, so the words at their ends are done again.
        let last_col = self.lattice.cols.len() - 1;
        let before_first = self.lattice.cols.offset(0, -1);
        let after_last = self.lattice.cols.offset(last_col, 1);
        let beyond = self.beyond;
        let last = self.per_row - 1;
        let to_left = self.to_left.chunks_exact_mut(last + 1);
        let to_right = self.to_right.chunks_exact_mut(last + 1);
        for ((row, to_left), to_right) in
            self.cells[..len].chunks_exact(last + 1).zip(to_left).zip(to_right)
        {
            let bit =
                |col: Option<usize>| col.map_or(beyond, |col| row[col / 64] >> (col % 64)) & 1;
            to_left[0] = row[0] << 1 | bit(before_first);
            to_right[last] = row[last] >> 1 | bit(after_last) << (last_col % 64);
        }
    }

    /// The neighbours of the vector that starts at a `word` of the band's own rows.
    #[inline(always)]
    pub fn neighbours<S: Simd>(&self, simd: S, word: usize) -> BandNeighbours<'_, S> {
        let words = word..word + 2 * self.per_row + S::u64s::LEN;
        let shifts =
            [&self.to_left[words.clone()], &self.cells[words.clone()], &self.to_right[words]];
        BandNeighbours { simd, shifts, per_row: self.per_row }
    }
}

pub(super) struct BandNeighbours<'a, S> {
    simd: S,
    /// From the row above on: `to_left`, `cells` and `to_right`.
    shifts: [&'a [u64]; 3],
    per_row: usize,
}

impl<S: Simd> Neighbours for BandNeighbours<'_, S> {
    type Bits = S::u64s;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(&self, (down, right): Step) -> S::u64s {
        let words = &self.shifts[(right + 1) as usize][(down + 1) as usize * self.per_row..];
        S::u64s::from_slice(self.simd, &words[..S::u64s::LEN])
    }
}

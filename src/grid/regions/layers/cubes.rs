//! The diagonal neighbours that no other cell accounts for, found a vector of cubes at a time.
//!
//! Any two neighbours lie in a block of 2 x 2 x 2 cells, or *cube*, which has the bit of its last
//! cell. Two that lie on a diagonal need no attention if either is joined to a cell on the way to
//! the other, as that cell then stands in for it, with a shorter step:
//!
//! ```text
//! a a      the a on the left is joined to the one on the right,      a b      no cell is joined
//! b c      which meets c at a face                                   d c      to another
//! ```
//!
//! The rest are *apart*. In a smooth volume they are few, so regions and contacts can look at each.

use super::VolumeRuns;
use crate::grid::regions::words::{self, PastFirstCol, PastFirstRow, WORDS, Words, behind};
use fearless_simd::prelude::*;

/// A cell of a cube: a bit for each axis on which it lies before the last cell.
type Corner = usize;

/// The bit of the layers, the rows and the columns in a [`Corner`].
const AXIS_BITS: [Corner; 3] = [4, 2, 1];

/// The diagonals of the three faces that hold the last cell, and then those through the middle.
const DIAGONALS: [(Corner, Corner); 10] =
    [(0, 3), (1, 2), (0, 5), (1, 4), (0, 6), (2, 4), (0, 7), (1, 6), (2, 5), (3, 4)];

/// Calls `visit` with the indexes of each two diagonal neighbours that are in runs and apart.
/// Neighbours across a seam are left out.
#[inline(always)]
pub(super) fn for_each_pair_apart<S: Simd>(
    simd: S,
    volume: &VolumeRuns<'_>,
    mut visit: impl FnMut(usize, usize),
) {
    let diagonals = match volume.lattice.most_axes {
        1 => return,
        2 => &DIAGONALS[..6],
        _ => &DIAGONALS[..],
    };
    let strides = volume.lattice.strides();
    let offset = |corner: Corner| -> usize {
        (0..3).filter(|&axis| corner & AXIS_BITS[axis] != 0).map(|axis| strides[axis]).sum()
    };
    let offsets: [usize; 8] = std::array::from_fn(offset);
    let mut past_first_row = PastFirstRow::new(strides[0], strides[1]);
    let mut past_first_col = PastFirstCol::new(simd, strides[1]);
    for first in (0..volume.runs.cells().len()).step_by(WORDS) {
        // The layer before the first has no cells, so no bits are needed to leave it out.
        let past_first =
            [Words::splat(simd, u64::MAX), past_first_row.next(simd), past_first_col.next(simd)];
        let apart = Cubes::load(simd, volume, first, offsets).apart(past_first);
        for (&(a, b), &apart) in diagonals.iter().zip(&apart) {
            words::for_each_cell(
                first,
                apart,
                #[inline(always)]
                |last| visit(last - offsets[a], last - offsets[b]),
            );
        }
    }
}

/// The cubes of a vector of words.
struct Cubes<S: Simd> {
    /// For each corner, whether its cell is in a run.
    cells: [Words<S>; 8],
    /// For each corner and each axis on which it is last, whether its cell is joined to the one before.
    joined: [[Words<S>; 3]; 8],
}

impl<S: Simd> Cubes<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(simd: S, volume: &VolumeRuns<'_>, first: usize, offsets: [usize; 8]) -> Self {
        let runs = volume.runs;
        let none = Words::splat(simd, 0);
        let mut cubes = Self { cells: [none; 8], joined: [[none; 3]; 8] };
        for (corner, offset) in offsets.into_iter().enumerate() {
            let cells = behind(simd, runs.cells(), first, offset);
            cubes.cells[corner] = cells;
            let [to_layer, up, left] = &mut cubes.joined[corner];
            if corner & AXIS_BITS[0] == 0 {
                *to_layer = behind(simd, volume.joined_to_layer, first, offset);
            }
            if corner & AXIS_BITS[1] == 0 {
                *up = behind(simd, runs.joined_up(), first, offset);
            }
            if corner & AXIS_BITS[2] == 0 {
                *left = cells & !behind(simd, runs.first_cells(), first, offset);
            }
        }
        cubes
    }

    /// For each diagonal, where the cells at its ends are both in runs, and apart. `past_first` says
    /// for each axis where the last cell is past the start of it.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn apart(&self, past_first: [Words<S>; 3]) -> [Words<S>; DIAGONALS.len()] {
        let mut all = [self.cells[0]; DIAGONALS.len()];
        for (apart, (a, b)) in all.iter_mut().zip(DIAGONALS) {
            *apart = self.cells[a] & self.cells[b];
            for (axis, bit) in AXIS_BITS.into_iter().enumerate() {
                if (a ^ b) & bit != 0 {
                    let joined = self.joined[a & !bit][axis] | self.joined[b & !bit][axis];
                    *apart &= past_first[axis] & !joined;
                }
            }
        }
        all
    }
}

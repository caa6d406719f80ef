//! Carrying distances from row to row: down the grid, and then up.
//!
//! A cell is at most one step farther than its neighbours in the row before. No cell of a row
//! depends on another, so a row is a few vector operations. For one column:
//!
//! ```text
//! start   - - 0 - - - - 0      `-` is far
//! down    - - 0 1 2 3 4 0
//! up      2 1 0 1 2 2 1 0
//! ```
//!
//! If the rows wrap, each sweep first goes round once without writing, to learn the row before its
//! first. Between the sweeps the result's own cells hold the distances, as the bits of integers.

use super::along_row;
use crate::grid::dense::Grid;
use crate::grid::geometry::{Lattice, Neighbourhood};
use crate::grid::mask::Mask;
use crate::simd::level;
use fearless_simd::{dispatch, mask32x16, prelude::*, u32x16};

/// Farther than any two cells are apart, with room to add to it.
pub(super) const FAR: u32 = 1 << 31;

/// What a row's distances are before the sweeps.
#[derive(Clone, Copy)]
pub(super) enum Start {
    /// 0 in set cells, and [`FAR`] in the others.
    SetCells,
    /// To the nearest set cell of the row.
    AlongRows,
}

/// Where the result is written.
pub(super) type Map<'a> = Grid<f32, &'a mut [f32]>;

/// Given the index of a row and its swept distances, writes that row of the result.
pub(super) type Finish<'a> = &'a mut dyn FnMut(usize, &[u32], &mut [f32]);

/// Sweeps a mask that has a set cell, in a `map` of the same shape. `finish` is called for each row,
/// from the last. Without it, the swept distances are the result.
pub(super) fn sweep(
    mask: &Mask,
    lattice: Lattice,
    start: Start,
    map: &mut Map<'_>,
    finish: Option<Finish<'_>>,
) {
    debug_assert!(!mask.is_empty() && map.shape == mask.shape);
    dispatch!(level(), simd => down(simd, mask, lattice, start, map));
    dispatch!(level(), _simd => up(map, lattice, finish));
}

#[inline(always)]
fn down<S: Simd>(simd: S, mask: &Mask, lattice: Lattice, start: Start, map: &mut Map<'_>) {
    let mut carrier = Carrier::new(lattice);
    let mut own = vec![0; mask.words_per_row() * 64];
    for writes in rounds(lattice) {
        for row in 0..mask.rows() {
            match start {
                Start::SetCells => mark_set_cells(simd, mask, row, &mut own),
                Start::AlongRows => along_row::distances(simd, mask, row, lattice.cols, &mut own),
            }
            let distances = carrier.next_row(&own, |own| own);
            if writes {
                for (cell, &distance) in map.row_mut(row).iter_mut().zip(distances) {
                    *cell = f32::from_bits(distance);
                }
            }
        }
    }
}

#[inline(always)]
fn up(map: &mut Map<'_>, lattice: Lattice, mut finish: Option<Finish<'_>>) {
    let mut carrier = Carrier::new(lattice);
    for writes in rounds(lattice) {
        for row in (0..map.rows()).rev() {
            let cells = map.row_mut(row);
            let distances = carrier.next_row(cells, f32::to_bits);
            match &mut finish {
                _ if !writes => {}
                Some(finish) => finish(row, distances, cells),
                // Signed numbers convert in one instruction at every vector level.
                None => cells
                    .iter_mut()
                    .zip(distances)
                    .for_each(|(cell, &steps)| *cell = steps as i32 as f32),
            }
        }
    }
}

/// For each time that a sweep passes over the rows, whether it writes.
fn rounds(lattice: Lattice) -> impl Iterator<Item = bool> {
    lattice.rows.wraps().then_some(false).into_iter().chain([true])
}

#[inline(always)]
fn mark_set_cells<S: Simd>(simd: S, mask: &Mask, row: usize, distances: &mut [u32]) {
    for (word, distances) in mask.row_words(row).zip(distances.as_chunks_mut::<64>().0) {
        for (quarter, distances) in distances.as_chunks_mut().0.iter_mut().enumerate() {
            let set = mask32x16::from_bitmask(simd, word >> (16 * quarter) & 0xffff);
            set.select(u32x16::splat(simd, 0), u32x16::splat(simd, FAR)).store_array(distances);
        }
    }
}

/// The distances of the last row of a sweep, from which the next follows.
struct Carrier {
    lattice: Lattice,
    /// With a ghost at either end.
    last: Vec<u32>,
    next: Vec<u32>,
}

impl Carrier {
    fn new(lattice: Lattice) -> Self {
        let far = vec![FAR; lattice.cols.len() + 2];
        Self { lattice, last: far.clone(), next: far }
    }

    /// The distances of the next row, where each cell is also no farther than `read(own)`.
    #[inline(always)]
    fn next_row<T: Copy>(&mut self, own: &[T], read: impl Fn(T) -> u32) -> &[u32] {
        let cols = self.lattice.cols;
        let len = cols.len();
        let own = &own[..len];
        let next = &mut self.next[1..][..len];
        let straight = &self.last[1..][..len];
        match self.lattice.neighbourhood {
            Neighbourhood::Four => {
                for col in 0..len {
                    next[col] = read(own[col]).min(straight[col] + 1);
                }
            }
            Neighbourhood::Six => unreachable!("no metric counts steps between hexagons"),
            Neighbourhood::Eight => {
                let left = &self.last[..len];
                let right = &self.last[2..][..len];
                for col in 0..len {
                    next[col] =
                        read(own[col]).min(left[col].min(straight[col]).min(right[col]) + 1);
                }
                let ghost = |col, right| cols.offset(col, right).map_or(FAR, |col| next[col]);
                [self.next[0], self.next[len + 1]] = [ghost(0, -1), ghost(len - 1, 1)];
            }
        }
        std::mem::swap(&mut self.last, &mut self.next);
        &self.last[1..][..len]
    }
}

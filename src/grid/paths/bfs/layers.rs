//! Breadth-first search of a volume, on the queue that grids use.
//!
//! Cells go by their indexes, so a neighbour is at a fixed offset, unless the step passes the end of
//! an axis. A cell's mark says at which ends it lies, and a table turns that into those steps:
//!
//! ```text
//! step          layer-  row-  col-  col+  row+  layer+
//! passes ends     0      0     1     0     0      1        the first column of the last layer
//! ```
//!
//! Only where such a step wraps is the cell's position worked out.

use super::queue::{CellQueue, Stop};
use crate::bits::ones;
use crate::grid::dense::Grid;
use crate::grid::geometry::{VolumeLattice, VolumeStep};
use crate::grid::mask::Mask;
use crate::grid::paths::marks::TAKEN;
use std::array;

/// In a mark, above the bit of [`TAKEN`]: the cell is the first on an axis, or the last.
fn end_bit(axis: usize, is_last: bool) -> u8 {
    2 << (2 * axis + usize::from(is_last))
}

/// What a search of a volume found.
#[derive(Clone)]
pub(in crate::grid) struct VolumeDepths {
    /// For each cell, 1 + its distance, or 0 if it was not reached. Nor were any past the end.
    pub depths_plus_one: Vec<u32>,
    pub count: usize,
    pub max: Option<u32>,
}

/// Searches the set cells of `open`, the mask of all rows, from the cells with the indexes `seeds`.
pub(in crate::grid) fn search_volume(
    open: &Mask,
    lattice: VolumeLattice,
    mut seeds: Vec<u32>,
) -> VolumeDepths {
    debug_assert!(!seeds.is_empty());
    let marks = &mut vec![0; open.shape.len()][..];
    // A seed is reached even on a wall, so the seeds are marked first.
    let all_seeds = 0..seeds.len();
    let is_new = |seed| std::mem::replace(&mut marks[seed as usize], TAKEN) == 0;
    let mut queue = CellQueue::new(&mut seeds, all_seeds, None, is_new);
    open.flag_cells(false, &mut Grid::from_parts(open.shape, &mut *marks));
    for (axis, len) in lattice.shape().into_iter().enumerate() {
        for (along, bit) in [(0, end_bit(axis, false)), (len - 1, end_bit(axis, true))] {
            lattice.for_each_in_slice(axis, along, |voxel| marks[lattice.index(voxel)] |= bit);
        }
    }
    let mut depths_plus_one = vec![0; marks.len()];
    let run = [run::<6>, run::<18>, run::<26>][lattice.most_axes - 1];
    run(&mut queue, lattice, marks, &mut depths_plus_one);
    VolumeDepths { depths_plus_one, count: queue.count(), max: Some(queue.depth()) }
}

fn run<const STEPS: usize>(
    queue: &mut CellQueue<'_>,
    lattice: VolumeLattice,
    marks: &mut [u8],
    depths_plus_one: &mut [u32],
) {
    let mut steps = lattice.steps();
    let steps: [_; STEPS] = array::from_fn(|_| steps.next().expect("there are so many steps"));
    let strides = lattice.strides();
    let offsets = steps.map(|step| (0..3).map(|axis| step[axis] * strides[axis] as isize).sum());
    let passing_ends = steps_that_pass_ends(&steps);
    let wraps = lattice.wraps();
    let no_limit = u32::MAX;
    let straight_first = false;
    let may_drop = true;
    while queue.run::<STEPS>(
        no_limit,
        depths_plus_one,
        straight_first,
        #[inline(always)]
        |cell, _, found| {
            let passing = passing_ends[usize::from(marks[cell] >> 1) % passing_ends.len()];
            let mut count = 0;
            let mut enter = |next: usize| {
                if marks[next] & TAKEN == 0 {
                    marks[next] |= TAKEN;
                    found[count] = next as u32;
                    count += 1;
                }
            };
            if passing == 0 {
                offsets.iter().for_each(|&offset| enter(cell.wrapping_add_signed(offset)));
                return count;
            }
            for step in ones((!passing & ((1 << STEPS) - 1)).into()) {
                enter(cell.wrapping_add_signed(offsets[step as usize]));
            }
            if wraps {
                let from = lattice.voxel(cell);
                let ends = ones(passing.into())
                    .filter_map(|step| lattice.step(from, steps[step as usize]));
                ends.for_each(|to| enter(lattice.index(to)));
            }
            count
        },
    ) == Stop::Full
    {
        queue.make_room(may_drop);
    }
}

/// For each set of ends at which a cell may lie, a bit for each step that would pass one of them.
fn steps_that_pass_ends(steps: &[VolumeStep]) -> [u32; 64] {
    let mut passing = [0; 64];
    for (index, step) in steps.iter().enumerate() {
        let moved = (0..3).filter(|&axis| step[axis] != 0);
        let towards = moved.fold(0, |ends, axis| ends | end_bit(axis, step[axis] > 0));
        for (ends, passing) in (0..).zip(&mut passing) {
            *passing |= u32::from(ends << 1 & towards != 0) << index;
        }
    }
    passing
}

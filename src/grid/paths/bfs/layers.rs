//! Breadth-first search of a volume, on the queue that grids use.
//!
//! Cells go by their indexes, so a neighbour is at a fixed offset, unless the cell is one of the
//! outermost. Its mark says so, and only such a cell pays for working out its position.

use super::queue::{CellQueue, Stop};
use crate::grid::dense::Grid;
use crate::grid::geometry::VolumeLattice;
use crate::grid::mask::Mask;

/// In a mark: the cell is a wall, or has been queued.
const TAKEN: u8 = 1;

/// In a mark: a step from the cell may wrap or leave the volume.
const OUTERMOST: u8 = 2;

/// What a search of a volume found.
#[derive(Clone, Default)]
pub(in crate::grid) struct VolumeDepths {
    /// For each cell, 1 + its distance, or 0 if it was not reached.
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
    if seeds.is_empty() {
        return VolumeDepths::default();
    }
    let mut marks = Grid::from_parts(open.shape, vec![0; open.shape.len()]);
    // A seed is reached even on a wall, so the seeds are marked first.
    let all_seeds = 0..seeds.len();
    let is_new = |seed| std::mem::replace(&mut marks.as_mut_slice()[seed as usize], TAKEN) == 0;
    let mut queue = CellQueue::new(&mut seeds, all_seeds, None, is_new);
    open.flag_cells(false, &mut marks.as_view_mut());
    let marks = marks.as_mut_slice();
    for (axis, len) in lattice.shape().into_iter().enumerate().filter(|&(_, len)| len > 1) {
        for end in [0, len - 1] {
            lattice.for_each_in_slice(axis, end, |voxel| marks[lattice.index(voxel)] |= OUTERMOST);
        }
    }
    let mut depths_plus_one = vec![0; marks.len()];
    match lattice.most_axes {
        1 => run::<6>(&mut queue, lattice, marks, &mut depths_plus_one),
        2 => run::<18>(&mut queue, lattice, marks, &mut depths_plus_one),
        _ => run::<26>(&mut queue, lattice, marks, &mut depths_plus_one),
    }
    VolumeDepths { depths_plus_one, count: queue.count(), max: Some(queue.depth()) }
}

fn run<const STEPS: usize>(
    queue: &mut CellQueue<'_>,
    lattice: VolumeLattice,
    marks: &mut [u8],
    depths_plus_one: &mut [u32],
) {
    let mut steps = lattice.steps();
    let steps: [_; STEPS] = std::array::from_fn(|_| steps.next().expect("there are so many steps"));
    // Along an axis of one cell, a step may as well stay: the shorter step is one of the others.
    let strides: [_; 3] =
        std::array::from_fn(
            |axis| if lattice.axes[axis].len() > 1 { lattice.strides()[axis] } else { 0 },
        );
    let no_limit = u32::MAX;
    let straight_first = false;
    let may_drop = true;
    let offsets = steps.map(|step| (0..3).map(|axis| step[axis] * strides[axis] as isize).sum());
    while queue.run::<STEPS>(
        no_limit,
        depths_plus_one,
        straight_first,
        #[inline(always)]
        |cell, _, found| {
            let is_outermost = marks[cell] & OUTERMOST != 0;
            let mut count = 0;
            let mut enter = |next: usize| {
                found[count] = next as u32;
                count += usize::from(marks[next] & TAKEN == 0);
                marks[next] |= TAKEN;
            };
            if is_outermost {
                let from = lattice.voxel(cell);
                let ends = steps.iter().filter_map(|&step| lattice.step(from, step));
                ends.for_each(|to| enter(lattice.index(to)));
            } else {
                offsets.iter().for_each(|&offset| enter(cell.wrapping_add_signed(offset)));
            }
            count
        },
    ) == Stop::Full
    {
        queue.make_room(may_drop);
    }
}

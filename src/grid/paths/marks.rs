//! The cells that a breadth-first search may no longer enter, and the steps from one cell.
//!
//! Each cell has a byte, its mark, that is 0 until the cell is queued. Spare marks all round the
//! grid put every neighbour at a fixed offset, so one bounds check serves a cell and all around it.
//! For 2 x 3 cells, with `-` a spare mark:
//!
//! ```text
//! - - - - - | a b c - | d e f - | - - - - -      from b: up -4, left -1, right +1, down +4
//! ```

use super::index::PaddedIndex;
use super::modes::Mode;
use crate::grid::dense::Grid;
use crate::grid::geometry::{Lattice, Pos, Step, for_each_step};
use std::cell::Cell;

#[derive(Clone, Default)]
pub(super) struct Marks {
    index: PaddedIndex,
    /// With the index's margin on either side, and perhaps more zeros from a larger search. A cell
    /// that a step reached has 1 + the index of that step, unless the walls are marked.
    bytes: Vec<u8>,
}

impl Marks {
    /// Clears every mark, for a search with a new `index`. `marked` lists them all, if it is known.
    pub fn reset(&mut self, index: PaddedIndex, marked: Option<&[u32]>) {
        let len = |index: PaddedIndex| index.len() + 2 * index.margin();
        if self.bytes.len() < len(index) {
            self.bytes = vec![0; len(index)];
        } else if let Some(cells) = marked {
            let marks = &mut self.bytes[self.index.margin()..];
            cells.iter().for_each(|&cell| marks[cell as usize] = 0);
        } else {
            self.bytes[..len(self.index)].fill(0);
        }
        self.index = index;
    }

    #[inline]
    pub fn index(&self) -> PaddedIndex {
        self.index
    }

    /// Marks a seed, and says whether it had no mark.
    #[inline]
    pub fn seed(&mut self, cell: u32) -> bool {
        std::mem::replace(&mut self.bytes[self.index.margin() + cell as usize], 1) == 0
    }

    /// Marks all that is off the grid, and lets `flag_walls` set a bit in the marks of the walls.
    pub fn mark_walls(&mut self, flag_walls: impl FnOnce(&mut Grid<u8, &mut [u8]>)) {
        let (before, marks) = self.bytes.split_at_mut(self.index.margin());
        let (marks, after) = marks.split_at_mut(self.index.len());
        before.fill(1);
        after[..before.len()].fill(1);
        flag_walls(&mut self.index.view_mut(marks));
        self.index.gap_ends().for_each(|gap| marks[gap] = 1);
    }

    /// Whether a branch on the marks would often be mispredicted. In a sample of about 32 stretches
    /// of 64 marks, they must change more than 4 times a stretch. They are compared 12 apart too,
    /// so that a short pattern, which the processor can learn, does not count.
    pub fn are_irregular(&self) -> bool {
        let marks = &self.bytes[self.index.margin()..][..self.index.len()];
        let sample = marks.as_chunks::<64>().0.iter().step_by(marks.len() / (32 * 64) + 1);
        [1, 12].into_iter().all(|apart| {
            let pairs = sample.clone().flat_map(|marks| marks.iter().zip(&marks[apart..]));
            pairs.filter(|&(&a, &b)| (a == 0) != (b == 0)).count() > 4 * sample.len()
        })
    }

    /// The index of the step that reached a cell which is no seed. The walls must not be marked.
    pub fn step_index_into(&self, pos: Pos) -> usize {
        usize::from(self.bytes[self.index.margin() + self.index.of(pos)]) - 1
    }

    #[inline(always)]
    pub fn stepper<const STEPS: usize, const WRAPS: bool>(
        &mut self,
        lattice: Lattice,
    ) -> Stepper<'_, STEPS, WRAPS> {
        debug_assert!(lattice.neighbourhood.steps().len() == STEPS && lattice.wraps() == WRAPS);
        debug_assert!(lattice.shape() == self.index.shape());
        let index = self.index;
        let marks = Cell::from_mut(&mut self.bytes[..]).as_slice_of_cells();
        let shifted = |by| &marks[index.margin().wrapping_add_signed(by)..][..index.len()];
        // Made in line, so that the compiler sees one length and checks it once for a cell.
        let mut beside = [marks; STEPS];
        for_each_step::<STEPS>(
            #[inline(always)]
            |step_index, step| beside[step_index] = shifted(index.offset(step)),
        );
        Stepper { index, lattice, marks: shifted(0), beside }
    }
}

/// Takes the steps from one cell. `STEPS` and `WRAPS` repeat the lattice as constants.
pub(super) struct Stepper<'a, const STEPS: usize, const WRAPS: bool> {
    index: PaddedIndex,
    lattice: Lattice,
    /// The mark of each cell.
    marks: &'a [Cell<u8>],
    /// For each step, the mark of the cell to which it leads from each cell.
    beside: [&'a [Cell<u8>]; STEPS],
}

impl<const STEPS: usize, const WRAPS: bool> Stepper<'_, STEPS, WRAPS> {
    /// Takes those steps from `cell` that are `wanted`, marks the new cells, lists them in `found`,
    /// and says how many they are.
    #[inline(always)]
    pub fn step_from<M: Mode>(
        &self,
        cell: usize,
        wanted: impl Fn(Step) -> bool,
        found: &mut [u32],
        can_step: &mut impl FnMut(Pos, Pos) -> bool,
    ) -> usize {
        let from = self.index.pos(cell);
        if WRAPS && self.lattice.is_on_seam(from) {
            return self.step_from_seam(from, wanted, found, can_step);
        }
        let lattice = self.lattice.without_wrapping();
        let mut count = 0;
        for_each_step::<STEPS>(
            #[inline(always)]
            |step_index, step| {
                if !wanted(step) {
                    return;
                }
                let mark = &self.beside[step_index][cell];
                let next = cell.wrapping_add_signed(self.index.offset(step)) as u32;
                if M::BRANCHLESS {
                    found[count] = next;
                    count += usize::from(mark.replace(1) == 0);
                } else if mark.get() == 0
                    && (!M::ASKS
                        || matches!(lattice.step(from, step), Some(to) if can_step(from, to)))
                {
                    mark.set(step_index as u8 + 1);
                    found[count] = next;
                    count += 1;
                }
            },
        );
        count
    }

    /// Across a seam, a neighbour is at no fixed offset.
    #[inline(always)]
    fn step_from_seam(
        &self,
        from: Pos,
        wanted: impl Fn(Step) -> bool,
        found: &mut [u32],
        can_step: &mut impl FnMut(Pos, Pos) -> bool,
    ) -> usize {
        let mut count = 0;
        for_each_step::<STEPS>(
            #[inline(always)]
            |step_index, step| {
                if wanted(step)
                    && let Some(to) = self.lattice.step(from, step)
                    && let mark = &self.marks[self.index.of(to)]
                    && mark.get() == 0
                    && can_step(from, to)
                {
                    mark.set(step_index as u8 + 1);
                    found[count] = self.index.of(to) as u32;
                    count += 1;
                }
            },
        );
        count
    }
}

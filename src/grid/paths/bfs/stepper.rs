//! The steps that a breadth-first search takes from one cell.

use super::modes::Mode;
use crate::grid::geometry::{Lattice, Pos, Step, for_each_step};
use crate::grid::paths::graph::Graph;
use crate::grid::paths::index::PaddedIndex;
use crate::grid::paths::marks::{self, Marks, TAKEN, UNSEEN};
use std::cell::Cell;

/// Takes the steps from one cell. `STEPS` and `WRAPS` repeat the lattice as constants.
pub(super) struct Stepper<'a, const STEPS: usize, const WRAPS: bool> {
    index: PaddedIndex,
    lattice: Lattice,
    /// The mark of each cell.
    marks: &'a [Cell<u8>],
    /// For each step, the mark of the cell to which it leads from each cell.
    beside: [&'a [Cell<u8>]; STEPS],
}

impl<'a, const STEPS: usize, const WRAPS: bool> Stepper<'a, STEPS, WRAPS> {
    #[inline(always)]
    pub fn new(Graph { lattice, index }: Graph, marks: &'a mut Marks) -> Self {
        debug_assert!(lattice.neighbourhood.steps().len() == STEPS && lattice.wraps() == WRAPS);
        let marks = Cell::from_mut(marks.with_margins()).as_slice_of_cells();
        let shifted = |by| &marks[index.margin().wrapping_add_signed(by)..][..index.len()];
        // Made in line, so that the compiler sees one length and checks it once for a cell.
        let mut beside = [marks; STEPS];
        for_each_step::<STEPS>(
            #[inline(always)]
            |step_index, step| beside[step_index] = shifted(index.offset(step)),
        );
        Self { index, lattice, marks: shifted(0), beside }
    }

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
                    count += usize::from(mark.replace(TAKEN) == UNSEEN);
                } else if mark.get() == UNSEEN
                    && (!M::ASKS
                        || matches!(lattice.step(from, step), Some(to) if can_step(from, to)))
                {
                    mark.set(marks::of_step(step_index));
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
                    && mark.get() == UNSEEN
                    && can_step(from, to)
                {
                    mark.set(marks::of_step(step_index));
                    found[count] = self.index.of(to) as u32;
                    count += 1;
                }
            },
        );
        count
    }
}

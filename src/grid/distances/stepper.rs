//! The steps from one cell of a breadth-first search.

use super::layout::Layout;
use crate::grid::topology::{for_each_step, steps_of};
use crate::grid::{Pos, Topology};
use std::cell::Cell;

/// A step is taken if the cell has no mark and the caller agrees.
pub(super) const ASK: u8 = 0;
/// As [`ASK`], and the search tries straight steps before diagonal ones.
pub(super) const ASK_STRAIGHT_FIRST: u8 = 1;
/// The walls are marked, so a step is taken if the cell has no mark.
pub(super) const LOOK: u8 = 2;
/// As [`LOOK`], with no branch.
pub(super) const ADD: u8 = 3;

/// `WAYS` and `WRAPS` repeat the topology as constants, and `MODE` is one of those above.
pub(super) struct Stepper<'a, const WAYS: usize, const WRAPS: bool, const MODE: u8> {
    layout: Layout,
    topology: Topology,
    /// The mark of each cell.
    marks: &'a [Cell<u8>],
    /// For each step, the mark of the cell to which it leads from each cell.
    beside: [&'a [Cell<u8>]; WAYS],
}

impl<'a, const WAYS: usize, const WRAPS: bool, const MODE: u8> Stepper<'a, WAYS, WRAPS, MODE> {
    /// `marks` has the layout's margin on either side.
    #[inline(always)]
    pub fn new(layout: Layout, topology: Topology, marks: &'a mut [u8]) -> Self {
        debug_assert!(topology.steps().len() == WAYS && topology.wraps() == WRAPS);
        let marks = Cell::from_mut(marks).as_slice_of_cells();
        let shifted = |by| &marks[layout.margin().wrapping_add_signed(by)..][..layout.len()];
        let beside = std::array::from_fn(|way| shifted(layout.offset(steps_of::<WAYS>()[way])));
        Self { layout, topology, marks: shifted(0), beside }
    }

    /// Takes those steps from `cell` that are `wanted`, marks the new cells, lists them in `found`,
    /// and says how many they are.
    #[inline(always)]
    pub fn step_from(
        &self,
        cell: usize,
        wanted: impl Fn((isize, isize)) -> bool,
        found: &mut [u32],
        can_step: &mut impl FnMut(Pos, Pos) -> bool,
    ) -> usize {
        let shape = self.layout.shape;
        let from = self.layout.pos(cell);
        if WRAPS && shape.is_on_edge(from) {
            return self.step_from_edge(from, wanted, found, can_step);
        }
        let mut count = 0;
        for_each_step::<WAYS>(
            #[inline(always)]
            |way, step| {
                if !wanted(step) {
                    return;
                }
                let mark = &self.beside[way][cell];
                let next = cell.wrapping_add_signed(self.layout.offset(step)) as u32;
                if MODE == ADD {
                    found[count] = next;
                    count += usize::from(mark.replace(1) == 0);
                } else if mark.get() == 0
                    && (MODE == LOOK
                        || matches!(shape.step(from, step), Some(to) if can_step(from, to)))
                {
                    mark.set(way as u8 + 1);
                    found[count] = next;
                    count += 1;
                }
            },
        );
        count
    }

    #[inline(always)]
    fn step_from_edge(
        &self,
        from: Pos,
        wanted: impl Fn((isize, isize)) -> bool,
        found: &mut [u32],
        can_step: &mut impl FnMut(Pos, Pos) -> bool,
    ) -> usize {
        let shape = self.layout.shape;
        let near_rows = around(from.row, shape.rows, self.topology.wraps_rows);
        let near_cols = around(from.col, shape.cols, self.topology.wraps_cols);
        let mut count = 0;
        for (mark, &(down, right)) in (1..).zip(steps_of::<WAYS>()) {
            let to = Pos::new(near_rows[(down + 1) as usize], near_cols[(right + 1) as usize]);
            if wanted((down, right))
                && shape.contains(to)
                && let seen = &self.marks[self.layout.index(to)]
                && seen.get() == 0
                && can_step(from, to)
            {
                seen.set(mark);
                found[count] = self.layout.index(to) as u32;
                count += 1;
            }
        }
        count
    }
}

/// The lines before, at and after `line`, on an axis of `len`; off it where it does not wrap.
#[inline(always)]
fn around(line: usize, len: usize, wraps: bool) -> [usize; 3] {
    let before = if wraps && line == 0 { len - 1 } else { line.wrapping_sub(1) };
    [before, line, if wraps && line + 1 == len { 0 } else { line + 1 }]
}

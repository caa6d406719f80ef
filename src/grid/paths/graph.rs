//! [`Graph`]: the cells of a grid as numbered nodes, and the steps between them.

use super::index::PaddedIndex;
use crate::grid::geometry::{GridError, Lattice, Neighbourhood, Pos, Step, for_each_step};

#[derive(Clone, Copy, Default)]
pub(super) struct Graph {
    pub lattice: Lattice,
    pub index: PaddedIndex,
}

/// A cell, by its position and by the number that the [`PaddedIndex`] gives it.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub pos: Pos,
    pub index: usize,
}

impl Graph {
    #[inline]
    pub fn new(lattice: Lattice) -> Self {
        Self { lattice, index: PaddedIndex::new(lattice.shape()) }
    }

    /// The number of cells.
    #[inline]
    pub fn cells(self) -> usize {
        self.index.shape().len()
    }

    /// The index of a position that a caller gave.
    #[inline]
    pub fn check(self, pos: impl Into<Pos>) -> Result<u32, GridError> {
        Ok(self.index.of(self.index.shape().check(pos)?) as u32)
    }

    #[inline(always)]
    pub fn node(self, index: u32) -> Node {
        Node { pos: self.index.pos(index as usize), index: index as usize }
    }

    /// `None` if `pos` is off the grid.
    #[inline]
    pub fn node_at(self, pos: Pos) -> Option<Node> {
        self.index.shape().contains(pos).then(|| Node { pos, index: self.index.of(pos) })
    }

    #[inline(always)]
    pub fn steps(self) -> &'static [Step] {
        self.lattice.neighbourhood.steps()
    }

    /// `None` if the step leaves the grid.
    #[inline(always)]
    pub fn step(self, from: Node, step: Step) -> Option<Node> {
        let pos = self.lattice.step(from.pos, step)?;
        Some(Node { pos, index: self.index.of(pos) })
    }

    /// The node from which the step with this index leads to `to`.
    #[inline]
    pub fn step_back(self, to: Node, step_index: usize) -> Option<Node> {
        let (down, right) = self.steps()[step_index];
        self.step(to, (-down, -right))
    }

    /// Calls `visit` with the index of each step that stays on the grid, the step, and where it
    /// leads. If this `unrolls`, the steps away from the edges are written out and need no test.
    #[inline(always)]
    pub fn for_each_neighbour(
        self,
        from: Node,
        unrolls: bool,
        mut visit: impl FnMut(usize, Step, Node),
    ) {
        if !(unrolls && self.lattice.is_interior(from.pos)) {
            for (step_index, &step) in self.steps().iter().enumerate() {
                if let Some(to) = self.step(from, step) {
                    visit(step_index, step, to);
                }
            }
            return;
        }
        match self.lattice.neighbourhood {
            Neighbourhood::Four => self.for_each_inner_neighbour::<4>(from, &mut visit),
            Neighbourhood::Six => self.for_each_inner_neighbour::<6>(from, &mut visit),
            Neighbourhood::Eight => self.for_each_inner_neighbour::<8>(from, &mut visit),
        }
    }

    #[inline(always)]
    fn for_each_inner_neighbour<const STEPS: usize>(
        self,
        from: Node,
        visit: &mut impl FnMut(usize, Step, Node),
    ) {
        for_each_step::<STEPS>(
            #[inline(always)]
            |step_index, step| {
                let row = from.pos.row.wrapping_add_signed(step.0);
                let col = from.pos.col.wrapping_add_signed(step.1);
                let index = from.index.wrapping_add_signed(self.index.offset(step));
                visit(step_index, step, Node { pos: Pos { row, col }, index });
            },
        );
    }
}

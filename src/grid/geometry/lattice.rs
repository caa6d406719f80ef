//! [`Lattice`]: a shape with a topology, which together say where each move ends.

use super::axis::Axis;
use super::neighbourhood::{Neighbourhood, Step, for_each_step};
use super::pos::Pos;
use super::shape::Shape;
use super::topology::Topology;
use std::iter::successors;
use std::ops::Range;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Lattice {
    pub rows: Axis,
    pub cols: Axis,
    pub neighbourhood: Neighbourhood,
}

impl Lattice {
    #[inline]
    pub fn new(shape: Shape, topology: Topology) -> Self {
        Self {
            rows: Axis::new(shape.rows, topology.wraps_rows),
            cols: Axis::new(shape.cols, topology.wraps_cols),
            neighbourhood: topology.neighbourhood,
        }
    }

    #[inline(always)]
    pub fn shape(self) -> Shape {
        Shape { rows: self.rows.len(), cols: self.cols.len() }
    }

    /// Whether either axis wraps.
    #[inline(always)]
    pub fn wraps(self) -> bool {
        self.rows.wraps() | self.cols.wraps()
    }

    /// The same, with edges in place of any seams.
    #[inline(always)]
    pub fn without_wrapping(self) -> Self {
        let flatten = |axis: Axis| Axis::new(axis.len(), false);
        Self { rows: flatten(self.rows), cols: flatten(self.cols), ..self }
    }

    /// The same, without the neighbours that share only a corner.
    #[inline(always)]
    pub fn sides_only(self) -> Self {
        Self { neighbourhood: self.neighbourhood.sides(), ..self }
    }

    /// The same, but an axis of length 1 does not wrap. That leaves the same cells connected.
    pub fn without_loops(self) -> Self {
        let flatten = |axis: Axis| Axis::new(axis.len(), axis.wraps() && axis.len() > 1);
        Self { rows: flatten(self.rows), cols: flatten(self.cols), ..self }
    }

    /// Where a move of any size from `pos`, which is on the grid, ends.
    #[inline(always)]
    pub fn step(self, pos: Pos, (down, right): Step) -> Option<Pos> {
        Some(Pos { row: self.rows.offset(pos.row, down)?, col: self.cols.offset(pos.col, right)? })
    }

    /// Like [`step`](Self::step), and `None` if `pos` is off the grid.
    #[inline]
    pub fn offset(self, pos: Pos, by: Step) -> Option<Pos> {
        if self.shape().contains(pos) { self.step(pos, by) } else { None }
    }

    #[inline]
    pub fn neighbours(self, pos: Pos) -> impl Iterator<Item = Pos> + Clone {
        let steps = if self.shape().contains(pos) { self.neighbourhood.steps() } else { &[] };
        steps.iter().filter_map(move |&step| self.step(pos, step))
    }

    /// The cells that repeating a move passes, until it leaves the grid or is back at `start`.
    #[inline]
    pub fn ray(self, start: Pos, by: Step) -> impl Iterator<Item = Pos> + Clone {
        let next = move |&pos: &Pos| self.offset(pos, by).filter(|&next| next != start);
        successors(next(&start), next)
    }

    /// The row above (`down` is -1) or below (1) some `cols` of `row`, and its columns that hold
    /// their neighbours. Neighbours across the seam of the columns are left out.
    #[inline(always)]
    pub fn adjacent_cols(
        self,
        row: usize,
        cols: &Range<usize>,
        down: isize,
    ) -> Option<(usize, Range<usize>)> {
        let (left, right) = self.neighbourhood.reach(down);
        let cols = cols.start.saturating_sub(left)..self.cols.len().min(cols.end + right);
        Some((self.rows.offset(row, down)?, cols))
    }

    /// Whether `pos` is in none of the outermost rows and columns, so that no step to a neighbour
    /// wraps or leaves the grid.
    #[inline(always)]
    pub fn is_interior(self, pos: Pos) -> bool {
        let is_inner =
            |index: usize, axis: Axis| index.wrapping_sub(1) < axis.len().saturating_sub(2);
        is_inner(pos.row, self.rows) & is_inner(pos.col, self.cols)
    }

    /// Calls `visit` with each neighbour of `from`, in the order of the steps. The
    /// neighbourhood has `STEPS` steps. Most cells need no test for the edge, and leaving it out makes
    /// a flood by steps 1.8 times as fast.
    #[inline(always)]
    pub fn for_each_neighbour<const STEPS: usize>(self, from: Pos, mut visit: impl FnMut(Pos)) {
        debug_assert_eq!(self.neighbourhood.steps().len(), STEPS);
        if self.is_interior(from) {
            for_each_step::<STEPS>(
                #[inline(always)]
                |_, (down, right)| {
                    visit(Pos::new(
                        from.row.wrapping_add_signed(down),
                        from.col.wrapping_add_signed(right),
                    ));
                },
            );
        } else {
            for_each_step::<STEPS>(
                #[inline(always)]
                |_, step| {
                    if let Some(to) = self.step(from, step) {
                        visit(to);
                    }
                },
            );
        }
    }

    #[inline(always)]
    pub fn is_on_seam(self, pos: Pos) -> bool {
        self.rows.is_on_seam(pos.row) || self.cols.is_on_seam(pos.col)
    }

    /// For the 32 cells of a row from `first` on, a bit that says whether it is on a seam.
    #[inline]
    pub fn seam_bits(self, first: Pos) -> u32 {
        if self.rows.is_on_seam(first.row) { u32::MAX } else { self.cols.seam_bits(first.col) }
    }

    /// Calls `visit` once for each step across a seam and its opposite. The first cell is in the
    /// first row if the step crosses the seam of the rows, and otherwise in the first column.
    #[inline(always)]
    pub fn for_each_seam_pair(self, mut visit: impl FnMut(Pos, Pos)) {
        if !self.wraps() || self.shape().is_empty() {
            return;
        }
        for &step in self.neighbourhood.steps() {
            let (down, right) = step;
            let top = if down < 0 && self.rows.wraps() { 0..self.cols.len() } else { 0..0 };
            // A step that crosses both seams belongs to that of the rows.
            let inner_rows = usize::from(down < 0)..self.rows.len() - usize::from(down > 0);
            let left = if right < 0 && self.cols.wraps() { inner_rows } else { 0..0 };
            for from in top.map(|col| Pos::new(0, col)).chain(left.map(|row| Pos::new(row, 0))) {
                if let Some(to) = self.step(from, step) {
                    visit(from, to);
                }
            }
        }
    }

    /// Calls `visit` with each ghost that is an image of `pos`.
    #[inline]
    pub fn for_each_image(self, pos: Pos, mut visit: impl FnMut(Pos)) {
        for row in self.rows.with_images(pos.row) {
            for col in self.cols.with_images(pos.col) {
                if Pos::new(row, col) != pos {
                    visit(Pos::new(row, col));
                }
            }
        }
    }
}

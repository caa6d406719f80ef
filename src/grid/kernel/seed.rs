//! Where a flood comes from: seeds, the space beyond the edge, and the far side of a wrapped axis.
//!
//! The flood engine knows no edges. What lies beyond them is written into the ring of *ghost*
//! cells around the grid: all reached, for a flood from outside, or an image of the far side, for
//! an axis that wraps. On a wrapped row of five cells:
//!
//! ```text
//! column   -1 | 0 1 2 3 4 | 5
//! reached   ~ | . . . ~ ~ | .     reaching column 4 sets its image at -1, which wakes column 0
//! ```

use super::{spread::Spread, tile::SIDE};
use crate::grid::{Pos, Shape};

/// The row above the first, or the column left of the first.
const BEFORE: usize = usize::MAX;

impl Spread {
    /// Reaches a cell of the grid, open or not.
    #[inline]
    pub fn seed(&mut self, pos: Pos) {
        self.reach(pos);
        if self.topology.wraps() {
            self.mirror(pos);
        }
    }

    /// Reaches all that lies beyond the edges that do not wrap.
    pub fn seed_beyond_edge(&mut self) {
        let (tiling, Shape { rows, cols }) = (self.tiling, self.tiling.shape);
        if tiling.shape.is_empty() || !self.topology.has_edge() {
            return;
        }
        for corner in [(BEFORE, BEFORE), (BEFORE, cols), (rows, BEFORE), (rows, cols)] {
            self.reach(corner.into());
        }
        let reached = self.reached.tiles_mut();
        if !self.topology.wraps_rows {
            for (ghost, inside) in [(BEFORE, 0), (rows, rows - 1)] {
                for col in (0..cols).step_by(SIDE) {
                    let (at, lane, _) = tiling.locate(Pos { row: ghost, col });
                    reached[at][lane] = u32::MAX;
                    self.queue.push(tiling.locate(Pos { row: inside, col }).0);
                }
            }
        }
        if !self.topology.wraps_cols {
            for (ghost, inside) in [(BEFORE, 0), (cols, cols - 1)] {
                for row in (0..rows).step_by(SIDE) {
                    let (at, _, bit) = tiling.locate(Pos { row, col: ghost });
                    reached[at].iter_mut().for_each(|lane| *lane |= bit);
                    self.queue.push(tiling.locate(Pos { row, col: inside }).0);
                }
            }
        }
    }

    /// Sets a cell or a ghost, and wakes the tiles that hold it or a neighbour.
    #[inline]
    fn reach(&mut self, pos: Pos) {
        let (at, lane, bit) = self.tiling.locate(pos);
        self.reached.tiles_mut()[at][lane] |= bit;
        if lane == 0 || lane == SIDE - 1 || bit == 1 || bit == 1 << (SIDE - 1) {
            for row in [pos.row.wrapping_sub(1), pos.row.wrapping_add(1)] {
                for col in [pos.col.wrapping_sub(1), pos.col.wrapping_add(1)] {
                    self.queue.push(self.tiling.locate(Pos { row, col }).0);
                }
            }
        } else {
            self.queue.push(at);
        }
    }

    /// Sets the ghosts of a reached cell.
    fn mirror(&mut self, pos: Pos) {
        let images = |index: usize, len: usize, wraps: bool| {
            let after = (wraps && index == 0).then_some(len);
            let before = (wraps && index == len - 1).then_some(BEFORE);
            [Some(index), after, before].into_iter().flatten()
        };
        let (shape, topology) = (self.tiling.shape, self.topology);
        for row in images(pos.row, shape.rows, topology.wraps_rows) {
            for col in images(pos.col, shape.cols, topology.wraps_cols) {
                if (Pos { row, col }) != pos {
                    self.reach(Pos { row, col });
                }
            }
        }
    }

    /// Sets the ghosts of the cells newly reached on a wrapped edge.
    pub(super) fn mirror_seams(&mut self) {
        let (tiling, topology) = (self.tiling, self.topology);
        // A bit for each of a tile's rows, or columns, that is the grid's first or last.
        let seams = |origin: usize, len: usize, wraps: bool| {
            let last = if len - origin <= SIDE { 1 << (len - origin - 1) } else { 0 };
            if wraps { u32::from(origin == 0) | last } else { 0 }
        };
        while let Some((at, mut bits)) = self.to_mirror.pop() {
            let origin = tiling.origin(at);
            let seam_rows = seams(origin.row, tiling.shape.rows, topology.wraps_rows);
            let seam_cols = seams(origin.col, tiling.shape.cols, topology.wraps_cols);
            for (row, lane) in bits.iter_mut().enumerate() {
                *lane &= if seam_rows >> row & 1 != 0 { u32::MAX } else { seam_cols };
            }
            tiling.for_each_cell(at, &bits, |pos| self.mirror(pos));
        }
    }
}

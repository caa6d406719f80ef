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

use super::queue::Queue;
use super::tile::{Bits, SIDE};
use super::tiling::Tiling;
use crate::bits::ones;
use crate::grid::{Pos, Shape, Topology};

/// The row above the first, or the column left of the first.
const BEFORE: usize = usize::MAX;

/// Sets cells and ghosts as reached, and queues the tiles that must hear of it. Positions and the
/// topology have their axes as the tiling has them.
pub(super) struct Inlet<'a> {
    tiling: &'a Tiling,
    topology: Topology,
    reached: &'a mut [u32],
    queue: &'a mut Queue,
}

impl<'a> Inlet<'a> {
    #[inline(always)]
    pub fn new(
        tiling: &'a Tiling,
        topology: Topology,
        reached: &'a mut [Bits],
        queue: &'a mut Queue,
    ) -> Self {
        Self { tiling, topology, reached: reached.as_flattened_mut(), queue }
    }

    #[inline]
    pub fn seed(&mut self, pos: Pos) {
        self.reach(pos);
        if self.topology.wraps() {
            self.mirror(pos);
        }
    }

    pub fn seed_beyond_edge(&mut self) {
        let Shape { rows, cols } = self.tiling.oriented;
        if self.tiling.oriented.is_empty() || !self.topology.has_edge() {
            return;
        }
        for corner in [(BEFORE, BEFORE), (BEFORE, cols), (rows, BEFORE), (rows, cols)] {
            self.reach(corner.into());
        }
        if !self.topology.wraps_rows {
            for (ghost, inside) in [(BEFORE, 0), (rows, rows - 1)] {
                for col in (0..cols).step_by(SIDE) {
                    self.reached[self.tiling.lane(Pos { row: ghost, col })] = u32::MAX;
                    self.wake(Pos { row: inside, col });
                }
            }
        }
        if !self.topology.wraps_cols {
            for (ghost, inside) in [(BEFORE, 0), (cols, cols - 1)] {
                for row in (0..rows).step_by(SIDE) {
                    let count = SIDE.min(rows - row);
                    let first = self.tiling.lane(Pos { row, col: ghost });
                    for lane in &mut self.reached[first..][..count] {
                        *lane |= 1 << (ghost % SIDE);
                    }
                    self.wake(Pos { row, col: inside });
                    self.wake(Pos { row: row + count - 1, col: inside });
                }
            }
        }
    }

    #[inline]
    fn wake(&mut self, pos: Pos) {
        self.queue.push(self.tiling.lane(pos) / SIDE);
    }

    /// Sets a cell or a ghost, and wakes the tiles that hold it or a neighbour.
    #[inline]
    fn reach(&mut self, pos: Pos) {
        let lane = self.tiling.lane(pos);
        self.reached[lane] |= 1 << (pos.col % SIDE);
        let is_inner = |index: usize| (1..SIDE - 1).contains(&(index % SIDE));
        if is_inner(lane) && is_inner(pos.col) {
            return self.queue.push(lane / SIDE);
        }
        for row in [pos.row.wrapping_sub(1), pos.row.wrapping_add(1)] {
            for col in [pos.col.wrapping_sub(1), pos.col.wrapping_add(1)] {
                self.wake(Pos { row, col });
            }
        }
    }

    /// Sets the ghosts of a reached cell.
    fn mirror(&mut self, pos: Pos) {
        let images = |index: usize, len: usize, wraps: bool| {
            let after = (wraps && index == 0).then_some(len);
            let before = (wraps && index == len - 1).then_some(BEFORE);
            [Some(index), after, before].into_iter().flatten()
        };
        let (shape, topology) = (self.tiling.oriented, self.topology);
        for row in images(pos.row, shape.rows, topology.wraps_rows) {
            for col in images(pos.col, shape.cols, topology.wraps_cols) {
                if (Pos { row, col }) != pos {
                    self.reach(Pos { row, col });
                }
            }
        }
    }

    /// Sets the ghosts of those newly reached `cells` of the tile `at` that are on a wrapped edge.
    #[inline(never)]
    pub fn mirror_tile(&mut self, at: usize, cells: &Bits) {
        let Shape { rows, cols } = self.tiling.oriented;
        let Topology { wraps_rows, wraps_cols, .. } = self.topology;
        self.tiling.for_each_lane(at, cells, |Pos { row, col }, bits| {
            let on_seam = if wraps_rows && (row == 0 || row == rows - 1) {
                u32::MAX
            } else if wraps_cols {
                u32::from(col == 0) | if cols - col <= SIDE { 1 << (cols - col - 1) } else { 0 }
            } else {
                0
            };
            for bit in ones((bits & on_seam).into()) {
                self.mirror(Pos { row, col: col + bit as usize });
            }
        });
    }
}

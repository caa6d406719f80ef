//! Where a flood comes from: seeds, the space beyond the edge, and the far side of a seam.
//!
//! The flood engine never tests for the end of an axis. What lies past it is written into the ring
//! of ghost cells around the grid: all reached, for a flood from outside, or an image of the far
//! side, for an axis that wraps. On a wrapped row of five cells:
//!
//! ```text
//! column   -1 | 0 1 2 3 4 | 5
//! reached   ~ | . . . ~ ~ | .     reaching column 4 sets its image at -1, beside column 0
//! ```

use crate::bits::ones;
use crate::grid::geometry::{Lattice, Pos};
use crate::grid::tiles::{SIDE, TileBits, TileQueue, Tiling};

/// Sets cells and ghosts as reached, and queues the tiles in which the flood may go on from them.
/// Positions and the lattice have their axes as the tiling has them.
pub(super) struct Seeder<'a> {
    tiling: &'a Tiling,
    lattice: &'a Lattice,
    reached: &'a mut [u32],
    queue: &'a mut TileQueue,
}

impl<'a> Seeder<'a> {
    #[inline(always)]
    pub fn new(
        tiling: &'a Tiling,
        lattice: &'a Lattice,
        reached: &'a mut [TileBits],
        queue: &'a mut TileQueue,
    ) -> Self {
        Self { tiling, lattice, reached: reached.as_flattened_mut(), queue }
    }

    #[inline]
    pub fn seed(&mut self, pos: Pos) {
        debug_assert!(self.lattice.shape().contains(pos));
        self.reach(pos);
        if self.lattice.is_on_seam(pos) {
            self.reach_images(pos);
        }
    }

    /// Seeds the images of those newly reached `cells` of the tile `at` that are on a seam.
    #[inline(never)]
    pub fn seed_images(&mut self, at: usize, cells: &TileBits) {
        self.tiling.for_each_lane(at, cells, |first, bits| {
            for bit in ones((bits & self.lattice.seam_bits(first)).into()) {
                self.reach_images(Pos::new(first.row, first.col + bit as usize));
            }
        });
    }

    pub fn seed_beyond_edge(&mut self) {
        let Lattice { rows, cols, .. } = *self.lattice;
        if self.lattice.shape().is_empty() || rows.wraps() && cols.wraps() {
            return;
        }
        for row in rows.ghosts() {
            cols.ghosts().into_iter().for_each(|col| self.reach(Pos { row, col }));
        }
        for (ghost, inside) in rows.edges() {
            for col in (0..cols.len()).step_by(SIDE) {
                self.reached[self.tiling.lane(Pos::new(ghost, col))] = u32::MAX;
                self.queue_tile_of(Pos::new(inside, col));
            }
        }
        for (ghost, inside) in cols.edges() {
            for row in (0..rows.len()).step_by(SIDE) {
                let count = SIDE.min(rows.len() - row);
                let first = self.tiling.lane(Pos::new(row, ghost));
                for lane in &mut self.reached[first..][..count] {
                    *lane |= 1 << (ghost % SIDE);
                }
                self.queue_tile_of(Pos::new(row, inside));
                self.queue_tile_of(Pos::new(row + count - 1, inside));
            }
        }
    }

    fn reach_images(&mut self, pos: Pos) {
        self.lattice.for_each_image(pos, |image| self.reach(image));
    }

    /// Sets a cell or a ghost, and queues the tiles that hold it or a cell around it.
    #[inline]
    fn reach(&mut self, pos: Pos) {
        let lane = self.tiling.lane(pos);
        self.reached[lane] |= 1 << (pos.col % SIDE);
        let is_inner = |index: usize| (1..SIDE - 1).contains(&(index % SIDE));
        if is_inner(lane) && is_inner(pos.col) {
            return self.queue.push(lane / SIDE);
        }
        // A tile that overlaps the 3 x 3 cells around `pos` holds one of their corners.
        for row in [pos.row.wrapping_sub(1), pos.row.wrapping_add(1)] {
            for col in [pos.col.wrapping_sub(1), pos.col.wrapping_add(1)] {
                self.queue_tile_of(Pos { row, col });
            }
        }
    }

    #[inline]
    fn queue_tile_of(&mut self, pos: Pos) {
        self.queue.push(self.tiling.lane(pos) / SIDE);
    }
}

//! [`Plane`]: a bit for every cell of a tiling.

use super::convert;
use super::tile::{SIDE, TileBits};
use super::tiling::Tiling;
use crate::grid::geometry::Pos;
use crate::grid::mask::Mask;
use std::ops::Range;

const CACHE_LINE: usize = 64;

pub(crate) struct Plane {
    /// Plain lanes, which the system zeroes lazily, with room to start tiles on a cache line.
    lanes: Vec<u32>,
    used: Range<usize>,
}

// A derived clone would keep `used`, which fits the alignment of the old lanes.
impl Clone for Plane {
    fn clone(&self) -> Self {
        let mut plane = Self::of_tiles(self.tiles().len());
        plane.lanes_mut().copy_from_slice(self.lanes());
        plane
    }
}

impl Plane {
    pub fn new(tiling: Tiling) -> Self {
        Self::of_tiles(tiling.len())
    }

    pub fn of_tiles(count: usize) -> Self {
        let lanes = vec![0; count * SIDE + CACHE_LINE / size_of::<u32>()];
        let skip = lanes.as_ptr().addr().wrapping_neg() % CACHE_LINE / size_of::<u32>();
        Self { lanes, used: skip..skip + count * SIDE }
    }

    /// The cells of a mask that have `value`.
    pub fn from_mask(tiling: Tiling, mask: &Mask, value: bool) -> Self {
        let mut plane = Self::new(tiling);
        convert::to_lanes(&tiling, mask, 0, value, plane.lanes_mut());
        plane
    }

    /// The other cells of the grid. That is quicker than reading the mask again.
    pub fn complement(&self, tiling: Tiling) -> Self {
        let mut plane = self.clone();
        let lanes = plane.lanes_mut();
        tiling
            .for_each_block(|block, cells| lanes[block].iter_mut().for_each(|lane| *lane ^= cells));
        plane
    }

    /// Sets the plane's cells in `mask`.
    pub fn add_to(&self, tiling: Tiling, mask: &mut Mask) {
        convert::add_to_mask(&tiling, self.lanes(), 0..tiling.shape().rows_with_cells(), mask);
    }

    /// Clears a cell of the grid.
    #[inline]
    pub fn remove(&mut self, tiling: Tiling, pos: Pos) {
        let pos = tiling.orient(pos);
        self.lanes_mut()[tiling.lane(pos)] &= !(1 << (pos.col % SIDE));
    }

    #[inline]
    pub fn lanes(&self) -> &[u32] {
        &self.lanes[self.used.clone()]
    }

    #[inline]
    pub fn lanes_mut(&mut self) -> &mut [u32] {
        &mut self.lanes[self.used.clone()]
    }

    #[inline]
    pub fn tiles(&self) -> &[TileBits] {
        self.lanes().as_chunks().0
    }

    #[inline]
    pub fn tiles_mut(&mut self) -> &mut [TileBits] {
        self.lanes_mut().as_chunks_mut().0
    }
}

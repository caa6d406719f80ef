//! The [`Neighbours`] of a tile's cells, in a plane or with nothing around it.
//!
//! With the lowest bit drawn first, the neighbours to the left of a row are the row shifted up by
//! one bit, filled from the top bit of the tile before it:
//!
//! ```text
//! tile before    tile
//! . . . . #      # # . . #
//!                # # # . .      for each cell, its neighbour to the left
//! ```

use super::tile::{SIDE, Tile, TileBits};
use super::tiling::Strides;
use crate::grid::geometry::{Neighbours, Step};
use fearless_simd::Simd;

/// A tile that holds cells, with the tiles around it.
pub(crate) struct InPlane<'a, S> {
    simd: S,
    /// From the tile above and to the left, to the end of the one below and to the right.
    lanes: &'a [u32],
    across: usize,
    /// The lanes from a tile to the one below it.
    down: usize,
}

impl<'a, S: Simd> InPlane<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, plane: &'a [TileBits], at: usize, strides: Strides) -> Self {
        Self::from_lane(simd, plane, at * SIDE, strides)
    }

    /// For the 32 lanes from `first` on, which need not start where a tile does.
    #[inline(always)]
    pub fn from_lane(simd: S, plane: &'a [TileBits], first: usize, strides: Strides) -> Self {
        let across = strides.across_lanes as usize;
        let down = strides.down_tiles as usize * SIDE;
        // The length is the same for every tile, so this is the only bounds check left in a loop.
        let lanes = &plane.as_flattened()[first - down - across..][..2 * (down + across) + SIDE];
        Self { simd, lanes, across, down }
    }

    /// The cells that share a side with a set cell across the border of the tile.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn across_border(&self) -> Tile<S> {
        let none = Tile::filled(self.simd, false);
        let beside = self.load(1, 0) >> 31 | self.load(1, 2) << 31;
        beside | none.down_one(self.load(0, 1)) | none.up::<1>(self.load(2, 1))
    }

    /// For each cell of the top, middle or bottom tile (`tile_row` is 0, 1 or 2), the cell that is
    /// `right` columns away.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn along_rows(&self, tile_row: usize, right: isize) -> Tile<S> {
        let tile = self.load(tile_row, 1);
        match right {
            0 => tile,
            ..0 => tile << 1 | self.load(tile_row, 0) >> 31,
            1.. => tile >> 1 | self.load(tile_row, 2) << 31,
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load(&self, tile_row: usize, tile_col: usize) -> Tile<S> {
        Tile::load_lanes(self.simd, &self.lanes[tile_row * self.down + tile_col * self.across..])
    }
}

impl<S: Simd> Neighbours for InPlane<'_, S> {
    type Bits = Tile<S>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(&self, (down, right): Step) -> Tile<S> {
        let tile = self.along_rows(1, right);
        match down {
            0 => tile,
            ..0 => tile.down_one(self.along_rows(0, right)),
            1.. => tile.up::<1>(self.along_rows(2, right)),
        }
    }
}

/// A tile on its own has no set cell around it.
impl<S: Simd> Neighbours for Tile<S> {
    type Bits = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(&self, (down, right): Step) -> Self {
        let none = *self & !*self;
        let tile = match down {
            0 => *self,
            ..0 => self.down_one(none),
            1.. => self.up::<1>(none),
        };
        match right {
            0 => tile,
            ..0 => tile << 1,
            1.. => tile >> 1,
        }
    }
}

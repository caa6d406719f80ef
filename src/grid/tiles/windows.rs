//! A tile's [`Window`]s: the neighbours of its cells, in a plane or with nothing around it.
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
use crate::grid::geometry::{Step, Window};
use fearless_simd::Simd;

/// A tile that holds cells, with the tiles around it.
pub(crate) struct InPlane<'a, S> {
    simd: S,
    plane: &'a [TileBits],
    at: usize,
    strides: Strides,
}

impl<'a, S: Simd> InPlane<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, plane: &'a [TileBits], at: usize, strides: Strides) -> Self {
        Self { simd, plane, at, strides }
    }

    /// For each cell of the tile `at`, the cell that is `right` columns away.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn along_rows(&self, at: usize, right: isize) -> Tile<S> {
        let tile = Tile::load(self.simd, &self.plane[at]);
        if right == 0 {
            return tile;
        }
        let across = self.strides.across as usize;
        let lanes = &self.plane.as_flattened()[at * SIDE - across..][..2 * across + SIDE];
        if right < 0 {
            tile << 1 | Tile::load_lanes(self.simd, lanes) >> 31
        } else {
            tile >> 1 | Tile::load_lanes(self.simd, &lanes[2 * across..]) << 31
        }
    }
}

impl<S: Simd> Window for InPlane<'_, S> {
    type Word = Tile<S>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(&self, (down, right): Step) -> Tile<S> {
        let tile = self.along_rows(self.at, right);
        let band = self.strides.down as usize;
        match down {
            0 => tile,
            ..0 => tile.down::<15>(self.along_rows(self.at - band, right)),
            1.. => tile.up::<1>(self.along_rows(self.at + band, right)),
        }
    }
}

/// A tile with no set cell around it.
pub(crate) struct Alone<S: Simd> {
    tile: Tile<S>,
    none: Tile<S>,
}

impl<S: Simd> Alone<S> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn new(simd: S, tile: Tile<S>) -> Self {
        Self { tile, none: Tile::filled(simd, false) }
    }
}

impl<S: Simd> Window for Alone<S> {
    type Word = Tile<S>;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn at(&self, (down, right): Step) -> Tile<S> {
        // Slides cost more than shifts. Done first, two of them serve all eight neighbours.
        let tile = match down {
            0 => self.tile,
            ..0 => self.tile.down::<15>(self.none),
            1.. => self.tile.up::<1>(self.none),
        };
        match right {
            0 => tile,
            ..0 => tile << 1,
            1.. => tile >> 1,
        }
    }
}

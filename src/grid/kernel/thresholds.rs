//! A threshold from 1 to 8 for each cell, as binary digits that load a tile at a time.
//!
//! Three digits are stored; the fourth is 1 where they are all 0. Thresholds need no ghost rows, so
//! where a stacked tiling has room between its blocks, digits share a plane, and each is loaded from
//! its own offset. For a single row, whose planes are mostly ghosts:
//!
//! ```text
//! lane         0    1    2     | 3    4    5
//! cells        row  -    -     | row  -    -
//! thresholds   ones twos fours | ones twos fours
//! ```

use super::convert;
use super::plane::Plane;
use super::tally::Digits;
use super::tile::{SIDE, Tile};
use super::tiling::Tiling;
use crate::grid::Grid;
use fearless_simd::Simd;

/// The digits that are stored.
pub(super) const DIGITS: usize = 3;

/// The highest threshold, which is also the most neighbours that a cell has.
pub(super) const MAX: u8 = 1 << DIGITS;

#[derive(Clone)]
pub(super) struct Thresholds {
    digits: Plane,
    /// For each digit, the lanes from a cell's own to the one that holds it.
    offsets: [usize; DIGITS],
}

impl Thresholds {
    /// What is stored for a value out of range means nothing.
    pub fn new(tiling: Tiling, needed: &Grid<u8, &[u8]>) -> Self {
        let per_plane = tiling.room_for_copies();
        let mut digits = Plane::of_tiles(DIGITS.div_ceil(per_plane) * tiling.len());
        let offsets = std::array::from_fn(|place| {
            place / per_plane * tiling.len() * SIDE + place % per_plane * tiling.oriented.rows
        });
        for (place, offset) in offsets.into_iter().enumerate() {
            let digit = needed.mask(|&needed| needed & 1 << place != 0);
            let lanes = &mut digits.tiles_mut().as_flattened_mut()[offset..];
            convert::to_lanes(&tiling, &digit, 0, true, lanes);
        }
        Self { digits, offsets }
    }

    /// The thresholds of the tile `at`. Those of its ghosts mean nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Digits<Tile<S>> {
        let lanes = |place: usize| &self.digits.lanes()[at * SIDE + self.offsets[place]..];
        let ones = Tile::load_lanes(simd, lanes(0));
        let twos = Tile::load_lanes(simd, lanes(1));
        let fours = Tile::load_lanes(simd, lanes(2));
        [ones, twos, fours, !(ones | twos | fours)]
    }
}

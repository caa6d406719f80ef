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

use crate::grid::contacts::adder::{self, Digits};
use crate::grid::dense::Grid;
use crate::grid::tiles::{self, Plane, SIDE, Tile, Tiling};
use fearless_simd::Simd;

/// The digits that are stored.
pub(super) const DIGITS: usize = 3;

/// The highest threshold, which is also the most neighbours that a cell has.
pub(super) const MAX: u8 = 1 << DIGITS;

/// The contacts that take a cell.
#[derive(Clone)]
pub(super) enum Thresholds {
    Uniform(u8),
    PerCell(ThresholdPlanes),
}

impl Thresholds {
    /// Those of the tile `at`. Those of its ghosts mean nothing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load<S: Simd>(&self, simd: S, at: usize) -> Digits<Tile<S>> {
        match self {
            Self::Uniform(threshold) => splat(simd, *threshold),
            Self::PerCell(planes) => planes.load(simd, at),
        }
    }
}

/// The same threshold for every cell of a tile.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn splat<S: Simd>(simd: S, threshold: u8) -> Digits<Tile<S>> {
    let mut digits = [Tile::filled(simd, false); 4];
    for (place, digit) in digits.iter_mut().enumerate() {
        *digit = Tile::filled(simd, adder::digit(threshold, place));
    }
    digits
}

#[derive(Clone)]
pub(super) struct ThresholdPlanes {
    digits: Plane,
    /// For each digit, the lanes from a cell's own to the one that holds it.
    offsets: [usize; DIGITS],
}

impl ThresholdPlanes {
    /// What is stored for a value out of range means nothing.
    pub fn new(tiling: Tiling, needed: &Grid<u8, &[u8]>) -> Self {
        let offsets = std::array::from_fn(|place| tiling.offset_of_copy(place));
        let planes = offsets[DIGITS - 1] / (tiling.len() * SIDE) + 1;
        let mut digits = Plane::of_tiles(planes * tiling.len());
        for (place, offset) in offsets.into_iter().enumerate() {
            let digit = needed.mask(|&needed| needed & 1 << place != 0);
            tiles::to_lanes(&tiling, &digit, 0, true, &mut digits.lanes_mut()[offset..]);
        }
        Self { digits, offsets }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn load<S: Simd>(&self, simd: S, at: usize) -> Digits<Tile<S>> {
        let lanes = |place: usize| &self.digits.lanes()[at * SIDE + self.offsets[place]..];
        let ones = Tile::load_lanes(simd, lanes(0));
        let twos = Tile::load_lanes(simd, lanes(1));
        let fours = Tile::load_lanes(simd, lanes(2));
        [ones, twos, fours, !(ones | twos | fours)]
    }
}

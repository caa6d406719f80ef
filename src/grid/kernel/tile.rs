//! A tile: 32 x 32 cells in vector registers, a row to a lane, the first column in the lowest bit.
//!
//! Sliding the lanes moves all 1024 cells by a row, and shifting the bits moves them by a column.
//! A square meets a front that moves in any direction for about as many steps, where a word that
//! held one row would gain a single cell at each step of a vertical front. Tiles of 16 and of 64
//! rows both melted more slowly: the first for their bookkeeping, the second for idle lanes.
//!
//! With the lowest bit drawn first, the neighbours to the left of a row are the row shifted up by
//! one bit, filled from the top bit of the tile before it:
//!
//! ```text
//! tile before    tile
//! . . . . #      # # . . #
//!                # # # . .      for each cell, its neighbour to the left
//! ```

use fearless_simd::{prelude::*, u32x16};
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// The rows, and the columns, of a tile.
pub(crate) const SIDE: usize = 32;

/// A tile in memory.
pub(crate) type Bits = [u32; SIDE];

/// How far a tile's neighbours are in a plane.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strides {
    /// The lanes from one to that which holds the next 32 columns of its row.
    pub across: u32,
    /// The tiles from one to that which holds the next 32 rows.
    pub down: u32,
}

impl Strides {
    /// Whether the lanes beside a tile are a tile too, and not parts of two.
    #[inline(always)]
    pub fn is_aligned(self) -> bool {
        self.across == SIDE as u32
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Tile<S: Simd> {
    top: u32x16<S>,
    bottom: u32x16<S>,
}

macro_rules! lanewise {
    ($($Op:ident $op:ident),*; $($Shift:ident $shift:ident),*) => {
        $(impl<S: Simd> $Op for Tile<S> {
            type Output = Self;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $op(self, other: Self) -> Self {
                Self { top: self.top.$op(other.top), bottom: self.bottom.$op(other.bottom) }
            }
        })*
        $(impl<S: Simd> $Shift<u32> for Tile<S> {
            type Output = Self;

            #[cfg_attr(not(debug_assertions), inline(always))]
            fn $shift(self, by: u32) -> Self {
                Self { top: self.top.$shift(by), bottom: self.bottom.$shift(by) }
            }
        })*
    };
}

lanewise!(Add add, BitAnd bitand, BitOr bitor, BitXor bitxor; Shl shl, Shr shr);

impl<S: Simd> Not for Tile<S> {
    type Output = Self;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn not(self) -> Self {
        Self { top: !self.top, bottom: !self.bottom }
    }
}

impl<S: Simd> Tile<S> {
    /// Every cell, or none.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn filled(simd: S, set: bool) -> Self {
        let half = u32x16::splat(simd, if set { u32::MAX } else { 0 });
        Self { top: half, bottom: half }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load(simd: S, bits: &Bits) -> Self {
        let (top, bottom) = bits.split_at(SIDE / 2);
        Self { top: u32x16::from_slice(simd, top), bottom: u32x16::from_slice(simd, bottom) }
    }

    /// The first 32 of some lanes, which need not start where a tile does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load_lanes(simd: S, lanes: &[u32]) -> Self {
        Self::load(simd, &lanes.as_chunks().0[0])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store(self, bits: &mut Bits) {
        let (top, bottom) = bits.split_at_mut(SIDE / 2);
        self.top.store_slice(top);
        self.bottom.store_slice(bottom);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_bits(self) -> Bits {
        let mut bits = [0; SIDE];
        self.store(&mut bits);
        bits
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_empty(self) -> bool {
        (self.top | self.bottom).simd_eq(0).all_true()
    }

    /// The number of cells, spread over lanes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn count(self) -> u32x16<S> {
        self.top.count_ones() + self.bottom.count_ones()
    }

    /// Whether a cell lies on the top, the left, the right and the bottom side.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sides_touched(self) -> [bool; 4] {
        let [left, right] = [self << 31, self >> 31];
        let (top, bottom) = (Self::rows_in_use(self.top), Self::rows_in_use(self.bottom));
        [top & 1 != 0, !left.is_empty(), !right.is_empty(), bottom >> 15 != 0]
    }

    /// A bit for each row of a half that has a cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn rows_in_use(half: u32x16<S>) -> u64 {
        half.simd_ne(0).to_bitmask()
    }

    /// Whether a cell lies in each corner, in reading order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn corners_touched(self) -> [bool; 4] {
        let (first, last) = (self.top[0], self.bottom[15]);
        [first & 1 != 0, first >> 31 != 0, last & 1 != 0, last >> 31 != 0]
    }

    /// Every row moved up by `BY`, at most 16, with those of `below` following.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn up<const BY: usize>(self, below: Self) -> Self {
        Self { top: self.top.slide::<BY>(self.bottom), bottom: self.bottom.slide::<BY>(below.top) }
    }

    /// Every row moved down by `16 - REST`, with those of `above` following.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn down<const REST: usize>(self, above: Self) -> Self {
        let top = above.bottom.slide::<REST>(self.top);
        Self { top, bottom: self.top.slide::<REST>(self.bottom) }
    }

    /// For each cell of the tile `at`, its neighbours to the left and to the right.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn beside(simd: S, plane: &[Bits], at: usize, strides: Strides) -> [Self; 2] {
        let across = strides.across as usize;
        let lanes = &plane.as_flattened()[at * SIDE - across..][..2 * across + SIDE];
        let left = Self::load_lanes(simd, lanes);
        let right = Self::load_lanes(simd, &lanes[2 * across..]);
        let tile = Self::load(simd, &plane[at]);
        [tile << 1 | left >> 31, tile >> 1 | right << 31]
    }

    /// For each cell of the tile `at`, the four neighbours that share a side.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sides(simd: S, plane: &[Bits], at: usize, strides: Strides) -> [Self; 4] {
        let [left, right] = Self::beside(simd, plane, at, strides);
        let above = Self::load(simd, &plane[at - strides.down as usize]);
        let below = Self::load(simd, &plane[at + strides.down as usize]);
        let tile = Self::load(simd, &plane[at]);
        [tile.down::<15>(above), tile.up::<1>(below), left, right]
    }

    /// For each cell of the tile `at`, the four neighbours that share only a corner.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn corners(simd: S, plane: &[Bits], at: usize, strides: Strides) -> [Self; 4] {
        let [left, right] = Self::beside(simd, plane, at, strides);
        let above = Self::beside(simd, plane, at - strides.down as usize, strides);
        let below = Self::beside(simd, plane, at + strides.down as usize, strides);
        [
            left.down::<15>(above[0]),
            right.down::<15>(above[1]),
            left.up::<1>(below[0]),
            right.up::<1>(below[1]),
        ]
    }
}

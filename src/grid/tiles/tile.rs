//! A tile: 32 x 32 cells in vector registers, a row to a lane, the first column in the lowest bit.
//!
//! Sliding the lanes moves all 1024 cells by a row, and shifting the bits moves them by a column.
//! Tiles are square because floods move in every direction: a word that held one row would gain
//! only one cell at each step of a flood that moves along it. Melting is slower with tiles of 16
//! rows, which need more bookkeeping, and with tiles of 64, in which more lanes are idle.

use fearless_simd::{prelude::*, u32x16};
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// The rows, and the columns, of a tile.
pub(crate) const SIDE: usize = 32;

/// A tile in memory.
pub(crate) type TileBits = [u32; SIDE];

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
    pub fn load(simd: S, bits: &TileBits) -> Self {
        let (top, bottom) = bits.split_at(SIDE / 2);
        Self { top: u32x16::from_slice(simd, top), bottom: u32x16::from_slice(simd, bottom) }
    }

    /// The first 32 of some lanes, which need not start where a tile does.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn load_lanes(simd: S, lanes: &[u32]) -> Self {
        Self::load(simd, &lanes.as_chunks().0[0])
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn store(self, bits: &mut TileBits) {
        let (top, bottom) = bits.split_at_mut(SIDE / 2);
        self.top.store_slice(top);
        self.bottom.store_slice(bottom);
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn to_bits(self) -> TileBits {
        let mut bits = [0; SIDE];
        self.store(&mut bits);
        bits
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn is_empty(self) -> bool {
        (self.top | self.bottom).simd_eq(0).all_true()
    }

    /// Whether one of the cells is among `others`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn meets(self, simd: S, others: &TileBits) -> bool {
        !(self & Self::load(simd, others)).is_empty()
    }

    /// The number of cells, spread over lanes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn count(self) -> u32x16<S> {
        self.top.count_ones() + self.bottom.count_ones()
    }

    /// Whether a cell lies on the top, the left, the right and the bottom side.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn sides_touched(self) -> [bool; 4] {
        let left = self << 31;
        let right = self >> 31;
        let top = Self::lanes_in_use(self.top);
        let bottom = Self::lanes_in_use(self.bottom);
        [top & 1 != 0, !left.is_empty(), !right.is_empty(), bottom >> 15 != 0]
    }

    /// A bit for each row that has a cell.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn rows_in_use(self) -> u32 {
        (Self::lanes_in_use(self.top) | Self::lanes_in_use(self.bottom) << (SIDE / 2)) as u32
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn lanes_in_use(half: u32x16<S>) -> u64 {
        half.simd_ne(0).to_bitmask()
    }

    /// Whether a cell lies in each corner, in reading order.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn corners_touched(self) -> [bool; 4] {
        let first = self.top[0];
        let last = self.bottom[15];
        [first & 1 != 0, first >> 31 != 0, last & 1 != 0, last >> 31 != 0]
    }

    /// Every row moved up by `BY`, at most 16, with those of `below` following.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn up<const BY: usize>(self, below: Self) -> Self {
        Self { top: self.top.slide::<BY>(self.bottom), bottom: self.bottom.slide::<BY>(below.top) }
    }

    /// Every row moved down by one, with the last of `above` following.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn down_one(self, above: Self) -> Self {
        self.down_16_minus::<15>(above)
    }

    /// Every row moved down by `16 - REST`. Stable Rust cannot compute that from a constant parameter.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn down_16_minus<const REST: usize>(self, above: Self) -> Self {
        let top = above.bottom.slide::<REST>(self.top);
        Self { top, bottom: self.top.slide::<REST>(self.bottom) }
    }
}

//! A list of tiles to visit that holds each at most once.
//!
//! Whether a tile must be pushed is close to random, so a push has no branch: it always writes the
//! slot past the end, and moves the end by 0 or 1. Spare tiles are always marked as waiting, so
//! they are never pushed.

use super::tile::{SIDE, Tile};
use super::tiling::{Strides, Tiling};
use crate::grid::geometry::Neighbourhood;
use fearless_simd::Simd;
use std::ops::Range;

/// The most tiles in one push, each of which writes a slot whether or not it counts.
const SPARE_SLOTS: usize = 4;

#[derive(Clone)]
pub(crate) struct TileQueue {
    /// One for each tile, and the spare ones.
    slots: Vec<u32>,
    len: usize,
    waiting: Vec<bool>,
}

impl TileQueue {
    pub fn new(tiling: Tiling) -> Self {
        Self::of_tiles(tiling.len(), tiling.real_tiles())
    }

    /// For a plane of `count` tiles, of which all but the `real` ones are spare.
    pub fn of_tiles(count: usize, real: impl IntoIterator<Item = Range<usize>>) -> Self {
        let mut waiting = vec![true; count];
        real.into_iter().for_each(|tiles| waiting[tiles].fill(false));
        Self { slots: vec![0; count + SPARE_SLOTS], len: 0, waiting }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The tiles that the next [`drain_into`](Self::drain_into) would move.
    #[inline(always)]
    pub fn peek(&self) -> &[u32] {
        &self.slots[..self.len]
    }

    /// Moves all the tiles into `batch`. Each counts as waiting until it is released, so it is
    /// not pushed again for a change that its visit will see anyway.
    #[inline(always)]
    pub fn drain_into<'a>(&mut self, batch: &'a mut Vec<u32>) -> &'a [u32] {
        if batch.is_empty() {
            *batch = vec![0; self.slots.len()];
        }
        std::mem::swap(&mut self.slots, batch);
        &batch[..std::mem::take(&mut self.len)]
    }

    /// Lets a tile of the batch be pushed again, and returns its index.
    #[inline(always)]
    pub fn release(&mut self, at: u32) -> usize {
        debug_assert!(self.waiting[at as usize]);
        self.waiting[at as usize] = false;
        at as usize
    }

    #[inline(always)]
    pub fn push(&mut self, at: usize) {
        self.push_if([true], [at]);
    }

    /// Pushes those of up to four tiles that are wanted.
    #[inline(always)]
    pub fn push_if<const N: usize>(&mut self, wanted: [bool; N], tiles: [usize; N]) {
        const { assert!(N <= SPARE_SLOTS) };
        let slots = &mut self.slots[self.len..][..N];
        let waiting = &mut self.waiting[..];
        let mut pushed = 0;
        for i in 0..N {
            let was_waiting = waiting[tiles[i]];
            waiting[tiles[i]] = was_waiting | wanted[i];
            slots[pushed] = tiles[i] as u32;
            pushed += usize::from(wanted[i] & !was_waiting);
        }
        self.len += pushed;
    }

    /// Pushes the tiles that hold some of the 32 lanes from `first` on, with a bit in `lanes` for
    /// each, and perhaps the lanes beside those.
    #[inline(always)]
    pub fn push_lanes(&mut self, first: usize, lanes: u32, and_beside: bool) {
        let at = (first - 1) / SIDE;
        let lanes = u128::from(lanes) << (first - at * SIDE);
        let lanes = if and_beside { lanes | lanes << 1 | lanes >> 1 } else { lanes };
        let holds = |tile: usize| (lanes >> (tile * SIDE)) as u32 != 0;
        self.push_if([holds(0), holds(1), holds(2)], [at, at + 1, at + 2]);
    }

    /// Pushes the tiles that hold a neighbour of `cells`, which belong to the tile `at`. That tile
    /// itself may be left out.
    #[inline(always)]
    pub fn push_around<S: Simd>(
        &mut self,
        at: usize,
        strides: Strides,
        cells: Tile<S>,
        neighbourhood: Neighbourhood,
    ) {
        let above = at - strides.down_tiles as usize;
        let below = at + strides.down_tiles as usize;
        if !strides.is_aligned() {
            return self.push_around_unaligned(at, strides, cells);
        }
        self.push_if(cells.sides_touched(), [above, at - 1, at + 1, below]);
        if neighbourhood.has_diagonals() {
            self.push_if(cells.corners_touched(), [above - 1, above + 1, below - 1, below + 1]);
        }
    }

    /// The 34 lanes on each side of a tile, corners included, lie in two tiles.
    #[inline(always)]
    fn push_around_unaligned<S: Simd>(&mut self, at: usize, strides: Strides, cells: Tile<S>) {
        debug_assert!(
            strides.down_tiles == 1 && !(strides.across_lanes as usize).is_multiple_of(SIDE)
        );
        let [top, left, right, bottom] = cells.sides_touched();
        if top | bottom {
            self.push_if([top, bottom], [at - 1, at + 1]);
        }
        if left | right {
            let [_, [a, b], [c, d], _] = strides.tiles_around(at);
            self.push_if([left, left, right, right], [a, b, c, d]);
        }
    }
}

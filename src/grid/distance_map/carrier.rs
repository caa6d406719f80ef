//! One step of a sweep: from the distances of a row to those of the next.
//!
//! A cell is at most one step farther than its neighbours in the row before. No cell of a row
//! depends on another, so a row is a few vector operations. With eight neighbours:
//!
//! ```text
//! the row before        3 2 1 0 1 2 3
//! least of three, + 1   3 2 1 1 1 2 3
//! the row's own         0 1 2 3 4 5 6
//! the least             0 1 1 1 1 2 3
//! ```
//!
//! The lanes past the last column need no care. They are cells of a wider grid, by way of which no
//! path is shorter. If the columns wrap, the first of them is a ghost, and is set for each row.

use super::block::{BLOCK, Block, FAR, LANES};
use crate::grid::geometry::{Lattice, Neighbourhood};
use fearless_simd::{prelude::*, u32x16};

/// The distances of the last row of a sweep.
pub(super) struct Carrier<S: Simd> {
    simd: S,
    lattice: Lattice,
    /// With one more at the end, so that each block has a neighbour on its right.
    blocks: Vec<Block<S>>,
}

impl<S: Simd> Carrier<S> {
    #[inline(always)]
    pub fn new(simd: S, lattice: Lattice) -> Self {
        let blocks = vec![Block::splat(simd, FAR); lattice.cols.len().div_ceil(BLOCK) + 1];
        Self { simd, lattice, blocks }
    }

    /// Forgets the rows so far.
    #[inline(always)]
    pub fn reset(&mut self) {
        self.blocks.fill(Block::splat(self.simd, FAR));
    }

    #[inline(always)]
    pub fn next_row(&mut self) -> NextRow<'_, S> {
        let cols = self.lattice.cols;
        let has_diagonals = match self.lattice.neighbourhood {
            Neighbourhood::Four => false,
            Neighbourhood::Six => unreachable!("no metric counts steps between hexagons"),
            Neighbourhood::Eight => true,
        };
        let mut left_ghost = FAR;
        if has_diagonals && cols.wraps() {
            left_ghost = *self.lane(cols.len() - 1);
            *self.lane(cols.len()) = *self.lane(0);
        }
        let left = u32x16::splat(self.simd, left_ghost);
        NextRow { blocks: &mut self.blocks, index: 0, left, has_diagonals }
    }

    #[inline(always)]
    fn lane(&mut self, col: usize) -> &mut u32 {
        &mut self.blocks[col / BLOCK].0[col % BLOCK / LANES][col % LANES]
    }
}

/// Replaces the last row with the next, a block at a time from the left.
pub(super) struct NextRow<'a, S: Simd> {
    blocks: &'a mut [Block<S>],
    index: usize,
    /// The last row's distances just before this block, which have been overwritten.
    left: u32x16<S>,
    has_diagonals: bool,
}

impl<S: Simd> NextRow<'_, S> {
    /// The distances of the next block, where each cell is also no farther than its `own`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step(&mut self, own: Block<S>) -> Block<S> {
        let mut before = self.blocks[self.index].0;
        if self.has_diagonals {
            let [a, b, c, d] = before;
            let around = [self.left, a, b, c, d, self.blocks[self.index + 1].0[0]];
            for quarter in 0..4 {
                let left = around[quarter].slide::<{ LANES - 1 }>(before[quarter]);
                let right = before[quarter].slide::<1>(around[quarter + 2]);
                before[quarter] = before[quarter].min(left.min(right));
            }
        }
        let mut block = own;
        for (lanes, before) in block.0.iter_mut().zip(before) {
            *lanes = lanes.min(before + 1);
        }
        self.put(block)
    }

    /// As [`step`](Self::step), for a block whose cells are all set.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn step_full(&mut self) -> Block<S> {
        self.put(Block::splat(self.left.simd, 0))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn put(&mut self, block: Block<S>) -> Block<S> {
        self.left = self.blocks[self.index].0[3];
        self.blocks[self.index] = block;
        self.index += 1;
        block
    }
}

//! Euclidean distances for a row, from its heights, by trying the nearby columns in turn.
//!
//! A cell's squared distance is the least `k² + height²` of the columns `k` to either side. Once
//! that is no more than the next `k²`, no other column can do better. In most masks that happens
//! within a few columns, and 64 cells try each of them at once, in lanes of 16 bits:
//!
//! ```text
//! height²   9  9  0  9  1
//! k = 1     9  1  0  1  1
//! k = 2     4  1  0  1  1      none is over 3², so these are final
//! ```
//!
//! Blocks that are farther than [`NEAR`] from a set cell are left to the envelope, which keeps the
//! time linear. On scans and photographs this is 2 to 20 times as fast as the envelope alone.

use super::block::BLOCK;
use super::envelope::Envelope;
use super::metric::Metric;
use crate::grid::geometry::Axis;
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*, u16x32};
use std::ops::Range;

/// The farthest that the search looks. Unit tests reach the envelope on small grids.
const NEAR: usize = if cfg!(test) { 8 } else { 128 };

/// The columns that are tried between two tests of whether to stop.
const COLS_AT_ONCE: usize = 4;

/// Stands for any height over [`NEAR`].
const TOO_HIGH: u16 = NEAR as u16 + 1;

const _: () = assert!(NEAR.is_multiple_of(COLS_AT_ONCE) && 2 * (NEAR + 1) * (NEAR + 1) < 1 << 16);

pub(super) struct EuclideanRows {
    axis: Axis,
    /// The squared heights of whole blocks, with [`NEAR`] more on either side.
    squares: Vec<u16>,
    /// For each block, whether it is left to the envelope. A row starts from what the last one found.
    is_far: Vec<bool>,
    envelope: Envelope,
}

impl EuclideanRows {
    pub fn new(axis: Axis) -> Self {
        let blocks = axis.len().div_ceil(BLOCK);
        let squares = vec![TOO_HIGH * TOO_HIGH; blocks * BLOCK + 2 * NEAR];
        Self { axis, squares, is_far: vec![false; blocks], envelope: Envelope::new(axis) }
    }

    /// Writes the `distances` of a row that has these `heights`.
    pub fn finish(&mut self, heights: &[u32], distances: &mut [f32]) {
        debug_assert!(heights.len() == self.axis.len() && distances.len() == heights.len());
        dispatch!(level(), simd => {
            self.search_blocks(simd, heights, distances);
            self.finish_far_blocks(heights, distances);
        });
    }

    #[inline(always)]
    fn search_blocks<S: Simd>(&mut self, simd: S, heights: &[u32], distances: &mut [f32]) {
        let reach = NEAR.min(self.axis.farthest());
        for (cols, start) in self.axis.with_margin(reach) {
            for (square, &height) in
                self.squares[NEAR - reach + start..].iter_mut().zip(&heights[cols])
            {
                *square = (height.min(TOO_HIGH.into()) as u16).pow(2);
            }
        }
        for (block, distances) in distances.chunks_mut(BLOCK).enumerate() {
            if self.is_far[block] {
                continue;
            }
            let around = &self.squares[block * BLOCK..][..BLOCK + 2 * NEAR];
            match search(simd, around, distances.len(), reach) {
                Some(squares) => match distances.as_chunks_mut::<BLOCK>() {
                    ([whole], _) => write_roots(&squares, whole),
                    (_, part) => write_roots(&squares, part),
                },
                None => self.is_far[block] = true,
            }
        }
    }

    #[inline(always)]
    fn finish_far_blocks(&mut self, heights: &[u32], distances: &mut [f32]) {
        let mut first = 0;
        while let Some(skipped) = self.is_far[first..].iter().position(|&is_far| is_far) {
            first += skipped;
            let count = self.is_far[first..].iter().take_while(|&&is_far| is_far).count();
            let cols = first * BLOCK..distances.len().min((first + count) * BLOCK);
            self.finish_by_envelope(heights, cols.clone(), distances);
            for (is_far, block) in
                self.is_far[first..].iter_mut().zip(distances[cols].chunks(BLOCK))
            {
                *is_far = block[0].max(block[block.len() - 1]) > NEAR as f32;
            }
            first += count;
        }
    }

    #[inline(always)]
    fn finish_by_envelope(&mut self, heights: &[u32], cols: Range<usize>, distances: &mut [f32]) {
        self.envelope.build(Metric::Euclidean, heights, cols.clone(), Some(NEAR));
        for (cols, site) in self.envelope.parts() {
            for (col, square) in (cols.start as i64..).zip(&mut distances[cols]) {
                *square = site.distance(Metric::Euclidean, col) as i64 as f32;
            }
        }
        distances[cols].iter_mut().for_each(|square| *square = square.sqrt());
    }
}

/// The squared distances of the first `len` cells of a block, unless one is over [`NEAR`]. `around`
/// has the squared heights, and no column more than `reach` away needs trying.
#[inline(always)]
fn search<S: Simd>(simd: S, around: &[u16], len: usize, reach: usize) -> Option<[u16; BLOCK]> {
    const HALF: usize = BLOCK / 2;
    /// A window of this has ones for the cells of a block, and zeros for the lanes past its end.
    static ONES_THEN_ZEROS: [[u16; BLOCK]; 2] = [[u16::MAX; BLOCK], [0; BLOCK]];

    let in_use = &ONES_THEN_ZEROS.as_flattened()[BLOCK - len..];
    let mut best = [u16x32::splat(simd, 0); 2];
    for (half, best) in best.iter_mut().enumerate() {
        *best = load(simd, around, NEAR + half * HALF) & load(simd, in_use, half * HALF);
    }
    let mut tried = 0;
    while tried < reach && !best[0].max(best[1]).simd_le((tried as u16 + 1).pow(2)).all_true() {
        let left = &around[NEAR - tried - COLS_AT_ONCE..][..BLOCK + COLS_AT_ONCE];
        let right = &around[NEAR + tried..][..BLOCK + COLS_AT_ONCE];
        for step in 1..=COLS_AT_ONCE {
            let across = ((tried + step) as u16).pow(2);
            for (half, best) in best.iter_mut().enumerate() {
                let left = load(simd, left, COLS_AT_ONCE - step + half * HALF);
                *best = best.min(left.min(load(simd, right, step + half * HALF)) + across);
            }
        }
        tried += COLS_AT_ONCE;
    }
    let mut squares = [0; BLOCK];
    best[0].store_slice(&mut squares[..HALF]);
    best[1].store_slice(&mut squares[HALF..]);
    best[0].max(best[1]).simd_le((NEAR * NEAR) as u16).all_true().then_some(squares)
}

#[inline(always)]
fn load<S: Simd>(simd: S, lanes: &[u16], start: usize) -> u16x32<S> {
    u16x32::from_slice(simd, &lanes[start..][..32])
}

#[inline(always)]
fn write_roots(squares: &[u16; BLOCK], distances: &mut [f32]) {
    for (distance, &square) in distances.iter_mut().zip(squares) {
        *distance = f32::from(square).sqrt();
    }
}

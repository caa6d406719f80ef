//! Distance maps of a mask that is too narrow for its rows to fill a vector.
//!
//! Here a vector runs down a column. The distances along the rows of the transposed mask are each
//! column's *heights*, and a cell tries every column of its row. For the middle one of five cells:
//!
//! ```text
//! height       1  4  6  2  5
//! apart        2  1  0  1  2
//! Euclidean    5 17 36  5 29      the sum of squares: 5 is least
//! taxicab      3  5  6  3  7      the sum: 3 is least
//! chessboard   2  4  6  2  5      the greater: 2 is least
//! ```
//!
//! That is 6 times as fast as the sweeps for 5 columns, and twice for 16. Euclidean maps gain 10
//! and 3 times.

use super::along_row::{self, Word};
use super::block::{BLOCK, Block, FAR};
use super::metric::Metric;
use super::sweeps::Map;
use crate::grid::geometry::{Axis, Lattice, Shape};
use crate::grid::mask::Mask;
use crate::simd::level;
use fearless_simd::{dispatch, f32x16, prelude::*, u32x16};

/// The work for a cell grows with the columns.
const MOST_COLS: usize = 24;

/// Whether this way is faster than the sweeps. However few the rows, it tries each pair of columns,
/// and a dozen pairs cost about as much as sweeping a row.
pub(super) fn suits(shape: Shape) -> bool {
    shape.cols <= MOST_COLS && shape.rows >= shape.cols * shape.cols / 12
}

/// Writes the map of a mask that has a set cell.
pub(super) fn distance_map(mask: &Mask, lattice: Lattice, metric: Metric, map: &mut Map<'_>) {
    debug_assert!(suits(mask.shape) && !mask.is_empty() && map.shape == mask.shape);
    let transposed = mask.transpose();
    let per_col = transposed.words_per_row();
    let mut words = vec![Word::default(); mask.cols() * per_col];
    dispatch!(level(), simd => {
        for (col, words) in words.chunks_exact_mut(per_col).enumerate() {
            along_row::read(&transposed, col, lattice.rows, words);
        }
        write_blocks(simd, &words, lattice.cols, metric, map);
    });
}

/// Writes the map 64 rows at a time, from the `words` of one column after another.
#[inline(always)]
fn write_blocks<S: Simd>(simd: S, words: &[Word], cols: Axis, metric: Metric, map: &mut Map<'_>) {
    let per_col = words.len() / map.cols();
    let mut heights = vec![Block::splat(simd, FAR); map.cols()];
    let mut column = [0.0; BLOCK];
    let stride = map.stride();
    for index in 0..per_col {
        for (col, heights) in heights.iter_mut().enumerate() {
            *heights = words[col * per_col + index].distances(simd);
        }
        let rows = BLOCK.min(map.rows() - index * BLOCK);
        for col in 0..cols.len() {
            write_least(simd, &heights, col, cols, metric, &mut column);
            let cells = &mut map.buffer_mut()[index * BLOCK * stride + col..];
            for (row, &distance) in column[..rows].iter().enumerate() {
                cells[row * stride] = distance;
            }
        }
    }
}

/// Writes the `distances` of a block of `col`, from the `heights` of that block in each column.
#[cfg_attr(not(debug_assertions), inline(always))]
fn write_least<S: Simd>(
    simd: S,
    heights: &[Block<S>],
    col: usize,
    cols: Axis,
    metric: Metric,
    distances: &mut [f32; BLOCK],
) {
    let mut least = Block::splat(simd, u32::MAX);
    for (other, other_heights) in heights.iter().enumerate() {
        let direct = col.abs_diff(other);
        let apart = if cols.wraps() { direct.min(cols.len() - direct) } else { direct } as u32;
        for (least, &height) in least.0.iter_mut().zip(&other_heights.0) {
            *least = least.min(match metric {
                Metric::Euclidean => sum_of_squares(height, apart),
                Metric::Taxicab => height + apart,
                Metric::Chessboard => height.max(apart),
            });
        }
    }
    if metric == Metric::Euclidean {
        least.store_bits(distances);
        distances.iter_mut().for_each(|square| *square = square.sqrt());
    } else {
        least.store_floats(distances);
    }
}

/// The bits of a float, as the sum may pass 2³². They order as the sums do, and are exact for
/// distances up to 4096.
#[cfg_attr(not(debug_assertions), inline(always))]
fn sum_of_squares<S: Simd>(height: u32x16<S>, apart: u32) -> u32x16<S> {
    // The sign that `FAR` gains is lost in squaring.
    let height: f32x16<S> = height.cast_signed().to_float();
    (height * height + (apart * apart) as f32).bitcast()
}

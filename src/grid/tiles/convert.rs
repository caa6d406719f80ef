//! Copies between a mask's rows and a plane's lanes.
//!
//! A word of a mask is two lanes, which lie `across` apart. In a transposed tiling, a lane is 32
//! cells of a column.

use super::tile::SIDE;
use super::tiling::Tiling;
use crate::bits::last_word_bits;
use crate::grid::geometry::Pos;
use crate::grid::mask::{Block, Mask};
use std::ops::Range;

/// Writes the cells of `band` that have `value`, as the rows from `first` on.
pub(crate) fn to_lanes(tiling: &Tiling, band: &Mask, first: usize, value: bool, lanes: &mut [u32]) {
    if tiling.is_transposed() {
        let flip = if value { 0 } else { u64::MAX };
        debug_assert!(first.is_multiple_of(SIDE));
        return Block::for_each(0..band.shape.rows_with_cells(), band.cols(), |block| {
            let lane = tiling.lane(Pos::new(block.cols.start, first + block.rows.start));
            let flip = (flip & last_word_bits(block.rows.len())) as u32;
            let lanes = &mut lanes[lane..][..block.cols.len()];
            for (lane, bits) in lanes.iter_mut().zip(band.read_cols(&block)) {
                *lane = bits ^ flip;
            }
        });
    }
    let row_start = tiling.row_starts();
    tiling.strides().specialise(
        #[inline(always)]
        |strides| {
            rows_to_lanes(
                band,
                value,
                strides.across_lanes as usize,
                |row| row_start(first + row),
                lanes,
            )
        },
    );
}

/// Writes the cells of `mask` that have `value`. `row_start` gives the first lane of each row, in order.
#[inline(always)]
pub(crate) fn rows_to_lanes(
    mask: &Mask,
    value: bool,
    across: usize,
    mut row_start: impl FnMut(usize) -> usize,
    lanes: &mut [u32],
) {
    let flip = if value { 0 } else { u64::MAX };
    let last_flip = flip & last_word_bits(mask.cols());
    mask.for_each_row(
        #[inline(always)]
        |row, leading, last| {
            let lanes = &mut lanes[row_start(row)..];
            let (pairs, last_pair) = lanes.split_at_mut(2 * across * leading.len());
            let write = |pair: &mut [u32], word: u64| {
                pair[across] = (word >> SIDE) as u32;
                pair[0] = word as u32;
            };
            for (pair, word) in pairs.chunks_exact_mut(2 * across).zip(leading) {
                write(pair, word ^ flip);
            }
            write(last_pair, last ^ last_flip);
        },
    );
}

/// Sets the cells of some `rows` in `mask`, and none of the ghosts around them.
pub(crate) fn add_to_mask(tiling: &Tiling, lanes: &[u32], rows: Range<usize>, mask: &mut Mask) {
    if tiling.is_transposed() {
        debug_assert!(rows.start.is_multiple_of(SIDE));
        return Block::for_each(rows, mask.cols(), |block| {
            let lane = tiling.lane(Pos::new(block.cols.start, block.rows.start));
            mask.add_cols(&block, &lanes[lane..]);
        });
    }
    let row_start = tiling.row_starts();
    tiling.strides().specialise(
        #[inline(always)]
        |strides| {
            lanes_to_rows(lanes, strides.across_lanes as usize, &row_start, rows.clone(), mask)
        },
    );
}

/// Sets the cells of some `rows` in `mask`. `row_start` gives the first lane of each, in order.
#[inline(always)]
pub(crate) fn lanes_to_rows(
    lanes: &[u32],
    across: usize,
    mut row_start: impl FnMut(usize) -> usize,
    rows: Range<usize>,
    mask: &mut Mask,
) {
    mask.update_rows(
        rows,
        #[inline(always)]
        |row, leading| {
            let lanes = &lanes[row_start(row)..];
            let (pairs, last_pair) = lanes.split_at(2 * across * leading.len());
            let read = |pair: &[u32]| u64::from(pair[across]) << SIDE | u64::from(pair[0]);
            for (word, pair) in leading.iter_mut().zip(pairs.chunks_exact(2 * across)) {
                *word |= read(pair);
            }
            read(last_pair)
        },
    );
}

//! Copies between a mask's rows and a plane's lanes.
//!
//! A word of a mask is two lanes. For a transposed tiling, 32 x 32 cells are gathered and
//! transposed by swapping ever smaller blocks across the diagonal. For 4 x 4:
//!
//! ```text
//! a b c d             a b i j             a e i m
//! e f g h    2 x 2    e f m n    1 x 1    b f j n
//! i j k l             c d k l             c g k o
//! m n o p             g h o p             d h l p
//! ```

use super::tile::{Bits, SIDE};
use super::tiling::Tiling;
use crate::bits::last_word_bits;
use crate::grid::{Mask, Pos};
use std::ops::Range;

/// Writes the cells of `band` that are `set`, or those that are not, as the rows from `first` on.
pub(super) fn to_lanes(tiling: &Tiling, band: &Mask, first: usize, set: bool, lanes: &mut [u32]) {
    let flip = if set { 0 } else { u64::MAX };
    if tiling.transposed {
        debug_assert!(first.is_multiple_of(SIDE));
        return for_each_block(0..band.rows(), band.cols(), |rows, cols| {
            let lane = tiling.lane(Pos { row: cols.start, col: first + rows.start });
            let mut block = [0; SIDE];
            band.read_down(Pos::new(rows.start, cols.start), &mut block[..rows.len()]);
            transpose(&mut block);
            let flip = (flip & last_word_bits(rows.len())) as u32;
            for (lane, bits) in lanes[lane..][..cols.len()].iter_mut().zip(block) {
                *lane = bits ^ flip;
            }
        });
    }
    let across = tiling.strides.across as usize;
    let last_flip = flip & last_word_bits(band.cols());
    let row_start = tiling.row_starts();
    band.for_each_row(
        #[inline(always)]
        |row, leading, last| {
            let mut lane = row_start(first + row);
            let mut write = |word: u64| {
                lanes[lane + across] = (word >> SIDE) as u32;
                lanes[lane] = word as u32;
                lane += 2 * across;
            };
            leading.iter().for_each(|word| write(word ^ flip));
            write(last ^ last_flip);
        },
    );
}

/// Sets the cells of some `rows` in `mask`, and none of the ghosts around them.
pub(super) fn add_to_mask(tiling: &Tiling, lanes: &[u32], rows: Range<usize>, mask: &mut Mask) {
    if tiling.transposed {
        debug_assert!(rows.start.is_multiple_of(SIDE));
        return for_each_block(rows, mask.cols(), |rows, cols| {
            let lane = tiling.lane(Pos { row: cols.start, col: rows.start });
            let mut block = [0; SIDE];
            block[..cols.len()].copy_from_slice(&lanes[lane..][..cols.len()]);
            transpose(&mut block);
            mask.add_down(Pos::new(rows.start, cols.start), &block[..rows.len()]);
        });
    }
    let across = tiling.strides.across as usize;
    let row_start = tiling.row_starts();
    mask.update_rows(
        rows,
        #[inline(always)]
        |row, leading| {
            let mut lane = row_start(row);
            let mut read = || {
                let word = u64::from(lanes[lane + across]) << SIDE | u64::from(lanes[lane]);
                lane += 2 * across;
                word
            };
            leading.iter_mut().for_each(|word| *word |= read());
            read()
        },
    );
}

/// Calls `visit` with the rows and the columns of each block of up to 32 x 32 cells.
#[inline]
fn for_each_block(
    rows: Range<usize>,
    cols: usize,
    mut visit: impl FnMut(Range<usize>, Range<usize>),
) {
    for top in rows.clone().step_by(SIDE) {
        for left in (0..cols).step_by(SIDE) {
            visit(top..rows.end.min(top + SIDE), left..cols.min(left + SIDE));
        }
    }
}

fn transpose(block: &mut Bits) {
    swap_blocks::<16>(block);
    swap_blocks::<8>(block);
    swap_blocks::<4>(block);
    swap_blocks::<2>(block);
    swap_blocks::<1>(block);
}

/// In each square of `2 * HALF` cells a side, swaps the top right and the bottom left quarter.
#[inline(always)]
fn swap_blocks<const HALF: usize>(block: &mut Bits) {
    let left_halves = u32::MAX / ((1 << HALF) + 1);
    for rows in block.chunks_exact_mut(2 * HALF) {
        let (upper, lower) = rows.split_at_mut(HALF);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let differing = (*upper >> HALF ^ *lower) & left_halves;
            *upper ^= differing << HALF;
            *lower ^= differing;
        }
    }
}

//! *Flat* bits: one for each cell, in reading order, with nothing between the rows.
//!
//! A cell's neighbour is then a fixed number of bits away, so one shifted word holds the same
//! neighbour of 64 cells, and a single column costs no more than a square of as many cells:
//!
//! ```text
//! bits            110 011 010      three rows of three
//! behind by 3     000 110 011      for each cell, the one above it
//! ```

use crate::bits::{funnel, last_word_bits, ones};
use crate::grid::dense::Grid;
use crate::grid::geometry::{Axis, Shape, Step};
use crate::grid::mask::Mask;

/// Word `word` of `bits`, were each bit moved `by` places later.
#[inline(always)]
pub(super) fn behind(bits: &[u64], word: usize, by: usize) -> u64 {
    let get = |word: usize| u128::from(bits.get(word).copied().unwrap_or(0));
    let high = word.wrapping_sub(by / 64);
    ((get(high) << 64 | get(high.wrapping_sub(1))) << (by % 64) >> 64) as u64
}

/// The 64 bits from `start` on, with 0 past the last word.
#[inline(always)]
pub(super) fn word_from(bits: &[u64], start: usize) -> u64 {
    let get = |word: usize| bits.get(word).copied().unwrap_or(0);
    funnel(get(start / 64), get(start / 64 + 1), start % 64)
}

/// The cells of the first word that are in the first column.
#[inline]
pub(super) fn first_cols(cols: usize) -> u64 {
    (0..64).step_by(cols.max(1)).fold(0, |firsts, place| firsts | 1 << place)
}

/// For each word, the place from its start of the next cell in the first column.
#[inline(always)]
pub(super) fn places_of_first_col(cols: usize) -> impl Iterator<Item = usize> {
    let mut next = 0;
    let slip = 64 % cols.max(1);
    std::iter::repeat_with(move || {
        let place = next;
        next = if next < slip { next + cols } else { next } - slip;
        place
    })
}

/// For each word, the cells that have a cell on their left.
#[inline(always)]
pub(super) fn past_first_col(cols: usize) -> impl Iterator<Item = u64> {
    let firsts = first_cols(cols);
    places_of_first_col(cols)
        .map(move |place| if place < 64 { !(firsts << place) } else { u64::MAX })
}

/// Every cell.
pub(super) fn full(shape: Shape) -> Vec<u64> {
    let mut bits = vec![u64::MAX; shape.len().div_ceil(64)];
    if let Some(last) = bits.last_mut() {
        *last = last_word_bits(shape.len());
    }
    bits
}

/// The cells that equal the one `by` places earlier in the grid's buffer.
pub(super) fn equal_to_earlier<T: PartialEq>(grid: &Grid<T, &[T]>, by: usize) -> Vec<u64> {
    let len = grid.shape.len();
    let stride = grid.stride();
    let stretch = if stride == grid.cols() { len } else { grid.cols() };
    let mut bits = Mask::blank(Shape { rows: 1, cols: len });
    bits.pack(0..1, &mut |start, mut flags| {
        let mut row = start.col / stretch;
        let mut col = start.col % stretch;
        while let Some(part) = flags.split_off_mut(..flags.len().min(stretch - col).max(1)) {
            flag_equal_to_earlier(grid.buffer(), row * stride + col, by, part);
            row += 1;
            col = 0;
        }
    });
    bits.into_row()
}

/// Flags each of the `cells` from `first` on that equals the one `by` places earlier.
#[inline(always)]
pub(super) fn flag_equal_to_earlier<T: PartialEq>(
    cells: &[T],
    first: usize,
    by: usize,
    flags: &mut [u8],
) {
    let (too_early, flags) = flags.split_at_mut(by.saturating_sub(first).min(flags.len()));
    too_early.fill(0);
    let pairs = cells[first + too_early.len()..].iter().zip(&cells[first.saturating_sub(by)..]);
    for (flag, (cell, earlier)) in flags.iter_mut().zip(pairs) {
        *flag = (cell == earlier).into();
    }
}

/// The places of the set bits, in order.
#[inline(always)]
pub(super) fn places(bits: &[u64]) -> impl Iterator<Item = usize> {
    let in_word = |(word, &bits)| ones(bits).map(move |place| word * 64 + place as usize);
    bits.iter().enumerate().flat_map(in_word)
}

/// The cells that are `alike` with the neighbour a `step` away, wrapping aside. Unlike
/// [`equal_to_earlier`], this tests only true neighbours, and never a view's padding.
pub(super) fn alike_with_neighbour<T>(
    grid: &Grid<T, &[T]>,
    (down, right): Step,
    alike: &mut impl FnMut(&T, &T) -> bool,
) -> Vec<u64> {
    let rows = Axis::new(grid.rows(), false);
    let mut mask = Mask::blank(grid.shape);
    mask.pack(0..grid.rows(), &mut |start, flags| {
        flags.fill(0);
        // The columns whose neighbour would be off the grid, at the start.
        let skipped = usize::from(start.col.checked_add_signed(right).is_none());
        let col = start.col + skipped;
        for (row, flags) in (start.row..).zip(flags.chunks_mut(grid.cols())) {
            let Some(other_row) = rows.offset(row, down) else { continue };
            let neighbours = &grid.row(other_row)[col.wrapping_add_signed(right)..];
            let pairs = neighbours.iter().zip(&grid.row(row)[col..]);
            for (flag, (neighbour, cell)) in flags[skipped..].iter_mut().zip(pairs) {
                *flag = alike(neighbour, cell).into();
            }
        }
    });
    mask.to_bits()
}

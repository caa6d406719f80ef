//! A bit for each cell, in reading order, with nothing between the rows.
//!
//! A cell's neighbour is then a fixed number of bits away, so one shifted word holds the same
//! neighbour of 64 cells, and a single column costs no more than a square of as many cells:
//!
//! ```text
//! plane           110 011 010      three rows of three
//! behind by 3     000 110 011      for each cell, the one above it
//! ```

use crate::bits::last_word_bits;
use crate::grid::kernel::pack;
use crate::grid::{Grid, Mask, Shape};

/// Word `word` of `plane`, were each bit moved `by` places later.
#[inline(always)]
pub(super) fn behind(plane: &[u64], word: usize, by: usize) -> u64 {
    let get = |word: usize| u128::from(plane.get(word).copied().unwrap_or(0));
    let high = word.wrapping_sub(by / 64);
    ((get(high) << 64 | get(high.wrapping_sub(1))) << (by % 64) >> 64) as u64
}

/// For each word of a plane, the cells that have a cell on their left.
#[inline(always)]
pub(super) fn past_first_col(cols: usize) -> impl Iterator<Item = u64> {
    let firsts = (0..64).step_by(cols.max(1)).fold(0_u64, |firsts, place| firsts | 1 << place);
    let (mut next, slip) = (0, 64 % cols.max(1));
    std::iter::repeat_with(move || {
        let word = if next < 64 { firsts << next } else { 0 };
        next = if next < slip { next + cols } else { next } - slip;
        !word
    })
}

/// Every cell.
pub(super) fn full(shape: Shape) -> Vec<u64> {
    let mut plane = vec![u64::MAX; shape.len().div_ceil(64)];
    if let Some(last) = plane.last_mut() {
        *last = last_word_bits(shape.len());
    }
    plane
}

pub(super) fn from_mask(mask: &Mask) -> Vec<u64> {
    let mut plane = Vec::with_capacity(mask.shape.len().div_ceil(64));
    let mut held = 0;
    let mut count = 0;
    let mut append = |word: u64, width: usize| {
        let spill = word >> 1 >> (63 - count);
        held |= word << count;
        count += width;
        if count >= 64 {
            plane.push(held);
            held = spill;
            count -= 64;
        }
    };
    mask.for_each_row(|_, leading, last| {
        leading.iter().for_each(|&word| append(word, 64));
        append(last, (mask.cols() - 1) % 64 + 1);
    });
    plane.extend((count > 0).then_some(held));
    plane
}

pub(super) fn to_mask(shape: Shape, plane: &[u64]) -> Mask {
    let mut mask = Mask::blank(shape);
    for row in 0..shape.rows_with_cells() {
        let start = row * shape.cols;
        let words =
            (start.div_ceil(64)..).map(|flat| behind(plane, flat, start.wrapping_neg() % 64));
        mask.write_row(row, words);
    }
    mask
}

/// The cells that equal the one `by` places earlier in the grid's buffer.
pub(super) fn equal_to_earlier<T: PartialEq>(grid: &Grid<T, &[T]>, by: usize) -> Vec<u64> {
    let (len, stride) = (grid.shape.len(), grid.stride);
    let stretch = if stride == grid.cols() { len } else { grid.cols() };
    let mut plane = Mask::blank(Shape { rows: 1, cols: len });
    pack::rows(&mut plane, &mut |start, mut flags| {
        let (mut row, mut col) = (start.col / stretch, start.col % stretch);
        while let Some(part) = flags.split_off_mut(..flags.len().min(stretch - col).max(1)) {
            let first = row * stride + col;
            let (too_early, part) = part.split_at_mut(by.saturating_sub(first).min(part.len()));
            too_early.fill(0);
            let cells = &grid.cells[first + too_early.len()..];
            let earlier = &grid.cells[first.saturating_sub(by)..];
            for (flag, (cell, earlier)) in part.iter_mut().zip(cells.iter().zip(earlier)) {
                *flag = (cell == earlier).into();
            }
            (row, col) = (row + 1, 0);
        }
    });
    plane.words
}

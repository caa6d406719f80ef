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

/// The second of two words in sequence, were each bit moved `by` places later, which is below 64.
#[inline(always)]
pub(super) fn funnel_later(low: u64, high: u64, by: usize) -> u64 {
    // In two shifts, as a shift by 64 is not allowed.
    high << by | low >> 1 >> (63 - by)
}

/// The set bits that have another `by` places earlier.
pub(super) fn with_earlier(bits: &[u64], by: usize) -> Vec<u64> {
    let (head, rest) = bits.split_at(bits.len().min(by / 64 + 1));
    let head = head.iter().enumerate().map(|(word, set)| set & behind(bits, word, by));
    // What `behind` gives, in a form that vectorises.
    let earlier = bits.windows(2).map(|pair| funnel_later(pair[0], pair[1], by % 64));
    head.chain(rest.iter().zip(earlier).map(|(set, earlier)| set & earlier)).collect()
}

/// The 64 bits from `start` on, with 0 past the last word.
#[inline(always)]
pub(super) fn word_from(bits: &[u64], start: usize) -> u64 {
    let get = |word: usize| bits.get(word).copied().unwrap_or(0);
    funnel(get(start / 64), get(start / 64 + 1), start % 64)
}

/// For each word, the cells that have a cell on their left.
#[inline(always)]
pub(super) fn past_first_col(cols: usize) -> impl Iterator<Item = u64> {
    let firsts = (0..64).step_by(cols.max(1)).fold(0_u64, |firsts, place| firsts | 1 << place);
    // The place, from the start of the word, of the next cell in the first column.
    let mut next = 0;
    let slip = 64 % cols.max(1);
    std::iter::repeat_with(move || {
        let word = if next < 64 { firsts << next } else { 0 };
        next = if next < slip { next + cols } else { next } - slip;
        !word
    })
}

/// For each word, the cells of a volume that have a cell above them in their layer. A layer has
/// `per_layer` cells, in rows of `cols`.
#[inline(always)]
pub(super) fn past_first_row(per_layer: usize, cols: usize) -> impl Iterator<Item = u64> {
    // The cells of its layer that come before the word.
    let mut done = 0;
    std::iter::repeat_with(move || {
        if done >= cols && done + 64 < per_layer {
            done += 64;
            return u64::MAX;
        }
        let mut word = 0;
        let mut place = 0;
        while place < 64 {
            let len = (if done < cols { cols } else { per_layer } - done).min(64 - place);
            word |= (last_word_bits(len) * u64::from(done >= cols)) << place;
            place += len;
            done = if done + len == per_layer { 0 } else { done + len };
        }
        word
    })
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
    bits.into_words()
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

/// The bits of several tests of `len` cells. `write_flags(test, first, flags)` runs one on some cells
/// from `first` on. All the tests run on those before any runs on the next, so they stay in cache.
pub(super) fn pack_together<const TESTS: usize>(
    len: usize,
    write_flags: &mut dyn FnMut(usize, usize, &mut [u8]),
) -> [Vec<u64>; TESTS] {
    const AT_ONCE: usize = 2048;
    let shape = Shape { rows: len.div_ceil(AT_ONCE), cols: AT_ONCE };
    let mut masks = std::array::from_fn(|_| Mask::blank(shape));
    for row in 0..shape.rows {
        for (test, mask) in masks.iter_mut().enumerate() {
            mask.pack(row..row + 1, &mut |start, flags| {
                let first = row * AT_ONCE + start.col;
                let (flags, past_last) = flags.split_at_mut(flags.len().min(len - first));
                write_flags(test, first, flags);
                past_last.fill(0);
            });
        }
    }
    masks.map(|mask: Mask| {
        let mut words = mask.into_words();
        words.truncate(len.div_ceil(64));
        words
    })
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

//! Cuts a label image into runs in one pass.
//!
//! A large image does not fit a cache, so all that is needed of 64 cells is taken while they are at
//! hand: three vector comparisons, and the value at the start of each run.
//!
//! ```text
//! above         5 5 5 0 0 8
//! here          5 5 7 7 0 8      with 0 for the background
//! cells         1 1 1 1 . 1      not the background
//! joined left   . 1 . 1 . .      so runs start at 5, 7 and 8
//! joined up     1 1 . . . 1
//! ```

use super::flat;
use super::runs::Runs;
use crate::bits::ones;
use crate::grid::dense::Grid;
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*, u8x64};

/// The runs of equal cells other than `background`. `visit` is given the value of each, in order.
pub(super) fn scan<T: Copy + PartialEq>(
    image: &Grid<T, &[T]>,
    background: T,
    mut visit: impl FnMut(T),
) -> Runs {
    let words = image.shape.len().div_ceil(64);
    let mut cells = Vec::with_capacity(words);
    let mut joined_left = Vec::with_capacity(words);
    let mut joined_up = Vec::with_capacity(words);
    let mut reader =
        Reader { image: *image, background, row: 0, col: 0, copies: [[background; 64]; 3] };
    dispatch!(level(), simd => {
        for inner in flat::past_first_col(image.cols()).take(words) {
            let [here, left, above] = reader.next_word();
            let set = !equal(simd, here, &[background; 64]);
            let same_as_left = equal(simd, here, left) & inner;
            cells.push(set);
            joined_left.push(same_as_left);
            joined_up.push(set & equal(simd, here, above));
            for place in ones(set & !same_as_left) {
                visit(here[place as usize % 64]);
            }
        }
    });
    Runs::new(image.shape, cells, joined_left, joined_up)
}

#[inline(always)]
fn equal<S: Simd, T: PartialEq>(simd: S, a: &[T; 64], b: &[T; 64]) -> u64 {
    let mut flags = [0; 64];
    for (flag, (a, b)) in flags.iter_mut().zip(a.iter().zip(b)) {
        *flag = if a == b { u8::MAX } else { 0 };
    }
    u8x64::load_array_ref(simd, &flags).simd_eq(u8::MAX).to_bitmask()
}

/// Reads an image 64 cells at a time, in reading order.
struct Reader<'a, T> {
    image: Grid<T, &'a [T]>,
    background: T,
    /// Of the next cell.
    row: usize,
    col: usize,
    /// For cells that are not side by side in the buffer.
    copies: [[T; 64]; 3],
}

impl<T: Copy> Reader<'_, T> {
    /// The next cells, those on their left and those above them. Past the last cell and above the
    /// first row is background, and on the left of the first column is anything.
    #[inline(always)]
    fn next_word(&mut self) -> [&[T; 64]; 3] {
        let cols = self.image.cols();
        let stride = self.image.stride();
        let first = self.row * stride + self.col;
        let is_unbroken = stride == cols || self.col + 64 <= cols;
        if self.row == 0 || !is_unbroken || first + 64 > self.image.buffer().len() {
            self.copy_next_word();
            return self.copies.each_ref();
        }
        self.col += 64;
        if self.col >= cols {
            self.row += self.col / cols;
            self.col %= cols;
        }
        let buffer = self.image.buffer();
        let from = |first: usize| buffer[first..].first_chunk().expect("64 cells are left");
        [from(first), from(first - 1), from(first - stride)]
    }

    fn copy_next_word(&mut self) {
        self.copies = [[self.background; 64]; 3];
        let [here, left, above] = &mut self.copies;
        if self.col > 0 {
            left[0] = self.image.row(self.row)[self.col - 1];
        }
        let mut done = 0;
        while done < 64 && self.row < self.image.rows() {
            let cols = self.col..self.image.cols().min(self.col + 64 - done);
            let places = done..done + cols.len();
            here[places.clone()].copy_from_slice(&self.image.row(self.row)[cols.clone()]);
            if self.row > 0 {
                above[places.clone()].copy_from_slice(&self.image.row(self.row - 1)[cols.clone()]);
            }
            done = places.end;
            self.col = cols.end;
            if self.col == self.image.cols() {
                self.row += 1;
                self.col = 0;
            }
        }
        left[1..].copy_from_slice(&here[..63]);
    }
}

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
use crate::grid::geometry::GridError;
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*, u32x16};

/// The runs of equal cells other than `background`, and the background's label followed by theirs.
pub(super) fn scan<T: Copy + PartialEq + TryInto<u32>>(
    image: &Grid<T, &[T]>,
    background: T,
) -> Result<(Runs, Vec<u32>), GridError> {
    let words = image.shape.len().div_ceil(64);
    let mut cells = Vec::with_capacity(words);
    let mut joined_left = Vec::with_capacity(words);
    let mut joined_up = Vec::with_capacity(words);
    let mut run_labels = vec![to_label(background)];
    let mut all_fit = true;
    let mut reader =
        Reader { image: *image, background, row: 0, col: 0, copies: [[background; 64]; 3] };
    dispatch!(level(), simd => {
        for inner in flat::past_first_col(image.cols()).take(words) {
            let [here, left, above] = reader.next_word();
            all_fit &= here.iter().fold(true, |all, &value| all & fits(value, background));
            let set = !equal(simd, here, &[background; 64]);
            let same_as_left = equal(simd, here, left) & inner;
            cells.push(set);
            joined_left.push(same_as_left);
            joined_up.push(set & equal(simd, here, above));
            for place in ones(set & !same_as_left) {
                run_labels.push(to_label(here[place as usize % 64]));
            }
        }
    });
    if !all_fit && let Some(pos) = image.find(|&value| !fits(value, background)) {
        return Err(GridError::LabelOutOfRange { pos, highest: highest_label(background) });
    }
    Ok((Runs::new(image.shape, cells, joined_left, joined_up), run_labels))
}

#[inline(always)]
pub(super) fn to_label(value: impl TryInto<u32>) -> u32 {
    value.try_into().unwrap_or(u32::MAX)
}

#[inline(always)]
pub(super) fn highest_label(background: impl TryInto<u32>) -> u32 {
    u32::MAX - u32::from(background.try_into().is_err())
}

/// Whether [`to_label`] keeps `value` apart from all others. For `u32` and less it is always true,
/// and costs nothing.
#[inline(always)]
pub(super) fn fits<T: Copy + PartialEq + TryInto<u32>>(value: T, background: T) -> bool {
    (value == background) | value.try_into().is_ok_and(|label| label <= highest_label(background))
}

/// Compares as `u32`: left to vectorise `==` itself, the compiler is half as fast without AVX-512.
#[inline(always)]
fn equal<S: Simd, T: Copy + TryInto<u32>>(simd: S, a: &[T; 64], b: &[T; 64]) -> u64 {
    let mut bits = 0;
    for (quarter, (a, b)) in a.as_chunks().0.iter().zip(b.as_chunks().0).enumerate() {
        bits |= load(simd, a).simd_eq(load(simd, b)).to_bitmask() << (16 * quarter);
    }
    bits
}

#[inline(always)]
fn load<S: Simd, T: Copy + TryInto<u32>>(simd: S, values: &[T; 16]) -> u32x16<S> {
    let mut labels = [0; 16];
    for (label, &value) in labels.iter_mut().zip(values) {
        *label = to_label(value);
    }
    u32x16::load_array_ref(simd, &labels)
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

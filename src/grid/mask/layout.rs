//! Where a mask keeps each cell.
//!
//! Rows lie `pitch` bits apart, each with its first cell in the lowest bit. A wide row takes whole
//! words. A narrow one takes a power of two bits, so it shares a word with others but never
//! straddles two. Either way a mask takes under 2 bits a cell. Three columns have a pitch of 4:
//!
//! ```text
//! # . #
//! . # #      1 0 1 0 | 0 1 1 0 | 1 0 0 0 | 0 ...      lowest bit first; spare bits are 0
//! # . .
//! ```
//!
//! Other modules see a row as words of 64 cells, of which only the last may be partial. Those
//! before it are the row's *leading* words.

use super::Mask;
use crate::bits::{last_word_bits, or_bits, read_bits};
use crate::grid::geometry::{Pos, Shape};
use std::ops::Range;

impl Mask {
    #[inline]
    pub(in crate::grid) fn blank(shape: Shape) -> Self {
        let pitch = match shape.cols {
            _ if shape.is_empty() => 0,
            cols @ ..64 => cols.next_power_of_two(),
            cols => cols.next_multiple_of(64),
        };
        Self { shape, pitch, words: vec![0; (shape.rows * pitch).div_ceil(64)] }
    }

    #[inline]
    pub(super) fn bit_index(&self, pos: Pos) -> usize {
        debug_assert!(self.shape.contains(pos));
        pos.row * self.pitch + pos.col
    }

    /// The index of the word that holds a cell, and the cell's place in it.
    #[inline]
    pub(super) fn locate(&self, pos: Pos) -> (usize, u32) {
        let bit = self.bit_index(pos);
        (bit / 64, bit as u32 % 64)
    }

    /// Whether a cell, which is on the grid, is set.
    #[inline]
    pub(in crate::grid) fn is_set(&self, pos: Pos) -> bool {
        let (index, place) = self.locate(pos);
        self.words[index] >> place & 1 != 0
    }

    /// The number of words in which a row is seen.
    #[inline]
    pub(in crate::grid) fn words_per_row(&self) -> usize {
        self.shape.cols.div_ceil(64)
    }

    /// A row's leading words, and its last word with 0 past the last column.
    #[inline(always)]
    pub(in crate::grid) fn row(&self, row: usize) -> (&[u64], u64) {
        let (index, place) = self.locate(Pos { row, col: 0 });
        let last = index + (self.shape.cols - 1) / 64;
        (&self.words[index..last], self.words[last] >> place & last_word_bits(self.shape.cols))
    }

    /// All of a row's words.
    #[inline(always)]
    pub(in crate::grid) fn row_words(&self, row: usize) -> impl Iterator<Item = u64> {
        let (leading, last) = self.row(row);
        leading.iter().copied().chain([last])
    }

    /// Calls `visit` with the number of each row, and what [`row`](Self::row) gives for it.
    #[inline(always)]
    pub(in crate::grid) fn for_each_row(&self, mut visit: impl FnMut(usize, &[u64], u64)) {
        if self.pitch < 64 {
            let cells = last_word_bits(self.shape.cols);
            for row in 0..self.shape.rows_with_cells() {
                let (index, place) = self.locate(Pos { row, col: 0 });
                visit(row, &[], self.words[index] >> place & cells);
            }
        } else {
            let last = self.pitch / 64 - 1;
            for (row, words) in self.words.chunks_exact(last + 1).enumerate() {
                visit(row, &words[..last], words[last]);
            }
        }
    }

    /// Calls `update` with the number and the leading words of each of `rows`. It returns the cells
    /// to add to the row's last word, of which those past the last column are ignored.
    #[inline(always)]
    pub(in crate::grid) fn update_rows(
        &mut self,
        rows: Range<usize>,
        mut update: impl FnMut(usize, &mut [u64]) -> u64,
    ) {
        let cells = last_word_bits(self.shape.cols);
        let pitch = self.pitch;
        let words = &mut self.words[..];
        if pitch < 64 {
            for row in rows {
                words[row * pitch / 64] |= (update(row, &mut []) & cells) << (row * pitch % 64);
            }
        } else {
            let last = pitch / 64 - 1;
            let stored = words[rows.start * (last + 1)..].chunks_exact_mut(last + 1);
            for (words, row) in stored.zip(rows) {
                words[last] |= update(row, &mut words[..last]) & cells;
            }
        }
    }

    /// A mask whose rows are copied from `bits`, each from the place that `row_start` gives for it.
    pub(in crate::grid) fn from_bits(
        shape: Shape,
        bits: &[u64],
        row_start: impl Fn(usize) -> usize,
    ) -> Self {
        let mut mask = Self::blank(shape);
        let pitch = mask.pitch;
        if pitch == 0 || pitch > 64 {
            for row in 0..shape.rows_with_cells() {
                or_bits(&mut mask.words, row * pitch, bits, row_start(row), shape.cols);
            }
            return mask;
        }
        // Rows that share a word are gathered in a register, which is 2 to 3 times as fast.
        for (word, top) in mask.words.iter_mut().zip((0..).step_by(64 / pitch)) {
            let rows = (top..shape.rows.min(top + 64 / pitch)).rev();
            *word = rows.fold(0, |below: u64, row| {
                below.rotate_left(pitch as u32) | read_bits(bits, row_start(row), shape.cols)
            });
        }
        mask
    }

    /// Sets in `bits` the cells of a `part` of this mask that starts at `first`. Its first row goes
    /// to the place `start`, and each other `pitch` bits after the last.
    pub(in crate::grid) fn add_to_bits(
        &self,
        first: Pos,
        part: Shape,
        bits: &mut [u64],
        start: usize,
        pitch: usize,
    ) {
        for row in 0..part.rows_with_cells() {
            let from = self.bit_index(Pos::new(first.row + row, first.col));
            or_bits(bits, start + row * pitch, &self.words, from, part.cols);
        }
    }

    /// The rows, with zeros after each to make it `per_row` words.
    pub(in crate::grid) fn to_wider_rows(&self, per_row: usize) -> Vec<u64> {
        debug_assert!(self.pitch >= 64 && per_row >= self.words_per_row());
        let mut words = vec![0; self.shape.rows * per_row];
        let rows = self.words.chunks_exact(self.words_per_row());
        for (wider, row) in words.chunks_exact_mut(per_row).zip(rows) {
            wider[..row.len()].copy_from_slice(row);
        }
        words
    }

    /// A mask of at least 64 columns, from rows of `per_row` words. Their other bits are ignored.
    pub(in crate::grid) fn from_wider_rows(
        shape: Shape,
        mut words: Vec<u64>,
        per_row: usize,
    ) -> Self {
        debug_assert!(shape.cols >= 64 && words.len() == shape.rows * per_row);
        let kept = shape.cols.div_ceil(64);
        for row in 0..shape.rows {
            if kept < per_row {
                words.copy_within(row * per_row..row * per_row + kept, row * kept);
            }
            if shape.cols < kept * 64 {
                words[(row + 1) * kept - 1] &= last_word_bits(shape.cols);
            }
        }
        words.truncate(shape.rows * kept);
        words.shrink_to_fit();
        Self { shape, pitch: kept * 64, words }
    }

    /// Copies some `rows` to `words`, each in whole words.
    #[inline(always)]
    pub(in crate::grid) fn read_rows(&self, rows: Range<usize>, words: &mut [u64]) {
        debug_assert_eq!(words.len(), rows.len() * self.words_per_row());
        if self.pitch < 64 {
            words.iter_mut().zip(rows).for_each(|(word, row)| *word = self.row(row).1);
        } else {
            words.copy_from_slice(&self.words[rows.start * self.pitch / 64..][..words.len()]);
        }
    }

    /// Fills some blank `rows` from whole words for each. Bits past the last column are ignored.
    #[inline(always)]
    pub(in crate::grid) fn write_rows(&mut self, rows: Range<usize>, words: &[u64]) {
        debug_assert_eq!(words.len(), rows.len() * self.words_per_row());
        let first = rows.start;
        if self.pitch < 64 {
            return self.update_rows(rows, |row, _| words[row - first]);
        }
        let per_row = self.words_per_row();
        let stored = &mut self.words[first * per_row..][..words.len()];
        stored.copy_from_slice(words);
        let cells = last_word_bits(self.shape.cols);
        stored.chunks_exact_mut(per_row).for_each(|row| row[per_row - 1] &= cells);
    }

    /// The words, if each is two rows: the first in its low half.
    #[inline]
    pub(in crate::grid) fn row_pairs(&self) -> Option<&[u64]> {
        (self.pitch == 32).then_some(&self.words)
    }

    /// The same, to change. Spare bits must be left 0.
    #[inline]
    pub(in crate::grid) fn row_pairs_mut(&mut self) -> Option<&mut [u64]> {
        (self.pitch == 32).then_some(&mut self.words)
    }

    /// A bit for each cell, in reading order, with nothing between the rows.
    pub(in crate::grid) fn to_bits(&self) -> Vec<u64> {
        if self.pitch == self.shape.cols {
            return self.words.clone();
        }
        // A row may spill into a word past the last, though it adds no bit to it.
        let mut bits = vec![0; self.shape.len().div_ceil(64) + 1];
        self.for_each_row(|row, leading, last| {
            let start = row * self.shape.cols;
            let place = start as u32 % 64;
            let words = &mut bits[start / 64..][..leading.len() + 2];
            let mut carry = words[0];
            let mut shift = |word: u64| {
                let rotated = word.rotate_left(place);
                let high = rotated & u64::MAX << place;
                high | std::mem::replace(&mut carry, rotated ^ high)
            };
            words.iter_mut().zip(leading).for_each(|(to, &word)| *to = shift(word));
            words[leading.len()] = shift(last);
            words[leading.len() + 1] = carry;
        });
        bits.pop();
        bits
    }

    /// The words of a mask that has at most one row.
    pub(in crate::grid) fn into_row(self) -> Vec<u64> {
        debug_assert!(self.shape.rows <= 1);
        self.words
    }

    /// Overwrites this mask with the rows of `source` from `first` on, which must start a word.
    #[inline]
    pub(in crate::grid) fn copy_rows(&mut self, source: &Self, first: usize) {
        debug_assert!(self.pitch == source.pitch && (first * self.pitch).is_multiple_of(64));
        let len = self.words.len();
        self.words.copy_from_slice(&source.words[first * self.pitch / 64..][..len]);
        self.clear_past_last_row();
    }

    #[inline]
    pub(in crate::grid) fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Flips every cell, and no spare bit.
    pub(in crate::grid) fn invert(&mut self) {
        if self.shape.is_empty() {
            return;
        }
        let mut cells = last_word_bits(self.shape.cols);
        let mut covered = self.pitch;
        while covered < 64 {
            cells |= cells << covered;
            covered *= 2;
        }
        let per_row = self.words_per_row();
        self.words.iter_mut().for_each(|word| *word = !*word);
        self.words.chunks_exact_mut(per_row).for_each(|row| row[per_row - 1] &= cells);
        self.clear_past_last_row();
    }

    #[inline]
    fn clear_past_last_row(&mut self) {
        if let Some(last) = self.words.last_mut() {
            *last &= last_word_bits(self.shape.rows * self.pitch);
        }
    }
}

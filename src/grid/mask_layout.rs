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

use super::{Mask, Pos, Shape};
use crate::bits::last_word_bits;
use std::ops::Range;

impl Mask {
    #[inline]
    pub(crate) fn blank(shape: Shape) -> Self {
        let pitch = match shape.cols {
            _ if shape.is_empty() => 0,
            cols @ ..64 => cols.next_power_of_two(),
            cols => cols.next_multiple_of(64),
        };
        Self { shape, pitch, words: vec![0; (shape.rows * pitch).div_ceil(64)] }
    }

    /// The index of the word that holds a cell, and the cell's place in it.
    #[inline]
    pub(crate) fn locate(&self, pos: Pos) -> (usize, u32) {
        debug_assert!(self.shape.contains(pos));
        let bit = pos.row * self.pitch + pos.col;
        (bit / 64, bit as u32 % 64)
    }

    /// The number of words in which a row is seen.
    #[inline]
    pub(crate) fn words_per_row(&self) -> usize {
        self.shape.cols.div_ceil(64)
    }

    /// A row's leading words, and its last word with 0 past the last column.
    #[inline(always)]
    pub(crate) fn row(&self, row: usize) -> (&[u64], u64) {
        let (index, place) = self.locate(Pos { row, col: 0 });
        let last = index + (self.shape.cols - 1) / 64;
        (&self.words[index..last], self.words[last] >> place & last_word_bits(self.shape.cols))
    }

    /// All of a row's words.
    #[inline(always)]
    pub(crate) fn row_words(&self, row: usize) -> impl Iterator<Item = u64> {
        let (leading, last) = self.row(row);
        leading.iter().copied().chain([last])
    }

    /// Calls `visit` with the number of each row, and what [`row`](Self::row) gives for it.
    #[inline(always)]
    pub(crate) fn for_each_row(&self, mut visit: impl FnMut(usize, &[u64], u64)) {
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
    pub(crate) fn update_rows(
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

    /// Fills a blank row from its words. Bits past the last column are ignored.
    #[inline(always)]
    pub(crate) fn write_row(&mut self, row: usize, mut words: impl Iterator<Item = u64>) {
        debug_assert!(self.row_words(row).all(|word| word == 0));
        let (index, place) = self.locate(Pos { row, col: 0 });
        let last = index + (self.shape.cols - 1) / 64;
        for (slot, word) in self.words[index..last].iter_mut().zip(&mut words) {
            *slot = word;
        }
        self.words[last] |= (words.next().unwrap_or(0) & last_word_bits(self.shape.cols)) << place;
    }

    /// Reads 32 bits from `start`, whose column is a multiple of 32, and from each cell below it.
    /// Bits past the last column mean nothing.
    #[inline]
    pub(crate) fn read_down(&self, start: Pos, pieces: &mut [u32]) {
        let mut bit = start.row * self.pitch + start.col;
        for piece in pieces {
            *piece = (self.words[bit / 64] >> (bit % 64)) as u32;
            bit += self.pitch;
        }
    }

    /// Adds cells where [`read_down`](Self::read_down) reads them. None may be past the last column.
    #[inline]
    pub(crate) fn add_down(&mut self, start: Pos, pieces: &[u32]) {
        let pitch = self.pitch;
        let words = &mut self.words[..];
        let mut bit = start.row * pitch + start.col;
        for &piece in pieces {
            debug_assert!(
                (u32::BITS - piece.leading_zeros()) as usize <= self.shape.cols - start.col
            );
            words[bit / 64] |= u64::from(piece) << (bit % 64);
            bit += pitch;
        }
    }

    /// Overwrites this mask with the rows of `source` from `first` on, which must start a word.
    #[inline]
    pub(crate) fn copy_rows(&mut self, source: &Self, first: usize) {
        debug_assert!(self.pitch == source.pitch && (first * self.pitch).is_multiple_of(64));
        let len = self.words.len();
        self.words.copy_from_slice(&source.words[first * self.pitch / 64..][..len]);
        self.clear_past_last_row();
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Flips every cell, and no spare bit.
    pub(crate) fn invert(&mut self) {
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

/// The cell in the lowest bit of a stored word, from which those in its other bits follow.
#[derive(Clone, Copy, Debug)]
pub(super) struct WordOrigin {
    first: Pos,
    /// The base 2 logarithm of the bits that one row takes in a word.
    row_shift: u32,
}

impl WordOrigin {
    /// Of the mask's first word.
    #[inline]
    pub fn new(mask: &Mask) -> Self {
        Self { first: Pos::default(), row_shift: (mask.pitch | 64).trailing_zeros() }
    }

    /// Moves on to the next word of a mask of `cols` columns.
    #[inline]
    pub fn advance(&mut self, cols: usize) {
        self.first.col += 64;
        if self.first.col >= cols {
            self.first = Pos { row: self.first.row + (64 >> self.row_shift), col: 0 };
        }
    }

    /// The cell at a place in the word.
    #[inline]
    pub fn cell(self, place: u32) -> Pos {
        let Pos { row, col } = self.first;
        if self.row_shift == u64::BITS.ilog2() {
            return Pos { row, col: col + place as usize };
        }
        let down = place >> self.row_shift;
        Pos { row: row + down as usize, col: (place - (down << self.row_shift)) as usize }
    }
}

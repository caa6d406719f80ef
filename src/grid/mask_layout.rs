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
//! Other modules see a row as words of 64 cells, of which only the last may be partial.

use super::{Mask, Pos, Shape};
use crate::bits::last_word_bits;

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

    /// Where a row's last word is stored, as for [`locate`](Self::locate).
    #[inline]
    fn locate_last_word(&self, row: usize) -> (usize, u32) {
        self.locate(Pos { row, col: (self.shape.cols - 1) / 64 * 64 })
    }

    /// A row's words before the last.
    #[inline]
    pub(crate) fn leading_words(&self, row: usize) -> &[u64] {
        &self.words[row * self.pitch / 64..self.locate_last_word(row).0]
    }

    #[inline]
    pub(crate) fn leading_words_mut(&mut self, row: usize) -> &mut [u64] {
        let last = self.locate_last_word(row).0;
        &mut self.words[row * self.pitch / 64..last]
    }

    /// A row's last word, with 0 past the last column.
    #[inline]
    pub(crate) fn last_word(&self, row: usize) -> u64 {
        let (index, place) = self.locate_last_word(row);
        self.words[index] >> place & last_word_bits(self.shape.cols)
    }

    /// Adds the cells of `word` to a row's last word. Bits past the last column are ignored.
    #[inline]
    pub(crate) fn add_to_last_word(&mut self, row: usize, word: u64) {
        let (index, place) = self.locate_last_word(row);
        self.words[index] |= (word & last_word_bits(self.shape.cols)) << place;
    }

    /// A row's words, with 0 past the last column.
    #[inline]
    pub(crate) fn row_words(&self, row: usize) -> impl Iterator<Item = u64> {
        self.leading_words(row).iter().copied().chain([self.last_word(row)])
    }

    /// Fills a blank row from its words. Bits past the last column are ignored.
    #[inline(always)]
    pub(crate) fn write_row(&mut self, row: usize, mut words: impl Iterator<Item = u64>) {
        debug_assert!(self.row_words(row).all(|word| word == 0));
        for (slot, word) in self.leading_words_mut(row).iter_mut().zip(&mut words) {
            *slot = word;
        }
        self.add_to_last_word(row, words.next().unwrap_or(0));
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
    /// Of the word at `index`. A mask with no cells has one too, which locates nothing.
    #[inline]
    pub fn new(mask: &Mask, index: usize) -> Self {
        let pitch = mask.pitch.max(1);
        let first = Pos { row: index * 64 / pitch, col: index * 64 % pitch };
        Self { first, row_shift: pitch.min(64).trailing_zeros() }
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
        let down = place >> self.row_shift;
        let right = place - (down << self.row_shift);
        Pos { row: self.first.row + down as usize, col: self.first.col + right as usize }
    }
}

//! Turns a path of word numbers into the rows that a caller sees.

use crate::simd::level;
use crate::square::candidates::columns::words_down;
use crate::square::ids::WordId;
use crate::square::index::Index;
use fearless_simd::dispatch;
use std::sync::Arc;

#[derive(Default)]
pub(super) struct RowTexts<'a> {
    /// The text of each word that can be one of those rows, by its number.
    texts: Vec<&'a str>,
    /// If the grid is searched lying flat, so that those rows are the columns of a path.
    laid_flat: Option<Arc<Index>>,
}

impl<'a> RowTexts<'a> {
    pub fn new(texts: Vec<&'a str>, laid_flat: Option<Arc<Index>>) -> Self {
        Self { texts, laid_flat }
    }

    pub fn owned(&self, path: &[WordId]) -> Vec<String> {
        self.lend(path, |rows| rows.iter().map(|&row| row.to_owned()).collect())
    }

    /// The rows of `path`, in a buffer that the caller keeps between grids.
    #[inline]
    pub fn borrowed<'r>(&self, path: &[WordId], rows: &'r mut Vec<&'a str>) -> &'r [&'a str] {
        rows.resize(self.rows_of(path), "");
        self.fill(path, rows)
    }

    /// Calls `visit` with the rows of `path`. Threads cannot share a buffer, so up to 8 rows are
    /// put on the stack. With a trivial visitor, that lists squares 1.4 to 2.1 times as fast.
    #[inline]
    pub fn lend<T>(&self, path: &[WordId], visit: impl FnOnce(&[&'a str]) -> T) -> T {
        match [""; 8].get_mut(..self.rows_of(path)) {
            Some(rows) => visit(self.fill(path, rows)),
            None => visit(self.borrowed(path, &mut Vec::new())),
        }
    }

    #[inline]
    fn rows_of(&self, path: &[WordId]) -> usize {
        self.laid_flat.as_ref().map_or(path.len(), |index| index.cols())
    }

    #[inline]
    fn fill<'r>(&self, path: &[WordId], rows: &'r mut [&'a str]) -> &'r [&'a str] {
        match &self.laid_flat {
            None => self.look_up(path, rows),
            Some(index) => self.fill_from_columns(index, path, rows),
        }
        rows
    }

    fn fill_from_columns(&self, index: &Index, path: &[WordId], rows: &mut [&'a str]) {
        // The dispatch lets the compiler use the processor's instruction for counting bits.
        dispatch!(level(), _simd => for (first, rows) in (0..).step_by(8).zip(rows.chunks_mut(8)) {
            let words = &mut [0; 8][..rows.len()];
            words_down(index, path, first, words);
            self.look_up(words, rows);
        });
    }

    #[inline(always)]
    fn look_up(&self, words: &[WordId], rows: &mut [&'a str]) {
        rows.iter_mut().zip(words).for_each(|(row, &word)| *row = self.texts[word as usize]);
    }
}

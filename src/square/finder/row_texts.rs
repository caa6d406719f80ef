//! Turns a path of word numbers into the rows that a caller sees.

use crate::square::ids::WordId;

/// The text of each word that can be a row, by its number.
pub(super) struct RowTexts<'a>(Vec<&'a str>);

impl<'a> RowTexts<'a> {
    pub fn new(texts: Vec<&'a str>) -> Self {
        Self(texts)
    }

    pub fn owned(&self, path: &[WordId]) -> Vec<String> {
        path.iter().map(|&word| self.0[word as usize].to_owned()).collect()
    }

    /// The rows of `path`, in a buffer that the caller keeps between grids.
    #[inline]
    pub fn borrowed<'r>(&self, path: &[WordId], rows: &'r mut Vec<&'a str>) -> &'r [&'a str] {
        rows.resize(path.len(), "");
        self.fill(path, rows)
    }

    /// Calls `visit` with the rows of `path`. Threads cannot share a buffer, so up to 8 rows are
    /// put on the stack. With a trivial visitor, that lists squares 1.4 to 2.1 times as fast.
    #[cfg(feature = "rayon")]
    #[inline]
    pub fn lend<T>(&self, path: &[WordId], visit: impl FnOnce(&[&'a str]) -> T) -> T {
        match [""; 8].get_mut(..path.len()) {
            Some(rows) => visit(self.fill(path, rows)),
            None => visit(self.borrowed(path, &mut Vec::new())),
        }
    }

    #[inline]
    fn fill<'r>(&self, path: &[WordId], rows: &'r mut [&'a str]) -> &'r [&'a str] {
        rows.iter_mut().zip(path).for_each(|(row, &word)| *row = self.0[word as usize]);
        rows
    }
}

//! [`Cells`]: a grid's cells in reading order, without a view's padding.

use super::Grid;
use std::ops::{Deref, DerefMut};
use std::{iter::FusedIterator, slice};

/// A grid's cells in reading order, from [`Grid::iter`], [`Grid::iter_mut`] or a grid's
/// `into_iter`.
///
/// ```
/// let mut grid = gridperm::Grid::from_fn(2, 3, |pos| pos.col);
/// for cell in &mut grid {
///     *cell *= 2;
/// }
/// assert_eq!((grid.iter().len(), grid.iter().max()), (6, Some(&4)));
/// ```
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct Cells<I> {
    /// With the padding after each row but the last.
    buffer: I,
    cols: usize,
    padding: usize,
    left_in_row: usize,
}

impl<I> Cells<I> {
    fn new(buffer: I, cols: usize, stride: usize) -> Self {
        Self { buffer, cols, padding: stride - cols, left_in_row: cols }
    }
}

impl<I: ExactSizeIterator> Iterator for Cells<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        if self.padding == 0 {
            return self.buffer.next();
        }
        let skipped = if self.left_in_row == 0 { self.padding } else { 0 };
        self.left_in_row = self.left_in_row.checked_sub(1).unwrap_or(self.cols - 1);
        self.buffer.nth(skipped)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let len = self.buffer.len();
        let rows = len.saturating_sub(self.left_in_row) / (self.cols + self.padding).max(1);
        (len - rows * self.padding, Some(len - rows * self.padding))
    }

    #[inline]
    fn fold<A, F: FnMut(A, I::Item) -> A>(mut self, mut total: A, mut add: F) -> A {
        while self.padding > 0 && self.buffer.len() > self.left_in_row {
            total = self.buffer.by_ref().take(self.left_in_row).fold(total, &mut add);
            self.buffer.nth(self.padding - 1);
            self.left_in_row = self.cols;
        }
        self.buffer.fold(total, add)
    }
}

impl<I: ExactSizeIterator> ExactSizeIterator for Cells<I> {}

impl<I: ExactSizeIterator + FusedIterator> FusedIterator for Cells<I> {}

/// The cells in reading order: by value if the grid owns them, and by reference from a view.
///
/// ```
/// let names = gridperm::Grid::new(1, 2, String::from("ab"));
/// assert_eq!(names.into_iter().collect::<String>(), "abab");
/// ```
impl<T, B: IntoIterator<IntoIter: ExactSizeIterator>> IntoIterator for Grid<T, B> {
    type Item = B::Item;
    type IntoIter = Cells<B::IntoIter>;

    fn into_iter(self) -> Self::IntoIter {
        Cells::new(self.cells.into_iter(), self.shape.cols, self.stride)
    }
}

impl<'a, T, B: Deref<Target = [T]>> IntoIterator for &'a Grid<T, B> {
    type Item = &'a T;
    type IntoIter = Cells<slice::Iter<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        Cells::new(self.cells.iter(), self.shape.cols, self.stride)
    }
}

impl<'a, T, B: DerefMut<Target = [T]>> IntoIterator for &'a mut Grid<T, B> {
    type Item = &'a mut T;
    type IntoIter = Cells<slice::IterMut<'a, T>>;

    fn into_iter(self) -> Self::IntoIter {
        Cells::new(self.cells.iter_mut(), self.shape.cols, self.stride)
    }
}

/// Gives a known length to items that come row by row. Beside counting the columns of one long run
/// of cells, that is 3 times as fast for a fold, and 1.5 times for a `for` loop.
#[derive(Clone)]
pub(super) struct Counted<I> {
    pub items: I,
    pub len: usize,
}

impl<I: Iterator> Iterator for Counted<I> {
    type Item = I::Item;

    #[inline]
    fn next(&mut self) -> Option<I::Item> {
        self.items.next().inspect(|_| self.len -= 1)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.len, Some(self.len))
    }

    #[inline]
    fn fold<A, F: FnMut(A, I::Item) -> A>(self, total: A, add: F) -> A {
        self.items.fold(total, add)
    }
}

impl<I: Iterator> ExactSizeIterator for Counted<I> {}

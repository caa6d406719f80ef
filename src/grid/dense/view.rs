//! Grids that borrow their cells.

use super::Grid;
use crate::grid::geometry::{GridError, Shape};
use std::ops::{Deref, DerefMut, Range, RangeBounds};

impl<'a, T> Grid<T, &'a [T]> {
    /// Borrows a row-major buffer whose rows start `stride` cells apart: an image, a tile map, or
    /// a window of either. The last row needs no padding. O(1).
    ///
    /// # Errors
    ///
    /// [`GridError::ShortStride`], [`GridError::ShortBuffer`] or [`GridError::TooLarge`].
    ///
    /// ```
    /// let pixels = [1, 2, 0, 0, 3, 4, 0, 0];
    /// let grid = gridperm::Grid::view(2, 2, 4, &pixels)?;
    /// assert_eq!(grid.row(1), [3, 4]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn view(
        rows: usize,
        cols: usize,
        stride: usize,
        buffer: &'a [T],
    ) -> Result<Self, GridError> {
        let (shape, stride, end) = fit_view(rows, cols, stride, buffer.len())?;
        Ok(Self::strided(shape, stride, &buffer[..end]))
    }
}

impl<'a, T> Grid<T, &'a mut [T]> {
    /// Like [`Grid::view`], and the cells can be changed. The padding never is. O(1).
    ///
    /// # Errors
    ///
    /// [`GridError::ShortStride`], [`GridError::ShortBuffer`] or [`GridError::TooLarge`].
    ///
    /// ```
    /// let mut pixels = [0; 6];
    /// gridperm::Grid::view_mut(2, 2, 3, &mut pixels)?[(1, 1)] = 9;
    /// assert_eq!(pixels, [0, 0, 0, 0, 9, 0]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn view_mut(
        rows: usize,
        cols: usize,
        stride: usize,
        buffer: &'a mut [T],
    ) -> Result<Self, GridError> {
        let (shape, stride, end) = fit_view(rows, cols, stride, buffer.len())?;
        Ok(Self::strided(shape, stride, &mut buffer[..end]))
    }
}

/// A view's shape, the stride to keep, and where its last cell ends.
fn fit_view(
    rows: usize,
    cols: usize,
    stride: usize,
    len: usize,
) -> Result<(Shape, usize, usize), GridError> {
    let shape = Shape::new(rows, cols)?;
    if stride < cols {
        return Err(GridError::ShortStride { stride, cols });
    }
    let stride = if shape.rows_with_cells() > 1 { stride } else { cols };
    let end =
        rows.checked_sub(1).map_or(Some(0), |last| last.checked_mul(stride)?.checked_add(cols));
    match end {
        Some(end) if end <= len => Ok((shape, stride, end)),
        _ => Err(GridError::ShortBuffer { rows, cols, stride, len }),
    }
}

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    /// A view of the whole grid, which has one type whatever this grid's buffer is. O(1).
    ///
    /// ```
    /// let names = gridperm::Grid::new(2, 3, String::new());
    /// let view = names.as_view();
    /// let copies = [view, view];
    /// assert_eq!(copies[1], names);
    /// ```
    #[inline]
    #[must_use]
    pub fn as_view(&self) -> Grid<T, &[T]> {
        Grid::strided(self.shape, self.stride, &self.cells)
    }

    /// A view of some rows and columns, whose own positions start at `(0, 0)`. O(1).
    ///
    /// # Errors
    ///
    /// [`GridError::RowRange`] or [`GridError::ColRange`] unless both ranges lie on the grid.
    ///
    /// ```
    /// let map = gridperm::Grid::from_rows([[1, 2, 3], [4, 5, 6], [7, 8, 9]])?;
    /// assert_eq!(map.window(1.., ..2)?.to_string(), "4 5\n7 8");
    /// assert!(map.window(1..4, ..).is_err());
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[doc(alias = "subgrid", alias = "slice", alias = "roi")]
    pub fn window(
        &self,
        rows: impl RangeBounds<usize>,
        cols: impl RangeBounds<usize>,
    ) -> Result<Grid<T, &[T]>, GridError> {
        let (shape, cells) = self.locate_window(rows, cols)?;
        Grid::view(shape.rows, shape.cols, self.stride, &self.cells[cells])
    }

    /// A window's shape, and the part of the buffer from its first cell on.
    fn locate_window(
        &self,
        rows: impl RangeBounds<usize>,
        cols: impl RangeBounds<usize>,
    ) -> Result<(Shape, Range<usize>), GridError> {
        let (first, shape) = self.shape.window(rows, cols)?;
        let start = if shape.is_empty() { 0 } else { first.row * self.stride + first.col };
        Ok((shape, start..self.cells.len()))
    }
}

impl<T, B: DerefMut<Target = [T]>> Grid<T, B> {
    /// Like [`window`](Self::window), and the cells can be changed. O(1).
    ///
    /// # Errors
    ///
    /// [`GridError::RowRange`] or [`GridError::ColRange`] unless both ranges lie on the grid.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let mut canvas = Grid::new(2, 4, '.');
    /// canvas.window_mut(.., 1..3)?.fill((0, 0), Topology::FOUR, 'o')?;
    /// assert_eq!(canvas.to_string(), ".oo.\n.oo.");
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn window_mut(
        &mut self,
        rows: impl RangeBounds<usize>,
        cols: impl RangeBounds<usize>,
    ) -> Result<Grid<T, &mut [T]>, GridError> {
        let (shape, cells) = self.locate_window(rows, cols)?;
        Grid::view_mut(shape.rows, shape.cols, self.stride, &mut self.cells[cells])
    }

    pub(in crate::grid) fn as_view_mut(&mut self) -> Grid<T, &mut [T]> {
        Grid::strided(self.shape, self.stride, &mut self.cells)
    }

    /// If the grid is one column with no gaps, the same cells as one row.
    pub(in crate::grid) fn column_as_row(&mut self) -> Option<Grid<T, &mut [T]>> {
        let shape = self.shape.transposed();
        (self.stride == 1 && shape.cols > 1)
            .then(|| Grid::strided(shape, shape.cols, &mut *self.cells))
    }
}

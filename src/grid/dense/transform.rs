//! New grids made from the cells of another.

use super::Grid;
use crate::grid::geometry::{GridError, Margins};
use std::ops::{Deref, RangeBounds};

/// The rows that a transposition reads side by side. They stay in the first-level cache until each
/// of their cache lines is used up.
const ROWS_AT_ONCE: usize = 16;

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    /// A grid of the same shape, of `change` applied to each cell in reading order. O(cells).
    ///
    /// ```
    /// let grid = gridperm::Grid::from_fn(1, 3, |pos| pos.col);
    /// assert_eq!(grid.map(|n| n * 2).into_vec(), [0, 2, 4]);
    /// ```
    #[must_use]
    pub fn map<U>(&self, mut change: impl FnMut(&T) -> U) -> Grid<U> {
        let mut cells = Vec::with_capacity(self.shape.len());
        self.stretches().for_each(|stretch| cells.extend(stretch.iter().map(&mut change)));
        Grid::from_parts(self.shape, cells)
    }
}

impl<T: Clone, B: Deref<Target = [T]>> Grid<T, B> {
    /// A copy that owns its cells. O(cells).
    ///
    /// ```
    /// use gridperm::Grid;
    ///
    /// let owned: Grid<u8> = Grid::view(2, 2, 3, &[1, 2, 0, 3, 4])?.to_grid();
    /// assert_eq!(owned.as_slice(), [1, 2, 3, 4]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    #[doc(alias = "to_owned")]
    pub fn to_grid(&self) -> Grid<T> {
        self.map(T::clone)
    }

    /// A copy of a [`window`](Self::window). O(its cells).
    ///
    /// # Errors
    ///
    /// [`GridError::RowRange`] or [`GridError::ColRange`] unless both ranges lie on the grid.
    ///
    /// ```
    /// let grid = gridperm::Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
    /// assert_eq!(grid.crop(.., 1..)?.into_vec(), [2, 3, 5, 6]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn crop(
        &self,
        rows: impl RangeBounds<usize>,
        cols: impl RangeBounds<usize>,
    ) -> Result<Grid<T>, GridError> {
        Ok(self.window(rows, cols)?.to_grid())
    }

    /// A copy with a border of `value`: so many cells wide, or of these [`Margins`]. O(its cells).
    ///
    /// # Errors
    ///
    /// [`GridError::TooLarge`], before any allocation.
    ///
    /// ```
    /// let room = gridperm::Grid::new(1, 2, '.').pad(1, '#')?;
    /// assert_eq!(room.to_string(), "####\n#..#\n####");
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn pad(&self, margins: impl Into<Margins>, value: T) -> Result<Grid<T>, GridError> {
        let margins = margins.into();
        let shape = margins.around(self.shape)?;
        let mut cells = Vec::with_capacity(shape.len());
        for (row, inner) in (margins.top..).zip(self.rows_with_cells()) {
            cells.resize(row * shape.cols + margins.left, value.clone());
            cells.extend_from_slice(inner);
        }
        cells.resize(shape.len(), value);
        Ok(Grid::from_parts(shape, cells))
    }

    /// A copy whose rows are this grid's columns. O(cells).
    ///
    /// ```
    /// let grid = gridperm::Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
    /// assert_eq!(grid.transpose().row(0), [1, 4]);
    ///
    /// // With a flip, it is a quarter turn: here, clockwise.
    /// assert_eq!(grid.transpose().flip_cols().row(0), [4, 1]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    #[doc(alias = "rotate")]
    pub fn transpose(&self) -> Grid<T> {
        let shape = self.shape.transposed();
        let Some(first) = self.cells.first() else { return Grid::from_parts(shape, Vec::new()) };
        let mut cells = vec![first.clone(); shape.len()];
        for top in (0..self.rows()).step_by(ROWS_AT_ONCE) {
            let rows = top..self.rows().min(top + ROWS_AT_ONCE);
            for (col, new_row) in cells.chunks_exact_mut(shape.cols).enumerate() {
                for (cell, row) in new_row[rows.clone()].iter_mut().zip(rows.clone()) {
                    cell.clone_from(&self.cells[row * self.stride + col]);
                }
            }
        }
        Grid::from_parts(shape, cells)
    }

    /// A copy with the rows in reverse order: upside down. O(cells).
    ///
    /// ```
    /// let grid = gridperm::Grid::from_rows([[1, 2], [3, 4]])?;
    /// assert_eq!(grid.flip_rows().into_vec(), [3, 4, 1, 2]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    #[doc(alias = "flipud", alias = "flip_vertical")]
    pub fn flip_rows(&self) -> Grid<T> {
        let mut cells = Vec::with_capacity(self.shape.len());
        self.rows_with_cells().rev().for_each(|row| cells.extend_from_slice(row));
        Grid::from_parts(self.shape, cells)
    }

    /// A copy with the columns in reverse order: left for right. O(cells).
    ///
    /// ```
    /// let grid = gridperm::Grid::from_rows([[1, 2], [3, 4]])?;
    /// assert_eq!(grid.flip_cols().into_vec(), [2, 1, 4, 3]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    #[doc(alias = "fliplr", alias = "flip_horizontal", alias = "mirror")]
    pub fn flip_cols(&self) -> Grid<T> {
        let mut cells = Vec::with_capacity(self.shape.len());
        self.rows_with_cells().for_each(|row| cells.extend(row.iter().rev().cloned()));
        Grid::from_parts(self.shape, cells)
    }
}

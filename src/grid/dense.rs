//! [`Grid`], and the ways to make one.

use super::{GridError, Pos, Shape};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

/// A rectangle of cells of any type, stored row after row and indexed by `(row, col)`.
///
/// A grid owns its cells unless it was made by [`Grid::view`] or [`Grid::view_mut`], which borrow
/// the caller's buffer `B`. Every operation works on all three. A function that takes any of them
/// is generic over `B: Deref<Target = [T]>`.
///
/// Indexing off the grid panics; [`get`](Self::get) does not.
///
/// ```
/// use gridperm::Grid;
///
/// let mut grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
/// grid[(1, 0)] = 40;
/// assert_eq!((grid.rows(), grid.cols()), (2, 3));
/// assert_eq!(grid.row(1), [40, 5, 6]);
/// # Ok::<(), gridperm::grid::GridError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Grid<T, B = Vec<T>> {
    pub(crate) shape: Shape,
    /// From the start of one row to the start of the next: `cols`, unless this is a view.
    pub(crate) stride: usize,
    /// Ends with the last cell.
    pub(crate) cells: B,
    cell: PhantomData<T>,
}

impl<T, B> Grid<T, B> {
    fn strided(shape: Shape, stride: usize, cells: B) -> Self {
        Self { shape, stride, cells, cell: PhantomData }
    }
}

impl<T> Grid<T> {
    pub(crate) fn from_parts(shape: Shape, cells: Vec<T>) -> Self {
        debug_assert_eq!(shape.len(), cells.len());
        Self::strided(shape, shape.cols, cells)
    }

    /// Calls `cell` once for each position, in reading order. O(cells).
    ///
    /// # Panics
    ///
    /// Before any allocation, if there would be more than [`MAX_CELLS`](super::MAX_CELLS) cells.
    ///
    /// ```
    /// let grid = gridperm::Grid::from_fn(2, 3, |pos| pos.row * 10 + pos.col);
    /// assert_eq!(grid.into_vec(), [0, 1, 2, 10, 11, 12]);
    /// ```
    #[track_caller]
    pub fn from_fn(rows: usize, cols: usize, mut cell: impl FnMut(Pos) -> T) -> Self {
        let shape = Shape::new_or_panic(rows, cols);
        let mut cells = Vec::with_capacity(shape.len());
        for row in 0..shape.rows_with_cells() {
            cells.extend((0..cols).map(|col| cell(Pos { row, col })));
        }
        Self::from_parts(shape, cells)
    }

    /// Takes `cells` in reading order. O(1).
    ///
    /// # Errors
    ///
    /// [`GridError::TooLarge`], or [`GridError::WrongLength`] unless there are `rows * cols` cells.
    ///
    /// ```
    /// let grid = gridperm::Grid::from_vec(2, 3, vec!['a', 'b', 'c', 'd', 'e', 'f'])?;
    /// assert_eq!(grid[(1, 0)], 'd');
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn from_vec(rows: usize, cols: usize, cells: Vec<T>) -> Result<Self, GridError> {
        let shape = Shape::new(rows, cols)?;
        if cells.len() != shape.len() {
            return Err(GridError::WrongLength { rows, cols, len: cells.len() });
        }
        Ok(Self::from_parts(shape, cells))
    }

    /// Collects rows: arrays, vectors or iterators. No rows give a 0 x 0 grid. O(cells).
    ///
    /// Borrowed rows give a grid of references; to copy them, pass `rows.iter().cloned()`.
    ///
    /// # Errors
    ///
    /// [`GridError::Ragged`] if the rows differ in length, or [`GridError::TooLarge`].
    ///
    /// ```
    /// use gridperm::Grid;
    ///
    /// let grid = Grid::from_rows("abc\ndef".lines().map(str::chars))?;
    /// assert_eq!(grid[(1, 2)], 'f');
    /// assert!(Grid::from_rows([vec![1, 2], vec![3]]).is_err());
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn from_rows(
        rows: impl IntoIterator<Item: IntoIterator<Item = T>>,
    ) -> Result<Self, GridError> {
        let (mut rows, mut shape, mut cells) = (rows.into_iter(), Shape::default(), Vec::new());
        while let Some(row) = rows.next() {
            let (row, rows_promised) = (row.into_iter(), rows.size_hint().0);
            // The size hints let a grid past the limit be refused before it is collected.
            let cols = if shape.rows == 0 { row.size_hint().0 } else { shape.cols };
            let promised = Shape::new(rows_promised.saturating_add(shape.rows + 1), cols)?;
            cells.reserve(promised.len() - cells.len());
            cells.extend(row.take(super::MAX_CELLS + 1));
            let len = cells.len() - shape.len();
            if shape.rows > 0 && len != cols {
                return Err(GridError::Ragged { row: shape.rows, len, cols });
            }
            shape = Shape::new(shape.rows + 1, len)?;
        }
        Ok(Self::from_parts(shape, cells))
    }

    /// Gives the cells back, in reading order. O(1).
    ///
    /// ```
    /// assert_eq!(gridperm::Grid::from_fn(2, 2, |pos| pos.row).into_vec(), [0, 0, 1, 1]);
    /// ```
    #[must_use]
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }
}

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
    pub(crate) fn as_view(&self) -> Grid<T, &[T]> {
        Grid::strided(self.shape, self.stride, &self.cells)
    }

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

impl<T> Default for Grid<T> {
    fn default() -> Self {
        Self::from_parts(Shape::default(), Vec::new())
    }
}

impl<T, B, C> PartialEq<Grid<T, C>> for Grid<T, B>
where
    T: PartialEq,
    B: Deref<Target = [T]>,
    C: Deref<Target = [T]>,
{
    fn eq(&self, other: &Grid<T, C>) -> bool {
        let unpadded = self.stride == self.cols() && other.stride == other.cols();
        self.shape == other.shape
            && if unpadded {
                *self.cells == *other.cells
            } else {
                self.iter_rows().eq(other.iter_rows())
            }
    }
}

impl<T: Eq, B: Deref<Target = [T]>> Eq for Grid<T, B> {}

impl<T: Hash, B: Deref<Target = [T]>> Hash for Grid<T, B> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.shape.hash(state);
        let rows = self.iter_rows().take(self.shape.rows_with_cells());
        rows.for_each(|row| T::hash_slice(row, state));
    }
}

impl<T: fmt::Debug, B: Deref<Target = [T]>> fmt::Debug for Grid<T, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {} x {} ", self.rows(), self.cols())?;
        f.debug_list().entries(self.iter_rows().take(self.shape.rows_with_cells())).finish()
    }
}

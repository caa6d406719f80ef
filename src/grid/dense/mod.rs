//! [`Grid`], and the ways to make one that owns its cells.

mod access;
mod iter;
mod transform;
mod view;

pub use iter::Cells;

use super::geometry::{GridError, MAX_CELLS, Pos, Shape};
use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Deref;

/// A rectangle of cells of any type, stored row after row and indexed by `(row, col)`.
///
/// A grid owns its cells, or is a view that borrows them: from your buffer ([`Grid::view`],
/// [`Grid::view_mut`]) or from a part of another grid ([`window`](Self::window),
/// [`window_mut`](Self::window_mut)). A shared view is `Copy`, whatever its cells are. Every
/// operation works on views too, and a function that takes any grid is generic over
/// `B: Deref<Target = [T]>`.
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
pub struct Grid<T, B = Vec<T>> {
    pub(super) shape: Shape,
    /// From the start of one row to the start of the next: `cols`, unless this is a view.
    stride: usize,
    /// Ends with the last cell.
    cells: B,
    cell: PhantomData<T>,
}

impl<T, B> Grid<T, B> {
    fn strided(shape: Shape, stride: usize, cells: B) -> Self {
        debug_assert!(stride >= shape.cols);
        Self { shape, stride, cells, cell: PhantomData }
    }
}

// Derived, these two would ask the same of `T`.
impl<T, B: Clone> Clone for Grid<T, B> {
    fn clone(&self) -> Self {
        Self::strided(self.shape, self.stride, self.cells.clone())
    }
}

impl<T, B: Copy> Copy for Grid<T, B> {}

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    pub(super) fn from_parts(shape: Shape, cells: B) -> Self {
        debug_assert_eq!(shape.len(), cells.len());
        Self::strided(shape, shape.cols, cells)
    }
}

impl<T> Grid<T> {
    /// A grid with `value` in every cell. O(cells).
    ///
    /// # Panics
    ///
    /// Before any allocation, if there would be more than [`MAX_CELLS`] cells.
    ///
    /// ```
    /// assert_eq!(gridperm::Grid::new(2, 3, '.').to_string(), "...\n...");
    /// ```
    #[must_use]
    #[track_caller]
    #[doc(alias = "filled", alias = "from_elem", alias = "init")]
    pub fn new(rows: usize, cols: usize, value: T) -> Self
    where
        T: Clone,
    {
        let shape = Shape::new_or_panic(rows, cols);
        Self::from_parts(shape, vec![value; shape.len()])
    }

    /// Calls `cell` once for each position, in reading order. O(cells).
    ///
    /// # Panics
    ///
    /// Before any allocation, if there would be more than [`MAX_CELLS`] cells.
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
        let mut rows = rows.into_iter();
        let mut shape = Shape::default();
        let mut cells = Vec::new();
        while let Some(row) = rows.next() {
            let row = row.into_iter();
            let rows_promised = rows.size_hint().0;
            // The size hints let a grid past the limit be refused before it is collected.
            let cols = if shape.rows == 0 { row.size_hint().0 } else { shape.cols };
            let promised = Shape::new(rows_promised.saturating_add(shape.rows + 1), cols)?;
            cells.reserve(promised.len() - cells.len());
            cells.extend(row.take(MAX_CELLS + 1));
            let len = cells.len() - shape.len();
            if shape.rows > 0 && len != cols {
                return Err(GridError::Ragged { row: shape.rows, len, cols });
            }
            shape = Shape::new(shape.rows + 1, len)?;
        }
        Ok(Self::from_parts(shape, cells))
    }

    /// The cells, in reading order. O(1). A view may have gaps between its rows, so it has only
    /// [`row`](Self::row) and [`iter_rows`](Self::iter_rows).
    ///
    /// ```
    /// assert_eq!(gridperm::Grid::from_fn(2, 2, |pos| pos.row).as_slice(), [0, 0, 1, 1]);
    /// ```
    #[inline]
    #[must_use]
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// The cells, to change, in reading order. O(1).
    ///
    /// ```
    /// let mut grid = gridperm::Grid::new(2, 2, 0);
    /// grid.as_mut_slice().copy_from_slice(&[1, 2, 3, 4]);
    /// assert_eq!(grid[(1, 0)], 3);
    /// ```
    #[inline]
    #[must_use]
    pub fn as_mut_slice(&mut self) -> &mut [T] {
        &mut self.cells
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
        self.rows_with_cells().for_each(|row| T::hash_slice(row, state));
    }
}

impl<T: fmt::Debug, B: Deref<Target = [T]>> fmt::Debug for Grid<T, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid {} x {} ", self.rows(), self.cols())?;
        f.debug_list().entries(self.rows_with_cells()).finish()
    }
}

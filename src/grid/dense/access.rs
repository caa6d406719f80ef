//! Reading, changing and walking the cells of a [`Grid`].

use super::iter::Counted;
use super::{Cells, Grid};
use crate::grid::geometry::{Lattice, Pos, Topology};
use std::ops::{Deref, DerefMut, Index, IndexMut};
use std::slice;

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    /// The number of rows.
    ///
    /// ```
    /// assert_eq!(gridperm::Grid::from_fn(2, 3, |_| 0).rows(), 2);
    /// ```
    #[must_use]
    pub fn rows(&self) -> usize {
        self.shape.rows
    }

    /// The number of columns.
    ///
    /// ```
    /// assert_eq!(gridperm::Grid::from_fn(2, 3, |_| 0).cols(), 3);
    /// ```
    #[must_use]
    pub fn cols(&self) -> usize {
        self.shape.cols
    }

    /// The numbers of `(rows, cols)`.
    ///
    /// ```
    /// assert_eq!(gridperm::Grid::new(2, 3, 0).shape(), (2, 3));
    /// ```
    #[must_use]
    #[doc(alias = "size", alias = "dimensions")]
    pub fn shape(&self) -> (usize, usize) {
        (self.shape.rows, self.shape.cols)
    }

    /// The distance in [`buffer`](Self::buffer) from the start of one row to that of the next.
    #[inline]
    pub(in crate::grid) fn stride(&self) -> usize {
        self.stride
    }

    /// The cells, with a view's padding between the rows.
    #[inline]
    pub(in crate::grid) fn buffer(&self) -> &[T] {
        &self.cells
    }

    /// The cell at `pos`, or `None` off the grid. O(1).
    ///
    /// ```
    /// let grid = gridperm::Grid::from_fn(2, 3, |pos| pos.col);
    /// assert_eq!(grid.get((0, 2)), Some(&2));
    /// assert_eq!(grid.get((0, 3)), None);
    /// ```
    #[inline]
    #[must_use]
    pub fn get(&self, pos: impl Into<Pos>) -> Option<&T> {
        let pos = pos.into();
        self.shape.contains(pos).then(|| &self.cells[pos.row * self.stride + pos.col])
    }

    /// One row, as a slice. O(1).
    ///
    /// # Panics
    ///
    /// If there is no such row.
    ///
    /// ```
    /// assert_eq!(gridperm::Grid::from_fn(2, 3, |pos| pos.row).row(1), [1, 1, 1]);
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[self.row_start(row)..][..self.shape.cols]
    }

    #[inline]
    #[track_caller]
    fn row_start(&self, row: usize) -> usize {
        if row >= self.shape.rows {
            self.shape.off_grid(Pos { row, col: 0 });
        }
        row * self.stride
    }

    /// Every row from the top, as a slice.
    ///
    /// ```
    /// let grid = gridperm::Grid::from_fn(2, 3, |pos| pos.row + pos.col);
    /// let sums: Vec<usize> = grid.iter_rows().map(|row| row.iter().sum()).collect();
    /// assert_eq!(sums, [3, 6]);
    /// ```
    pub fn iter_rows(&self) -> impl DoubleEndedIterator<Item = &[T]> + ExactSizeIterator + Clone {
        (0..self.shape.rows).map(|row| self.row(row))
    }

    /// Every row, but none if there are no columns: the rows may then number `usize::MAX`.
    pub(super) fn rows_with_cells(&self) -> impl DoubleEndedIterator<Item = &[T]> + Clone {
        (0..self.shape.rows_with_cells()).map(|row| self.row(row))
    }

    /// The cells, in as few slices as the stride allows.
    pub(super) fn stretches(&self) -> impl Iterator<Item = &[T]> {
        let has_gaps = self.stride != self.shape.cols;
        let len = if has_gaps { self.shape.cols } else { self.shape.len() };
        let step = if has_gaps { self.stride } else { len.max(1) };
        self.cells.chunks(step).map(move |stretch| &stretch[..len])
    }

    /// Every cell, in reading order.
    ///
    /// ```
    /// assert_eq!(gridperm::Grid::from_fn(2, 3, |pos| pos.col).iter().sum::<usize>(), 6);
    /// ```
    pub fn iter(&self) -> Cells<slice::Iter<'_, T>> {
        self.into_iter()
    }

    /// Every cell with its position, in reading order.
    ///
    /// ```
    /// let heights = gridperm::Grid::from_rows([[3, 9], [8, 1]])?;
    /// let (peak, _) = heights.indexed_iter().max_by_key(|&(_, height)| height).unwrap();
    /// assert_eq!(peak, (0, 1).into());
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[doc(alias = "enumerate", alias = "items")]
    pub fn indexed_iter(&self) -> impl ExactSizeIterator<Item = (Pos, &T)> + Clone {
        let rows = self.rows_with_cells().enumerate().flat_map(|(row, cells)| {
            cells.iter().enumerate().map(move |(col, cell)| (Pos { row, col }, cell))
        });
        Counted { items: rows, len: self.shape.len() }
    }

    /// Every position, in reading order. It does not borrow the grid, so the loop may change it.
    ///
    /// ```
    /// let mut grid = gridperm::Grid::from_fn(2, 2, |_| 0);
    /// for pos in grid.positions() {
    ///     grid[pos] = pos.row;
    /// }
    /// assert_eq!(grid.into_vec(), [0, 0, 1, 1]);
    /// ```
    pub fn positions(&self) -> impl Iterator<Item = Pos> + Clone + use<T, B> {
        self.shape.positions()
    }

    /// The position of the first cell, in reading order, that passes `test`. O(cells).
    /// For all of them, take [`mask`](Self::mask).
    ///
    /// ```
    /// let maze = gridperm::Grid::from_rows([['#', '#'], ['S', '.']])?;
    /// assert_eq!(maze.find(|&cell| cell == 'S'), Some((1, 0).into()));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    pub fn find(&self, mut test: impl FnMut(&T) -> bool) -> Option<Pos> {
        self.stretches().enumerate().find_map(|(before, stretch)| {
            let index = before * stretch.len() + stretch.iter().position(&mut test)?;
            Some(Pos { row: index / self.shape.cols, col: index % self.shape.cols })
        })
    }

    /// The neighbours of `pos`, in the order of [`Topology::steps`]; none if `pos` is off the
    /// grid. It neither allocates nor borrows the grid.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let grid = Grid::from_rows([[1, 2, 3], [4, 5, 6]])?;
    /// let around: Vec<_> = grid.neighbours((0, 1), Topology::FOUR).map(|pos| grid[pos]).collect();
    /// assert_eq!(around, [1, 3, 5]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    #[doc(alias = "neighbors")]
    pub fn neighbours<P: Into<Pos>>(
        &self,
        pos: P,
        topology: Topology,
    ) -> impl Iterator<Item = Pos> + Clone + use<T, B, P> {
        Lattice::new(self.shape, topology).neighbours(pos.into())
    }

    /// Where a move of `by = (down, right)` cells from `pos` ends, wrapping as `topology` does.
    /// `None` if it starts or ends off the grid. O(1).
    ///
    /// ```
    /// use gridperm::{Grid, Pos, Topology};
    ///
    /// let board = Grid::from_fn(8, 8, |_| ());
    /// assert_eq!(board.offset((7, 1), (-2, 1), Topology::FOUR), Some(Pos::new(5, 2)));
    /// assert_eq!(board.offset((7, 1), (-1, -2), Topology::FOUR), None);
    /// ```
    #[inline]
    #[must_use]
    pub fn offset(
        &self,
        pos: impl Into<Pos>,
        by: (isize, isize),
        topology: Topology,
    ) -> Option<Pos> {
        Lattice::new(self.shape, topology).offset(pos.into(), by)
    }

    /// The cells that one move of `by = (down, right)` after another reaches from `start`, which is
    /// not among them. It ends at an edge or, where `topology` wraps, before it is back at `start`.
    /// From off the grid it is empty. It neither allocates nor borrows the grid.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let board = Grid::from_rows(["R..p.", "....."].map(str::chars))?;
    /// let free = board.ray((0, 0), (0, 1), Topology::FOUR).take_while(|pos| board[pos] == '.');
    /// assert_eq!(free.count(), 2);
    /// assert_eq!(board.ray((0, 3), (0, 1), Topology::FOUR.wrapping()).count(), 4);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    #[doc(alias = "line_of_sight")]
    pub fn ray<P: Into<Pos>>(
        &self,
        start: P,
        by: (isize, isize),
        topology: Topology,
    ) -> impl Iterator<Item = Pos> + Clone + use<T, B, P> {
        Lattice::new(self.shape, topology).ray(start.into(), by)
    }
}

impl<T, B: DerefMut<Target = [T]>> Grid<T, B> {
    /// The cell at `pos`, to change, or `None` off the grid. O(1).
    ///
    /// ```
    /// let mut grid = gridperm::Grid::from_fn(1, 2, |_| 0);
    /// if let Some(cell) = grid.get_mut((0, 1)) {
    ///     *cell = 7;
    /// }
    /// assert_eq!(grid.row(0), [0, 7]);
    /// ```
    #[inline]
    #[must_use]
    pub fn get_mut(&mut self, pos: impl Into<Pos>) -> Option<&mut T> {
        let pos = pos.into();
        self.shape.contains(pos).then(|| &mut self.cells[pos.row * self.stride + pos.col])
    }

    /// One row, to change. O(1).
    ///
    /// # Panics
    ///
    /// If there is no such row.
    ///
    /// ```
    /// let mut grid = gridperm::Grid::from_fn(2, 3, |pos| pos.col);
    /// grid.row_mut(1).reverse();
    /// assert_eq!(grid.into_vec(), [0, 1, 2, 2, 1, 0]);
    /// ```
    #[inline]
    #[must_use]
    #[track_caller]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        let start = self.row_start(row);
        &mut self.cells[start..][..self.shape.cols]
    }

    /// As [`buffer`](Self::buffer), to change.
    #[inline]
    pub(in crate::grid) fn buffer_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    /// Every cell, to change, in reading order.
    ///
    /// ```
    /// let mut grid = gridperm::Grid::from_fn(2, 2, |pos| pos.col);
    /// grid.iter_mut().for_each(|cell| *cell += 1);
    /// assert_eq!(grid.into_vec(), [1, 2, 1, 2]);
    /// ```
    pub fn iter_mut(&mut self) -> Cells<slice::IterMut<'_, T>> {
        self.into_iter()
    }

    /// Every cell, to change, with its position, in reading order.
    ///
    /// ```
    /// let mut grid = gridperm::Grid::new(2, 2, 1);
    /// grid.indexed_iter_mut().for_each(|(pos, cell)| *cell += pos.row);
    /// assert_eq!(grid.into_vec(), [1, 1, 2, 2]);
    /// ```
    pub fn indexed_iter_mut(&mut self) -> impl ExactSizeIterator<Item = (Pos, &mut T)> {
        let cols = self.shape.cols;
        self.iter_mut().map(with_position(cols))
    }
}

/// Pairs each cell that it is given with the next position in reading order.
#[inline]
fn with_position<C>(cols: usize) -> impl FnMut(C) -> (Pos, C) + Clone {
    let mut next = Pos::default();
    move |cell| {
        let pos = next;
        let ends_row = pos.col + 1 == cols;
        next = if ends_row { Pos::new(pos.row + 1, 0) } else { Pos::new(pos.row, pos.col + 1) };
        (pos, cell)
    }
}

impl<T, B: Deref<Target = [T]>, P: Into<Pos>> Index<P> for Grid<T, B> {
    type Output = T;

    #[inline]
    fn index(&self, pos: P) -> &T {
        let pos = pos.into();
        let Some(cell) = self.get(pos) else { self.shape.off_grid(pos) };
        cell
    }
}

impl<T, B: DerefMut<Target = [T]>, P: Into<Pos>> IndexMut<P> for Grid<T, B> {
    #[inline]
    fn index_mut(&mut self, pos: P) -> &mut T {
        let pos = pos.into();
        let shape = self.shape;
        let Some(cell) = self.get_mut(pos) else { shape.off_grid(pos) };
        cell
    }
}

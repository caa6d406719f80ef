//! [`Shape`]: the size of a grid.

use super::error::GridError;
use super::limit::MAX_CELLS;
use super::pos::Pos;
use std::ops::{Bound, Range, RangeBounds};

/// A size within [`MAX_CELLS`]. Where one side is 0, the other may be anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub rows: usize,
    pub cols: usize,
}

impl Shape {
    #[inline]
    pub fn new(rows: usize, cols: usize) -> Result<Self, GridError> {
        match rows.checked_mul(cols) {
            Some(..=MAX_CELLS) => Ok(Self { rows, cols }),
            _ => Err(GridError::TooLarge { rows, cols }),
        }
    }

    /// For the constructors that document a panic.
    #[inline]
    #[track_caller]
    pub fn new_or_panic(rows: usize, cols: usize) -> Self {
        match Self::new(rows, cols) {
            Ok(shape) => shape,
            Err(error) => panic!("{error}"),
        }
    }

    /// The grid of all rows of a volume of `[layers, rows, cols]`, which is within the limit.
    #[inline]
    pub fn of_all_rows([layers, rows, cols]: [usize; 3]) -> Self {
        let is_empty = layers == 0 || rows == 0 || cols == 0;
        if is_empty { Self::default() } else { Self { rows: layers * rows, cols } }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.rows * self.cols
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.rows == 0 || self.cols == 0
    }

    /// The rows that a loop over cells must visit: none if they are empty, however many there are.
    #[inline]
    pub fn rows_with_cells(self) -> usize {
        if self.cols == 0 { 0 } else { self.rows }
    }

    #[inline]
    pub fn contains(self, pos: Pos) -> bool {
        pos.row < self.rows && pos.col < self.cols
    }

    #[inline]
    pub fn check(self, pos: impl Into<Pos>) -> Result<Pos, GridError> {
        let pos = pos.into();
        let Self { rows, cols } = self;
        if self.contains(pos) { Ok(pos) } else { Err(GridError::OffGrid { pos, rows, cols }) }
    }

    /// For a second grid that must describe the same cells.
    #[inline]
    pub fn check_same(self, other: Self) -> Result<(), GridError> {
        let expected = (self.rows, self.cols);
        let found = (other.rows, other.cols);
        if self == other { Ok(()) } else { Err(GridError::ShapeMismatch { expected, found }) }
    }

    /// The panic of indexing.
    #[cold]
    #[track_caller]
    pub fn off_grid(self, pos: Pos) -> ! {
        panic!("{}", GridError::OffGrid { pos, rows: self.rows, cols: self.cols })
    }

    #[inline]
    pub fn positions(self) -> impl Iterator<Item = Pos> + Clone {
        let row = move |row| (0..self.cols).map(move |col| Pos { row, col });
        (0..self.rows_with_cells()).flat_map(row)
    }

    #[inline]
    pub fn transposed(self) -> Self {
        Self { rows: self.cols, cols: self.rows }
    }

    /// The first cell and the shape of a part of the grid.
    pub fn window(
        self,
        rows: impl RangeBounds<usize>,
        cols: impl RangeBounds<usize>,
    ) -> Result<(Pos, Self), GridError> {
        let rows = resolve(rows, self.rows)
            .map_err(|range| GridError::RowRange { range, rows: self.rows })?;
        let cols = resolve(cols, self.cols)
            .map_err(|range| GridError::ColRange { range, cols: self.cols })?;
        Ok((Pos::new(rows.start, cols.start), Self { rows: rows.len(), cols: cols.len() }))
    }
}

/// The bounds as a plain range, which is the error if it is not a part of `0..len`.
fn resolve(bounds: impl RangeBounds<usize>, len: usize) -> Result<Range<usize>, Range<usize>> {
    let start = match bounds.start_bound() {
        Bound::Included(&start) => Some(start),
        Bound::Excluded(&before) => before.checked_add(1),
        Bound::Unbounded => Some(0),
    };
    let end = match bounds.end_bound() {
        Bound::Included(&last) => last.checked_add(1),
        Bound::Excluded(&end) => Some(end),
        Bound::Unbounded => Some(len),
    };
    match (start, end) {
        (Some(start), Some(end)) if start <= end && end <= len => Ok(start..end),
        _ => Err(start.unwrap_or(usize::MAX)..end.unwrap_or(usize::MAX)),
    }
}

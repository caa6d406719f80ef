//! The size of a grid, and the position arithmetic that follows from it.

use super::{GridError, Pos, Topology};

/// The most cells that a [`Grid`](super::Grid) or a [`Mask`](super::Mask) may have: 2³¹, a little
/// over 46,000 x 46,000. Every label, distance and hour therefore fits a `u32`.
///
/// Where `usize` has 32 bits, as on wasm32, it is 2²⁵: 5792 x 5792, or a frame of 8K video. That is
/// the largest power of two at which every result fits a `Vec`, even the measures of a grid with a
/// region for each cell.
///
/// ```
/// use gridperm::grid::{Grid, GridError, MAX_CELLS};
///
/// let refused = Grid::from_vec(2, MAX_CELLS, vec![0]);
/// assert!(matches!(refused, Err(GridError::TooLarge { .. })));
/// ```
pub const MAX_CELLS: usize = if usize::BITS >= 64 { 1 << 31 } else { 1 << 25 };

/// Whether one allocation can hold a `T` for each cell of the largest grid.
pub(super) const fn fits_for_each_cell<T>() -> bool {
    size_of::<T>() <= isize::MAX as usize / MAX_CELLS
}

// A list of positions, which may double as it grows, and a grid of distances.
const _: () = assert!(fits_for_each_cell::<[Pos; 2]>() && fits_for_each_cell::<Option<u32>>());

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
        let (pos, Self { rows, cols }) = (pos.into(), self);
        if self.contains(pos) { Ok(pos) } else { Err(GridError::OffGrid { pos, rows, cols }) }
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

    /// Whether `pos`, which is on the grid, is in its first or last row or column.
    #[inline(always)]
    pub fn is_on_edge(self, Pos { row, col }: Pos) -> bool {
        row == 0 || col == 0 || row == self.rows - 1 || col == self.cols - 1
    }

    /// Where a step from `pos`, which is on the grid, ends if nothing wraps.
    #[inline(always)]
    pub fn step(self, pos: Pos, (down, right): (isize, isize)) -> Option<Pos> {
        let row = pos.row.wrapping_add_signed(down);
        let col = pos.col.wrapping_add_signed(right);
        ((down == 0 || row < self.rows) && (right == 0 || col < self.cols))
            .then_some(Pos { row, col })
    }

    /// Where a move of any size from `pos`, which is on the grid, ends.
    #[inline]
    pub fn offset(self, pos: Pos, by: (isize, isize), topology: Topology) -> Option<Pos> {
        Some(Pos {
            row: move_along(pos.row, by.0, self.rows, topology.wraps_rows)?,
            col: move_along(pos.col, by.1, self.cols, topology.wraps_cols)?,
        })
    }

    #[inline]
    pub fn neighbours(self, pos: Pos, topology: Topology) -> impl Iterator<Item = Pos> + Clone {
        let is_on_grid = self.contains(pos);
        topology
            .steps()
            .iter()
            .filter_map(move |&step| is_on_grid.then(|| self.offset(pos, step, topology))?)
    }
}

#[inline]
fn move_along(from: usize, by: isize, len: usize, wraps: bool) -> Option<usize> {
    let to = from.wrapping_add_signed(by);
    if to < len {
        Some(to)
    } else if wraps {
        Some((from + (by as i64).rem_euclid(len as i64) as usize) % len)
    } else {
        None
    }
}

//! The flat index by which a search knows a cell.

use crate::grid::dense::Grid;
use crate::grid::geometry::{MAX_CELLS, Pos, Shape, Step, fits_for_each_cell};

/// The most indexes for each cell: a single column has a gap beside every cell.
const MOST_PER_CELL: usize = 2;

/// The distances in a cache line.
const DISTANCES_PER_LINE: usize = 16;

/// Shorter rows do not crowd the cache, and padding them would cost too large a share of memory.
const FEWEST_COLS_TO_PAD: usize = 250;

// Indexes are queued as `u32`, and each has a `u32` distance.
const _: () = assert!(MAX_CELLS as u64 * MOST_PER_CELL as u64 - 1 <= u32::MAX as u64);
const _: () = assert!(fits_for_each_cell::<[u32; MOST_PER_CELL]>());

/// Numbers the cells in reading order, with a gap after each row. A step off either side of the
/// grid lands in a gap, and not in another row.
#[derive(Clone, Copy, Default)]
pub(super) struct PaddedIndex {
    shape: Shape,
    stride: usize,
    /// 2⁶⁴ / `stride`, rounded up: multiplying by it divides any `u32` exactly.
    reciprocal: u64,
}

impl PaddedIndex {
    #[inline]
    pub fn new(shape: Shape) -> Self {
        if shape.is_empty() {
            return Self { shape, ..Self::default() };
        }
        // The cells at one distance lie along columns and diagonals. If they were a large power of
        // two apart they would compete for a few sets of the cache, and take up to 5 times as long.
        // So a long row is padded to an odd number of cache lines.
        let cols = shape.cols;
        let lines = (cols + 1).div_ceil(DISTANCES_PER_LINE) | 1;
        let stride = if cols < FEWEST_COLS_TO_PAD { cols + 1 } else { lines * DISTANCES_PER_LINE };
        debug_assert!(stride <= MOST_PER_CELL * cols);
        Self { shape, stride, reciprocal: u64::MAX / stride as u64 + 1 }
    }

    #[inline]
    pub fn shape(self) -> Shape {
        self.shape
    }

    /// The number of indexes, gaps included.
    #[inline]
    pub fn len(self) -> usize {
        self.shape.rows * self.stride
    }

    #[inline]
    pub fn of(self, pos: Pos) -> usize {
        debug_assert!(self.shape.contains(pos));
        pos.row * self.stride + pos.col
    }

    #[inline]
    pub fn pos(self, index: usize) -> Pos {
        let row = ((index as u128 * u128::from(self.reciprocal)) >> 64) as usize;
        Pos { row, col: index - row * self.stride }
    }

    /// What a step adds to an index, if it does not wrap.
    #[inline(always)]
    pub fn offset(self, (down, right): Step) -> isize {
        down * self.stride as isize + right
    }

    /// The most that a step to a neighbour adds to an index, or takes from it.
    #[inline]
    pub fn margin(self) -> usize {
        self.stride + 1
    }

    /// The indexes at either end of each gap, which are all that a step can land on.
    pub fn gap_ends(self) -> impl Iterator<Item = usize> {
        let starts = (0..self.shape.rows_with_cells()).map(move |row| row * self.stride);
        starts.flat_map(move |start| [start + self.shape.cols, start + self.stride - 1])
    }

    /// A value for each index, as a grid.
    pub fn view<T>(self, values: &[T]) -> Grid<T, &[T]> {
        let Shape { rows, cols } = self.shape;
        Grid::view(rows, cols, self.stride.max(cols), values).expect("every cell has a value")
    }

    pub fn view_mut<T>(self, values: &mut [T]) -> Grid<T, &mut [T]> {
        let Shape { rows, cols } = self.shape;
        Grid::view_mut(rows, cols, self.stride.max(cols), values).expect("every cell has a value")
    }
}

#[test]
fn the_last_cell_of_the_largest_shapes_has_a_u32_index() {
    for cols in [1, 2, 3, 249, 250, 256, MAX_CELLS / 2, MAX_CELLS] {
        let index = PaddedIndex::new(Shape::new(MAX_CELLS / cols, cols).unwrap());
        let last = Pos::new(MAX_CELLS / cols - 1, cols - 1);
        assert_eq!(index.pos(index.of(last) as u32 as usize), last);
    }
}

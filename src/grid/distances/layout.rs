//! The flat index by which a search knows a cell.

use crate::grid::shape::fits_for_each_cell;
use crate::grid::{Grid, MAX_CELLS, Pos, Shape};

/// The most indexes for each cell: a single column has a gap beside every cell.
const MOST_PER_CELL: usize = 2;

// Indexes are queued as `u32`, and each has a `u32` depth.
const _: () = assert!(MAX_CELLS as u64 * MOST_PER_CELL as u64 - 1 <= u32::MAX as u64);
const _: () = assert!(fits_for_each_cell::<[u32; MOST_PER_CELL]>());

/// Numbers the cells in reading order, with a gap after each row.
#[derive(Clone, Copy, Default)]
pub(super) struct Layout {
    pub shape: Shape,
    pub stride: usize,
    /// 2⁶⁴ / `stride`, rounded up: multiplying by it divides any `u32` exactly.
    reciprocal: u64,
}

impl Layout {
    #[inline]
    pub fn new(shape: Shape) -> Self {
        if shape.is_empty() {
            return Self { shape, ..Self::default() };
        }
        // A front runs down a column or a diagonal. Were its cells a large power of two apart, they
        // would all compete for the same few places in the cache.
        let cols = shape.cols;
        let stride = if cols < 250 { cols + 1 } else { (cols + 17).next_multiple_of(32) - 16 };
        debug_assert!(stride <= MOST_PER_CELL * cols);
        Self { shape, stride, reciprocal: u64::MAX / stride as u64 + 1 }
    }

    #[inline]
    pub fn len(self) -> usize {
        self.shape.rows * self.stride
    }

    #[inline]
    pub fn index(self, pos: Pos) -> usize {
        pos.row * self.stride + pos.col
    }

    #[inline]
    pub fn pos(self, index: usize) -> Pos {
        let row = ((index as u128 * u128::from(self.reciprocal)) >> 64) as usize;
        Pos { row, col: index - row * self.stride }
    }

    /// What a step adds to an index.
    #[inline(always)]
    pub fn offset(self, (down, right): (isize, isize)) -> isize {
        down * self.stride as isize + right
    }

    /// A value for each index, as a grid.
    pub fn view<T>(self, values: &[T]) -> Grid<T, &[T]> {
        let Shape { rows, cols } = self.shape;
        Grid::view(rows, cols, self.stride.max(cols), values).expect("every cell has a value")
    }

    /// Where cell 0 is among the marks.
    #[inline]
    pub fn margin(self) -> usize {
        self.stride + 1
    }
}

#[test]
fn the_last_cell_of_the_largest_shapes_has_a_u32_index() {
    for cols in [1, 2, 3, 249, 250, 256, MAX_CELLS / 2, MAX_CELLS] {
        let layout = Layout::new(Shape::new(MAX_CELLS / cols, cols).unwrap());
        let last = Pos::new(MAX_CELLS / cols - 1, cols - 1);
        assert_eq!(layout.pos(layout.index(last) as u32 as usize), last);
    }
}

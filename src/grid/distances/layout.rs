//! The flat index by which a search knows a cell.

use crate::grid::{Grid, Pos, Shape};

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

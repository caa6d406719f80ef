//! [`Margins`]: how much to pad a grid by.

use super::error::GridError;
use super::shape::Shape;

/// The rows and columns that [`Grid::pad`](crate::Grid::pad) and [`Mask::pad`](crate::Mask::pad)
/// add on each side. A plain number converts to that many on all four.
///
/// ```
/// use gridperm::{Mask, grid::Margins};
///
/// assert_eq!(Mask::new(2, 3).pad(1, false)?.shape(), (4, 5));
/// assert_eq!(Mask::new(2, 3).pad(Margins { left: 4, ..0.into() }, false)?.shape(), (2, 7));
/// # Ok::<(), gridperm::grid::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Margins {
    /// The rows above the first.
    pub top: usize,
    /// The rows below the last.
    pub bottom: usize,
    /// The columns before the first.
    pub left: usize,
    /// The columns after the last.
    pub right: usize,
}

impl From<usize> for Margins {
    fn from(width: usize) -> Self {
        Self { top: width, bottom: width, left: width, right: width }
    }
}

impl Margins {
    /// The shape with these margins added.
    pub(in crate::grid) fn around(self, shape: Shape) -> Result<Shape, GridError> {
        let add = |len: usize, before, after| len.checked_add(before)?.checked_add(after);
        match (add(shape.rows, self.top, self.bottom), add(shape.cols, self.left, self.right)) {
            (Some(rows), Some(cols)) => Shape::new(rows, cols),
            (rows, cols) => Err(GridError::TooLarge {
                rows: rows.unwrap_or(usize::MAX),
                cols: cols.unwrap_or(usize::MAX),
            }),
        }
    }
}

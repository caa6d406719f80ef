//! What can be wrong with a grid's shape or a position on it.

use super::limit::MAX_CELLS;
use super::pos::Pos;
use std::ops::Range;

/// A shape or a threshold that cannot be, or a position or a range that is not on the grid.
///
/// ```
/// let error = gridperm::Grid::from_vec(2, 3, vec![0; 5]).unwrap_err();
/// assert_eq!(error.to_string(), "a 2 x 3 grid cannot be made of 5 cells");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum GridError {
    /// The grid would have more than [`MAX_CELLS`] cells.
    #[error("a {rows} x {cols} grid is past the limit of {MAX_CELLS} cells")]
    TooLarge {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// The cells given do not match the shape.
    #[error("a {rows} x {cols} grid cannot be made of {len} cells")]
    WrongLength {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
        /// The cells given.
        len: usize,
    },
    /// A row is not as long as the first.
    #[error("row {row} has {len} cells, but row 0 has {cols}")]
    Ragged {
        /// The row at fault, counted from 0.
        row: usize,
        /// Its length.
        len: usize,
        /// The first row's length.
        cols: usize,
    },
    /// The rows of a view would overlap.
    #[error("a stride of {stride} is less than the {cols} columns")]
    ShortStride {
        /// The stride asked for.
        stride: usize,
        /// The columns asked for.
        cols: usize,
    },
    /// The last row of a view would end beyond its buffer.
    #[error("a {rows} x {cols} view with a stride of {stride} does not fit in {len} cells")]
    ShortBuffer {
        /// The rows asked for.
        rows: usize,
        /// The columns asked for.
        cols: usize,
        /// The stride asked for.
        stride: usize,
        /// The buffer's length.
        len: usize,
    },
    /// A position is not on the grid.
    #[error("{pos} is off the {rows} x {cols} grid: there is no {}", missing_line(*pos, *rows))]
    OffGrid {
        /// The position at fault.
        pos: Pos,
        /// The grid's rows.
        rows: usize,
        /// The grid's columns.
        cols: usize,
    },
    /// The rows of a window or a crop end before they start, or past the last row.
    #[error("rows {range:?} are not a part of the grid's 0..{rows}")]
    RowRange {
        /// The rows asked for.
        range: Range<usize>,
        /// The grid's rows.
        rows: usize,
    },
    /// The columns of a window or a crop end before they start, or past the last column.
    #[error("columns {range:?} are not a part of the grid's 0..{cols}")]
    ColRange {
        /// The columns asked for.
        range: Range<usize>,
        /// The grid's columns.
        cols: usize,
    },
    /// Two grids that describe the same cells differ in shape.
    #[error("expected a {} x {} grid, found {} x {}", expected.0, expected.1, found.0, found.1)]
    ShapeMismatch {
        /// The `(rows, cols)` needed.
        expected: (usize, usize),
        /// The `(rows, cols)` given.
        found: (usize, usize),
    },
    /// A cell of a label image is neither the background nor a `u32` that a region can have.
    #[error(
        "the label at {pos} is out of range: it must be from 0 to {highest}, or the background"
    )]
    LabelOutOfRange {
        /// The first such cell, in reading order.
        pos: Pos,
        /// The highest label allowed: `u32::MAX`, or one less where that stands for the background.
        highest: u32,
    },
    /// The least cost of reaching a cell does not fit a `u32`.
    #[error("the cost of a path through {pos} is over {}; use smaller costs, or a limit", u32::MAX)]
    CostOverflow {
        /// The first cell at which the search met such a cost.
        pos: Pos,
    },
    /// The contacts needed are 0, or more than a cell has neighbours.
    #[error("the contacts needed must be from 1 to {neighbours}, not {threshold}")]
    Threshold {
        /// The threshold asked for.
        threshold: u8,
        /// How many neighbours a cell has.
        neighbours: u8,
    },
    /// A solid cell would need no contact at all.
    #[error("the solid cell at {pos} needs 0 contacts; it must need at least 1")]
    ZeroThreshold {
        /// The first such cell, in reading order.
        pos: Pos,
    },
}

fn missing_line(pos: Pos, rows: usize) -> String {
    if pos.row >= rows { format!("row {}", pos.row) } else { format!("column {}", pos.col) }
}

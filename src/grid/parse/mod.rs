//! Grids and masks as text, both ways.
//!
//! `format` holds what the caller states. `preamble` finds where the rows start, with `size` for
//! the header. `rows` cuts them into cells, and `cell` reads and writes each type.

mod cell;
mod error;
mod format;
mod preamble;
mod rows;
mod size;

pub use cell::TextCell;
pub use error::{ParseError, ParseErrorKind};
pub use format::{GridFormat, Header};

use super::dense::Grid;
use super::geometry::Shape;
use super::mask::Mask;
use std::{fmt, ops::Deref, str::FromStr};

impl<T> Grid<T> {
    /// Reads a line for each row and a character for each cell; `cell` says what a character
    /// means, or `None` if it is no cell. O(text).
    ///
    /// The layouts are those of [`TextCell`]. A space, tab, comma or semicolon separates cells
    /// only if `cell` gives `None` for it. `cell` may be asked about a character more than once.
    ///
    /// # Errors
    ///
    /// A [`ParseError`] with the line and column of a stray character, a ragged row or a size
    /// header that disagrees with the rows.
    ///
    /// ```
    /// use gridperm::Grid;
    ///
    /// let heights = Grid::parse_with("012\n345\n", |c| c.to_digit(10))?;
    /// assert_eq!(heights[(1, 2)], 5);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    pub fn parse_with(text: &str, cell: impl FnMut(char) -> Option<T>) -> Result<Self, ParseError> {
        GridFormat::new().parse_with(text, cell)
    }
}

/// Reads the forms that [`TextCell`] describes.
impl<T: TextCell> FromStr for Grid<T> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        GridFormat::new().parse(text)
    }
}

/// Reads the same text as `Grid<bool>`; see [`TextCell`].
impl FromStr for Mask {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        Ok(text.parse::<Grid<bool>>()?.mask(|&set| set))
    }
}

/// Writes a line for each row, which parses back; see [`TextCell`].
impl<T: TextCell, B: Deref<Target = [T]>> fmt::Display for Grid<T, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let header = self.shape.is_empty() || T::needs_header(self.row(0), self.shape);
        write_rows(f, self.shape, header, |f, row| T::write_row(self.row(row), f))
    }
}

/// Writes `#` for a set cell and `.` for any other, which parses back.
impl fmt::Display for Mask {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_rows(f, self.shape, self.shape.is_empty(), |f, row| {
            cell::write_flags((0..self.cols()).map(|col| self.contains((row, col))), f)
        })
    }
}

fn write_rows(
    f: &mut fmt::Formatter<'_>,
    shape: Shape,
    header: bool,
    write_row: impl Fn(&mut fmt::Formatter<'_>, usize) -> fmt::Result,
) -> fmt::Result {
    if header {
        write!(f, "{} x {}", shape.rows, shape.cols)?;
    }
    for row in 0..shape.rows_with_cells() {
        if header || row > 0 {
            f.write_str("\n")?;
        }
        write_row(f, row)?;
    }
    Ok(())
}

//! [`GridFormat`]: the layout of a grid's text, as far as the caller states it.

use super::cell::{AppendRow, Cell, CellKind};
use super::{ParseError, TextCell, rows::Reader};
use crate::{grid::dense::Grid, text};
use std::cell::RefCell;

/// The size header that a text is stated to have; see [`GridFormat::header`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Header {
    /// There is none.
    None,
    /// `rows cols`.
    RowsFirst,
    /// `cols rows`.
    WidthFirst,
    /// One number, the side of a square.
    Side,
}

/// Reads a grid from text whose layout you state. What you leave out follows the rules that
/// [`TextCell`] gives for `str::parse`. Reading is O(text + cells).
///
/// ```
/// use gridperm::grid::{GridFormat, Header};
///
/// let format = GridFormat::new().skip_lines(1).header(Header::WidthFirst).pad('.');
/// assert_eq!(format.parse("Level 1\n3 2\n#\n.@#")?.to_string(), "#..\n.@#");
///
/// let table = GridFormat::<u8>::new().skip_lines(1).skip_cols(1);
/// assert_eq!(table.parse("town,may,june\nAyr,5,6")?.into_vec(), [5, 6]);
/// # Ok::<(), gridperm::grid::ParseError>(())
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct GridFormat<T> {
    header: Option<Header>,
    skip_lines: usize,
    skip_cols: usize,
    pad: Option<Pad<T>>,
}

/// A cell and the way to copy it, so that only padding needs `Clone`.
pub(super) type Pad<T> = (T, fn(&T) -> T);

impl<T> GridFormat<T> {
    /// Nothing stated yet.
    pub fn new() -> Self {
        Self { header: None, skip_lines: 0, skip_cols: 0, pad: None }
    }

    /// The first line that is not skipped or blank is this header, and the rest are rows. No title,
    /// comment or other header is looked for.
    pub fn header(self, header: Header) -> Self {
        Self { header: Some(header), ..self }
    }

    /// Passes over so many lines at the top, blank ones included.
    pub fn skip_lines(self, skip_lines: usize) -> Self {
        Self { skip_lines, ..self }
    }

    /// Passes over so many fields at the start of each row, or characters of a packed one.
    pub fn skip_cols(self, skip_cols: usize) -> Self {
        Self { skip_cols, ..self }
    }

    /// Fills short rows and empty fields with `cell`. A blank line between rows is then a row.
    pub fn pad(self, cell: T) -> Self
    where
        T: Clone,
    {
        Self { pad: Some((cell, T::clone)), ..self }
    }

    /// Reads cells as `str::parse` does. For a [`Mask`](crate::Mask), read `bool`s and take their
    /// [`mask`](Grid::mask).
    ///
    /// # Errors
    ///
    /// A [`ParseError`] with the line and column of what does not fit, or could be read two ways.
    pub fn parse(&self, text: &str) -> Result<Grid<T>, ParseError>
    where
        T: TextCell,
    {
        self.read(text, T::KIND, T::reader(), T::APPEND_ROW)
    }

    /// Reads cells as [`Grid::parse_with`] does.
    ///
    /// # Errors
    ///
    /// Those of [`parse`](Self::parse).
    pub fn parse_with(
        &self,
        text: &str,
        cell: impl FnMut(char) -> Option<T>,
    ) -> Result<Grid<T>, ParseError> {
        let cell = RefCell::new(cell);
        let read = |text: &str| text.parse().ok().and_then(&mut *cell.borrow_mut()).ok_or("a cell");
        self.read(text, CellKind::Symbol, read, None)
    }

    fn read<F>(
        &self,
        text: &str,
        kind: CellKind,
        cell: F,
        append_row: Option<AppendRow<T>>,
    ) -> Result<Grid<T>, ParseError>
    where
        F: FnMut(&str) -> Cell<T> + Clone,
    {
        let lines: Vec<_> = text::lines(text).skip(self.skip_lines).collect();
        let reader =
            Reader { cell, append_row, kind, skip_cols: self.skip_cols, pad: self.pad.as_ref() };
        reader.read(&lines, self.header)
    }
}

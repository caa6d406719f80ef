//! [`GridFormat`]: the layout of a grid's text, as far as the caller states it.

use super::{ParseError, TextCell, syntax::Symbols};
use crate::grid::dense::Grid;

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
#[derive(Clone, Debug)]
#[must_use]
pub struct GridFormat<T> {
    pub(super) header: Option<Header>,
    pub(super) skip_lines: usize,
    pub(super) skip_cols: usize,
    pub(super) pad: Option<Pad<T>>,
}

/// A cell and the way to copy it, so that only padding needs `Clone`.
pub(super) type Pad<T> = (T, fn(&T) -> T);

impl<T> Default for GridFormat<T> {
    fn default() -> Self {
        Self { header: None, skip_lines: 0, skip_cols: 0, pad: None }
    }
}

impl<T> GridFormat<T> {
    /// Nothing stated yet.
    pub fn new() -> Self {
        Self::default()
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
        self.read(text, &mut T::syntax())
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
        self.read(text, &mut Symbols::<_, false>(cell))
    }
}

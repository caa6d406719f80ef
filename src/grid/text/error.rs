//! Why a text is no grid, and where.

use crate::grid::GridError;

/// Why a text is no grid, and where.
///
/// ```
/// let error = "..#\n.x#".parse::<gridperm::Mask>().unwrap_err();
/// assert_eq!((error.line, error.column), (2, 2));
/// assert_eq!(error.to_string(), r#"line 2, column 2: expected 0, 1, '.' or '#', found "x""#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}, column {column}: {kind}")]
#[non_exhaustive]
pub struct ParseError {
    /// The line, counted from 1 as an editor does.
    pub line: usize,
    /// The character on that line, counted from 1.
    pub column: usize,
    /// What is wrong there.
    pub kind: ParseErrorKind,
}

/// The cause of a [`ParseError`].
///
/// ```
/// use gridperm::{Mask, grid::ParseErrorKind};
///
/// let error = "..#\n.#".parse::<Mask>().unwrap_err();
/// assert_eq!(error.kind, ParseErrorKind::Ragged { expected: 3, found: 2 });
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseErrorKind {
    /// Something that is no cell stands where one should.
    #[error("expected {expected}, found {}", describe(found))]
    Unexpected {
        /// The start of what stands there; empty for a missing cell.
        found: String,
        /// What a cell looks like.
        expected: &'static str,
    },
    /// The first line is no row, and there is no size header to make it a title.
    #[error("{0}; if this line is a title, a `rows cols` line must follow it")]
    FirstLine(Box<ParseErrorKind>),
    /// A row separates its cells in two ways, as one with decimal commas does.
    #[error("expected {first:?} between cells, as earlier in the row, found {second:?}")]
    MixedSeparators {
        /// The separator that the row began with.
        first: char,
        /// The other one.
        second: char,
    },
    /// A row is not as long as the others.
    #[error("expected a row of {expected} cells, found {found}")]
    Ragged {
        /// The length of the others.
        expected: usize,
        /// Its length.
        found: usize,
    },
    /// The size header disagrees with the rows.
    #[error(
        "expected {} rows of {} cells, as the header says, found {} rows of {}{}",
        header.0, header.1, found.0, found.1,
        if (header.1, header.0) == *found { "; the header looks swapped, and rows come first" } else { "" }
    )]
    WrongHeader {
        /// The `(rows, cols)` that it gives.
        header: (usize, usize),
        /// The `(rows, cols)` that follow it.
        found: (usize, usize),
    },
    /// The first line fits both as a size header and as a row.
    #[error(
        "this could be a size header or a row; write it as `{rows} x {cols}` if it is a header, \
         or put `{} x {cols}` above it if it is a row", rows + 1
    )]
    AmbiguousHeader {
        /// Its first number.
        rows: usize,
        /// Its second number.
        cols: usize,
    },
    /// Each line is a run of digits, which could be one number or a cell for each digit.
    #[error(
        "each line could be one number or a row of digits; separate the cells, read digits with \
         `Grid::parse_with`, or put `{rows} x 1` above a column of numbers"
    )]
    PackedDigits {
        /// How many lines there are.
        rows: usize,
    },
    /// The grid is past [`MAX_CELLS`](crate::grid::MAX_CELLS).
    #[error(transparent)]
    TooLarge(#[from] GridError),
}

fn describe(found: &str) -> String {
    if found.is_empty() { "an empty cell".to_owned() } else { format!("{found:?}") }
}

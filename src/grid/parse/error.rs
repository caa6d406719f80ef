//! Why a text is no grid, and where.

use crate::grid::geometry::GridError;
use crate::text::Line;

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

/// The cause of a [`ParseError`]. Its message names the option of
/// [`GridFormat`](super::GridFormat) that would help.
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
    #[error("{0}; if this line is a title, put the size below it or state `skip_lines`")]
    FirstLine(Box<ParseErrorKind>),
    /// A row separates its cells in two ways, as one with decimal commas does.
    #[error("expected {first:?} between cells, found {second:?} too; decimals need a point")]
    MixedSeparators {
        /// The separator of the row.
        first: char,
        /// The other one.
        second: char,
    },
    /// A row is not as long as the others.
    #[error("expected a row of {expected} cells, found {found}; to fill short rows, state `pad`")]
    Ragged {
        /// The length of the others.
        expected: usize,
        /// Its length.
        found: usize,
    },
    /// A line between two rows has only empty fields.
    #[error("this could be a spacer or a row of missing values; give the size, or state `pad`")]
    EmptyRow,
    /// Packed rows start in different columns.
    #[error("the rows are indented unevenly, so the spaces look like cells; use `parse_with`")]
    UnevenIndent,
    /// The size header disagrees with the rows.
    #[error(
        "expected {} rows of {} cells, as the header says, found {} rows of {}{}",
        header.0, header.1, found.0, found.1,
        if (header.1, header.0) == *found { "; the header looks swapped; state the `header` as width first" } else { "" }
    )]
    WrongHeader {
        /// The `(rows, cols)` that it gives.
        header: (usize, usize),
        /// The `(rows, cols)` that follow it.
        found: (usize, usize),
    },
    /// The first line fits both as a size header and as a row.
    #[error("this could be a size header for {rows} rows of {cols}, or a row; state the `header`")]
    AmbiguousHeader {
        /// The rows below it.
        rows: usize,
        /// Their length.
        cols: usize,
    },
    /// Each line is a run of digits, which could be one number or a cell for each digit.
    #[error(
        "each line could be one number or a row of digits; give the size, read digits with \
         `parse_with`, or state the `header` as none for a column of {rows} numbers"
    )]
    PackedDigits {
        /// How many lines there are.
        rows: usize,
    },
    /// The grid is past [`MAX_CELLS`](crate::grid::MAX_CELLS).
    #[error(transparent)]
    TooLarge(#[from] GridError),
}

impl ParseErrorKind {
    /// This error at the start of `part`, a slice of `line`.
    pub(super) fn at(self, line: Line, part: &str) -> ParseError {
        ParseError { line: line.number, column: line.column(part), kind: self }
    }

    pub(super) fn on(self, line: Line) -> ParseError {
        self.at(line, line.text)
    }
}

fn describe(found: &str) -> String {
    match found {
        "" => "an empty cell; state `pad` to fill it".to_owned(),
        _ => format!("{found:?}"),
    }
}

//! Why a constraint is refused.

use crate::square::lexicon::letters::letters;

/// Why a pattern or a required word cannot fit. Rows and columns are counted from 0 in the fields,
/// and from 1 in the messages. Lengths are in letters, which are extended grapheme clusters.
///
/// ```
/// let error = gridperm::square::Squares::new(&["on", "no"], 2).containing("ON").unwrap_err();
/// assert_eq!(error.to_string(), r#""ON" is not in the list, but "on" is"#);
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ConstraintError {
    /// The pattern is taller than the grid.
    #[error("the pattern has more rows than the grid's {rows}")]
    TooManyRows {
        /// The grid's height.
        rows: usize,
    },
    /// A row of the pattern is not as wide as the grid.
    #[error("row {} of the pattern is {found} wide, but the grid is {cols}", row + 1)]
    RowLength {
        /// The pattern's row.
        row: usize,
        /// Its length.
        found: usize,
        /// The grid's width.
        cols: usize,
    },
    /// A square's pattern gives a cell and its mirror image different letters.
    #[error(
        "a square reads the same across and down, but the pattern differs between row {0}, \
         column {1} and row {1}, column {0}", row + 1, col + 1
    )]
    NotSymmetric {
        /// The row of one of the two cells.
        row: usize,
        /// Its column.
        col: usize,
    },
    /// The list has no word as long as a row, or none as long as a column.
    #[error("the list has no word of length {letters}")]
    NoWords {
        /// That length.
        letters: usize,
    },
    /// No word of the list matches a row or column of the pattern.
    #[error("no word of the list matches {pattern:?}, which the pattern asks for")]
    NoMatch {
        /// That row or column, with `.` for a blank.
        pattern: String,
    },
    /// A required word is as long as neither a row nor a column.
    #[error("{word:?} has {} letters, so it cannot fit a {rows} x {cols} grid", letters(word).count())]
    WordLength {
        /// The word.
        word: String,
        /// The grid's height.
        rows: usize,
        /// The grid's width.
        cols: usize,
    },
    /// A required word is not in the list.
    #[error(
        "{word:?} is not in the list{}",
        other_case.as_ref().map_or(String::new(), |other| format!(", but {other:?} is"))
    )]
    NotInList {
        /// The word.
        word: String,
        /// A listed word that differs from it only in letter case or Unicode form.
        other_case: Option<String>,
    },
    /// A word is both required and excluded.
    #[error("{word:?} is both required and excluded")]
    Excluded {
        /// The word.
        word: String,
    },
    /// A required word disagrees with the pattern wherever it is put.
    #[error("{word:?} disagrees with the pattern wherever it is put")]
    NoPlace {
        /// The word.
        word: String,
    },
    /// More words of one length are required than the grid has places for.
    #[error("the grid has room for only {places} words of {letters} letters")]
    TooManyWords {
        /// How many rows and columns can hold a word of this length.
        places: usize,
        /// The length.
        letters: usize,
    },
}

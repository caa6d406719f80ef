//! What is asked for: the words, the size and the constraints.

use super::WordList;
use std::collections::BTreeMap;
use std::fmt;

const BLANKS: [char; 3] = ['.', '?', '_'];

/// Why a pattern or a required word cannot fit. Rows and columns are counted from 0 in the fields,
/// and from 1 in the messages.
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
    #[error("{word:?} has {} letters, so it cannot fit a {rows} x {cols} grid", word.chars().count())]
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
        /// An entry that differs from it only in letter case or Unicode form.
        other_case: Option<String>,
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

/// A row or a column: its length, and the letters that the pattern fixes in it.
#[derive(PartialEq)]
pub(super) struct Line {
    pub len: usize,
    pub fixed: Vec<(usize, char)>,
}

impl Line {
    pub fn matches(&self, word: &str) -> bool {
        let mut letters = word.chars().enumerate();
        has_len(word, self.len)
            && self.fixed.iter().all(|&fixed| letters.find(|l| l.0 == fixed.0) == Some(fixed))
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = |at| self.fixed.iter().find(|(i, _)| *i == at).map_or(BLANKS[0], |&(_, c)| c);
        (0..self.len).try_for_each(|at| write!(f, "{}", letter(at)))
    }
}

#[derive(Clone, Debug)]
pub(super) struct Puzzle<'a> {
    /// The entries that are as long as a row or a column.
    pub words: Vec<&'a str>,
    pub rows: usize,
    pub cols: usize,
    /// Whether row `i` and column `i` are one word.
    pub symmetric: bool,
    pub repeats: bool,
    pub fixed: BTreeMap<(usize, usize), char>,
    pub required: Vec<&'a str>,
}

impl<'a> Puzzle<'a> {
    pub fn new(words: &'a [impl AsRef<str>], rows: usize, cols: usize, symmetric: bool) -> Self {
        // Most of a dictionary is passed over on its length or its first few bytes.
        let plainly_longer = |word: &str| match word.as_bytes().get(..=rows.max(cols)) {
            Some(head @ [b'!'..=b'~', .., b'!'..=b'~']) => head.is_ascii(),
            _ => false,
        };
        let mut kept = Vec::new();
        for word in words.iter().map(AsRef::as_ref) {
            if word.len() < rows.min(cols) || plainly_longer(word) {
                continue;
            }
            let word = trim(word);
            if has_len(word, cols) || (rows != cols && has_len(word, rows)) {
                kept.reserve(if kept.is_empty() { words.len().min(1024) } else { 1 });
                kept.push(word);
            }
        }
        let (fixed, required) = (BTreeMap::new(), Vec::new());
        Self { words: kept, rows, cols, symmetric, repeats: false, fixed, required }
    }

    /// The rows, then the columns unless they are the same words.
    pub fn lines(&self) -> impl Iterator<Item = Line> {
        let rows = (0..self.rows).map(|row| {
            let cells = self.fixed.range((row, 0)..(row + 1, 0));
            Line { len: self.cols, fixed: cells.map(|(&(_, col), &c)| (col, c)).collect() }
        });
        let cols = (0..if self.symmetric { 0 } else { self.cols }).map(|col| {
            let cells = self.fixed.iter().filter(move |(cell, _)| cell.1 == col);
            Line { len: self.rows, fixed: cells.map(|(&(row, _), &c)| (row, c)).collect() }
        });
        rows.chain(cols)
    }

    /// The length of a line that no word can fill. Without one, the size is that of real words.
    pub fn missing_length(&self) -> Option<usize> {
        let lacks = |&len: &usize| len == 0 || !self.words.iter().any(|word| has_len(word, len));
        [self.rows, self.cols].into_iter().find(lacks)
    }

    pub fn transpose(&mut self) {
        (self.rows, self.cols) = (self.cols, self.rows);
        self.fixed = self.fixed.iter().map(|(&(row, col), &letter)| ((col, row), letter)).collect();
    }

    pub fn set_pattern(&mut self, pattern: &[&str]) -> Result<(), ConstraintError> {
        if pattern.len() > self.rows {
            return Err(ConstraintError::TooManyRows { rows: self.rows });
        }
        self.fixed.clear();
        for (row, text) in pattern.iter().map(|text| trim(text)).enumerate() {
            let found = text.chars().count();
            if found != self.cols {
                return Err(ConstraintError::RowLength { row, found, cols: self.cols });
            }
            for (col, letter) in text.chars().enumerate().filter(|(_, c)| !BLANKS.contains(c)) {
                if self.fixed.insert((row, col), letter).is_some_and(|mirror| mirror != letter) {
                    return Err(ConstraintError::NotSymmetric { row, col });
                }
                if self.symmetric {
                    self.fixed.insert((col, row), letter);
                }
            }
        }
        self.check()
    }

    pub fn require(&mut self, word: &str) -> Result<(), ConstraintError> {
        let (word, rows, cols) = (trim(word), self.rows, self.cols);
        if !has_len(word, rows) && !has_len(word, cols) {
            return Err(ConstraintError::WordLength { word: word.to_owned(), rows, cols });
        }
        let Some(&entry) = self.words.iter().find(|&&entry| entry == word) else {
            let folded = WordList::fold(word);
            let other_case = self.words.iter().find(|entry| WordList::fold(entry) == folded);
            let (word, other_case) = (word.to_owned(), other_case.map(|&entry| entry.to_owned()));
            return Err(ConstraintError::NotInList { word, other_case });
        };
        if !self.required.contains(&entry) {
            self.required.push(entry);
        }
        self.check()
    }

    fn check(&self) -> Result<(), ConstraintError> {
        if let Some(letters) = self.missing_length() {
            // The 0 x 0 grid needs no word.
            let is_needed = self.rows.max(self.cols) > 0;
            return if is_needed { Err(ConstraintError::NoWords { letters }) } else { Ok(()) };
        }
        let lines: Vec<_> = self.lines().collect();
        if let Some(line) = lines.iter().find(|line| !self.words.iter().any(|w| line.matches(w))) {
            return Err(ConstraintError::NoMatch { pattern: line.to_string() });
        }
        for &word in &self.required {
            if !lines.iter().any(|line| line.matches(word)) {
                return Err(ConstraintError::NoPlace { word: word.to_owned() });
            }
            let letters = word.chars().count();
            let places = lines.iter().filter(|line| line.len == letters).count();
            if self.required.iter().filter(|other| has_len(other, letters)).count() > places {
                return Err(ConstraintError::TooManyWords { places, letters });
            }
        }
        Ok(())
    }
}

#[inline]
fn trim(word: &str) -> &str {
    match word.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => word,
        _ => word.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'),
    }
}

#[inline]
fn has_len(word: &str, letters: usize) -> bool {
    if word.is_ascii() { word.len() == letters } else { word.chars().count() == letters }
}

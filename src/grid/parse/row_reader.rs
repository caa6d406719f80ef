//! From one line to its cells. A row is *packed*, with a character for each cell as in `#..#`, or
//! has *fields* between separators, as in `1,0,0,1`.

use super::format::Pad;
use super::syntax::Syntax;
use super::{ParseError, ParseErrorKind as Kind};
use crate::text::{Line, SEPARATORS, Splitter, is_between_words, is_padding};

/// A line that has been read.
#[derive(Clone, Copy)]
pub(super) struct Row<'a> {
    pub line: Line<'a>,
    /// How many cells it gave.
    pub width: usize,
    /// The bytes before its first cell, if it is packed.
    indent: Option<usize>,
}

impl Row<'_> {
    /// Whether both rows are packed, and start at different places in their lines.
    #[inline]
    pub fn is_indented_unlike(self, other: Self) -> bool {
        self.indent.zip(other.indent).is_some_and(|(own, other)| own != other)
    }
}

/// Collects the cells of one line after another.
pub(super) struct RowReader<'r, S: Syntax> {
    syntax: &'r mut S,
    /// What an empty field stands for.
    pad: Option<&'r Pad<S::Cell>>,
    splitter: Splitter,
    skip_cols: usize,
    /// A run of this many digits is a packed row, even of numbers.
    stated_cols: Option<usize>,
    cells: Vec<S::Cell>,
}

impl<'r, S: Syntax> RowReader<'r, S> {
    pub fn new(
        syntax: &'r mut S,
        pad: Option<&'r Pad<S::Cell>>,
        skip_cols: usize,
        stated_cols: Option<usize>,
    ) -> Self {
        syntax.reset();
        let splitter = Splitter::default();
        Self { syntax, pad, splitter, skip_cols, stated_cols, cells: Vec::new() }
    }

    pub fn into_cells(self) -> Vec<S::Cell> {
        self.cells
    }

    /// Appends a line's cells: none, if it is blank.
    #[inline(always)]
    pub fn read<'a>(&mut self, line: Line<'a>) -> Result<Row<'a>, ParseError> {
        let before = self.cells.len();
        // White space and separators are part of the row where they stand for cells.
        let mut is_cell = |c| self.syntax.symbol(c).is_some();
        let indented = line.text.trim_end_matches(|c| is_between_words(c) && !is_cell(c));
        let text = indented.trim_start_matches(|c| (is_padding(c) || c == '"') && !is_cell(c));
        if self.may_be_packed(text) {
            match self.read_packed(text) {
                Ok(()) => {
                    let indent = Some(indented.len() - text.len());
                    return Ok(Row { line, width: self.cells.len() - before, indent });
                }
                Err(_) if text.contains(is_between_words) => self.cells.truncate(before),
                Err(stray) => {
                    return Err(ParseError::unexpected(line, stray, self.syntax.expected()));
                }
            }
        }
        self.read_fields(line)?;
        Ok(Row { line, width: self.cells.len() - before, indent: None })
    }

    /// Text that is a single field, such as `true` or `120`, is packed only if a header says so.
    fn may_be_packed(&mut self, text: &str) -> bool {
        if S::IS_NUMBER {
            self.stated_cols == Some(text.len()) && text.bytes().all(|byte| byte.is_ascii_digit())
        } else {
            text.len() == 1 || self.syntax.field(text).is_none()
        }
    }

    /// Appends a cell for each character, up to the first that is none. That one is the error.
    /// The loop is about a tenth slower if it is inlined.
    #[inline(never)]
    fn read_packed<'a>(&mut self, text: &'a str) -> Result<(), &'a str> {
        if self.skip_cols == 0 && self.syntax.packed_row(text, &mut self.cells) {
            return Ok(());
        }
        let Self { syntax, cells, skip_cols, .. } = self;
        text.char_indices().skip(*skip_cols).try_for_each(|(at, c)| {
            cells.push(syntax.symbol(c).ok_or_else(|| &text[at..][..c.len_utf8()])?);
            Ok(())
        })
    }

    /// Appends a cell for each field.
    fn read_fields(&mut self, line: Line) -> Result<(), ParseError> {
        let Self { syntax, cells, .. } = self;
        let separator = line.separator();
        for field in self.splitter.fields(line, separator).skip(self.skip_cols) {
            let pad = self.pad.filter(|_| field.is_empty());
            match syntax.field(field).or_else(|| pad.map(|(pad, copy)| copy(pad))) {
                Some(cell) => cells.push(cell),
                None => return Err(bad_field(line, field, separator, syntax.expected())),
            }
        }
        Ok(())
    }

    /// An error at the row's first spare cell, or at its end if it is short.
    pub fn ragged(&mut self, Row { line, width, indent }: Row, expected: usize) -> ParseError {
        let fitting = self.skip_cols + expected;
        let spare = match indent {
            Some(indent) => line.text[indent..].split_inclusive(|_| true).nth(fitting),
            None => self.splitter.fields(line, line.separator()).nth(fitting),
        };
        let at = spare.unwrap_or(&line.text[line.text.len()..]);
        ParseError::at(line, at, Kind::Ragged { expected, found: width })
    }
}

/// Why `field` is no cell, in a line that was cut at `separator`.
fn bad_field(line: Line, field: &str, separator: char, expected: &'static str) -> ParseError {
    match field.chars().find(|c| SEPARATORS.contains(c)) {
        Some(second) => {
            ParseError::at(line, field, Kind::MixedSeparators { first: separator, second })
        }
        None => ParseError::unexpected(line, field, expected),
    }
}

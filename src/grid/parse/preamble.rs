//! Tells the rows from what stands above them: comments, a title, a size or column headings.
//!
//! The text is read as rows alone and, if it starts with a size, as that size and its rows. The
//! tables at `read_by_rules` and `choose` say which reading is taken.

use super::size::{Form, SizeHeader};
use super::syntax::Syntax;
use super::{GridFormat, Header, ParseError, ParseErrorKind as Kind};
use crate::grid::dense::Grid;
use crate::text::{self, Line};

type Reading<T> = Result<Grid<T>, ParseError>;

impl<T> GridFormat<T> {
    pub(super) fn read<S: Syntax<Cell = T>>(&self, text: &str, syntax: &mut S) -> Reading<T> {
        let lines: Vec<_> = text::lines(text).skip(self.skip_lines).collect();
        let first = lines.iter().copied().find(|line| !line.is_blank());
        match (self.header, first) {
            (None, Some(first)) => self.read_by_rules(&lines, first, syntax),
            (None | Some(Header::None), _) => self.read_rows(&lines, None, self.skip_cols, syntax),
            (Some(header), first) => {
                let line = first.unwrap_or(Line { number: 1, text: "" });
                let expected = if header == Header::Side { "one number" } else { "two numbers" };
                let error = || ParseError::unexpected(line, line.text, expected);
                let size = SizeHeader::stated(line, header).ok_or_else(error)?;
                self.read_rows(&lines, Some(size), self.skip_cols, syntax)
            }
        }
    }

    /// Reads `lines` with no header stated. `first` is the first that is not blank. It is a *title*
    /// if reading it as a row fails on its own text. The first case that applies decides:
    ///
    /// | `first` is | And | Result |
    /// | --- | --- | --- |
    /// | a title | a comment, with other text below | These rules again, below the comments |
    /// | a title | column headings as in pandas | The rows below, less their labels |
    /// | a title | a size header starts there or below | The rows below the header |
    /// | a title | | The error in `first` |
    /// | no title | no size header starts there | Every line as a row |
    /// | no title | it is like `2 x 3` | The rows below it |
    /// | no title | it is another size header | See [`choose`] |
    fn read_by_rules<S: Syntax<Cell = T>>(
        &self,
        lines: &[Line],
        first: Line,
        syntax: &mut S,
    ) -> Reading<T> {
        let top = &lines[first.number - lines[0].number..];
        let without_header = match packed_digits(top).filter(|_| S::IS_NUMBER) {
            Some(rows) => Err(ParseError::at(first, first.text, Kind::PackedDigits { rows })),
            None => self.read_rows(lines, None, self.skip_cols, syntax),
        };
        match without_header {
            Err(error) if shows_title(&error, first) => self.read_below_title(top, error, syntax),
            _ => {
                let Some(header) = SizeHeader::at_start(top) else { return without_header };
                let with_header = self.read_rows(top, Some(header), self.skip_cols, syntax);
                match header.form {
                    Form::Product => with_header,
                    _ => choose::<S>(without_header, with_header, header),
                }
            }
        }
    }

    /// Reads `lines`, whose first gave `error` as a row.
    fn read_below_title<S: Syntax<Cell = T>>(
        &self,
        lines: &[Line],
        error: ParseError,
        syntax: &mut S,
    ) -> Reading<T> {
        let title = lines[0];
        if is_comment(title)
            && let Some(next) = lines.iter().position(|&line| !line.is_blank() && !is_comment(line))
        {
            return self.read_by_rules(&lines[next..], lines[next], syntax);
        }
        if self.skip_cols == 0 && has_headings(lines) {
            return self.read_rows(&lines[1..], None, 1, syntax);
        }
        // A line of numbers is a damaged row, and what follows it is no size.
        let is_numbers = title.words().all(|word| word.parse::<f64>().is_ok());
        let mut starts = 0..if is_numbers { 1 } else { lines.len() };
        match starts.find_map(|start| SizeHeader::at_start(&lines[start..])) {
            Some(header) => self.read_rows(lines, Some(header), self.skip_cols, syntax),
            None => Err(error.in_first_line()),
        }
    }
}

/// Whether `error` says that `first` holds something other than cells.
fn shows_title(error: &ParseError, first: Line) -> bool {
    matches!(error.kind, Kind::Unexpected { .. } | Kind::MixedSeparators { .. })
        && error.line == first.number
}

/// Chooses between two readings of a first line such as `2 3`, which could be a row or a header.
///
/// The header *fits* if `with_header` is a grid, or would be with the two sides swapped. The first
/// case that applies decides:
///
/// | `without_header` | And | Result |
/// | --- | --- | --- |
/// | a ragged row | its width is a stated side | `with_header` |
/// | an error | `with_header` fails too, and the header is one number | `without_header` |
/// | an error | | `with_header` |
/// | a grid | it has one row | `without_header` |
/// | a grid of `char` | two numbers that fit, or one of which is its width | `with_header` |
/// | a grid of other cells | the header fits | `AmbiguousHeader` |
/// | a grid | | `without_header` |
///
/// `Display` leaves out its header only where this gives `without_header`.
fn choose<S: Syntax>(
    without_header: Reading<S::Cell>,
    with_header: Reading<S::Cell>,
    header: SizeHeader,
) -> Reading<S::Cell> {
    let is_side = |len: usize| len == header.rows || len == header.cols;
    let grid = match without_header {
        Err(ParseError { kind: Kind::Ragged { found, .. }, .. }) if is_side(found) => {
            return with_header;
        }
        Err(error) if with_header.is_err() && header.form == Form::Side => return Err(error),
        Err(_) => return with_header,
        Ok(grid) => grid,
    };
    // The shape below the first line.
    let rows = grid.rows() - 1;
    let cols = grid.cols();
    let fits = with_header.is_ok() || (cols, rows) == (header.rows, header.cols);
    match (S::TAKES_ANY, header.form) {
        _ if rows == 0 => Ok(grid),
        (true, Form::Pair) if fits || is_side(cols) => with_header,
        (false, _) if fits => {
            Err(ParseError::at(header.line, header.line.text, Kind::AmbiguousHeader { rows, cols }))
        }
        _ => Ok(grid),
    }
}

/// The number of rows, if all are equally long runs of several digits.
fn packed_digits(lines: &[Line]) -> Option<usize> {
    let runs = lines.iter().map(|line| line.content().trim_start()).filter(|run| !run.is_empty());
    let len = runs.clone().next()?.len();
    let is_run = |run: &str| run.len() == len && run.bytes().all(|byte| byte.is_ascii_digit());
    (len > 1 && runs.clone().all(is_run)).then(|| runs.count())
}

/// `#` may be a cell, so a comment must have a word, or else a damaged row would pass for one.
fn is_comment(line: Line) -> bool {
    let has_word = line.text.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
    let has_only_letters =
        || line.words().skip(1).all(|word| word.chars().all(char::is_alphabetic));
    (line.text.starts_with("# ") || line.text.starts_with('!'))
        && (has_word || has_only_letters() && line.words().nth(1).is_some())
}

/// Whether `lines` are a table as pandas writes it: an empty corner, then names or 0, 1, 2...
/// above rows that are numbered alike.
fn has_headings(lines: &[Line]) -> bool {
    let counts = |(word, index): (&str, usize)| word.parse() == Ok(index);
    let is_name =
        |word: &str| word.starts_with(char::is_alphabetic) && word.parse::<f64>().is_err();
    let labels = lines[1..].iter().filter_map(|line| line.words().next());
    lines[0].text.trim_start_matches('"').starts_with(text::SEPARATORS)
        && (lines[0].words().all(is_name)
            || lines[0].words().zip(0..).chain(labels.zip(0..)).all(counts))
}

//! Tells the rows from what stands above them: comments, a title, a size or column headings.
//!
//! The text is read as rows alone and, if it starts with a size, as that size and its rows. A
//! reading that works is taken, and two that work are an error.

use super::size::{Form, Size};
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
                let size = Size::stated(line, header).ok_or_else(error)?;
                self.read_rows(&lines, Some(size), self.skip_cols, syntax)
            }
        }
    }

    fn read_by_rules<S: Syntax<Cell = T>>(
        &self,
        lines: &[Line],
        first: Line,
        syntax: &mut S,
    ) -> Reading<T> {
        let top = &lines[first.number - lines[0].number..];
        let plain = match packed_digits(top).filter(|_| S::IS_NUMBER) {
            Some(rows) => Err(ParseError::at(first, first.text, Kind::PackedDigits { rows })),
            None => self.read_rows(lines, None, self.skip_cols, syntax),
        };
        let is_no_row = |error: &ParseError| {
            matches!(error.kind, Kind::Unexpected { .. } | Kind::MixedSeparators { .. })
                && error.line == first.number
        };
        let has_title = plain.as_ref().is_err_and(is_no_row);
        if has_title && is_comment(first) {
            let next = top.iter().position(|&line| !line.is_blank() && !is_comment(line));
            if let Some(next) = next {
                return self.read_by_rules(&top[next..], top[next], syntax);
            }
        }
        if has_title && self.skip_cols == 0 && has_headings(top) {
            return self.read_rows(&top[1..], None, 1, syntax);
        }
        // A line of numbers is a damaged row, and what follows it is no size.
        let is_numbers = first.words().all(|word| word.parse::<f64>().is_ok());
        let mut starts = 0..if has_title && !is_numbers { top.len() } else { 1 };
        let Some(size) = starts.find_map(|start| Size::at_start(&top[start..])) else {
            return plain.map_err(|error| if has_title { error.in_first_line() } else { error });
        };
        let sized = self.read_rows(top, Some(size), self.skip_cols, syntax);
        let is_size = has_title || matches!(size.form, Form::Product);
        if is_size { sized } else { choose::<S>(plain, sized, size) }
    }
}

/// Chooses between reading a size that could be a row as one, and as the size. `Display` leaves
/// out its header only where this gives `plain`.
fn choose<S: Syntax>(
    plain: Reading<S::Cell>,
    sized: Reading<S::Cell>,
    size: Size,
) -> Reading<S::Cell> {
    let is_side = |len: usize| len == size.rows || len == size.cols;
    let grid = match plain {
        Ok(grid) => grid,
        Err(ParseError { kind: Kind::Ragged { found, .. }, .. }) if is_side(found) => return sized,
        Err(error) => {
            return sized.map_err(|own| if size.form == Form::Side { error } else { own });
        }
    };
    let (rows, cols) = (grid.rows() - 1, grid.cols());
    let fits = sized.is_ok() || (cols, rows) == (size.rows, size.cols);
    match (S::TAKES_ANY, size.form) {
        _ if rows == 0 => Ok(grid),
        (true, Form::Pair) if fits || is_side(cols) => sized,
        (false, _) if fits => {
            Err(ParseError::at(size.line, size.line.text, Kind::AmbiguousHeader { rows, cols }))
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

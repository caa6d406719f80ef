//! Tells the rows from what stands above them: comments, a title, a size or column headings.

use super::cell::{Cell, CellKind};
use super::rows::{Reader, Reading};
use super::size::{Form, Size};
use super::{Header, ParseError, ParseErrorKind as Kind};
use crate::text::{Line, SEPARATORS, excerpt};

impl<T, F: FnMut(&str) -> Cell<T> + Clone> Reader<'_, T, F> {
    /// Reads `lines` below the stated `header`, or else by the default rules.
    pub fn read(self, lines: &[Line], header: Option<Header>) -> Reading<T> {
        let first = lines.iter().copied().find(|line| !line.is_blank());
        let first = first.unwrap_or(Line { number: 1, text: "" });
        let size = Size::on_line(first);
        let pair = size.filter(|size| matches!(size.form, Form::Pair | Form::Product));
        let stated = match header {
            None => return self.read_by_rules(lines, first),
            Some(Header::None) => return self.read_rows(lines, None),
            Some(Header::RowsFirst) => pair.ok_or("two numbers"),
            Some(Header::WidthFirst) => pair.map(Size::swapped).ok_or("two numbers"),
            Some(Header::Side) => size.filter(|size| size.form == Form::Side).ok_or("one number"),
        };
        let error = |expected| Kind::Unexpected { found: excerpt(first.text), expected }.on(first);
        self.read_rows(lines, Some(stated.map_err(error)?))
    }

    /// Reads `lines` as rows and, if they have a size, as that size and its rows. `first` is the
    /// first that is not blank. If it is no row, it is a comment, headings, a size or a title.
    fn read_by_rules(self, lines: &[Line], first: Line) -> Reading<T> {
        if self.kind == CellKind::Number
            && let Some(rows) = packed_digits(lines)
        {
            return Err(Kind::PackedDigits { rows }.on(first));
        }
        // Padding would fill the empty corner, and so turn the headings into cells.
        let from_first = &lines[lines.partition_point(|line| line.number < first.number)..];
        if self.pad.is_some() && self.has_headings(from_first) {
            return self.read_below_headings(from_first);
        }
        let mut plain = self.read_rows(lines, None);
        let mut has_title = false;
        if let Err(error) = &mut plain
            && error.line == first.number
            && matches!(error.kind, Kind::Unexpected { .. } | Kind::MixedSeparators { .. })
        {
            let is_content = |line: &Line| !line.is_blank() && !is_comment(*line);
            let start = lines.iter().position(is_content).unwrap_or(0);
            if lines[start].number > first.number {
                return self.read_by_rules(&lines[start..], lines[start]);
            }
            if self.has_headings(&lines[start..]) {
                return self.read_below_headings(&lines[start..]);
            }
            // A line of numbers is a damaged row, and what follows it is no size.
            has_title = first.words().any(|word| word.parse::<f64>().is_err());
            error.kind = Kind::FirstLine(Box::new(error.kind.clone()));
        }
        let Some(size) = Size::find(lines, has_title) else { return plain };
        self.choose(plain, lines, size)
    }

    /// Whether `lines` are a table as pandas writes it: an empty corner, then names or 0, 1, 2...
    /// above rows that are numbered alike. A cell such as `TRUE` or `NaN` is no name.
    fn has_headings(&self, lines: &[Line]) -> bool {
        let [headings, rows @ ..] = lines else { return false };
        let counts = |(word, index): (&str, usize)| word.parse() == Ok(index);
        let is_name = |word: &str| {
            word.starts_with(char::is_alphabetic)
                && word.parse::<f64>().is_err()
                && self.cell.clone()(word).is_err()
        };
        let labels = rows.iter().filter_map(|line| line.words().next());
        self.skip_cols == 0
            && after_empty_corner(*headings).is_some_and(|separator| self.is_margin(separator))
            && (headings.words().all(is_name)
                || headings.words().zip(0..).chain(labels.zip(0..)).all(counts))
    }

    /// The headings give the width, so a last column with no values is not lost.
    fn read_below_headings(self, lines: &[Line]) -> Reading<T> {
        let line = lines[0];
        let separator = after_empty_corner(line);
        let cols = line.fields(|c| Some(c) == separator, None).skip(1).count();
        let rows: Vec<_> = lines[1..].iter().copied().filter(|row| !row.is_blank()).collect();
        let size = Size { rows: rows.len(), cols, form: Form::Named, line };
        Self { skip_cols: 1, ..self }.read_rows(&rows, Some(size))
    }

    /// Chooses between the `plain` reading, in which `size` is a row, and the `sized` one. If only
    /// one can be right it is taken, and if both can it is an error. Among `char`s any size is also
    /// a row, so there a pair of numbers is a size and the other forms are rows.
    ///
    /// `Display` leaves out its header only where this gives `plain`.
    fn choose(&self, plain: Reading<T>, lines: &[Line], size: Size) -> Reading<T> {
        let sized = || self.read_rows(lines, Some(size));
        let grid = match plain {
            _ if size.form == Form::Product => return sized(),
            Err(error) => {
                return sized().map_err(|e| if is_row_after_all(size, &e) { error } else { e });
            }
            Ok(grid) => grid,
        };
        let rows = grid.rows() - 1;
        let cols = grid.cols();
        let may_fit = rows == size.rows || self.pad.is_some();
        let fits = (may_fit && sized().is_ok()) || (cols, rows) == (size.rows, size.cols);
        let has_side = cols == size.rows || cols == size.cols;
        match self.kind {
            _ if rows == 0 => Ok(grid),
            CellKind::Char if size.form == Form::Pair && (fits || has_side) => sized(),
            CellKind::Symbol | CellKind::Number if fits => {
                Err(Kind::AmbiguousHeader { rows, cols }.on(size.line))
            }
            _ => Ok(grid),
        }
    }
}

/// `#` may be a cell, so a comment must have a word or only names, such as `x1,y1`. Otherwise a
/// damaged row would pass for one.
fn is_comment(line: Line) -> bool {
    let rest = line.text.strip_prefix("# ").or(line.text.strip_prefix('!')).unwrap_or("").trim();
    let has_word = rest.split(|c: char| !c.is_alphabetic()).any(|word| word.len() > 1);
    let is_name = |word: &str| {
        word.starts_with(char::is_alphabetic) && word.chars().all(char::is_alphanumeric)
    };
    has_word || !rest.is_empty() && Line { text: rest, ..line }.words().all(is_name)
}

/// A lone number is more likely a row than a size, if `error` shows it to be neither side.
fn is_row_after_all(size: Size, error: &ParseError) -> bool {
    match error.kind {
        _ if size.form != Form::Side => false,
        Kind::WrongHeader { found: (_, cols), .. } => cols != size.cols,
        _ => matches!(error.kind, Kind::TooLarge(_)),
    }
}

/// The number of rows, if all are equally long runs of several digits.
fn packed_digits(lines: &[Line]) -> Option<usize> {
    let runs = lines.iter().map(|line| line.content().trim_start()).filter(|run| !run.is_empty());
    let len = runs.clone().next()?.len();
    let is_run = |run: &str| run.len() == len && run.bytes().all(|byte| byte.is_ascii_digit());
    (len > 1 && runs.clone().all(is_run)).then(|| runs.count())
}

/// The separator after the first field of `line`, if that field is empty and others follow.
fn after_empty_corner(line: Line) -> Option<char> {
    line.content().trim_start_matches('"').chars().next().filter(|c| SEPARATORS.contains(c))
}

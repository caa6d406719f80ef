//! Which lines of a text are the title, the size header and the rows.

use super::fields::{Line, is_separator};
use super::{ParseError, ParseErrorKind};
use crate::grid::{Grid, Shape};

/// Appends a line's cells: none, if it is blank.
type ReadRow<'a, T> = dyn FnMut(Line, &mut Vec<T>) -> Result<(), ParseError> + 'a;

/// A line of the form `rows cols` or `rows x cols`.
#[derive(Clone, Copy)]
pub(super) struct Header<'a> {
    line: Line<'a>,
    rows: usize,
    cols: usize,
    /// Whether it has the `x`, and so cannot be a row.
    explicit: bool,
}

impl<'a> Header<'a> {
    pub fn read(line: Line<'a>) -> Option<Self> {
        let is_times = |c| matches!(c, 'x' | 'X' | '×');
        let fields = line.text[line.content()]
            .split(|c| is_separator(c) || is_times(c) || c.is_whitespace());
        // Digits that overflow are a size all the same, and past the limit.
        let mut sides = fields.filter(|field| !field.is_empty()).map(|field| {
            field
                .bytes()
                .all(|byte| byte.is_ascii_digit())
                .then(|| field.parse().unwrap_or(usize::MAX))
        });
        let (rows, cols) = (sides.next()??, sides.next()??);
        let explicit = [" x ", " X ", " × "].iter().any(|times| line.text.contains(times));
        sides.next().is_none().then_some(Self { line, rows, cols, explicit })
    }
}

pub(super) fn parse<T>(text: &str, read_row: &mut ReadRow<T>) -> Result<Grid<T>, ParseError> {
    let text = text.trim_start_matches('\u{feff}');
    let lines = text.split(if text.contains('\n') { '\n' } else { '\r' }).zip(1..);
    let lines = lines.map(|(text, number)| Line { number, text: text.trim_end_matches('\r') });
    let header = find_header(lines.clone(), read_row)?;
    if let Some(Header { line, rows, cols, .. }) = header {
        Shape::new(rows, cols).map_err(|error| line.error(0, error.into()))?;
    }

    let (mut shape, mut cells) = (Shape::default(), Vec::new());
    let (mut first_row, mut spare_row) = (None, None);
    for line in lines.clone().skip(header.map_or(0, |header| header.line.number)) {
        read_row(line, &mut cells).map_err(|error| {
            let could_be_title = header.is_none() && first_row.is_none();
            if could_be_title {
                ParseError { kind: ParseErrorKind::FirstLine(Box::new(error.kind)), ..error }
            } else {
                error
            }
        })?;
        let found = cells.len() - shape.len();
        if found == 0 {
            continue;
        }
        let first = *first_row.get_or_insert(line);
        if shape.rows > 0 && found != shape.cols {
            // Blame the row that the header does not bear out.
            return Err(match header {
                Some(header) if header.cols == found => ragged(first, found, shape.cols, read_row),
                _ => ragged(line, shape.cols, found, read_row),
            });
        }
        if header.is_some_and(|header| header.rows == shape.rows) {
            spare_row = Some(line);
        }
        shape = Shape::new(shape.rows + 1, found).map_err(|error| line.error(0, error.into()))?;
    }

    if let Some(Header { line, rows, cols, .. }) = header {
        if cells.is_empty() && rows * cols == 0 {
            shape = Shape { rows, cols };
        } else if shape != (Shape { rows, cols }) {
            let (header, found) = ((rows, cols), (shape.rows, shape.cols));
            let line = spare_row.filter(|_| cols == shape.cols).unwrap_or(line);
            return Err(line.error(0, ParseErrorKind::WrongHeader { header, found }));
        }
    } else if let Some(line) = first_row.filter(|_| shape.cols == 1 && are_packed_digits(lines)) {
        return Err(line.error(0, ParseErrorKind::PackedDigits { rows: shape.rows }));
    }
    Ok(Grid::from_parts(shape, cells))
}

/// Whether the lines that are not blank are equally long runs of several digits.
fn are_packed_digits<'a>(lines: impl Iterator<Item = Line<'a>>) -> bool {
    let mut runs =
        lines.map(|line| &line.text[line.content()]).filter(|run| !run.is_empty()).peekable();
    let len = runs.peek().map_or(0, |run| run.len());
    len > 1 && runs.all(|run| run.len() == len && run.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The header is the first line, or the first of its form below a line that is no row.
fn find_header<'a, T>(
    lines: impl Iterator<Item = Line<'a>> + Clone,
    read_row: &mut ReadRow<T>,
) -> Result<Option<Header<'a>>, ParseError> {
    let mut widths = lines.clone().map(|line| (line, width(line, read_row)));
    let Some((first, first_width)) = widths.find(|&(_, width)| width != Some(0)) else {
        return Ok(None);
    };
    let is_title = first_width.is_none();
    let header = if is_title { lines.clone().find_map(Header::read) } else { Header::read(first) };
    let Some(header) = header else { return Ok(None) };
    let Some(own_width) = width(header.line, read_row).filter(|_| !header.explicit) else {
        return Ok(Some(header));
    };

    // It reads as a row too, so the rows below must tell.
    let below = lines.skip(header.line.number).map(|line| width(line, read_row));
    let mut below = below.filter(|&width| width != Some(0));
    let Some(Some(next_width)) = below.next() else { return Ok(None) };
    if next_width != own_width {
        return Ok([header.cols, header.rows].contains(&next_width).then_some(header));
    }
    if header.cols == own_width && header.rows == below.count() + 1 {
        let Header { line, rows, cols, .. } = header;
        return Err(line.error(0, ParseErrorKind::AmbiguousHeader { rows, cols }));
    }
    Ok(None)
}

/// How many cells a line has, if it is a row.
fn width<T>(line: Line, read_row: &mut ReadRow<T>) -> Option<usize> {
    let mut cells = Vec::new();
    read_row(line, &mut cells).ok().map(|()| cells.len())
}

/// An error at the row's first spare cell, or at its end if it is short.
fn ragged<T>(line: Line, expected: usize, found: usize, read_row: &mut ReadRow<T>) -> ParseError {
    let starts: Vec<usize> = line.text.char_indices().map(|(at, _)| at).collect();
    let fitting = starts.partition_point(|&at| {
        let text = &line.text[..at + line.text[at..].chars().next().map_or(0, char::len_utf8)];
        width(Line { text, ..line }, read_row).is_none_or(|width| width <= expected)
    });
    let at = starts.get(fitting).copied().unwrap_or(line.text.len());
    line.error(at, ParseErrorKind::Ragged { expected, found })
}

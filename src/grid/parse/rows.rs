//! From lines to rows of cells, and from rows to a grid.

use super::size::{Form, Size};
use super::syntax::Syntax;
use super::{GridFormat, ParseError, ParseErrorKind as Kind};
use crate::grid::dense::Grid;
use crate::grid::geometry::Shape;
use crate::text::{Line, SEPARATORS, Splitter, is_between_words, is_padding};

impl<T> GridFormat<T> {
    /// Reads every line, or those below `size`, as a row.
    pub(super) fn read_rows<S: Syntax<Cell = T>>(
        &self,
        lines: &[Line],
        size: Option<Size>,
        skip_cols: usize,
        syntax: &mut S,
    ) -> Result<Grid<T>, ParseError> {
        let error = |line: Line, kind| ParseError::at(line, line.text, kind);
        let shape = |line, rows, cols| Shape::new(rows, cols).map_err(|e| error(line, e.into()));
        let stated = size.map(|size| shape(size.line, size.rows, size.cols)).transpose()?;
        let stated_cols = size.map(|size| size.cols);
        syntax.reset();
        let splitter = Splitter::default();
        let mut reader =
            RowReader { format: self, syntax, splitter, skip_cols, stated_cols, cells: Vec::new() };

        let mut found = Shape::default();
        // Only padding needs more than the last.
        let mut rows: Vec<Row> = Vec::new();
        for &line in
            lines.iter().filter(|line| size.is_none_or(|size| line.number > size.line.number))
        {
            let row = reader.read(line)?;
            if row.width == 0 || size.is_some_and(|size| size.form == Form::Pbm) {
                continue;
            }
            let last = rows.last().unwrap_or(&row);
            let skipped = (last.line.number + 1).min(line.number) - lines[0].number
                ..line.number - lines[0].number;
            let gap = lines[skipped].iter().find(|line| line.text.contains(SEPARATORS));
            let is_uneven = row.indent.zip(last.indent).is_some_and(|(own, above)| own != above);
            if is_uneven && (self.pad.is_some() || line.text.len() == last.line.text.len()) {
                return Err(error(line, Kind::UnevenIndent));
            } else if self.pad.is_some() {
                let height = line.number + 1 - rows.first().unwrap_or(&row).line.number;
                found =
                    shape(line, height, found.cols.max(row.width).max(stated_cols.unwrap_or(0)))?;
            } else if let (Some(&gap), None) = (gap, size) {
                return Err(error(gap, Kind::EmptyRow));
            } else if row.width != last.width {
                // Blame the row that the header does not bear out.
                let (odd, usual) =
                    if stated_cols == Some(row.width) { (last, &row) } else { (&row, last) };
                return Err(reader.ragged(odd, usual.width));
            } else {
                found = shape(line, found.rows + 1, row.width)?;
                rows.clear();
            }
            rows.push(row);
        }

        if let Some((size, stated)) = size.zip(stated) {
            if rows.is_empty() && reader.cells.len() == stated.len() {
                found = stated;
            } else if found != stated {
                let (header, found) = ((size.rows, size.cols), (found.rows, found.cols));
                return Err(error(size.line, Kind::WrongHeader { header, found }));
            }
        }
        let Some((pad, copy)) = self.pad.as_ref().filter(|_| reader.cells.len() < found.len())
        else {
            return Ok(Grid::from_parts(found, reader.cells));
        };
        let mut cells = reader.cells.into_iter();
        let mut padded = Vec::with_capacity(found.len());
        for row in &rows {
            padded.resize_with((row.line.number - rows[0].line.number) * found.cols, || copy(pad));
            padded.extend(cells.by_ref().take(row.width));
        }
        padded.resize_with(found.len(), || copy(pad));
        Ok(Grid::from_parts(found, padded))
    }
}

struct Row<'a> {
    line: Line<'a>,
    width: usize,
    /// The bytes before its first cell, if it is packed.
    indent: Option<usize>,
}

struct RowReader<'r, S: Syntax> {
    format: &'r GridFormat<S::Cell>,
    syntax: &'r mut S,
    splitter: Splitter,
    skip_cols: usize,
    /// A run of this many digits is a packed row, even of numbers.
    stated_cols: Option<usize>,
    cells: Vec<S::Cell>,
}

impl<S: Syntax> RowReader<'_, S> {
    /// Appends a line's cells: none, if it is blank.
    fn read<'a>(&mut self, line: Line<'a>) -> Result<Row<'a>, ParseError> {
        let Self { syntax, cells, .. } = self;
        let before = cells.len();
        // White space and separators are part of the row where they stand for cells.
        let text =
            line.text.trim_end_matches(|c| is_between_words(c) && syntax.symbol(c).is_none());
        let packed =
            text.trim_start_matches(|c| (is_padding(c) || c == '"') && syntax.symbol(c).is_none());
        let may_be_packed = match S::IS_NUMBER {
            true => {
                self.stated_cols == Some(packed.len()) && packed.bytes().all(|b| b.is_ascii_digit())
            }
            false => packed.len() == 1 || syntax.field(packed).is_none(),
        };
        if may_be_packed {
            let is_read = self.skip_cols == 0 && syntax.packed_row(packed, cells);
            let mut symbols = if is_read { "" } else { packed }.char_indices().skip(self.skip_cols);
            let Some((at, stray)) =
                symbols.find(|&(_, c)| syntax.symbol(c).map(|cell| cells.push(cell)).is_none())
            else {
                let width = cells.len() - before;
                return Ok(Row { line, width, indent: Some(text.len() - packed.len()) });
            };
            if !packed.contains(is_between_words) {
                return Err(ParseError::unexpected(
                    line,
                    &packed[at..][..stray.len_utf8()],
                    syntax.expected(),
                ));
            }
            cells.truncate(before);
        }
        let first = line.separator();
        for field in self.splitter.fields(line, first).skip(self.skip_cols) {
            let pad = self.format.pad.as_ref().filter(|_| field.is_empty());
            let Some(cell) = syntax.field(field).or_else(|| pad.map(|(pad, copy)| copy(pad)))
            else {
                return Err(match field.chars().find(|c| SEPARATORS.contains(c)) {
                    Some(second) => {
                        ParseError::at(line, field, Kind::MixedSeparators { first, second })
                    }
                    None => ParseError::unexpected(line, field, syntax.expected()),
                });
            };
            cells.push(cell);
        }
        Ok(Row { line, width: cells.len() - before, indent: None })
    }

    /// An error at the row's first spare cell, or at its end if it is short.
    fn ragged(&mut self, &Row { line, width, indent }: &Row, expected: usize) -> ParseError {
        let fitting = self.skip_cols + expected;
        let spare = match indent {
            Some(indent) => line.text[indent..].split_inclusive(|_| true).nth(fitting),
            None => self.splitter.fields(line, line.separator()).nth(fitting),
        };
        let at = spare.unwrap_or(&line.text[line.text.len()..]);
        ParseError::at(line, at, Kind::Ragged { expected, found: width })
    }
}

//! From lines to a grid. A row is *packed*, with a character for each cell as in `#..#`, or has
//! *fields* between separators, as in `1,0,0,1`.

use super::cell::{AppendRow, Cell, CellKind};
use super::size::{Form, Size};
use super::{ParseError, ParseErrorKind as Kind, format::Pad};
use crate::grid::{dense::Grid, geometry::Shape};
use crate::text::{Line, SEPARATORS, excerpt, is_between_words, is_padding};

pub(super) type Reading<T> = Result<Grid<T>, ParseError>;

/// How to read the rows of one text.
pub(super) struct Reader<'f, T, F> {
    /// Each use takes a clone, so that one attempt leaves no trace in the next.
    pub cell: F,
    pub append_row: Option<AppendRow<T>>,
    pub kind: CellKind,
    pub skip_cols: usize,
    pub pad: Option<&'f Pad<T>>,
}

/// How a line is cut into cells.
#[derive(Clone, Copy)]
enum Cut<'a> {
    /// Into the characters of this part of it.
    Packed(&'a str),
    /// At this separator.
    Fields(char),
}

impl<T, F: FnMut(&str) -> Cell<T> + Clone> Reader<'_, T, F> {
    /// Reads every line, or those below `size`, as a row.
    pub fn read_rows(&self, lines: &[Line], size: Option<Size>) -> Reading<T> {
        let lines = self.row_lines(lines, size);
        let shape = self.shape(&lines, size)?;
        let mut cell = self.cell.clone();
        // The shape may be a false header's, so the text bounds what is set aside.
        let bytes: usize = lines.iter().map(|line| line.text.len()).sum();
        let mut cells = Vec::with_capacity(shape.len().min(bytes));
        let mut packed_above = None;
        for line in lines {
            let start = cells.len();
            let cut = self.cut(line, size);
            let place =
                |col| self.texts(line, size).nth(col).unwrap_or(&line.text[line.text.len()..]);
            self.push_cells(line, cut, &mut cell, &mut cells)
                .map_err(|expected| bad_cell(line, place(cells.len() - start), expected))?;
            if size.is_some_and(|size| size.form == Form::Pbm) {
                continue;
            }
            // An indent probably stands for cells if it makes the lines equally long. Padding goes
            // on the right, so it would hide them.
            if let Cut::Packed(text) = cut
                && !text.is_empty()
                && let Some((above, indent)) = packed_above.replace((line, line.column(text)))
                && indent != line.column(text)
                && (self.pad.is_some() || above.text.len() == line.text.len())
            {
                return Err(Kind::UnevenIndent.on(line));
            }
            let found = cells.len() - start;
            let expected = shape.cols;
            match self.pad {
                _ if found == expected => {}
                Some((pad, copy)) if found < expected => {
                    cells.resize_with(start + expected, || copy(pad));
                }
                _ if found == 0 && line.is_blank() => return Err(Kind::EmptyRow.on(line)),
                _ => return Err(Kind::Ragged { expected, found }.at(line, place(expected))),
            }
        }
        match size {
            // This comes last, as a stray line is a better cause to name than the count of rows.
            Some(size) if (size.rows, size.cols) != (shape.rows, shape.cols) => {
                Err(wrong_size(size, shape.rows, shape.cols))
            }
            // PBM's lines are not rows, so its cells are reported as a single row.
            Some(size) if cells.len() != shape.len() => Err(wrong_size(size, 1, cells.len())),
            _ => Ok(Grid::from_parts(shape, cells)),
        }
    }

    /// Appends the cells of `line`, up to the first that is none.
    #[inline(never)]
    fn push_cells(&self, line: Line, cut: Cut, cell: &mut F, cells: &mut Vec<T>) -> Cell<()> {
        match cut {
            // Knowing that each text is one byte long makes `parse_with` four times as fast.
            Cut::Packed(text) if text.is_ascii() => {
                let row = text.as_bytes().get(self.skip_cols..).unwrap_or_default();
                if let Some(append_row) = self.append_row
                    && (self.kind == CellKind::Char || has_two_signs(row, cell))
                {
                    append_row(row, cells);
                    return Ok(());
                }
                for &byte in row {
                    cells.push(read_ascii(byte, cell)?);
                }
            }
            Cut::Packed(text) => {
                for c in text.chars().skip(self.skip_cols) {
                    cells.push(cell(c.encode_utf8(&mut [0; 4]))?);
                }
            }
            Cut::Fields(separator) => {
                for field in line.fields(|c| c == separator, None).skip(self.skip_cols) {
                    cells.push(match self.pad {
                        Some((pad, copy)) if field.is_empty() => copy(pad),
                        _ => cell(field)?,
                    });
                }
            }
        }
        Ok(())
    }

    /// The text of each cell of `line`, to measure it or to place an error.
    fn texts<'a>(&self, line: Line<'a>, size: Option<Size>) -> impl Iterator<Item = &'a str> {
        let texts: Box<dyn Iterator<Item = _>> = match self.cut(line, size) {
            Cut::Packed(text) => Box::new(text.split_inclusive(|_| true)),
            Cut::Fields(separator) => Box::new(line.fields(move |c| c == separator, None)),
        };
        texts.skip(self.skip_cols)
    }

    /// The lines that are rows. A blank line between rows is one only if there is padding.
    fn row_lines<'a>(&self, lines: &[Line<'a>], size: Option<Size>) -> Vec<Line<'a>> {
        let is_blank = |line: &Line| line.text.chars().all(|c| self.is_margin(c));
        let is_above = |line: &Line| size.is_some_and(|size| line.number <= size.line.number);
        let mut rows: Vec<_> =
            lines.iter().copied().skip_while(|line| is_above(line) || is_blank(line)).collect();
        while rows.pop_if(|line| is_blank(line)).is_some() {}
        // A line such as `,,` may be a row that has lost its cells. A size would show that.
        let may_be_row = |line: &Line| size.is_none() && line.text.contains(SEPARATORS);
        rows.retain(|line| self.pad.is_some() || !is_blank(line) || may_be_row(line));
        rows
    }

    /// The stated size, if there are that many rows. Otherwise the first row gives the width or,
    /// with padding, the longest.
    fn shape(&self, rows: &[Line], size: Option<Size>) -> Result<Shape, ParseError> {
        let shape =
            |rows, cols, line| Shape::new(rows, cols).map_err(|e| Kind::TooLarge(e).on(line));
        if let Some(size) = size {
            let stated = shape(size.rows, size.cols, size.line)?;
            if size.form == Form::Pbm || rows.len() == stated.rows_with_cells() {
                return Ok(stated);
            }
        }
        let measured = rows.iter().take(if self.pad.is_some() { rows.len() } else { 1 });
        let widest = measured.map(|&line| self.texts(line, size).count()).max().unwrap_or(0);
        // A row whose cells are all skipped is too short, not a grid with no columns.
        rows.last().map_or(Ok(Shape::default()), |&last| shape(rows.len(), widest.max(1), last))
    }

    /// A line has fields if it has a separator that is no cell, or is one cell, such as `true`.
    /// Digits are packed cells of numbers only if there are as many as `size` has columns.
    fn cut<'a>(&self, line: Line<'a>, size: Option<Size>) -> Cut<'a> {
        let is_indent = |c| (is_padding(c) || c == '"') && self.is_margin(c);
        let text = line.text.trim_end_matches(|c| self.is_margin(c)).trim_start_matches(is_indent);
        let is_digits = || text.bytes().all(|byte| byte.is_ascii_digit());
        let may_be_packed = match self.kind {
            CellKind::Number => size.is_some_and(|size| size.cols == text.len()) && is_digits(),
            _ => text.parse::<char>().is_ok() || self.cell.clone()(text).is_err(),
        };
        match line.separators().find(|&c| self.is_margin(c)) {
            None if may_be_packed => Cut::Packed(text),
            separator => Cut::Fields(separator.unwrap_or('\t')),
        }
    }

    /// Whether `c` may stand between or beside cells, and is not one itself.
    pub fn is_margin(&self, c: char) -> bool {
        is_between_words(c) && self.cell.clone()(c.encode_utf8(&mut [0; 4])).is_err()
    }
}

#[inline(always)]
fn read_ascii<T>(byte: u8, cell: &mut impl FnMut(&str) -> Cell<T>) -> Cell<T> {
    cell(char::from(byte & 0x7f).encode_utf8(&mut [0]))
}

/// Whether `row` has no more than two different bytes, and `cell` takes them in their order.
fn has_two_signs<T>(row: &[u8], cell: &mut impl FnMut(&str) -> Cell<T>) -> bool {
    let Some(&first) = row.first() else { return true };
    let other = row.iter().fold(0, |bits, &byte| bits | (byte ^ first)) ^ first;
    row.iter().fold(true, |all, &byte| all & ((byte == first) | (byte == other)))
        && [first, other].into_iter().all(|byte| read_ascii(byte, cell).is_ok())
}

#[cold]
fn bad_cell(line: Line, text: &str, expected: &'static str) -> ParseError {
    let kind = match line.separators().next().zip(text.chars().find(|c| SEPARATORS.contains(c))) {
        Some((first, second)) if first != second => Kind::MixedSeparators { first, second },
        _ => Kind::Unexpected { found: excerpt(text), expected },
    };
    kind.at(line, text)
}

fn wrong_size(size: Size, rows: usize, cols: usize) -> ParseError {
    Kind::WrongHeader { header: (size.rows, size.cols), found: (rows, cols) }.on(size.line)
}

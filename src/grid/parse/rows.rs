//! From lines to a grid: checks that the rows agree with each other and with any size header.

use super::format::Pad;
use super::row_reader::{Row, RowReader};
use super::size::{Form, SizeHeader};
use super::syntax::Syntax;
use super::{GridFormat, ParseError, ParseErrorKind as Kind};
use crate::grid::dense::Grid;
use crate::grid::geometry::Shape;
use crate::text::{Line, SEPARATORS};

impl<T> GridFormat<T> {
    /// Reads every line, or those below `header`, as a row.
    pub(super) fn read_rows<S: Syntax<Cell = T>>(
        &self,
        lines: &[Line],
        header: Option<SizeHeader>,
        skip_cols: usize,
        syntax: &mut S,
    ) -> Result<Grid<T>, ParseError> {
        let mut body = lines;
        if let Some(header) = header {
            // A size past the limit is reported before any fault in the rows.
            stated_shape(header)?;
            body = &lines[lines.partition_point(|line| line.number <= header.line.number)..];
        }
        let stated_cols = header.map(|header| header.cols);
        let reader = RowReader::new(syntax, self.pad.as_ref(), skip_cols, stated_cols);
        match (header, &self.pad) {
            (Some(header), _) if header.form == Form::Pbm => read_wrapped(reader, body, header),
            (_, Some(pad)) => read_padded(reader, body, header, pad),
            (_, None) => read_equal(reader, body, header),
        }
    }
}

/// Reads rows that must be equally wide. Blank lines are passed over.
fn read_equal<S: Syntax>(
    mut reader: RowReader<S>,
    lines: &[Line],
    header: Option<SizeHeader>,
) -> Result<Grid<S::Cell>, ParseError> {
    let mut found = Shape::default();
    let mut above: Option<Row> = None;
    // A line such as `,,` between two rows is a row that has lost its cells. Under a header it is
    // passed over, as the number of rows is checked.
    let mut empty_row = None;
    for &line in lines {
        let row = reader.read(line)?;
        if row.width == 0 {
            if header.is_none() && above.is_some() && line.text.contains(SEPARATORS) {
                empty_row.get_or_insert(line);
            }
            continue;
        }
        if let Some(above) = above {
            // If the lines are equally long, the indentation probably stands for cells.
            if row.is_indented_unlike(above) && line.text.len() == above.line.text.len() {
                return Err(error_at(line, Kind::UnevenIndent));
            }
            if let Some(empty_row) = empty_row {
                return Err(error_at(empty_row, Kind::EmptyRow));
            }
            if row.width != above.width {
                // Blame the row that the header does not bear out.
                return Err(match header.is_some_and(|header| header.cols == row.width) {
                    true => reader.ragged(above, row.width),
                    false => reader.ragged(row, above.width),
                });
            }
        }
        found = shape_at(line, found.rows + 1, row.width)?;
        above = Some(row);
    }
    Ok(Grid::from_parts(check_header(header, found)?, reader.into_cells()))
}

/// Reads rows of any width, and fills them up with `pad`. A blank line between rows is a row.
fn read_padded<S: Syntax>(
    mut reader: RowReader<S>,
    lines: &[Line],
    header: Option<SizeHeader>,
    pad: &Pad<S::Cell>,
) -> Result<Grid<S::Cell>, ParseError> {
    let least_cols = header.map_or(0, |header| header.cols);
    let mut found = Shape::default();
    let mut rows: Vec<Row> = Vec::new();
    for &line in lines {
        let row = reader.read(line)?;
        if row.width == 0 {
            continue;
        }
        // Padding goes on the right, so it would hide cells that are missing on the left.
        if rows.last().is_some_and(|&above| row.is_indented_unlike(above)) {
            return Err(error_at(line, Kind::UnevenIndent));
        }
        rows.push(row);
        let height = line.number + 1 - rows[0].line.number;
        found = shape_at(line, height, found.cols.max(row.width).max(least_cols))?;
    }
    let shape = check_header(header, found)?;
    Ok(Grid::from_parts(shape, pad_cells(reader.into_cells(), &rows, shape, pad)))
}

/// Moves the `cells` of `rows` to their places in `shape`, and fills the other places.
fn pad_cells<T>(cells: Vec<T>, rows: &[Row], shape: Shape, (pad, copy): &Pad<T>) -> Vec<T> {
    if cells.len() == shape.len() {
        return cells;
    }
    let mut cells = cells.into_iter();
    let mut padded = Vec::with_capacity(shape.len());
    for row in rows {
        padded.resize_with((row.line.number - rows[0].line.number) * shape.cols, || copy(pad));
        padded.extend(cells.by_ref().take(row.width));
    }
    padded.resize_with(shape.len(), || copy(pad));
    padded
}

/// Reads as many cells as `header` states, wherever the lines end.
fn read_wrapped<S: Syntax>(
    mut reader: RowReader<S>,
    lines: &[Line],
    header: SizeHeader,
) -> Result<Grid<S::Cell>, ParseError> {
    for &line in lines {
        reader.read(line)?;
    }
    let stated = stated_shape(header)?;
    let cells = reader.into_cells();
    if cells.len() != stated.len() {
        // Lines are not rows here, so the cells are reported as a single row.
        let rows = usize::from(!cells.is_empty());
        return Err(wrong_header(header, shape_at(header.line, rows, cells.len())?));
    }
    Ok(Grid::from_parts(stated, cells))
}

/// The grid's shape, if the one `found` agrees with any `header`. Only a header can give a grid
/// with no cells a side, as in `0 x 3`.
fn check_header(header: Option<SizeHeader>, found: Shape) -> Result<Shape, ParseError> {
    let Some(header) = header else { return Ok(found) };
    let stated = stated_shape(header)?;
    let agrees = found == stated || (found.is_empty() && stated.is_empty());
    if agrees { Ok(stated) } else { Err(wrong_header(header, found)) }
}

fn wrong_header(header: SizeHeader, found: Shape) -> ParseError {
    let stated = (header.rows, header.cols);
    error_at(header.line, Kind::WrongHeader { header: stated, found: (found.rows, found.cols) })
}

fn stated_shape(header: SizeHeader) -> Result<Shape, ParseError> {
    shape_at(header.line, header.rows, header.cols)
}

/// The shape, or an error at `line` if it is too large.
#[inline]
fn shape_at(line: Line, rows: usize, cols: usize) -> Result<Shape, ParseError> {
    Shape::new(rows, cols).map_err(|error| error_at(line, error.into()))
}

fn error_at(line: Line, kind: Kind) -> ParseError {
    ParseError::at(line, line.text, kind)
}

//! How each type of cell is spelled.

use super::size::{Form, Size};
use crate::grid::geometry::Shape;
use crate::text::Line;
use std::{fmt, str::FromStr};

/// A cell that a [`Grid`](crate::Grid) can parse and display. The trait is sealed; for cells of
/// your own, use [`parse_with`](crate::Grid::parse_with) and [`map`](crate::Grid::map).
///
/// | Cell | Read | Written |
/// | --- | --- | --- |
/// | `bool`, and a [`Mask`](crate::Mask) | One sign for unset, `0` or `.`, and one for set, `1`, `#` or `255`, packed or separated; also `true`, `false`, `0.0` and `1.0` | `.` and `#`, packed |
/// | `char` | Every character, so spaces at the end count | Packed |
/// | Integers, floats | Separated; `2.0e+00` is an integer too | With spaces; a width or precision applies to each cell |
///
/// A line is a row. Tabs, semicolons, commas or spaces separate. A byte-order mark, any line ending,
/// blank lines, quotes and trailing separators are passed over, as are comments above the rows.
/// A size may come first: `rows cols`, `rows x cols`, one side, `height` and `width`, `nrows` and
/// `ncols`, or PBM's `P1`. What stands above it is a title. What could be read two ways is an
/// error, which a [`GridFormat`](super::GridFormat) settles.
///
/// What is written parses back, unless a `char` cell is a line break or a byte-order mark. It has
/// a header only where it must: for no cells, a lone column of numbers, or a first row that could
/// pass for a header.
///
/// ```
/// use gridperm::Grid;
///
/// let cheese: Grid<bool> = "Gouda\r\n2 3\r\n0,1,1\r\n1,1,0\r\n".parse()?;
/// assert_eq!(cheese.to_string(), ".##\n##.");
/// let heights: Grid<i32> = "1 -20 3\n4 5 6".parse()?;
/// assert_eq!(format!("{heights:3}"), "  1 -20   3\n  4   5   6");
/// # Ok::<(), gridperm::grid::ParseError>(())
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait TextCell: Spelling {}

/// A cell, or else what should have stood in its place.
pub(super) type Cell<T> = Result<T, &'static str>;

/// Appends a cell for each byte of a packed row, which has been checked. The loop is vectorised, and
/// reads a large grid 3 to 7 times as fast as a cell at a time.
pub(super) type AppendRow<T> = fn(&[u8], &mut Vec<T>);

/// What the rules of reading need to know about a type of cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum CellKind {
    /// Every character is a cell, so every line is a row.
    Char,
    /// Some characters are cells.
    Symbol,
    /// A run of digits is one cell.
    Number,
}

pub(super) trait Spelling: Sized {
    const KIND: CellKind;
    const APPEND_ROW: Option<AppendRow<Self>> = None;

    /// Reads the cells of one grid in turn, and may remember them.
    fn reader() -> impl FnMut(&str) -> Cell<Self> + Clone;

    fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// Whether the rows alone could be misread.
    fn needs_header(_first_row: &[Self], _: Shape) -> bool {
        false
    }
}

impl TextCell for char {}

impl Spelling for char {
    const KIND: CellKind = CellKind::Char;
    const APPEND_ROW: Option<AppendRow<Self>> =
        Some(|row, cells| cells.extend(row.iter().map(|&byte| char::from(byte))));

    fn reader() -> impl FnMut(&str) -> Cell<Self> + Clone {
        |text| text.parse().or(Err("one character"))
    }

    fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(row))
    }

    fn needs_header(first_row: &[Self], _: Shape) -> bool {
        Size::on_line(Line { number: 1, text: &String::from_iter(first_row) })
            .is_some_and(|size| matches!(size.form, Form::Pair | Form::Product))
    }
}

impl TextCell for bool {}

impl Spelling for bool {
    const KIND: CellKind = CellKind::Symbol;
    const APPEND_ROW: Option<AppendRow<Self>> =
        Some(|row, cells| cells.extend(row.iter().map(|sign| sign % 2 == 1)));

    /// Two signs for set cells, or for unset ones, would merge what the text tells apart.
    fn reader() -> impl FnMut(&str) -> Cell<Self> + Clone {
        let mut first_signs = [None; 2];
        move |text| {
            let sign = match *text.as_bytes() {
                [sign @ (b'0' | b'.' | b'1' | b'#')] => sign,
                _ => spelled_sign(text).ok_or("0, 1, '.' or '#'")?,
            };
            // The signs for set cells are odd. A branch on the value would be mispredicted.
            let is_set = sign % 2 == 1;
            let first = *first_signs[usize::from(is_set)].get_or_insert(sign);
            (sign == first).then_some(is_set).ok_or("only one sign for set and one for unset")
        }
    }

    fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_flags(row.iter().copied(), f)
    }
}

/// The sign for a flag such as `TRUE`, `1.0` or `255`. Packed rows such as `01` or `1.` have none.
fn spelled_sign(text: &str) -> Option<u8> {
    match text.as_bytes() {
        [b'0' | b'1', b'.' | b'e' | b'E', b'0' | b'+', ..] | [b'2', ..] => match integer(text)? {
            digit @ (0 | 1) => Some(b'0' + digit),
            byte => (byte == 255).then_some(byte),
        },
        _ if text.eq_ignore_ascii_case("true") => Some(b'1'),
        _ => text.eq_ignore_ascii_case("false").then_some(b'0'),
    }
}

pub(super) fn write_flags(
    flags: impl Iterator<Item = bool>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let signs = flags.map(|set| if set { b'#' } else { b'.' }).collect();
    f.write_str(&String::from_utf8(signs).map_err(|_| fmt::Error)?)
}

macro_rules! numbers {
    ($read:ident: $($number:ty)*) => {$(
        impl TextCell for $number {}

        impl Spelling for $number {
            const KIND: CellKind = CellKind::Number;

            fn reader() -> impl FnMut(&str) -> Cell<Self> + Clone {
                |text| $read(text).ok_or(concat!("a number in the range of ", stringify!($number)))
            }

            fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result {
                row.iter().enumerate().try_for_each(|(col, number)| {
                    f.write_str(if col > 0 { " " } else { "" })?;
                    fmt::Display::fmt(number, f)
                })
            }

            fn needs_header(first_row: &[Self], shape: Shape) -> bool {
                // Loosely, as a precision may round a float into a header.
                let is = |cell: Self, side: usize| (cell as f64 - side as f64).abs() <= 0.5;
                let is_size = |rows, cols| is(rows, shape.rows - 1) && is(cols, 2);
                shape.cols == 1 || matches!(*first_row, [a, b] if is_size(a, b) || is_size(b, a))
            }
        }
    )*};
}

numbers!(integer: u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
numbers!(float: f32 f64);

/// Also as NumPy writes one, `2.0e+00`, as far as a float holds it exactly.
#[inline]
fn integer<T: FromStr + TryFrom<i64>>(text: &str) -> Option<T> {
    let is_whole = |n: &f64| n.fract() == 0.0 && n.abs() < 2_f64.powi(53);
    text.parse().ok().or_else(|| (text.parse().ok().filter(is_whole)? as i64).try_into().ok())
}

/// Digits that round to infinity are out of range.
fn float<T: FromStr + Into<f64> + Copy>(text: &str) -> Option<T> {
    text.parse().ok().filter(|&n: &T| !n.into().is_infinite() || text.contains(['i', 'I']))
}

//! How each type of cell is spelled.

use super::fields::{self, Line};
use super::{ParseError, layout::Header};
use crate::grid::Shape;
use std::fmt;

/// A cell that a [`Grid`](crate::Grid) can parse and display. The trait is sealed; for cells of
/// your own, use [`parse_with`](crate::Grid::parse_with) and [`map`](crate::Grid::map).
///
/// | Cell | Read | Written |
/// | --- | --- | --- |
/// | `bool`, and a [`Mask`](crate::Mask) | `0` or `.`, `1` or `#`, packed or separated; `true` and `false` in any case; `0.0` and `1.0` | `.` and `#`, packed |
/// | `char` | Every character, so there is no title, and spaces at the end count | Packed |
/// | Integers, floats | Separated | With spaces; a width or precision applies to each cell |
///
/// A line is a row. Spaces, tabs, commas or semicolons separate. A byte-order mark, any line
/// ending, blank lines, quotes and trailing separators are passed over. The rows may follow a
/// `rows cols` or `rows x cols` header, and anything above that is a title.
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

pub(super) trait Spelling: Sized {
    /// Appends the line's cells: none, if it is blank.
    fn read_row(line: Line, cells: &mut Vec<Self>) -> Result<(), ParseError>;

    fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// Whether the rows alone could be misread.
    fn needs_header(first_row: &[Self], shape: Shape) -> bool;
}

impl TextCell for bool {}

impl Spelling for bool {
    fn read_row(line: Line, cells: &mut Vec<Self>) -> Result<(), ParseError> {
        // A table, as a branch on the cell's value would be mispredicted.
        const FLAGS: [Option<bool>; 64] = {
            let mut flags = [None; 64];
            (flags[b'0' as usize], flags[b'.' as usize]) = (Some(false), Some(false));
            (flags[b'1' as usize], flags[b'#' as usize]) = (Some(true), Some(true));
            flags
        };
        let symbol = |c| *FLAGS.get(c as usize)?;
        fields::read_symbols(line, cells, "0, 1, '.' or '#'", symbol, spelled_flag)
    }

    fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_flags(row.iter().copied(), f)
    }

    fn needs_header(_: &[Self], _: Shape) -> bool {
        false
    }
}

/// `TRUE` as a spreadsheet saves it, or `1.0` as a table of floats does.
fn spelled_flag(word: &str) -> Option<bool> {
    match word.as_bytes() {
        [b'0' | b'1', b'.', b'0', ..] | [b'0' | b'1', b'e' | b'E', ..] => {
            word.parse().ok().filter(|n: &f64| [0.0, 1.0].contains(n)).map(|n| n == 1.0)
        }
        _ if word.eq_ignore_ascii_case("true") => Some(true),
        _ => word.eq_ignore_ascii_case("false").then_some(false),
    }
}

pub(super) fn write_flags(
    flags: impl Iterator<Item = bool>,
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let signs = flags.map(|set| if set { b'#' } else { b'.' }).collect();
    f.write_str(&String::from_utf8(signs).map_err(|_| fmt::Error)?)
}

impl TextCell for char {}

impl Spelling for char {
    fn read_row(line: Line, cells: &mut Vec<Self>) -> Result<(), ParseError> {
        cells.extend(line.text.chars());
        Ok(())
    }

    fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(row))
    }

    fn needs_header(first_row: &[Self], _: Shape) -> bool {
        Header::read(Line { number: 1, text: &String::from_iter(first_row) }).is_some()
    }
}

macro_rules! numbers {
    ($($number:ty)*) => {$(
        impl TextCell for $number {}

        impl Spelling for $number {
            fn read_row(line: Line, cells: &mut Vec<Self>) -> Result<(), ParseError> {
                let expected = concat!("a number that fits ", stringify!($number));
                fields::read_fields(line, cells, expected, |field| field.parse().ok())
            }

            fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write_numbers(row, f)
            }

            fn needs_header(first_row: &[Self], shape: Shape) -> bool {
                // Loosely, as a precision may round a float into a header.
                let is_near = |cell: Self, side: usize| (cell as f64 - side as f64).abs() <= 0.5;
                shape.cols == 1 || matches!(*first_row, [rows, cols] if is_near(rows, shape.rows - 1) && is_near(cols, 2))
            }
        }
    )*};
}

numbers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize f32 f64);

fn write_numbers(row: &[impl fmt::Display], f: &mut fmt::Formatter<'_>) -> fmt::Result {
    for (col, number) in row.iter().enumerate() {
        if col > 0 {
            f.write_str(" ")?;
        }
        number.fmt(f)?;
    }
    Ok(())
}

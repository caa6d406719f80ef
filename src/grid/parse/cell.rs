//! How each type of cell is spelled.

use super::size::{Form, SizeHeader};
use super::syntax::{Flags, Numbers, Symbols, Syntax, float, integer};
use crate::grid::geometry::Shape;
use crate::text::Line;
use std::fmt;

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

pub(super) trait Spelling: Sized {
    fn syntax() -> impl Syntax<Cell = Self>;

    fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result;

    /// Whether the rows alone could be misread.
    fn needs_header(first_row: &[Self], shape: Shape) -> bool;
}

impl TextCell for char {}

impl Spelling for char {
    fn syntax() -> impl Syntax<Cell = Self> {
        Symbols::<_, true>(Some)
    }

    fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&String::from_iter(row))
    }

    fn needs_header(first_row: &[Self], _: Shape) -> bool {
        SizeHeader::of_numbers(Line { number: 1, text: &String::from_iter(first_row) })
            .is_some_and(|size| size.form != Form::Side)
    }
}

impl TextCell for bool {}

impl Spelling for bool {
    fn syntax() -> impl Syntax<Cell = Self> {
        Flags::default()
    }

    fn write_row(row: &[Self], f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_flags(row.iter().copied(), f)
    }

    fn needs_header(_: &[Self], _: Shape) -> bool {
        false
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
            fn syntax() -> impl Syntax<Cell = Self> {
                Numbers($read, concat!("a number in the range of ", stringify!($number)))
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

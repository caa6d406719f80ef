//! Reads one cell from its text.

use std::str::FromStr;

pub(super) trait Syntax {
    type Cell;
    /// Whether every character is a cell, so that every line is a row.
    const TAKES_ANY: bool = false;
    /// Whether a run of digits is one cell.
    const IS_NUMBER: bool = false;

    /// A cell of a packed row.
    fn symbol(&mut self, c: char) -> Option<Self::Cell> {
        self.field(c.encode_utf8(&mut [0; 4]))
    }

    /// Appends a whole packed row, if it can tell at once that every character is a cell.
    fn packed_row(&mut self, _row: &str, _cells: &mut Vec<Self::Cell>) -> bool {
        false
    }

    /// A cell of a separated row.
    fn field(&mut self, field: &str) -> Option<Self::Cell>;

    /// What should have stood where a cell was refused.
    fn expected(&self) -> &'static str {
        "a cell"
    }

    /// Forgets the cells so far.
    fn reset(&mut self) {}
}

/// A character for each cell, as a closure reads it.
pub(super) struct Symbols<F, const TAKES_ANY: bool>(pub F);

impl<T, F: FnMut(char) -> Option<T>, const TAKES_ANY: bool> Syntax for Symbols<F, TAKES_ANY> {
    type Cell = T;
    const TAKES_ANY: bool = TAKES_ANY;

    fn symbol(&mut self, c: char) -> Option<T> {
        self.0(c)
    }

    /// Widening ASCII is vectorised, which reads a large grid of `char` over twice as fast.
    fn packed_row(&mut self, row: &str, cells: &mut Vec<T>) -> bool {
        let is_row = TAKES_ANY && row.is_ascii();
        if is_row {
            cells.extend(row.bytes().map(|byte| self.0(byte.into()).expect("all are cells")));
        }
        is_row
    }

    fn field(&mut self, field: &str) -> Option<T> {
        self.0(field.parse().ok()?)
    }
}

/// Cells that are set or unset. Two signs for either would merge what the text tells apart.
#[derive(Default)]
pub(super) struct Flags {
    /// The sign that unset cells have had, and that set ones have, or 0.
    signs: [u8; 2],
    has_clashed: bool,
}

impl Flags {
    /// The signs for set cells are odd, and those for unset ones even.
    #[inline]
    fn accept(&mut self, sign: u8) -> Option<bool> {
        let earlier = &mut self.signs[usize::from(sign % 2)];
        if *earlier != sign {
            self.has_clashed = *earlier != 0;
            *earlier = (!self.has_clashed).then_some(sign)?;
        }
        Some(sign % 2 == 1)
    }
}

impl Syntax for Flags {
    type Cell = bool;

    #[inline]
    fn symbol(&mut self, c: char) -> Option<bool> {
        // A set of bits, as a branch on the cell's value would be mispredicted.
        const SIGNS: u64 = 1 << b'0' | 1 << b'.' | 1 << b'1' | 1 << b'#';
        (SIGNS.checked_shr(c.into())? & 1 == 1).then(|| self.accept(c as u8))?
    }

    /// Both loops are vectorised, which reads a mask seven times as fast.
    fn packed_row(&mut self, row: &str, cells: &mut Vec<bool>) -> bool {
        let [unset, set] = self.signs;
        let is_sign = |byte| (byte != 0) & ((byte == unset) | (byte == set));
        let is_row = row.bytes().fold(true, |all, byte| all & is_sign(byte));
        if is_row {
            cells.extend(row.bytes().map(|byte| byte == set));
        }
        is_row
    }

    #[inline]
    fn field(&mut self, field: &str) -> Option<bool> {
        match field.as_bytes() {
            &[sign] => self.symbol(sign.into()),
            [b'0' | b'1', b'.' | b'e' | b'E', b'0' | b'+', ..] | [b'2', ..] => {
                match integer(field)? {
                    digit @ (0 | 1) => self.accept(b'0' + digit),
                    byte => (byte == 255).then(|| self.accept(byte))?,
                }
            }
            _ if field.eq_ignore_ascii_case("true") => Some(true),
            _ => field.eq_ignore_ascii_case("false").then_some(false),
        }
    }

    fn expected(&self) -> &'static str {
        if self.has_clashed {
            "only one sign for set and one for unset"
        } else {
            "0, 1, '.' or '#'"
        }
    }

    fn reset(&mut self) {
        *self = Self::default();
    }
}

/// How to read a number, and what to call it.
pub(super) struct Numbers<F>(pub F, pub &'static str);

impl<T, F: Fn(&str) -> Option<T>> Syntax for Numbers<F> {
    type Cell = T;
    const IS_NUMBER: bool = true;

    fn field(&mut self, field: &str) -> Option<T> {
        self.0(field)
    }

    fn expected(&self) -> &'static str {
        self.1
    }
}

/// Also as NumPy writes one, `2.0e+00`, as far as a float holds it exactly.
pub(super) fn integer<T: FromStr + TryFrom<i64>>(field: &str) -> Option<T> {
    let is_whole = |n: &f64| n.fract() == 0.0 && n.abs() < 2_f64.powi(53);
    field.parse().ok().or_else(|| (field.parse().ok().filter(is_whole)? as i64).try_into().ok())
}

/// Digits that round to infinity are out of range.
pub(super) fn float<T: FromStr + Into<f64> + Copy>(field: &str) -> Option<T> {
    field.parse().ok().filter(|&n: &T| !n.into().is_infinite() || field.contains(['i', 'I']))
}

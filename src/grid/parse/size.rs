//! The ways in which a text states its size.

use super::Header;
use crate::text::{Line, SEPARATORS};

/// A size that a text states above its rows.
#[derive(Clone, Copy)]
pub(super) struct SizeHeader<'a> {
    pub rows: usize,
    pub cols: usize,
    pub form: Form,
    /// The last of its lines.
    pub line: Line<'a>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Form {
    /// One number, the side of a square.
    Side,
    /// Two numbers.
    Pair,
    /// A pair around an `x`.
    Product,
    /// Lines such as `height 2` or `ncols 3`, among others of a name and a value.
    Named,
    /// PBM's, after which a row may take any number of lines.
    Pbm,
}

/// Digits that overflow are a side all the same, and past the limit.
fn side(word: &str) -> Option<usize> {
    let is_side = word.bytes().all(|byte| byte.is_ascii_digit());
    (is_side && (word == "0" || !word.starts_with('0'))).then(|| word.parse().unwrap_or(usize::MAX))
}

impl<'a> SizeHeader<'a> {
    /// The size on a line of one or two numbers.
    pub fn of_numbers(line: Line<'a>) -> Option<Self> {
        const TIMES: [char; 3] = ['x', 'X', '×'];
        let mut sides = line.words().flat_map(|word| word.split(TIMES)).filter(|s| !s.is_empty());
        let rows = side(sides.next()?)?;
        let second = sides.next();
        let form = match second {
            _ if line.text.contains(TIMES) => Form::Product,
            Some(_) => Form::Pair,
            None => Form::Side,
        };
        let cols = if form == Form::Side { rows } else { side(second?)? };
        let starts_empty =
            line.text.starts_with(SEPARATORS) && line.text.starts_with(line.separator());
        (sides.next().is_none() && !starts_empty).then_some(Self { rows, cols, form, line })
    }

    /// The size on `line`, if that has the form of `header`.
    pub fn stated(line: Line<'a>, header: Header) -> Option<Self> {
        let size = Self::of_numbers(line)?;
        let swapped = Self { rows: size.cols, cols: size.rows, ..size };
        let size = if header == Header::WidthFirst { swapped } else { size };
        ((header == Header::Side) == (size.form == Form::Side)).then_some(size)
    }

    /// The size, in any form, with which `lines` start.
    pub fn at_start(lines: &[Line<'a>]) -> Option<Self> {
        let first = *lines.first()?;
        if let Some(text) = first.text.strip_prefix("P1") {
            let mut rest = [Line { text, ..first }].into_iter().chain(lines[1..].iter().copied());
            let line = rest.find(|line| !line.is_blank() && !line.text.starts_with('#'))?;
            return Some(Self { form: Form::Pbm, ..Self::stated(line, Header::WidthFirst)? });
        }
        Self::of_numbers(first).or_else(|| Self::named(lines))
    }

    fn named(lines: &[Line<'a>]) -> Option<Self> {
        const OTHERS: [&str; 7] = ["type", "xll", "yll", "cellsize", "dx", "dy", "nodata"];
        let mut rows = None;
        let mut cols = None;
        let mut last = None;
        // No format has more lines, and the bound keeps the search for a size linear.
        for &line in lines.iter().filter(|line| !line.is_blank()).take(16) {
            let mut words = line.words();
            let name = words.next()?.trim_end_matches(':').to_ascii_lowercase();
            match (&name[..], words.next()) {
                ("height" | "nrows", Some(value)) => rows = side(value),
                ("width" | "ncols", Some(value)) => cols = side(value),
                ("map", None) if last.is_some_and(|last: Line| last.text != line.text) => {}
                (_, Some(_)) if OTHERS.iter().any(|other| name.starts_with(other)) => {}
                _ => break,
            }
            last = Some(line);
        }
        Some(Self { rows: rows?, cols: cols?, form: Form::Named, line: last? })
    }
}

//! The ways in which a text states its size.

use crate::text::Line;

/// A size that a text states above its rows.
#[derive(Clone, Copy)]
pub(super) struct Size<'a> {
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

impl<'a> Size<'a> {
    /// The size that `line` gives by itself.
    pub fn on_line(line: Line<'a>) -> Option<Self> {
        const TIMES: [char; 3] = ['x', 'X', '×'];
        let words = line.words().flat_map(|word| word.split(TIMES)).filter(|word| !word.is_empty());
        let size =
            |rows, cols, form| Some(Self { rows: side(rows)?, cols: side(cols)?, form, line });
        let separator = line.separators().next().unwrap_or('\t');
        match words.take(4).collect::<Vec<_>>()[..] {
            // A row whose first field is empty.
            _ if separator != ' ' && line.text.starts_with(separator) => None,
            [side] => size(side, side, Form::Side),
            [rows, cols] if line.text.contains(TIMES) => size(rows, cols, Form::Product),
            [rows, cols] => size(rows, cols, Form::Pair),
            ["P1", cols, rows] => size(rows, cols, Form::Pbm),
            _ => None,
        }
    }

    pub fn swapped(self) -> Self {
        Self { rows: self.cols, cols: self.rows, ..self }
    }

    /// The size with which `lines` start or, below a title, the first that they have.
    pub fn find(lines: &[Line<'a>], has_title: bool) -> Option<Self> {
        const OTHER_NAMES: [&str; 7] = ["type", "xll", "yll", "cellsize", "dx", "dy", "nodata"];
        let mut lines = lines.iter().copied().filter(|line| !line.is_blank());
        let mut rows = None;
        let mut cols = None;
        let mut last = None;
        while let Some(line) = lines.next() {
            let mut words = line.words();
            let name = words.next()?.trim_end_matches(':').to_ascii_lowercase();
            match (&name[..], words.next()) {
                ("p1", None) => {
                    let size = Self::on_line(lines.find(|line| !line.text.starts_with('#'))?)?;
                    return Some(Self { form: Form::Pbm, ..size.swapped() });
                }
                ("height" | "nrows", Some(value)) => rows = side(value),
                ("width" | "ncols", Some(value)) => cols = side(value),
                ("map", None) if last.is_some_and(|last: Line| last.text != line.text) => {}
                (_, Some(_)) if OTHER_NAMES.iter().any(|other| name.starts_with(other)) => {}
                _ if rows.and(cols).is_some() || (last.is_some() && !has_title) => break,
                _ => match Self::on_line(line) {
                    None if has_title => {}
                    size => return size,
                },
            }
            last = Some(line);
        }
        Some(Self { rows: rows?, cols: cols?, form: Form::Named, line: last? })
    }
}

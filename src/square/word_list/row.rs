//! Cutting text into rows and cells.

use super::is_plain_word;
use super::score::is_number;

/// Western, full-width and ideographic.
pub(super) const COMMAS: &[char] = &[',', '，', '、'];
/// Where one of these parts a row, a comma is part of a cell: `hello, world;50` or `word;2,5`.
const COLUMN_BREAKS: &[char] = &[';', '\t'];
const SEPARATORS: &[char] = &[',', '，', '、', ';', '\t'];

/// A line that has at least one cell that is not empty.
pub(super) struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    pub separators: &'static [char],
    /// The number of cells, counted up to 3.
    pub width: usize,
    pub first: &'a str,
    pub second: &'a str,
    /// Whether the second cell could be a score.
    pub has_score: bool,
}

pub(super) fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let lines = text.lines().flat_map(|line| line.split('\r'));
    lines.zip(1..).filter_map(|(text, line)| Row::new(line, trim(text)))
}

impl<'a> Row<'a> {
    fn new(line: usize, text: &'a str) -> Option<Self> {
        if !text.is_empty() && !text.contains(|c| c == '"' || SEPARATORS.contains(&c)) {
            let (first, second) = (text, "");
            return Some(Self {
                line,
                text,
                separators: &[],
                width: 1,
                first,
                second,
                has_score: false,
            });
        }
        let by_commas = Self::split(line, text, COMMAS)?;
        let is_scored = by_commas.has_score && is_plain_word(by_commas.first);
        let has_breaks = || cells(text, SEPARATORS).ne(cells(text, COMMAS));
        if is_scored || !has_breaks() {
            return Some(by_commas);
        }
        Self::split(line, text, COLUMN_BREAKS)
    }

    fn split(line: usize, text: &'a str, separators: &'static [char]) -> Option<Self> {
        let mut cells = cells(text, separators);
        let (first, second) = (cells.next()?, cells.next().unwrap_or(""));
        let width = 1 + usize::from(!second.is_empty()) + cells.take(1).count();
        Some(Self { line, text, separators, width, first, second, has_score: is_number(second) })
    }

    pub fn cells(&self) -> impl Iterator<Item = &'a str> {
        let rest = (self.width > 1).then(|| cells(self.text, self.separators).skip(1));
        std::iter::once(self.first).chain(rest.into_iter().flatten())
    }

    pub fn is_comment(&self) -> bool {
        self.text.starts_with('#')
    }
}

/// The cells that are not empty, without their quotes. A separator between quotes is text.
fn cells<'a>(mut rest: &'a str, separators: &'static [char]) -> impl Iterator<Item = &'a str> {
    std::iter::from_fn(move || {
        while !rest.is_empty() {
            rest = rest.trim_start_matches(is_padding);
            let quoted = quoted_length(rest);
            let end = rest[quoted..].find(separators).map_or(rest.len(), |end| quoted + end);
            let cell = rest[..end].trim_end_matches(is_padding);
            rest = &rest[end..];
            let cell = if quoted == cell.len() && quoted > 0 { &cell[1..quoted - 1] } else { cell };
            if !trim(cell).is_empty() {
                return Some(trim(cell));
            }
        }
        None
    })
}

/// The length of the quoted text at the start, in which `""` stands for a quote, or 0.
fn quoted_length(text: &str) -> usize {
    let mut length = 0;
    while let Some(end) = text[length..].strip_prefix('"').and_then(|inside| inside.find('"')) {
        length += end + 2;
    }
    length
}

fn trim(text: &str) -> &str {
    text.trim_matches(is_padding)
}

/// White space, a spare separator, a byte-order mark, a zero-width space, or DOS's end of file.
fn is_padding(c: char) -> bool {
    c.is_whitespace() || SEPARATORS.contains(&c) || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

//! The cells of one line.

use super::{ParseError, ParseErrorKind};

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

impl Line<'_> {
    /// An error at the character that starts at byte `at`.
    #[cold]
    pub fn error(self, at: usize, kind: ParseErrorKind) -> ParseError {
        ParseError { line: self.number, column: self.text[..at].chars().count() + 1, kind }
    }

    #[cold]
    fn unexpected(self, at: usize, found: &str, expected: &'static str) -> ParseError {
        let found = found.chars().take(24).collect();
        self.error(at, ParseErrorKind::Unexpected { found, expected })
    }

    /// The bytes between the indent and the trailing separators.
    pub fn content(self) -> std::ops::Range<usize> {
        let text = self.text.trim_end_matches(|c| is_separator(c) || char::is_whitespace(c));
        let is_indent = |c: char| c.is_whitespace() || c == '"' || c == '\u{feff}';
        text.len() - text.trim_start_matches(is_indent).len()..text.len()
    }
}

/// Spaces and quotes pad a cell, and any number may stand together. Each of the others ends one.
#[inline]
pub(super) fn is_separator(c: char) -> bool {
    const SET: u64 = 1 << b' ' | 1 << b'"' | 1 << b'\t' | 1 << b',' | 1 << b';';
    (c as u32) < 64 && SET >> (c as u32) & 1 != 0
}

/// Reads separated cells. An empty one, or a mix of separators (`1,5;2,5`), would shift the
/// columns, so both are errors.
#[inline]
pub(super) fn read_fields<T>(
    line: Line,
    cells: &mut Vec<T>,
    expected: &'static str,
    mut cell: impl FnMut(&str) -> Option<T>,
) -> Result<(), ParseError> {
    let content = line.content();
    let (bytes, mut at, mut row_separator) =
        (&line.text.as_bytes()[..content.end], content.start, 0);
    while at < bytes.len() {
        let start = at;
        while at < bytes.len() && !is_separator(bytes[at].into()) {
            at += 1;
        }
        let field = &line.text[start..at];
        cells.push(cell(field).ok_or_else(|| line.unexpected(start, field, expected))?);
        let (end, mut separator) = (at, b' ');
        while at < bytes.len() && is_separator(bytes[at].into()) {
            if !matches!(bytes[at], b' ' | b'"') {
                if separator != b' ' {
                    return Err(line.unexpected(at, "", expected));
                }
                separator = bytes[at];
            }
            at += 1;
        }
        if separator != row_separator && at < bytes.len() {
            if row_separator != 0 {
                let (first, second) = (row_separator.into(), separator.into());
                return Err(line.error(end, ParseErrorKind::MixedSeparators { first, second }));
            }
            row_separator = separator;
        }
    }
    Ok(())
}

/// Reads cells of one character each, packed or separated. A separated cell may be a `word` too.
#[inline]
pub(super) fn read_symbols<T>(
    line: Line,
    cells: &mut Vec<T>,
    expected: &'static str,
    mut symbol: impl FnMut(char) -> Option<T>,
    word: impl Fn(&str) -> Option<T>,
) -> Result<(), ParseError> {
    let (content, before) = (line.content(), cells.len());
    // `1.0` alone is one cell, not three.
    if let Some(cell) = word(&line.text[content.clone()]) {
        cells.push(cell);
        return Ok(());
    }
    // White space at either end is part of the row for as long as it stands for cells.
    let start =
        if line.text.chars().next().and_then(&mut symbol).is_some() { 0 } else { content.start };
    let mut rest = line.text[start..].chars();
    let stray = loop {
        let Some(c) = rest.next() else { return Ok(()) };
        let Some(cell) = symbol(c) else { break c };
        cells.push(cell);
    };
    let at = line.text.len() - rest.as_str().len() - stray.len_utf8();
    if at >= content.end {
        return Ok(());
    }
    let packed = cells.len() - before;
    cells.truncate(before);
    let first_field = line.text[content].split(is_separator).next().unwrap_or_default();
    if (packed > 1 || !is_separator(stray)) && word(first_field).is_none() {
        return Err(line.unexpected(at, stray.encode_utf8(&mut [0; 4]), expected));
    }
    read_fields(line, cells, expected, |field| {
        let mut chars = field.chars();
        let first = chars.next()?;
        if chars.as_str().is_empty() { symbol(first) } else { word(field) }
    })
}

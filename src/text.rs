//! Cuts text into lines and fields, for every reader in the crate.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};
use std::cell::RefCell;

/// What ends a field, strongest first: where a semicolon parts a line, a comma is text.
pub(crate) const SEPARATORS: [char; 5] = ['\t', ';', ',', '，', '、'];

/// The same, and then the weakest.
pub(crate) const SEPARATORS_OR_SPACE: [char; 6] = ['\t', ';', ',', '，', '、', ' '];

/// White space, a byte-order mark, a zero-width space, or DOS's end of file.
#[inline]
pub(crate) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

#[inline]
pub(crate) fn is_between_words(c: char) -> bool {
    is_padding(c) || SEPARATORS.contains(&c) || c == '"'
}

/// Enough of `text` to recognise it in a message, as a whole file may be one line.
pub(crate) fn excerpt(text: &str) -> String {
    text.char_indices().nth(40).map_or(text.to_owned(), |(end, _)| format!("{}…", &text[..end]))
}

#[derive(Clone, Copy)]
pub(crate) struct Line<'a> {
    /// Counted from 1.
    pub number: usize,
    pub text: &'a str,
}

/// The lines of `text`, however they end, without a byte-order mark.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = Line<'_>> + Clone {
    // Most texts have no carriage return, and so need no second search of each line.
    let parts = if text.contains('\r') { usize::MAX } else { 1 };
    let lines = text.trim_start_matches('\u{feff}').lines();
    let lines = lines.flat_map(move |line| line.splitn(parts, '\r'));
    lines.zip(1..).map(|(text, number)| Line { number, text })
}

impl<'a> Line<'a> {
    /// The character, counted from 1, at which `part` of this line starts.
    pub fn column(self, part: &str) -> usize {
        let bytes = self.text.substr_range(part).expect("the part is borrowed from the line");
        self.text[..bytes.start].chars().count() + 1
    }

    /// The line up to the end of its last field that is not empty.
    pub fn content(self) -> &'a str {
        let end = self.text.trim_end_matches(is_between_words).len();
        // A closing quote belongs to the last field.
        let tail = self.text[end..].trim_start_matches([' ', '"']);
        self.text[..self.text.len() - tail.len()].trim_end()
    }

    /// What stands between spaces, separators and quotes.
    pub fn words(self) -> impl Iterator<Item = &'a str> {
        self.text.split(is_between_words).filter(|word| !word.is_empty())
    }

    pub fn is_blank(self) -> bool {
        self.text.chars().all(is_between_words)
    }

    /// The separators that stand between its fields, outside quotes: the strongest first, and a
    /// space last. A tab after a comma or semicolon is only padding.
    #[inline]
    pub fn separators(self) -> impl Iterator<Item = char> {
        let inner = self.text.trim_end_matches(is_between_words).trim_start_matches(is_padding);
        // One pass rules them all out for a row of packed cells, in place of six. That saves a
        // quarter of the time for a small grid.
        let may_separate = |byte: u8| (byte as i8 <= b' ' as i8) | (byte == b',') | (byte == b';');
        let has_any = inner.bytes().fold(false, |found, byte| found | may_separate(byte));
        let candidates = if has_any { &SEPARATORS_OR_SPACE[..] } else { &[] };
        candidates.iter().copied().filter(move |&separator| {
            contains(inner, separator)
                && (!contains(inner, '"')
                    || inner.split('"').step_by(2).any(|part| part.contains(separator)))
                && !(separator == '\t' && (inner.contains(",\t") || inner.contains(";\t")))
        })
    }

    /// What stands between separators, without its padding and quotes. An empty field keeps its
    /// column, but those at the end are left out, and a run of spaces is one separator. Within
    /// quotes, a quote is text if it is doubled or follows `escape`.
    #[inline]
    pub fn fields(
        self,
        is_separator: impl Fn(char) -> bool + Copy,
        escape: Option<char>,
    ) -> impl Iterator<Item = &'a str> {
        let mut rest = self.content();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                // Most fields are plain ASCII up to their separator, which is over twice as fast.
                let is_special =
                    |byte: u8| !(b'#'..=b'~').contains(&byte) || is_separator(byte.into());
                match rest.bytes().position(is_special) {
                    Some(end @ 1..) if is_separator(rest.as_bytes()[end].into()) => {
                        let field = &rest[..end];
                        rest = &rest[end + 1..];
                        Some(field)
                    }
                    None if !rest.is_empty() => Some(std::mem::take(&mut rest)),
                    _ => take_field(&mut rest, is_separator, escape),
                }
            },
        )
    }
}

#[inline]
pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_padding)
}

/// Equals `text.contains(c)`. With no early exit it is vectorised, and costs little to start.
#[inline(always)]
fn contains(text: &str, c: char) -> bool {
    match c.is_ascii() {
        true => text.bytes().fold(false, |found, byte| found | (byte == c as u8)),
        false => !text.is_ascii() && text.contains(c),
    }
}

/// Cuts the next field off `rest`.
#[inline(never)]
fn take_field<'a>(
    rest: &mut &'a str,
    is_separator: impl Fn(char) -> bool,
    escape: Option<char>,
) -> Option<&'a str> {
    let text = rest.trim_start_matches(|c| is_padding(c) && (c == ' ' || !is_separator(c)));
    let parts = match text.as_bytes().first()? {
        b'"' if text.contains(&is_separator) => split_quoted(text, is_separator, escape),
        _ => text.split_once(is_separator),
    };
    let (field, after) = parts.unwrap_or((text, ""));
    *rest = after;
    let field = trim(field);
    Some(field.strip_prefix('"').and_then(|inside| inside.strip_suffix('"')).map_or(field, trim))
}

/// Splits `text` at the separator that ends its first field, a quoted one.
fn split_quoted(
    text: &str,
    is_separator: impl Fn(char) -> bool,
    escape: Option<char>,
) -> Option<(&str, &str)> {
    thread_local! {
        // A reader is slow to build.
        static CSV: RefCell<Reader> = ReaderBuilder::new().escape(Some(b'\\')).build().into();
    }
    CSV.with_borrow_mut(|csv| {
        csv.reset();
        text.split_once(|c| {
            // The reader knows one separator, so it is given a comma for any.
            let byte = match c {
                _ if is_separator(c) => b',',
                _ if Some(c) == escape => b'\\',
                '"' => b'"',
                _ => b'a',
            };
            matches!(csv.read_field(&[byte], &mut [0]).0, ReadFieldResult::Field { .. })
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn separators_stand_between_fields_and_outside_quotes() {
        for (text, expected) in [
            ("a b,c;d\te", "\t;, "),
            (" ab,; ", ""),
            ("кот\tпёс", "\t"),
            ("猫、犬，鳥", "，、"),
            ("\"a,b\";c", ";"),
            ("a,\tb", ","),
            ("a;\tb", ";"),
        ] {
            assert_eq!(
                String::from_iter(Line { number: 1, text }.separators()),
                expected,
                "{text}"
            );
        }
    }
}

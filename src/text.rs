//! Cuts text into lines and fields, for every reader in the crate.

use csv_core::{ReadFieldResult, Reader, ReaderBuilder};

/// What ends a field, strongest first: where a semicolon parts a line, a comma is text.
pub(crate) const SEPARATORS: [char; 5] = ['\t', ';', ',', '，', '、'];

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
    let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
    lines.zip(1..).map(|(text, number)| Line { number, text })
}

impl<'a> Line<'a> {
    /// The character, counted from 1, at which `part` of this line starts.
    pub fn column(self, part: &str) -> usize {
        self.text[..part.as_ptr().addr() - self.text.as_ptr().addr()].chars().count() + 1
    }

    /// The line up to the end of its last field that is not empty.
    pub fn content(self) -> &'a str {
        let end = self.text.trim_end_matches(is_between_words).len();
        // A closing quote belongs to the last field.
        self.text[..self.text.len() - self.text[end..].trim_start_matches([' ', '"']).len()]
            .trim_end()
    }

    /// What stands between spaces, separators and quotes.
    pub fn words(self) -> impl Iterator<Item = &'a str> {
        self.text.split(is_between_words).filter(|word| !word.is_empty())
    }

    pub fn is_blank(self) -> bool {
        self.text.chars().all(is_between_words)
    }

    /// Whether `separator` stands between two fields, outside quotes.
    pub fn has(self, separator: char) -> bool {
        let inner = self.content().trim_start_matches(is_padding);
        let mut is_quoted = false;
        let is_outside = |part: &str| {
            let found = !is_quoted && part.contains(separator);
            // A quote within a word, such as an inch mark, opens nothing.
            is_quoted = !is_quoted && part.chars().next_back().is_none_or(is_between_words);
            found
        };
        inner.contains(separator)
            && inner.split('"').any(is_outside)
            && !(separator == '\t' && (inner.contains(",\t") || inner.contains(";\t")))
    }

    /// The strongest separator that the line has. A lone field may still follow a tab.
    pub fn separator(self) -> char {
        SEPARATORS.into_iter().chain([' ']).find(|&separator| self.has(separator)).unwrap_or('\t')
    }
}

/// Cuts lines into fields. It keeps its reader of quotes, which is slow to build.
#[derive(Default)]
pub(crate) struct Splitter(Option<(u8, Reader)>);

impl Splitter {
    /// The fields of `line`, without their padding and quotes. An empty field keeps its column,
    /// but those at the end are left out, and a run of spaces is one separator.
    #[inline]
    pub fn fields<'a>(&mut self, line: Line<'a>, separator: char) -> impl Iterator<Item = &'a str> {
        let mut rest = line.content();
        std::iter::from_fn(
            #[inline(always)]
            move || {
                // Most fields are plain ASCII up to their separator, which is over twice as fast.
                let is_separator = |byte: u8| char::from(byte) == separator;
                let is_special = |byte: u8| !(b'#'..=b'~').contains(&byte) || is_separator(byte);
                match rest.bytes().position(is_special) {
                    Some(end @ 1..) if is_separator(rest.as_bytes()[end]) => {
                        let field = &rest[..end];
                        rest = &rest[end + 1..];
                        Some(field)
                    }
                    _ => self.take_field(&mut rest, separator),
                }
            },
        )
    }

    fn take_field<'a>(&mut self, rest: &mut &'a str, separator: char) -> Option<&'a str> {
        let text = rest.trim_start_matches(|c| is_padding(c) && (c != separator || c == ' '));
        let end = match text.as_bytes().first()? {
            b'"' if separator.is_ascii() => self.quoted_end(text, separator as u8),
            _ => text.find([separator]),
        };
        *rest = end.map_or("", |end| &text[end + separator.len_utf8()..]);
        let field = text[..end.unwrap_or(text.len())].trim_end_matches(is_padding);
        let unquoted = field.strip_prefix('"').and_then(|inside| inside.strip_suffix('"'));
        Some(unquoted.map_or(field, |inside| inside.trim_matches(is_padding)))
    }

    /// Where the separator is that ends the quoted field at the start of `text`.
    fn quoted_end(&mut self, text: &str, separator: u8) -> Option<usize> {
        self.0.take_if(|(kept, _)| *kept != separator);
        let build = || (separator, ReaderBuilder::new().delimiter(separator).build());
        let (_, reader) = self.0.get_or_insert_with(build);
        reader.reset();
        let mut end = 0;
        while end < text.len() {
            let (outcome, read, _) = reader.read_field(&text.as_bytes()[end..], &mut [0; 64]);
            end += read;
            if let ReadFieldResult::Field { .. } = outcome {
                return Some(end - 1);
            }
        }
        None
    }
}

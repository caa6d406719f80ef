//! Rewrites a JSON array of strings as quoted fields, which the reader of lists can cut.
//!
//! Every line keeps its number. An escape that is not decoded keeps its backslash, so its item is
//! no word, and is set aside.

use crate::text::{self, is_padding};

/// `\"` with its quote doubled, so that it does not end a quoted field.
const DOUBLED_QUOTE: &str = r#"\"""#;

/// `text` without the brackets and with `\u00e9` decoded, if it is an array. The array may start
/// below the first `skip_lines` lines, or be the whole text.
pub(super) fn to_fields(text: &str, skip_lines: usize) -> Option<String> {
    let first_line = text::lines(text).nth(skip_lines)?.text;
    let skipped = first_line.as_ptr().addr() - text.as_ptr().addr();
    let (above, items) = split_array(text, skipped).or_else(|| split_array(text, 0))?;
    let mut fields = String::with_capacity(text.len());
    fields.push_str(above);
    // With nothing in place of the bracket, a CR before it and an LF after would be one line end.
    fields.push(' ');
    push_decoded(&mut fields, items);
    Some(fields)
}

/// A field from [`to_fields`], with its quotes escaped as they were in the array.
pub(super) fn restore_quotes(field: &str) -> String {
    field.replace(DOUBLED_QUOTE, r#"\""#)
}

/// What stands before the brackets and what between them, if `text[start..]` is an array whose
/// first item is a string.
fn split_array(text: &str, start: usize) -> Option<(&str, &str)> {
    let array = text[start..].trim_start_matches(is_padding);
    let items = array.strip_prefix('[')?.trim_end_matches(is_padding).strip_suffix(']')?;
    items.trim_start().starts_with('"').then(|| (&text[..text.len() - array.len()], items))
}

fn push_decoded(fields: &mut String, mut rest: &str) {
    while let Some(backslash) = rest.find('\\') {
        let (plain, escape) = rest.split_at(backslash);
        fields.push_str(plain);
        rest = match unicode_escape(escape) {
            // Those four would be taken for the end of a line or a field, or for another escape.
            Some((c, after)) if !matches!(c, '\n' | '\r' | '"' | '\\') => {
                fields.push(c);
                after
            }
            _ => {
                let (kept, after) = match escape.as_bytes().get(1) {
                    Some(b'"') => (DOUBLED_QUOTE, &escape[2..]),
                    Some(b'\\') => escape.split_at(2),
                    _ => escape.split_at(1),
                };
                fields.push_str(kept);
                after
            }
        };
    }
    fields.push_str(rest);
}

/// The character of the `\uXXXX`, or the surrogate pair of them, that starts `text`, and the rest.
fn unicode_escape(text: &str) -> Option<(char, &str)> {
    let (first, rest) = code_unit(text)?;
    if let Some(c) = char::from_u32(first.into()) {
        return Some((c, rest));
    }
    let (second, rest) = code_unit(rest)?;
    Some((char::decode_utf16([first, second]).next()?.ok()?, rest))
}

fn code_unit(text: &str) -> Option<(u16, &str)> {
    let (hex, rest) = text.strip_prefix("\\u")?.split_at_checked(4)?;
    let unit = hex.chars().try_fold(0, |unit, digit| Some(unit << 4 | digit.to_digit(16)? as u16));
    Some((unit?, rest))
}

//! What a JSON array of strings has beyond quoted fields.

use crate::text::{Line, trim};

/// Whether `text` ends with an array whose first item is a string. Its start may be among the lines
/// that are skipped.
pub(super) fn is_array(text: &str) -> bool {
    let items = trim(text).strip_suffix(']').unwrap_or("").split('[').skip(1);
    items.map(str::trim_start).any(|items| items.starts_with('"'))
}

/// No string spans lines, so a bracket at either end of one belongs to the array.
pub(super) fn without_brackets(line: Line) -> Line {
    Line { text: trim(line.text).trim_start_matches('[').trim_end_matches(']'), ..line }
}

/// `item` with each `\u00e9` decoded, if they are all well formed. Any other escape keeps its
/// backslash, so that the item is no word.
pub(super) fn unescape(item: &str) -> Option<String> {
    let mut parts = item.split("\\u");
    let mut units: Vec<_> = parts.next()?.encode_utf16().collect();
    for part in parts {
        let (hex, rest) = part.split_at_checked(4).filter(|_| !part.starts_with('+'))?;
        units.push(u16::from_str_radix(hex, 16).ok()?);
        units.extend(rest.encode_utf16());
    }
    String::from_utf16(&units).ok().map(|item| trim(&item).to_owned())
}

//! What a word is, and how it is normalised.

use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Letters and digits, with the marks and joiners that scripts put after them: Catalan's middle
/// dot, and the zero-width joiners of Persian and Indic spelling.
pub(super) fn is_word(entry: &str) -> bool {
    if entry.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
        return !entry.is_empty();
    }
    let is_mark = |c| is_combining_mark(c) || matches!(c, '·' | '\u{200c}' | '\u{200d}');
    entry.starts_with(|c: char| c.is_alphanumeric() && (c.is_ascii() || !is_mark(c)))
        && entry.chars().all(|c| c.is_alphanumeric() || is_mark(c))
        && !entry.ends_with('·')
}

pub(super) fn compose(text: String) -> String {
    if is_nfc(&text) { text } else { text.nfc().collect() }
}

/// The default spelling; see [`WordList::fold`](super::WordList::fold).
pub(crate) fn upper_case(text: &str) -> String {
    if text.is_ascii() {
        return text.to_ascii_uppercase();
    }
    // Upper-casing leaves the capital ẞ alone, and can separate a letter from its accent.
    let text = compose(text.replace('ẞ', "ß"));
    compose(text.split('ı').map(str::to_uppercase).collect::<Vec<_>>().join("ı"))
}

/// Drops the accents of Latin, Greek and Cyrillic, and the vowel points of Hebrew and Arabic.
pub(super) fn without_accents(text: &str) -> String {
    let is_accent =
        |c| matches!(c, '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{652}');
    text.nfd().filter(|&c| !(is_accent(c) && is_combining_mark(c))).nfc().collect()
}

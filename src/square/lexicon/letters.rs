//! What a letter is: an extended grapheme cluster, such as `a`, `é`, `가` or `मा`.
//!
//! Segmenting is slow, so text whose characters all stand alone is taken character by character.
//! That finds the first square of a Korean, Cyrillic or accented Latin dictionary 2 to 5 times as
//! fast.

use std::ops::Range;
use unicode_segmentation::UnicodeSegmentation;

/// The ASCII characters that stand alone. They start after CR, which joins LF.
pub(super) const PLAIN: Range<u8> = b'\r' + 1..128;

/// Whether there is a boundary between `c` and any other character that stands alone. This knows
/// only common scripts, and says no for the rest.
#[inline]
fn stands_alone(c: char) -> bool {
    // The commonest scripts are tested first.
    matches!(c, '\u{e}'..='\u{2ff}' | '\u{370}'..='\u{482}') // Latin, Greek and Cyrillic
        || matches!(c, '\u{ac00}'..='\u{d7a3}') // Hangul syllables
        || matches!(c,
            '\u{48a}'..='\u{58f}' // More Cyrillic, and Armenian
            | '\u{5d0}'..='\u{5ea}' | '\u{620}'..='\u{64a}' // Hebrew and Arabic
            | '\u{10a0}'..='\u{10ff}' | '\u{1c90}'..='\u{1cbf}' // Georgian
            | '\u{1e00}'..='\u{1fff}' // More Latin and Greek
            | '\u{3041}'..='\u{3096}' | '\u{30a0}'..='\u{30ff}' // Kana
            | '\u{3400}'..='\u{9fff}' // Han
        )
}

/// Whether each byte is a letter. The last may yet join what follows `bytes`.
#[inline]
pub(crate) fn all_plain(bytes: &[u8]) -> bool {
    // Four at a time: a top bit is set before or after the subtraction unless all are in range.
    let is_plain = |&quad: &[u8; 4]| {
        let quad = u32::from_ne_bytes(quad);
        (quad | quad.wrapping_sub(u32::from_ne_bytes([PLAIN.start; 4]))) & 0x8080_8080 == 0
    };
    match bytes.last_chunk() {
        Some(last) => is_plain(last) && bytes.as_chunks().0.iter().all(is_plain),
        None => bytes.iter().all(|byte| PLAIN.contains(byte)),
    }
}

/// The letters of `text`.
#[inline]
pub(crate) fn letters(text: &str) -> impl Iterator<Item = &str> {
    let mut clusters = (!text.chars().all(stands_alone)).then(|| text.graphemes(true));
    let mut chars = text.char_indices();
    std::iter::from_fn(
        #[inline(always)]
        move || match &mut clusters {
            Some(clusters) => clusters.next(),
            None => chars.next().map(|(start, _)| &text[start..chars.offset()]),
        },
    )
}

/// Whether `word` may have `len` letters, judged without segmenting. It is exact if [`all_plain`].
#[inline(always)]
pub(crate) fn may_have_len(word: &str, len: usize) -> bool {
    if all_plain(word.as_bytes()) {
        return word.len() == len;
    }
    let mut count = 0;
    for c in word.chars() {
        if !stands_alone(c) {
            return word.chars().count() >= len;
        }
        count += 1;
        if count > len {
            return false;
        }
    }
    count == len
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn characters_that_stand_alone_join_no_other() {
        for c in ('\0'..=char::MAX).filter(|&c| stands_alone(c)) {
            let text = String::from_iter(['a', c, c, '가', c, '각', c, '©']);
            assert_eq!(text.graphemes(true).count(), 8, "{c:?}");
        }
    }
}

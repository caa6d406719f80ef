//! Picks the words that may fill a row or a column out of a whole dictionary.
//!
//! For sides of up to 7, most words are judged by their first eight bytes. On ENABLE that is about 6
//! times as fast as the general test, which longer sides take.

use crate::square::lexicon::letters::may_have_len;

/// How many bytes at the start of a word [`starts_printable`] reads.
const HEAD: usize = 8;

/// Those of `words` that may have one of these `lengths`, trimmed.
pub(super) fn fitting<'a>(
    words: impl Iterator<Item = &'a str>,
    lengths: [usize; 2],
) -> Vec<&'a str> {
    let mut kept = Vec::with_capacity(words.size_hint().0.min(1024));
    if lengths.iter().any(|&len| len >= HEAD) {
        kept.extend(words.filter_map(|word| trimmed_if_fitting(word, lengths)));
        return kept;
    }
    let wanted = 1u32 << lengths[0] | 1 << lengths[1];
    for word in words {
        if starts_printable(word) {
            // It has a letter for each byte, or at least `HEAD` letters. The lengths in a dictionary
            // are unpredictable, so the word is added and then taken back, with no branch.
            let len = kept.len() + (wanted >> word.len().min(HEAD) & 1) as usize;
            kept.push(word);
            kept.truncate(len);
        } else if let Some(word) = trimmed_if_fitting(word, lengths) {
            kept.push(word);
        }
    }
    kept
}

/// `word`, trimmed, if it may have one of these `lengths`.
#[inline(never)]
pub(super) fn trimmed_if_fitting(word: &str, [one, other]: [usize; 2]) -> Option<&str> {
    let word = trim(word);
    (may_have_len(word, one) || (one != other && may_have_len(word, other))).then_some(word)
}

/// Whether the first [`HEAD`] bytes of `word` are each a letter, and none is white space.
#[inline(always)]
fn starts_printable(word: &str) -> bool {
    let head = &word.as_bytes()[..word.len().min(HEAD)];
    let (Some(&first), Some(&last)) = (head.first_chunk(), head.last_chunk()) else {
        return head.iter().all(u8::is_ascii_graphic);
    };
    let bytes = u64::from(u32::from_ne_bytes(first)) << 32 | u64::from(u32::from_ne_bytes(last));
    // A top bit is set before or after the subtraction unless all are in range.
    (bytes | bytes.wrapping_sub(u64::from_ne_bytes([b'!'; 8]))) & u64::from_ne_bytes([0x80; 8]) == 0
}

/// `word` without white space or a byte-order mark at its ends.
#[inline]
pub(super) fn trim(word: &str) -> &str {
    match word.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => word,
        _ => word.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use unicode_segmentation::UnicodeSegmentation;

    #[test]
    fn no_fitting_word_is_dropped_and_no_plain_one_of_another_length_is_kept() {
        let mut words = Vec::new();
        for odd in ["", "!", "\u{7f}", " ", "  ", "\r\n", "\u{feff}", "é", "\u{301}"] {
            for (before, after) in (0..11).flat_map(|n| (0..11).map(move |m| (n, m))) {
                words.push(format!("{}{odd}{}", "a".repeat(before), "~".repeat(after)));
            }
        }
        let trimmed = words.iter().map(|word| word.trim().trim_matches('\u{feff}'));
        for lengths in (0..11).flat_map(|n| [[n, n], [n, 3], [5, n]]) {
            let fits = |word: &&str| lengths.contains(&word.graphemes(true).count());
            let mut kept = fitting(words.iter().map(String::as_str), lengths);
            kept.retain(|word| fits(word) || !word.contains(['\r', '\u{feff}', '\u{301}']));
            assert_eq!(kept, Vec::from_iter(trimmed.clone().filter(fits)), "{lengths:?}");
        }
    }
}

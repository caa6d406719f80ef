//! Numbers for letters that need no alphabet, so a pattern can be read before the list is indexed.

use crate::square::fingerprint::Fingerprint;
use crate::square::lexicon::letters::{all_plain, letters};
use std::collections::HashMap;

/// For a letter of one character, its code point. Longer letters follow those.
pub(super) type LetterKey = u32;

/// The key of every longer letter that was not added.
const UNKNOWN: LetterKey = char::MAX as LetterKey + 1;

#[derive(Clone, Debug, Default)]
pub(super) struct LetterKeys {
    longer: HashMap<Box<str>, LetterKey>,
}

impl LetterKeys {
    /// The key of `letter`, which from now on no other letter has.
    #[inline]
    pub fn add(&mut self, letter: &str) -> LetterKey {
        let mut key = self.get(letter);
        if key == UNKNOWN {
            key += 1 + self.longer.len() as LetterKey;
            self.longer.insert(letter.into(), key);
        }
        key
    }

    #[inline]
    pub fn get(&self, letter: &str) -> LetterKey {
        let mut chars = letter.chars();
        match chars.next() {
            Some(only) if chars.as_str().is_empty() => only.into(),
            _ => self.longer.get(letter).copied().unwrap_or(UNKNOWN),
        }
    }

    /// Adds the longer letters to `hash`, in the order of their keys.
    pub fn add_to(&self, hash: &mut Fingerprint) {
        let mut longer = Vec::from_iter(&self.longer);
        longer.sort_unstable_by_key(|&(_, key)| key);
        longer.iter().for_each(|(letter, _)| hash.add_text(letter));
    }

    /// Appends the keys of `word` to `keys`, if it has `len` letters.
    pub fn spell(&self, word: &str, len: usize, keys: &mut Vec<LetterKey>) {
        let start = keys.len();
        if all_plain(word.as_bytes()) {
            keys.extend(word.bytes().map(LetterKey::from));
        } else {
            keys.extend(letters(word).take(len + 1).map(|letter| self.get(letter)));
        }
        if keys.len() - start != len {
            keys.truncate(start);
        }
    }
}

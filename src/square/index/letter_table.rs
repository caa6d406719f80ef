//! The letters of a trie's words, position by position, so that one load reads a letter of 64
//! words.

use crate::perm::GaveUp;
use crate::square::ids::{LetterCode, TermId, WordId};
use crate::square::lexicon::Lexicon;
use crate::square::poller::Poller;

/// How many letters a `u64` set tells apart. A letter's *class* is its code modulo this. In a
/// larger, *wide* alphabet several letters share a class, so a set can only rule a letter out.
const CLASSES: u32 = 64;
/// Lets a vector load start at the last word.
const PADDING: usize = 64;

pub(super) struct LetterTable {
    words: usize,
    word_len: usize,
    alphabet_size: u32,
    /// The class of every word's first letter, then of every second letter, and so on; then
    /// padding.
    classes: Vec<u8>,
    /// The whole codes in the same order, for a wide alphabet only.
    codes: Vec<LetterCode>,
}

impl LetterTable {
    /// There must be some `terms`, all of one length.
    pub fn new(
        lexicon: &Lexicon<'_>,
        terms: &[TermId],
        poller: &mut Poller<'_>,
    ) -> Result<Self, GaveUp> {
        let words = terms.len();
        let word_len = lexicon.length(terms[0]);
        let alphabet_size = lexicon.alphabet_size();
        let is_wide = alphabet_size > CLASSES;
        let mut classes = vec![0; word_len * words + PADDING];
        let mut codes = vec![0; if is_wide { word_len * words } else { 0 }];
        poller.in_batches(words, word_len, |batch| {
            for (mut at, &term) in (batch.start..).zip(&terms[batch]) {
                debug_assert_eq!(lexicon.length(term), word_len);
                lexicon.for_each_code(term, |code| {
                    classes[at] = (code % CLASSES) as u8;
                    if is_wide {
                        codes[at] = code;
                    }
                    at += words;
                });
            }
        })?;
        Ok(Self { words, word_len, alphabet_size, classes, codes })
    }

    pub fn words(&self) -> usize {
        self.words
    }

    #[inline(always)]
    pub fn word_len(&self) -> usize {
        self.word_len
    }

    #[inline(always)]
    pub fn alphabet_size(&self) -> u32 {
        self.alphabet_size
    }

    #[inline(always)]
    pub fn is_wide(&self) -> bool {
        self.alphabet_size > CLASSES
    }

    /// Each word's class at `position`, followed by at least 64 more bytes.
    #[inline(always)]
    pub fn classes(&self, position: usize) -> &[u8] {
        let classes = &self.classes[position * self.words..];
        debug_assert!(classes.len() >= self.words + PADDING);
        classes
    }

    /// Each word's code at `position`, in a wide alphabet.
    pub fn codes(&self, position: usize) -> &[LetterCode] {
        &self.codes[position * self.words..][..self.words]
    }

    /// The code of one letter.
    #[inline(always)]
    pub fn letter(&self, word: WordId, position: usize) -> LetterCode {
        debug_assert!((word as usize) < self.words && position < self.word_len);
        let at = position * self.words + word as usize;
        if self.is_wide() { self.codes[at] } else { self.classes[at].into() }
    }
}

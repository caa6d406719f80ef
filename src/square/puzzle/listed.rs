//! The caller's words before they are indexed, and what a constraint asks about them.

use super::error::ConstraintError;
use crate::square::lexicon::letters::{letters, may_have_len};
use crate::square::word_list::fold::upper_case;
use std::collections::{BTreeSet, HashSet};

/// A set costs about as much to build as this many scans, so a few look-ups do without one.
const SCANS_BEFORE_SET: usize = 32;

/// The listed words that may be as long as a row or a column, in the order given.
#[derive(Clone, Debug)]
pub(super) struct Listed<'a> {
    words: Vec<&'a str>,
    scans: usize,
    /// Boxed because the builder moves the puzzle at every call.
    #[expect(clippy::box_collection)]
    set: Option<Box<HashSet<&'a str>>>,
    /// Kept so that a required word can be refused for the right reason.
    excluded: BTreeSet<Box<str>>,
}

impl<'a> Listed<'a> {
    pub fn new(words: Vec<&'a str>) -> Self {
        Self { words, scans: 0, set: None, excluded: BTreeSet::new() }
    }

    pub fn words(&self) -> &[&'a str] {
        &self.words
    }

    pub fn take_words(&mut self) -> Vec<&'a str> {
        std::mem::take(&mut self.words)
    }

    /// Lists one more copy of `word`.
    pub fn push(&mut self, word: &'a str) {
        self.words.push(word);
        if let Some(set) = &mut self.set {
            set.insert(word);
        }
    }

    /// Drops every copy of `words`, and remembers them.
    pub fn exclude(&mut self, words: HashSet<Box<str>>) {
        self.words.retain(|&word| !words.contains(word));
        self.set = None;
        self.excluded.extend(words);
    }

    pub fn is_excluded(&self, word: &str) -> bool {
        self.excluded.contains(word)
    }

    /// Whether a word has `len` letters, and `len` is not 0.
    pub fn has_length(&self, len: usize) -> bool {
        let has_len = |word: &&str| may_have_len(word, len) && letters(word).count() == len;
        len > 0 && self.words.iter().any(has_len)
    }

    /// The list's own copy of `word`.
    pub fn find(&mut self, word: &str) -> Option<&'a str> {
        if self.scans < SCANS_BEFORE_SET {
            self.scans += 1;
            return self.words.iter().copied().find(|&listed| listed == word);
        }
        let set = self.set.get_or_insert_with(|| Box::new(self.words.iter().copied().collect()));
        set.get(word).copied()
    }

    /// The error for a missing `word`. It names the first word of one of these `lengths`, in
    /// lexicographic order, that differs only in case.
    pub fn not_in_list(&self, word: &str, lengths: [usize; 2]) -> ConstraintError {
        let folded = upper_case(word);
        let other_case = (self.words.iter())
            .filter(|listed| upper_case(listed) == folded)
            .filter(|listed| lengths.contains(&letters(listed).count()))
            .min_by(|one, other| letters(one).cmp(letters(other)));
        let other_case = other_case.map(|&listed| listed.to_owned());
        ConstraintError::NotInList { word: word.to_owned(), other_case }
    }
}

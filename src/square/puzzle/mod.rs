//! What is asked for: the words, the size and the constraints.

pub(super) mod dimensions;
pub(super) mod error;
mod matches;
pub(super) mod pattern;
mod pattern_text;

use crate::perm::GaveUp;
use crate::square::ids::TermId;
use crate::square::lexicon::Lexicon;
use crate::square::lexicon::letters::{all_plain, letters, may_have_len};
use crate::square::poller::Poller;
use crate::square::word_list::fold::upper_case;
use dimensions::Dimensions;
use error::ConstraintError;
use pattern::Pattern;
use pattern_text::PatternText;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub(crate) struct Puzzle<'a> {
    /// The listed words that may be as long as a row or a column, until they become the lexicon.
    words: Vec<&'a str>,
    /// Made by the first constraint, or else by the answer, which can give up part way. It is
    /// boxed because the builder moves the puzzle at every call.
    lexicon: Option<Box<Lexicon<'a>>>,
    size: Dimensions,
    repeats: bool,
    pattern: Option<Pattern>,
    /// The required terms of each length.
    required: BTreeMap<usize, BTreeSet<TermId>>,
}

impl<'a> Puzzle<'a> {
    pub fn new(words: impl Iterator<Item = &'a str>, size: Dimensions) -> Self {
        let Dimensions { rows, cols, .. } = size;
        let expected = words.size_hint().0.min(1024);
        let mut kept = Vec::new();
        for word in words {
            if word.len() < rows.min(cols) || is_plainly_longer(word, rows.max(cols)) {
                continue;
            }
            let word = trim(word);
            if may_have_len(word, cols) || (rows != cols && may_have_len(word, rows)) {
                kept.reserve(if kept.is_empty() { expected } else { 1 });
                kept.push(word);
            }
        }
        Self {
            words: kept,
            lexicon: None,
            size,
            repeats: false,
            pattern: None,
            required: BTreeMap::new(),
        }
    }

    pub fn dimensions(&self) -> Dimensions {
        self.size
    }

    pub fn allows_repeats(&self) -> bool {
        self.repeats
    }

    pub fn set_repeats(&mut self, allow: bool) {
        self.repeats = allow;
    }

    /// `None` unless a letter is fixed.
    pub fn pattern(&self) -> Option<&Pattern> {
        self.pattern.as_ref()
    }

    /// The terms that every grid must have.
    pub fn required(&self) -> impl Iterator<Item = TermId> {
        self.required.values().flatten().copied()
    }

    /// Moves the lexicon out, making it if need be.
    #[inline]
    pub fn take_lexicon(&mut self, poller: &mut Poller<'_>) -> Result<Lexicon<'a>, GaveUp> {
        let lengths = [self.size.rows, self.size.cols];
        match self.lexicon.take() {
            Some(lexicon) => Ok(*lexicon),
            None => Lexicon::new(std::mem::take(&mut self.words), lengths, poller),
        }
    }

    /// Swaps the rows and the columns of a rectangle.
    pub fn transpose(&mut self) {
        debug_assert!(!self.size.is_word_square);
        if let Some(pattern) = &mut self.pattern {
            pattern.transpose(self.size.rows);
        }
        std::mem::swap(&mut self.size.rows, &mut self.size.cols);
    }

    /// Replaces the pattern. Once `poller` gives up, a slot that no word matches is left for the
    /// search to find.
    pub fn set_pattern(
        &mut self,
        rows: &[impl AsRef<str>],
        poller: &mut Poller<'_>,
    ) -> Result<(), ConstraintError> {
        let text = PatternText::parse(self.size, rows.iter().map(|row| trim(row.as_ref())))?;
        self.with_lexicon(|puzzle, lexicon| {
            puzzle.check_lengths(lexicon)?;
            puzzle.pattern = text.encode(lexicon);
            let Some(pattern) = &puzzle.pattern else { return Ok(()) };
            if let Ok(Some(slot)) = pattern.first_unmatched(lexicon, poller) {
                return Err(ConstraintError::NoMatch { pattern: text.text_of(slot) });
            }
            puzzle.required().try_for_each(|term| puzzle.check_fits_pattern(lexicon, term))
        })
    }

    /// Adds a word that every grid must have.
    pub fn require(&mut self, word: &str) -> Result<(), ConstraintError> {
        let Dimensions { rows, cols, .. } = self.size;
        let word = trim(word);
        let letters = letters(word).count();
        if letters != rows && letters != cols {
            return Err(ConstraintError::WordLength { word: word.to_owned(), rows, cols });
        }
        self.with_lexicon(|puzzle, lexicon| {
            let term = lexicon.find(word).ok_or_else(|| not_in_list(lexicon, word))?;
            puzzle.check_lengths(lexicon)?;
            puzzle.check_fits_pattern(lexicon, term)?;
            let same_length = puzzle.required.entry(letters).or_default();
            same_length.insert(term);
            let places = puzzle.size.slots_of_length(letters);
            match letters > 0 && same_length.len() > places {
                true => Err(ConstraintError::TooManyWords { places, letters }),
                false => Ok(()),
            }
        })
    }

    /// Runs `work` with the lexicon. A constraint cannot report giving up, and its errors depend on
    /// the whole list, so the lexicon is made here without limits.
    fn with_lexicon<T>(&mut self, work: impl FnOnce(&mut Self, &Lexicon<'a>) -> T) -> T {
        let lexicon = self.take_lexicon(&mut Poller::default()).expect("there is no limit");
        let outcome = work(self, &lexicon);
        self.lexicon = Some(Box::new(lexicon));
        outcome
    }

    fn check_lengths(&self, lexicon: &Lexicon<'_>) -> Result<(), ConstraintError> {
        // The 0 x 0 grid needs no word.
        let is_needed = self.size.rows.max(self.size.cols) > 0;
        match lexicon.missing_length() {
            Some(letters) if is_needed => Err(ConstraintError::NoWords { letters }),
            _ => Ok(()),
        }
    }

    fn check_fits_pattern(
        &self,
        lexicon: &Lexicon<'_>,
        term: TermId,
    ) -> Result<(), ConstraintError> {
        match &self.pattern {
            Some(pattern) if !pattern.admits(lexicon, term) => {
                Err(ConstraintError::NoPlace { word: lexicon.words()[term as usize].to_owned() })
            }
            _ => Ok(()),
        }
    }
}

fn not_in_list(lexicon: &Lexicon<'_>, word: &str) -> ConstraintError {
    let folded = upper_case(word);
    let other_case = lexicon.words().iter().find(|listed| upper_case(listed) == folded);
    let other_case = other_case.map(|&listed| listed.to_owned());
    ConstraintError::NotInList { word: word.to_owned(), other_case }
}

/// Whether the first few bytes of `word` show that it has over `len` letters. Most of a dictionary
/// is dropped by this test, which makes set-up 1.2 to 2.6 times as fast.
#[inline]
fn is_plainly_longer(word: &str, len: usize) -> bool {
    match word.as_bytes().get(..=len) {
        Some(head @ [b'!'..=b'~', .., b'!'..=b'~']) => all_plain(head),
        _ => false,
    }
}

/// `word` without white space or a byte-order mark at its ends.
#[inline]
fn trim(word: &str) -> &str {
    match word.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => word,
        _ => word.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'),
    }
}

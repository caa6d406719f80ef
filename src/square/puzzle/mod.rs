//! What is asked for: the words, the size and the constraints.
//!
//! A constraint may come before the limits are known, and cannot report giving up. So it checks the
//! list as it was given, in a pass or less, and the answer does all the sorting and indexing.

pub(super) mod dimensions;
pub(super) mod error;
mod fitting;
mod letter_keys;
mod listed;
mod matches;
pub(super) mod pattern;
mod pattern_text;

use crate::perm::{GaveUp, Limits};
use crate::square::fingerprint::Fingerprint;
use crate::square::lexicon::Lexicon;
use crate::square::lexicon::letters::letters;
use crate::square::poller::Poller;
use dimensions::Dimensions;
use error::ConstraintError;
use fitting::{fitting, trim, trimmed_if_fitting};
use listed::Listed;
use pattern::Pattern;
use pattern_text::PatternText;
use std::collections::{BTreeMap, BTreeSet};

/// The work, in letters handled, that a constraint's checks may take on any list.
const BASE_BUDGET: usize = 1 << 22;

/// What they may take for each word besides reading it: enough to try it on a few dozen slots.
const BUDGET_PER_WORD: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Puzzle<'a> {
    listed: Listed<'a>,
    size: Dimensions,
    repeats: bool,
    transposes: bool,
    /// Whether its rows are the caller's columns.
    is_laid_flat: bool,
    /// Boxed because the builder moves the puzzle at every call.
    pattern: Option<Box<Pattern>>,
    /// The required words of each length.
    required: BTreeMap<usize, BTreeSet<&'a str>>,
}

impl<'a> Puzzle<'a> {
    pub fn new(words: impl Iterator<Item = &'a str>, size: Dimensions) -> Self {
        Self {
            listed: Listed::new(fitting(words, [size.rows, size.cols])),
            size,
            repeats: false,
            transposes: true,
            is_laid_flat: false,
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

    /// Whether a grid and its transpose are two results.
    pub fn allows_transposes(&self) -> bool {
        self.transposes
    }

    pub fn set_transposes(&mut self, allow: bool) {
        self.transposes = allow;
    }

    /// `None` unless a letter is fixed.
    pub fn pattern(&self) -> Option<&Pattern> {
        self.pattern.as_deref()
    }

    /// The words that every grid must have.
    pub fn required(&self) -> impl Iterator<Item = &'a str> {
        self.required.values().flatten().copied()
    }

    /// Whether the size and the pattern are the same down as across.
    pub fn is_symmetric(&self) -> bool {
        self.size.rows == self.size.cols
            && (self.size.is_word_square || self.pattern().is_none_or(Pattern::is_symmetric))
    }

    /// Adds all but the list to `hash`.
    pub fn add_to(&self, hash: &mut Fingerprint) {
        let Dimensions { rows, cols, is_word_square } = self.size;
        let flags = [is_word_square, self.repeats, self.transposes].map(usize::from);
        for number in [rows, cols, self.required().count()].into_iter().chain(flags) {
            hash.add_number(number as u64);
        }
        if self.is_laid_flat {
            hash.add_text("laid flat");
        }
        self.required().for_each(|word| hash.add_text(word));
        if let Some(pattern) = &self.pattern {
            pattern.add_to(hash);
        }
    }

    /// The listed words, if this asks for word squares with no pattern and no required word.
    pub fn words_of_plain_squares(&self) -> Option<&[&'a str]> {
        let is_plain =
            self.size.is_word_square && self.pattern.is_none() && self.required.is_empty();
        is_plain.then(|| self.listed.words())
    }

    /// Moves the words out, into a lexicon.
    #[inline]
    pub fn take_lexicon(&mut self, poller: &mut Poller<'_>) -> Result<Lexicon<'a>, GaveUp> {
        Lexicon::new(self.listed.take_words(), [self.size.rows, self.size.cols], poller)
    }

    /// Swaps the rows and the columns if there are more rows. A few long rows are many times quicker
    /// to search than many short ones.
    pub fn lay_flat(&mut self) {
        if self.size.rows > self.size.cols {
            if let Some(pattern) = &mut self.pattern {
                pattern.transpose(self.size.rows);
            }
            std::mem::swap(&mut self.size.rows, &mut self.size.cols);
            self.is_laid_flat = true;
        }
    }

    pub fn is_laid_flat(&self) -> bool {
        self.is_laid_flat
    }

    /// Replaces the pattern.
    pub fn set_pattern(
        &mut self,
        rows: &[impl AsRef<str>],
        limits: Limits<'_>,
    ) -> Result<(), ConstraintError> {
        let text = PatternText::parse(self.size, rows.iter().map(|row| trim(row.as_ref())))?;
        self.check_lengths()?;
        self.pattern = text.encode().map(Box::new);
        let Some(pattern) = &self.pattern else { return Ok(()) };
        let poller = &mut self.poller(limits);
        if let Ok(Some(slot)) = pattern.first_unmatched(self.listed.words(), poller) {
            return Err(ConstraintError::NoMatch { pattern: text.text_of(slot) });
        }
        for (&len, words) in &self.required {
            words.iter().try_for_each(|word| self.check_fits_pattern(word, len, poller))?;
        }
        Ok(())
    }

    /// Takes `words` off the list.
    pub fn exclude(
        &mut self,
        words: impl Iterator<Item: AsRef<str>>,
    ) -> Result<(), ConstraintError> {
        let lengths = [self.size.rows, self.size.cols];
        let fitting =
            words.filter_map(|word| trimmed_if_fitting(word.as_ref(), lengths).map(Box::from));
        self.listed.exclude(fitting.collect());
        self.required().try_for_each(|word| self.check_not_excluded(word))
    }

    /// Requires `word`, and lists it first if it is not listed.
    pub fn feature(&mut self, word: &'a str, limits: Limits<'_>) -> Result<(), ConstraintError> {
        let word = trim(word);
        if self.listed.find(word).is_none() {
            self.listed.push(word);
        }
        self.require(word, limits)
    }

    /// Adds a word that every grid must have.
    pub fn require(&mut self, word: &str, limits: Limits<'_>) -> Result<(), ConstraintError> {
        let Dimensions { rows, cols, .. } = self.size;
        let word = trim(word);
        let letters = letters(word).count();
        if letters != rows && letters != cols {
            return Err(ConstraintError::WordLength { word: word.to_owned(), rows, cols });
        }
        self.check_not_excluded(word)?;
        let found = self.listed.find(word);
        let word = found.ok_or_else(|| self.listed.not_in_list(word, [rows, cols]))?;
        self.check_lengths()?;
        self.check_fits_pattern(word, letters, &mut self.poller(limits))?;
        let same_length = self.required.entry(letters).or_default();
        same_length.insert(word);
        let places = self.size.slots_of_length(letters);
        match letters > 0 && same_length.len() > places {
            true => Err(ConstraintError::TooManyWords { places, letters }),
            false => Ok(()),
        }
    }

    /// The poller for matching words to the pattern, which can take far more than a pass over the
    /// list. If it gives up, the check is left to the search, which then finds no grid.
    fn poller<'l>(&self, limits: Limits<'l>) -> Poller<'l> {
        let Dimensions { rows, cols, .. } = self.size;
        let per_word = BUDGET_PER_WORD.saturating_add(rows.max(cols).saturating_mul(2));
        // In a full pattern, each letter of each slot's word takes a binary search.
        let for_cells = rows.saturating_mul(cols).saturating_mul(16);
        let for_words = per_word.saturating_mul(self.listed.words().len());
        Poller::with_budget(limits, BASE_BUDGET.saturating_add(for_words).saturating_add(for_cells))
    }

    fn check_not_excluded(&self, word: &str) -> Result<(), ConstraintError> {
        match self.listed.is_excluded(word) {
            true => Err(ConstraintError::Excluded { word: word.to_owned() }),
            false => Ok(()),
        }
    }

    fn check_lengths(&self) -> Result<(), ConstraintError> {
        let lengths = [self.size.rows, self.size.cols];
        // The 0 x 0 grid needs no word, and an earlier constraint has passed this check.
        if lengths == [0, 0] || self.pattern.is_some() || !self.required.is_empty() {
            return Ok(());
        }
        let missing = lengths.into_iter().find(|&len| !self.listed.has_length(len));
        missing.map_or(Ok(()), |letters| Err(ConstraintError::NoWords { letters }))
    }

    fn check_fits_pattern(
        &self,
        word: &str,
        len: usize,
        poller: &mut Poller<'_>,
    ) -> Result<(), ConstraintError> {
        match &self.pattern {
            Some(pattern) if pattern.admits(word, len, poller) == Ok(false) => {
                Err(ConstraintError::NoPlace { word: word.to_owned() })
            }
            _ => Ok(()),
        }
    }
}

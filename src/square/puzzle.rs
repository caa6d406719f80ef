//! What is asked for: the words, the size and the constraints.

use super::WordList;
use super::error::ConstraintError;
use super::letters::{all_plain, letters, may_have_len};
use super::lexicon::Lexicon;
use super::pattern::{Cells, Frame, Pattern};
use super::poller::Poller;
use crate::perm::GaveUp;
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug)]
pub(super) struct Puzzle<'a> {
    /// The entries that may be as long as a row or a column, until they become the lexicon.
    words: Vec<&'a str>,
    /// Made by the first constraint, or else by the answer, which can give up part way.
    lexicon: Option<Lexicon<'a>>,
    pub frame: Frame,
    pub repeats: bool,
    /// Absent unless a letter is fixed.
    pub pattern: Option<Pattern>,
    /// The required entries of each length.
    pub required: BTreeMap<usize, BTreeSet<u32>>,
}

impl<'a> Puzzle<'a> {
    pub fn new(
        words: impl Iterator<Item = &'a str>,
        rows: usize,
        cols: usize,
        symmetric: bool,
    ) -> Self {
        // Most of a dictionary is passed over on its length or its first few bytes.
        let plainly_longer = |word: &str| match word.as_bytes().get(..=rows.max(cols)) {
            Some(head @ [b'!'..=b'~', .., b'!'..=b'~']) => all_plain(head),
            _ => false,
        };
        let mut kept = Vec::new();
        let expected = words.size_hint().0.min(1024);
        for word in words {
            if word.len() < rows.min(cols) || plainly_longer(word) {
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
            frame: Frame { rows, cols, symmetric },
            repeats: false,
            pattern: None,
            required: BTreeMap::new(),
        }
    }

    /// Moves the lexicon out, making it if need be.
    pub fn take_lexicon(&mut self, poller: &mut Poller<'_>) -> Result<Lexicon<'a>, GaveUp> {
        let lengths = [self.frame.rows, self.frame.cols];
        match self.lexicon.take() {
            Some(lexicon) => Ok(lexicon),
            None => Lexicon::new(std::mem::take(&mut self.words), lengths, poller),
        }
    }

    /// Swaps the rows and the columns of a rectangle.
    pub fn transpose(&mut self) {
        debug_assert!(!self.frame.symmetric);
        if let Some(pattern) = &mut self.pattern {
            pattern.places.rotate_left(self.frame.rows);
        }
        std::mem::swap(&mut self.frame.rows, &mut self.frame.cols);
    }

    /// Once `poller` gives up, a line that no word matches is left for the search to find.
    pub fn set_pattern(
        &mut self,
        rows: &[impl AsRef<str>],
        poller: &mut Poller<'_>,
    ) -> Result<(), ConstraintError> {
        let cells = Cells::parse(self.frame, rows.iter().map(|row| trim(row.as_ref())))?;
        self.with_lexicon(|puzzle, lexicon| {
            puzzle.check_lengths(lexicon)?;
            puzzle.pattern = cells.encode(lexicon);
            let Some(pattern) = &puzzle.pattern else { return Ok(()) };
            if let Ok(Some(line)) = pattern.first_unmatched(lexicon, poller) {
                return Err(ConstraintError::NoMatch { pattern: cells.text(line) });
            }
            let mut required = puzzle.required.values().flatten();
            required.try_for_each(|&entry| puzzle.check_place(lexicon, entry))
        })
    }

    pub fn require(&mut self, word: &str) -> Result<(), ConstraintError> {
        let Frame { rows, cols, .. } = self.frame;
        let word = trim(word);
        let letters = letters(word).count();
        if letters != rows && letters != cols {
            return Err(ConstraintError::WordLength { word: word.to_owned(), rows, cols });
        }
        self.with_lexicon(|puzzle, lexicon| {
            let entry = lexicon.find(word).ok_or_else(|| not_in_list(lexicon, word))?;
            puzzle.check_lengths(lexicon)?;
            puzzle.check_place(lexicon, entry)?;
            let alike = puzzle.required.entry(letters).or_default();
            alike.insert(entry);
            let places = puzzle.frame.places(letters);
            match letters > 0 && alike.len() > places {
                true => Err(ConstraintError::TooManyWords { places, letters }),
                false => Ok(()),
            }
        })
    }

    fn with_lexicon<T>(&mut self, work: impl FnOnce(&mut Self, &Lexicon<'a>) -> T) -> T {
        let lexicon = self.take_lexicon(&mut Poller::default()).expect("there is no limit");
        let outcome = work(self, &lexicon);
        self.lexicon = Some(lexicon);
        outcome
    }

    fn check_lengths(&self, lexicon: &Lexicon<'_>) -> Result<(), ConstraintError> {
        // The 0 x 0 grid needs no word.
        let is_needed = self.frame.rows.max(self.frame.cols) > 0;
        match lexicon.missing_length {
            Some(letters) if is_needed => Err(ConstraintError::NoWords { letters }),
            _ => Ok(()),
        }
    }

    fn check_place(&self, lexicon: &Lexicon<'_>, entry: u32) -> Result<(), ConstraintError> {
        match &self.pattern {
            Some(pattern) if !pattern.admits(lexicon, entry) => {
                Err(ConstraintError::NoPlace { word: lexicon.words[entry as usize].to_owned() })
            }
            _ => Ok(()),
        }
    }
}

fn not_in_list(lexicon: &Lexicon<'_>, word: &str) -> ConstraintError {
    let folded = WordList::fold(word);
    let other_case = lexicon.words.iter().find(|entry| WordList::fold(entry) == folded);
    let other_case = other_case.map(|&entry| entry.to_owned());
    ConstraintError::NotInList { word: word.to_owned(), other_case }
}

#[inline]
fn trim(word: &str) -> &str {
    match word.as_bytes() {
        [b'!'..=b'~', .., b'!'..=b'~'] => word,
        _ => word.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}'),
    }
}

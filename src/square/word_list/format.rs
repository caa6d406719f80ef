//! [`ListFormat`]: the layout and the spelling of a list, as far as the caller states them.

use super::{WordList, WordListError, entries, fold};
use std::{collections::HashSet, fmt, sync::Arc};

/// Reads a [`WordList`] whose layout or spelling you state. Once the layout is stated, by
/// [`first_word`](Self::first_word), [`every_word`](Self::every_word) or
/// [`columns`](Self::columns), nothing is guessed.
///
/// ```
/// use gridperm::square::ListFormat;
///
/// let defined = ListFormat::new().first_word().without_accents();
/// assert_eq!(defined.parse("café a small restaurant\nbat a club, or stick")?[..], ["CAFE", "BAT"]);
///
/// let turkish = ListFormat::new().fold_with(|word| word.replace('i', "İ").to_uppercase());
/// assert_eq!(turkish.parse("kır, Kir, KIR")?[..], ["KIR", "KİR"]);
/// # Ok::<(), gridperm::square::WordListError>(())
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct ListFormat<'a> {
    pub(super) layout: Option<Layout>,
    pub(super) skip_lines: usize,
    pub(super) min_score: Option<f64>,
    fold: Option<Arc<Fold<'a>>>,
    drops_accents: bool,
}

type Fold<'a> = dyn Fn(&str) -> String + Send + Sync + 'a;

/// Where the words of a line are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Layout {
    FirstWord,
    EveryWord,
    Columns {
        word: usize,
        score: Option<usize>,
    },
    /// Between separators other than spaces.
    EveryField,
    /// Before Hunspell's flags.
    Stem,
}

/// A word of a list, or something that was set aside; from [`ListFormat::entries`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Entry {
    /// Its line, counted from 1.
    pub line: usize,
    /// The folded word, or else the text as it was written.
    pub text: String,
    /// Whether it is a word.
    pub is_word: bool,
}

impl<'a> ListFormat<'a> {
    /// Nothing stated yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes from each line what stands before the first space, separator or `/`.
    pub fn first_word(self) -> Self {
        Self { layout: Some(Layout::FirstWord), ..self }
    }

    /// Takes all that stands between spaces and separators.
    pub fn every_word(self) -> Self {
        Self { layout: Some(Layout::EveryWord), ..self }
    }

    /// Reads a table, with the word and any score in these columns, counted from 0. A row that has
    /// text for a score, as a header does, is set aside.
    pub fn columns(self, word: usize, score: Option<usize>) -> Self {
        Self { layout: Some(Layout::Columns { word, score }), ..self }
    }

    /// Passes over so many lines at the top, blank ones included.
    pub fn skip_lines(self, skip_lines: usize) -> Self {
        Self { skip_lines, ..self }
    }

    /// Drops the words that score less. A word that has no score is kept.
    pub fn min_score(self, min_score: impl Into<f64>) -> Self {
        Self { min_score: Some(min_score.into()), ..self }
    }

    /// After folding, drops the accents of Latin, Greek and Cyrillic letters, those of `Ñ` and `Й`
    /// too, and the vowel points of Hebrew and Arabic.
    pub fn without_accents(self) -> Self {
        Self { drops_accents: true, ..self }
    }

    /// Spells each word by `fold`, in place of [`WordList::fold`]. It is given composed text (NFC).
    pub fn fold_with(self, fold: impl Fn(&str) -> String + Send + Sync + 'a) -> Self {
        Self { fold: Some(Arc::new(fold)), ..self }
    }

    /// Spells `text` as this format does its words. Use it on patterns and required words.
    #[must_use]
    pub fn fold(&self, text: &str) -> String {
        let folded = match &self.fold {
            Some(own) => fold::compose(own(&fold::compose(text.to_owned()))),
            None => fold::upper_case(text),
        };
        if self.drops_accents { fold::without_accents(&folded) } else { folded }
    }

    /// The distinct words of `text`, in linear time.
    ///
    /// # Errors
    ///
    /// If it yields no word, or has no scores for a minimum. With no layout stated, also if it could
    /// be read two ways or is mostly set aside.
    pub fn parse(&self, text: &str) -> Result<WordList, WordListError> {
        let mut list = WordList { words: Vec::new(), set_aside: Vec::new() };
        for Entry { text, is_word, .. } in self.entries(text)? {
            if is_word { &mut list.words } else { &mut list.set_aside }.push(text);
        }
        if !list.words.is_sorted_by(|a, b| a < b) {
            let mut seen = HashSet::with_capacity(list.words.len());
            let is_new: Vec<_> = list.words.iter().map(|word| seen.insert(word.as_str())).collect();
            let mut is_new = is_new.into_iter();
            list.words.retain(|_| is_new.next() == Some(true));
        }
        Ok(list)
    }

    /// Like [`parse`](Self::parse), but gives every entry in order with its line, duplicates too.
    ///
    /// # Errors
    ///
    /// Those of `parse`.
    ///
    /// ```
    /// let entries = gridperm::square::ListFormat::new().entries("on, no\non")?;
    /// assert!(entries.iter().map(|entry| entry.line).eq([1, 1, 2]));
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn entries(&self, text: &str) -> Result<Vec<Entry>, WordListError> {
        entries::read(self, text)
    }
}

impl fmt::Debug for ListFormat<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("ListFormat").field("layout", &self.layout).finish_non_exhaustive()
    }
}

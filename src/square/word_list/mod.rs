//! Word lists as people have them.

mod error;
mod layout;
mod row;
mod score;

pub use error::WordListError;

use layout::Layout;
use row::Row;
use std::collections::HashSet;
use std::ops::Deref;
use std::str::FromStr;
use unicode_normalization::char::is_combining_mark;
use unicode_normalization::{UnicodeNormalization, is_nfc};

/// Distinct upper-case words, in the order of the text they were read from. Derefs to `[String]`.
///
/// Parsing takes linear time, and reads:
///
/// - one word a line, or words separated by commas, semicolons or tabs, quoted or not;
/// - the scored forms `word;50`, `word,50` and `word<TAB>50`, passing over any later columns and a
///   header or title above them;
/// - any line ending, a byte-order mark, blank lines and stray spaces.
///
/// A word is made of letters and digits of any script, and is [folded](Self::fold). Other entries,
/// and lines that start with `#`, are [set aside](Self::set_aside), never split into words.
///
/// ```
/// use gridperm::square::WordList;
///
/// let list: WordList = "Tea, café\r\nice cream\r\nTEA\r\n".parse()?;
/// assert_eq!(list[..], ["TEA", "CAFÉ"]);
/// assert_eq!(list.set_aside(), ["ice cream"]);
/// # Ok::<(), gridperm::square::WordListError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WordList {
    words: Vec<String>,
    set_aside: Vec<String>,
}

impl WordList {
    /// Parses a scored list, and drops the words whose score is below `min_score`. A word that has
    /// no score is kept.
    ///
    /// # Errors
    ///
    /// Those of `parse`, and if the list has no scores or none is high enough.
    ///
    /// ```
    /// use gridperm::square::WordList;
    ///
    /// let list = WordList::parse_scored("word;score\noreo;50\nesne;20", 50)?;
    /// assert_eq!(list[..], ["OREO"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn parse_scored(text: &str, min_score: impl Into<f64>) -> Result<Self, WordListError> {
        Reader { min_score: Some(min_score.into()), ..Reader::default() }.read(text)
    }

    /// The entries that were no plain word, and any title or header, as they were written.
    ///
    /// ```
    /// let list: gridperm::square::WordList = "Aaron\nAaron's\nx-ray".parse()?;
    /// assert_eq!(list.set_aside().len(), 2);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    #[must_use]
    pub fn set_aside(&self) -> &[String] {
        &self.set_aside
    }

    /// Spells `text` as a list would: in upper case, with accents and Hangul composed (NFC). Use it
    /// on patterns and required words, so that they match.
    ///
    /// The length can change. As in German crosswords, `ß` becomes `SS`.
    ///
    /// ```
    /// use gridperm::square::WordList;
    ///
    /// assert_eq!(WordList::fold("Gru\u{308}ße"), "GRÜSSE");
    /// ```
    #[must_use]
    pub fn fold(text: &str) -> String {
        if text.is_ascii() {
            return text.to_ascii_uppercase();
        }
        let compose = |text: String| if is_nfc(&text) { text } else { text.nfc().collect() };
        // Upper-casing can leave a letter and its accent apart, and leaves the capital ẞ alone.
        compose(compose(text.replace('ẞ', "ß")).to_uppercase())
    }
}

impl FromStr for WordList {
    type Err = WordListError;

    /// # Errors
    ///
    /// If the text yields no word, or its numbers could be either words or scores.
    fn from_str(text: &str) -> Result<Self, WordListError> {
        Reader::default().read(text)
    }
}

impl Deref for WordList {
    type Target = [String];

    fn deref(&self) -> &[String] {
        &self.words
    }
}

impl AsRef<[String]> for WordList {
    fn as_ref(&self) -> &[String] {
        self
    }
}

impl IntoIterator for WordList {
    type Item = String;
    type IntoIter = std::vec::IntoIter<String>;

    fn into_iter(self) -> Self::IntoIter {
        self.words.into_iter()
    }
}

impl<'a> IntoIterator for &'a WordList {
    type Item = &'a String;
    type IntoIter = std::slice::Iter<'a, String>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

fn is_plain_word(entry: &str) -> bool {
    let mut letters = entry.chars();
    letters.next().is_some_and(|first| first.is_alphanumeric() && !is_combining_mark(first))
        && letters.all(|letter| letter.is_alphanumeric() || is_combining_mark(letter))
}

#[derive(Default)]
struct Reader {
    min_score: Option<f64>,
    words: Vec<String>,
    set_aside: Vec<String>,
    first_aside_line: Option<usize>,
    /// The best score among the words that were dropped.
    best_dropped: Option<f64>,
}

impl Reader {
    fn read(mut self, text: &str) -> Result<WordList, WordListError> {
        let rows: Vec<_> = row::rows(text).collect();
        let layout = Layout::of(&rows, self.min_score.is_some())?;
        for (index, row) in rows.iter().enumerate() {
            if row.is_comment() || layout.is_stray(index, row) {
                self.put_aside(row.text, row);
            } else if layout.is_scored && row.has_score {
                self.add_scored(row, &layout)?;
            } else {
                row.cells().for_each(|entry| self.add(entry, row));
            }
        }
        if self.words.is_empty() {
            return Err(self.why_empty());
        }
        if self.min_score.is_some() && !layout.is_scored {
            return Err(WordListError::NoScores);
        }
        Ok(WordList { words: without_duplicates(self.words), set_aside: self.set_aside })
    }

    fn add_scored(&mut self, row: &Row<'_>, layout: &Layout) -> Result<(), WordListError> {
        if let Some(min_score) = self.min_score.filter(|_| is_plain_word(row.first)) {
            let score = score::value(row.second, layout.decimal_mark).ok_or_else(|| {
                WordListError::UnclearScore { line: row.line, score: error::excerpt(row.second) }
            })?;
            if score < min_score || min_score.is_nan() {
                self.best_dropped = Some(self.best_dropped.map_or(score, |best| best.max(score)));
                return Ok(());
            }
        }
        self.add(row.first, row);
        Ok(())
    }

    fn add(&mut self, entry: &str, row: &Row<'_>) {
        if is_plain_word(entry) {
            self.words.push(WordList::fold(entry));
        } else {
            self.put_aside(entry, row);
        }
    }

    fn put_aside(&mut self, entry: &str, row: &Row<'_>) {
        self.first_aside_line.get_or_insert(row.line);
        self.set_aside.push(entry.to_owned());
    }

    fn why_empty(self) -> WordListError {
        if let (Some(min_score), Some(best)) = (self.min_score, self.best_dropped) {
            return WordListError::ScoresTooLow { min_score, best };
        }
        let Some(line) = self.first_aside_line else { return WordListError::Empty };
        let first = error::excerpt(&self.set_aside[0]);
        WordListError::NoPlainWords { entries: self.set_aside.len(), line, first }
    }
}

fn without_duplicates(mut words: Vec<String>) -> Vec<String> {
    if !words.is_sorted_by(|a, b| a < b) {
        let mut seen = HashSet::with_capacity(words.len());
        let is_new: Vec<_> = words.iter().map(|word| seen.insert(word.as_str())).collect();
        let mut is_new = is_new.into_iter();
        words.retain(|_| is_new.next() == Some(true));
    }
    words
}

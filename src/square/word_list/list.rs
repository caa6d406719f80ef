//! [`WordList`]: the distinct words of a text.

use super::{Entry, WordListError, fold, score::Scores};
use std::hash::{Hash, Hasher};
use std::{collections::HashMap, ops::Deref};

/// Distinct upper-case words, in the order of the text they were read from. Derefs to `[String]`.
///
/// Parsing takes linear time. It reads words on lines of their own or between commas, semicolons or
/// tabs, quoted or not; a JSON array; a Hunspell dictionary; and a table in which every row has a
/// number, such as `word;50` or `900 word`. A [`ListFormat`](super::ListFormat) reads other
/// layouts, or folds otherwise.
///
/// A word is made of letters and digits of any script, and is [folded](Self::fold). Other entries,
/// and lines that start with `#`, are [set aside](Self::set_aside), never split into words. A
/// table's [scores](Self::scores) are kept, but play no part in comparing or hashing lists.
///
/// ```
/// use gridperm::square::WordList;
///
/// let list: WordList = "Tea, café\r\nice cream\r\nTEA\r\n".parse()?;
/// assert_eq!(list[..], ["TEA", "CAFÉ"]);
/// assert_eq!(list.set_aside(), ["ice cream"]);
/// # Ok::<(), gridperm::square::WordListError>(())
/// ```
#[derive(Clone, Debug)]
pub struct WordList {
    words: Vec<String>,
    /// An item for each word.
    scores: Scores,
    set_aside: Vec<String>,
}

impl WordList {
    /// Keeps the first of equal words, with the highest of their scores.
    pub(super) fn from_entries(entries: Vec<Entry>, mut scores: Scores) -> Self {
        if let Ok(scores) = &mut scores {
            retain_marked(scores, entries.iter().map(|entry| entry.is_word));
        }
        let mut words = Vec::with_capacity(entries.len());
        let mut set_aside = Vec::new();
        for Entry { text, is_word, .. } in entries {
            if is_word { &mut words } else { &mut set_aside }.push(text);
        }
        // A sorted list needs no hashing, and is read about 1.25 times as fast for it.
        if !words.is_sorted_by(|a, b| a < b) {
            let mut seen = HashMap::with_capacity(words.len());
            let firsts: Vec<_> =
                (0..).zip(&words).map(|(at, word)| *seen.entry(&**word).or_insert(at)).collect();
            let is_first = || (0..).zip(&firsts).map(|(at, &first)| at == first);
            retain_marked(&mut words, is_first());
            if let Ok(scores) = &mut scores {
                for (at, &first) in firsts.iter().enumerate() {
                    if scores[at] > scores[first] {
                        scores[first] = scores[at];
                    }
                }
                retain_marked(scores, is_first());
            }
        }
        Self { words, scores, set_aside }
    }

    /// The score of each word that has one, in linear time. A word that was listed twice has the
    /// higher score.
    ///
    /// # Errors
    ///
    /// If the list has no scores, or one of them is unclear.
    ///
    /// ```
    /// let list: gridperm::square::WordList = "oreo;50\nesne;12.5\nOreo;60".parse()?;
    /// let scores = list.scores()?;
    /// assert_eq!((scores["OREO"], scores["ESNE"]), (60.0, 12.5));
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn scores(&self) -> Result<HashMap<&str, f64>, WordListError> {
        let scores = self.scores.as_ref().map_err(WordListError::clone)?;
        Ok(self.iter().zip(scores).filter_map(|(word, &score)| Some((&**word, score?))).collect())
    }

    /// The entries that were not plain words, and any title or header, as they were written.
    ///
    /// ```
    /// let list: gridperm::square::WordList = "tea\ncoffee\nice cream".parse()?;
    /// assert_eq!(list.set_aside(), ["ice cream"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    #[must_use]
    pub fn set_aside(&self) -> &[String] {
        &self.set_aside
    }

    /// Spells `text` as a list would: in upper case, with accents and Hangul composed (NFC). Use it
    /// on patterns and required words, so that they match.
    ///
    /// Only forms of one letter become one: its two cases, and variants such as the long `ſ` and
    /// `s`, the final `ς` and `σ`, or the micro sign `µ` and `μ`. The dotless `ı` is another letter
    /// than `i`, so it stays as it is. The length can change: the ligature `ﬁ` becomes `FI` and, as
    /// in German crosswords, `ß` becomes `SS`.
    ///
    /// ```
    /// use gridperm::square::WordList;
    ///
    /// assert_eq!(["Gru\u{308}ße", "kır", "kir"].map(WordList::fold), ["GRÜSSE", "KıR", "KIR"]);
    /// ```
    #[must_use]
    pub fn fold(text: &str) -> String {
        fold::upper_case(text)
    }
}

fn retain_marked<T>(items: &mut Vec<T>, mut marks: impl Iterator<Item = bool>) {
    items.retain(|_| marks.next() == Some(true));
}

impl PartialEq for WordList {
    fn eq(&self, other: &Self) -> bool {
        self.words == other.words && self.set_aside == other.set_aside
    }
}

impl Eq for WordList {}

impl Hash for WordList {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words.hash(state);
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

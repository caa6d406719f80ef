//! [`WordList`]: the distinct words of a text.

use super::{Entry, fold};
use std::{collections::HashSet, ops::Deref};

/// Distinct upper-case words, in the order of the text they were read from. Derefs to `[String]`.
///
/// Parsing takes linear time. It reads words on lines of their own or between commas, semicolons or
/// tabs, quoted or not; a JSON array; a Hunspell dictionary; and a table in which every row has a
/// number, such as `word;50` or `900 word`. A [`ListFormat`](super::ListFormat) reads other
/// layouts, or folds otherwise.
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
    /// Keeps the first of equal words.
    pub(super) fn from_entries(entries: Vec<Entry>) -> Self {
        let mut words = Vec::with_capacity(entries.len());
        let mut set_aside = Vec::new();
        for Entry { text, is_word, .. } in entries {
            if is_word { &mut words } else { &mut set_aside }.push(text);
        }
        // A sorted list needs no hashing, and is read about 1.25 times as fast for it.
        if !words.is_sorted_by(|a, b| a < b) {
            let mut seen = HashSet::with_capacity(words.len());
            let is_new: Vec<_> = words.iter().map(|word| seen.insert(word.as_str())).collect();
            let mut is_new = is_new.into_iter();
            words.retain(|_| is_new.next() == Some(true));
        }
        Self { words, set_aside }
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

//! Word lists as people have them.

mod entries;
mod error;
mod fold;
mod format;
mod score;
mod table;

pub use error::WordListError;
pub use format::{Entry, ListFormat};

use std::ops::Deref;
use std::str::FromStr;

/// Distinct upper-case words, in the order of the text they were read from. Derefs to `[String]`.
///
/// Parsing takes linear time. It reads words on lines of their own or between commas, semicolons or
/// tabs, quoted or not; a JSON array; a Hunspell dictionary; and a table in which every row has a
/// number, such as `word;50` or `900 word`. A [`ListFormat`] reads other layouts, or folds otherwise.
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
    /// Parses a scored list, with [`ListFormat::min_score`].
    ///
    /// # Errors
    ///
    /// Those of [`ListFormat::parse`].
    ///
    /// ```
    /// use gridperm::square::WordList;
    ///
    /// let list = WordList::parse_scored("word;score\noreo;50\nesne;20", 50)?;
    /// assert_eq!(list[..], ["OREO"]);
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn parse_scored(text: &str, min_score: impl Into<f64>) -> Result<Self, WordListError> {
        ListFormat::new().min_score(min_score).parse(text)
    }

    /// The entries that were no plain word, and any title or header, as they were written.
    #[must_use]
    pub fn set_aside(&self) -> &[String] {
        &self.set_aside
    }

    /// Spells `text` as a list would: in upper case, with accents and Hangul composed (NFC). Use it
    /// on patterns and required words, so that they match.
    ///
    /// Two different letters never become one, so the dotless `ı` stays as it is. The length can
    /// change: as in German crosswords, `ß` becomes `SS`.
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

/// Reads as [`ListFormat::parse`] does, with nothing stated.
impl FromStr for WordList {
    type Err = WordListError;

    fn from_str(text: &str) -> Result<Self, WordListError> {
        ListFormat::new().parse(text)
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

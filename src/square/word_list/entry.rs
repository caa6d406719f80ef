//! One item of a list, with where it was found.

/// A word of a list, or something that was set aside; from
/// [`ListFormat::entries`](super::ListFormat::entries).
///
/// ```
/// let entries = gridperm::square::ListFormat::new().entries("# Drinks\ntea")?;
/// assert!(!entries[0].is_word);
/// assert_eq!((entries[1].line, entries[1].text.as_str()), (2, "TEA"));
/// # Ok::<(), gridperm::square::WordListError>(())
/// ```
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

//! Why a text is no word list.

/// Why a text gave no [`WordList`](super::WordList). Lines are numbered from 1.
///
/// ```
/// use gridperm::square::{WordList, WordListError};
///
/// assert_eq!(" \n".parse::<WordList>(), Err(WordListError::Empty));
/// ```
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum WordListError {
    /// There is nothing but blanks and separators.
    #[error("the word list is empty")]
    Empty,
    /// Every entry was set aside.
    #[error(
        "line {line}: {first:?} is not a plain word of letters or digits, and no entry is \
         ({entries} in all); put one word on each line, or commas between them"
    )]
    NoPlainWords {
        /// How many entries were set aside.
        entries: usize,
        /// The line of the first.
        line: usize,
        /// The start of the first.
        first: String,
    },
    /// A minimum score was given for a list without scores.
    #[error("a minimum score was given, but the list has no scores, as in \"word;50\"")]
    NoScores,
    /// No word reaches the minimum score.
    #[error("no word has a score of {min_score} or more; the best is {best}")]
    ScoresTooLow {
        /// The minimum asked for.
        min_score: f64,
        /// The highest score in the list.
        best: f64,
    },
    /// A score such as `1,234` has more than one reading, or none.
    #[error("line {line}: the score {score:?} is unclear; write it like 1234 or 12.5")]
    UnclearScore {
        /// The score's line.
        line: usize,
        /// The start of the score.
        score: String,
    },
    /// The lines are pairs of numbers with a comma between.
    #[error(
        "line {line}: a pair of numbers could be two words, or a word and its score; put one word \
         on each line, or a semicolon before each score"
    )]
    WordsOrScores {
        /// The first such line.
        line: usize,
    },
    /// A column of numbers stands before the words.
    #[error(
        "line {line}: a number before the word could be a score, a row number or a word; put the \
         words in the first column"
    )]
    NumberFirst {
        /// The first such line.
        line: usize,
    },
}

/// Enough of an entry to recognise it, as a whole file may be one line.
pub(super) fn excerpt(entry: &str) -> String {
    match entry.char_indices().nth(40) {
        Some((end, _)) => format!("{}…", &entry[..end]),
        None => entry.to_owned(),
    }
}

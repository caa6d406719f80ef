//! Why a text is not a word list.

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
    /// Every entry was set aside or, with no layout stated, so many that the rest are likely scraps.
    #[error(
        "line {line}: {first:?} is not a plain word of letters or digits, nor is most of the list \
         ({entries} entries); {STATE_THE_LAYOUT}"
    )]
    NoPlainWords {
        /// How many entries were set aside, not counting comments.
        entries: usize,
        /// The line of the first.
        line: usize,
        /// The start of the first.
        first: String,
    },
    /// Scores, or a minimum score, were asked of a list that has none.
    #[error("scores are needed, but the list has no scores, as in \"word;50\"")]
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
    /// The numbers in a list could be words, or the scores of a table that this line does not fit.
    #[error("line {line}: the list's numbers could be words or scores; {STATE_THE_LAYOUT}")]
    WordsOrScores {
        /// The first line that leaves it open.
        line: usize,
    },
}

const STATE_THE_LAYOUT: &str = "state `first_word`, `every_word` or `columns`";

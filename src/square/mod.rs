//! Word squares and word rectangles, from a handful of words or a whole dictionary.
//!
//! [`smallest_word_square`] answers the classic puzzle. [`Squares`] and [`Rectangles`] list,
//! count and find the best by score, with the options of [`Finder`]. A [`GridCheckpoint`] keeps a
//! long search's work. [`WordList`] reads a list as people save it.

// A request flows through these modules in order, and each imports only from earlier ones:
//
// ids                     what the numbers stand for
// poller                  lets set-up notice the limits
// fingerprint             tells one request from another, for checkpoints
// word_list               text to words
// lexicon                 words to sorted, numbered letters
// puzzle                  the size and the constraints, checked
// index                   the puzzle as tries
// candidates              what both kernels use to choose a row
// squares, rectangles     the kernels: which words may be the next row
// finder                  the public builder, which runs a kernel on `perm::Search`
mod candidates;
mod finder;
mod fingerprint;
mod ids;
mod index;
mod lexicon;
mod poller;
mod puzzle;
mod rectangles;
mod squares;
#[cfg(test)]
mod tests;
mod word_list;

use lexicon::letters::{all_plain, letters};

pub use finder::{
    Finder, GridCheckpoint, Grids, Rectangle, Rectangles, ResumableFinder, ResumeError, ScoredGrid,
    Square, Squares,
};
pub use puzzle::error::ConstraintError;
pub use word_list::{Entry, ListFormat, WordList, WordListError};

/// The columns of a grid, from its `rows`, in linear time.
///
/// A letter is an extended grapheme cluster, as in a search. If the rows differ in length, each
/// column has the letters of the rows that reach it.
///
/// ```
/// use gridperm::square::columns;
///
/// assert_eq!(columns(&["ate", "ton"]), ["at", "to", "en"]);
/// assert_eq!(columns(&["माला", "ताभ"]), ["माता", "लाभ"]);
/// ```
#[must_use]
pub fn columns<S: AsRef<str>>(rows: &[S]) -> Vec<String> {
    let mut columns: Vec<String> = Vec::new();
    for row in rows.iter().map(S::as_ref) {
        // A row of plain bytes needs no segmenting, which is 2 to 9 times as fast.
        if row.len() <= columns.len() && all_plain(row.as_bytes()) {
            columns.iter_mut().zip(row.bytes()).for_each(|(column, byte)| column.push(byte.into()));
            continue;
        }
        for (col, letter) in letters(row).enumerate() {
            match columns.get_mut(col) {
                Some(column) => column.push_str(letter),
                None => columns.push(letter.to_owned()),
            }
        }
    }
    columns
}

/// The smallest word square of side `l`: `l` words whose i-th row reads as the i-th column.
///
/// A letter is an extended grapheme cluster. Squares compare row by row and letter by letter, and
/// letters by their code points. A word is used at most as often as it is listed, and the order of
/// `words` never matters. Words are trimmed of white space and a byte-order mark, and those of
/// another length are passed over, so a whole dictionary can be handed in. `l == 0` gives the empty
/// square.
///
/// This is `Squares::new(words, l).first()`. The worst case is exponential in `l`; [`Squares`] can
/// bound it.
///
/// ```
/// use gridperm::smallest_word_square;
///
/// let words = ["TEN", "BIT", "ARE", "ICE", "BAT"];
/// assert_eq!(smallest_word_square(&words, 3).unwrap(), ["BAT", "ARE", "TEN"]);
/// assert_eq!(smallest_word_square(&words[..3], 3), None);
/// ```
#[must_use]
pub fn smallest_word_square<S: AsRef<str>>(words: &[S], l: usize) -> Option<Vec<String>> {
    Squares::new(words, l).first()
}

//! Word squares and word rectangles, from a handful of words or a whole dictionary.
//!
//! [`smallest_word_square`] answers the classic puzzle. [`Squares`] and [`Rectangles`] list and
//! count, with the options of [`Finder`]. [`WordList`] reads a list as people save it.

mod alphabet;
mod columns;
mod crossed;
mod descent;
mod engine;
mod finder;
mod index;
mod last_rows;
mod picks;
mod puzzle;
mod shortlist;
mod shortlists;
mod sieve;
mod spellings;
mod symmetric;
mod trie;
mod wide;
mod word_list;

pub use finder::{Finder, Grids, Rectangle, Rectangles, Square, Squares};
pub use puzzle::ConstraintError;
pub use word_list::{Entry, ListFormat, WordList, WordListError};

/// The smallest word square of side `l`: `l` words whose i-th row reads as the i-th column.
///
/// Squares compare row by row and letter by letter, by code point. Each entry of `words` is used at
/// most once, so a word listed twice may stand twice, and their order never matters. Words are
/// trimmed of white space and a byte-order mark, and those of another length are passed over, so a
/// whole dictionary can be handed in. `l == 0` gives the empty square.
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

#[cfg(test)]
#[path = "../../tests/square/oracle.rs"]
mod oracle;

#[cfg(test)]
mod tests {
    use super::oracle::{Dice, widen};
    use super::*;

    #[test]
    fn every_vector_level_agrees_with_the_oracle() {
        let (mut dice, letters) = (Dice(1), ['!', '0', '9', 'A', 'Z', '`']);
        let shapes = [(4, 4, true, 90), (7, 7, true, 9), (4, 4, false, 40), (2, 9, false, 10)];
        for (rows, cols, symmetric, loose) in shapes {
            for (alphabet, repeats) in [(0, false), (0, true), (64, true), (65, false)] {
                let mut case = dice.case(&letters, (rows, cols), symmetric, 2, loose);
                widen(&mut case, alphabet);
                case.repeats = repeats;
                let expected = case.solve();
                let answers =
                    |finder: Finder<'_, ()>| (finder.clone().count(), Vec::from_iter(finder));
                let puzzle = puzzle::Puzzle::new(&case.words, rows, cols, symmetric);
                let finder = Finder::of(puzzle, Default::default()).allow_repeats(repeats);
                crate::simd::at_every_level(|| {
                    assert_eq!(answers(finder.clone()), (expected.len() as u64, expected.clone()));
                });
            }
        }
    }
}

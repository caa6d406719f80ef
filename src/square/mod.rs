//! Word squares and word rectangles, from a handful of words or a whole dictionary.
//!
//! [`smallest_word_square`] answers the classic puzzle. [`Squares`] and [`Rectangles`] list and
//! count, with the options of [`Finder`]. [`WordList`] reads a list as people save it.

mod alphabet;
mod columns;
mod crossed;
mod descent;
mod engine;
mod error;
mod finder;
mod index;
mod last_rows;
mod letters;
mod lexicon;
mod matches;
mod pattern;
mod picks;
mod poller;
mod puzzle;
mod required;
mod shortlist;
mod shortlists;
mod sieve;
mod sort;
mod spellings;
mod symmetric;
mod trie;
mod usage;
mod wide;
mod word_list;

pub use error::ConstraintError;
pub use finder::{Finder, Grids, Rectangle, Rectangles, Square, Squares};
pub use word_list::{Entry, ListFormat, WordList, WordListError};

/// The smallest word square of side `l`: `l` words whose i-th row reads as the i-th column.
///
/// A letter is an extended grapheme cluster. Squares compare row by row and letter by letter, and
/// letters by their code points. Each entry of `words` is used at most once, so a word listed twice
/// may stand twice, and their order never matters. Words are trimmed of white space and a byte-order
/// mark, and those of another length are passed over, so a whole dictionary can be handed in.
/// `l == 0` gives the empty square.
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
mod tests {
    use super::*;
    use crate::perm::Limits;
    use crate::testing::word_oracle::{Dice, widen};
    use std::sync::atomic::AtomicBool;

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

    /// Test builds spell out only one required word, so the others rest on counting.
    #[test]
    fn required_words_whose_spelling_is_not_tested() {
        let mut dice = Dice(2);
        for (rows, cols, symmetric) in [(3, 3, true), (3, 3, false), (2, 4, false), (4, 2, false)] {
            for repeats in [false, true].repeat(20) {
                let mut case = dice.case(&['a', 'b', 'c'], (rows, cols), symmetric, 2, 6);
                case.repeats = repeats;
                case.required = case.words[case.words.len() - rows - 1..].to_vec();
                case.required.remove(dice.below(rows + 1));
                let puzzle = puzzle::Puzzle::new(&case.words, rows, cols, symmetric);
                let all = Finder::<()>::of(puzzle, Default::default()).allow_repeats(repeats);
                let finder = case.required.iter().try_fold(all, |all, word| all.containing(word));
                assert_eq!(Vec::from_iter(finder.unwrap()), case.solve(), "{case:?}");
            }
        }
    }

    /// Test builds decline all but the smallest counts of two rows, if the search is timed.
    #[test]
    fn counting_one_upper_word_at_a_time() {
        let mut dice = Dice(3);
        let never = AtomicBool::new(false);
        for (rows, cols) in [(2, 2), (2, 4), (3, 3), (3, 4), (4, 4)].repeat(5) {
            let mut case = dice.case(&['a', 'b', 'c'], (rows, cols), false, 1, 12);
            for (repeats, distinct) in [(true, false), (false, false), (false, true)] {
                if distinct {
                    case.words.sort();
                    case.words.dedup();
                }
                case.repeats = repeats;
                let grids = Rectangles::new(&case.words, rows, cols).allow_repeats(repeats);
                let count = grids.within(Limits::new().cancelled_by(&never)).count();
                assert_eq!(count, Ok(case.solve().len() as u64), "{case:?}");
            }
        }
    }
}

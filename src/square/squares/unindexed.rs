//! The smallest square of short ASCII words, found without an index.
//!
//! Squares of short words are common, so the first is near, and building a trie would be most of the
//! work. A sorted list serves as one: the words that can still fill a row are a run of it. Cell
//! `(row, col)` is also cell `(col, row)`, so it takes a letter that the runs of both rows offer.
//! Whichever run is behind skips ahead by a binary search, until they agree:
//!
//! ```text
//! b a .    row 0 can be  bad bag bat    1. Row 0 offers d, so row 2 skips from "are" to "eel".
//! a . .    row 2 can be  are ... ten    2. Row 2 offers e, so row 0 skips to "bag".
//! . . .                                 3. And so on, until both offer t.
//! ```
//!
//! With ENABLE's words of 3, 4 and 5 letters, this is 2.6 to 4 times as fast as the index. It has a
//! budget of steps, and a list that exhausts it takes about 1.3 times as long as with the index alone.
//! A list in which any word of that length is not ASCII goes straight to the index.

use crate::perm::{GaveUp, Limits, Search};
use crate::square::lexicon::letters::all_plain;
use crate::square::lexicon::sort::text_key;

/// Squares of longer words are too rare: the index pays for itself before the first.
const LONGEST: usize = 5;

/// For each side from 1, the fewest words among which a square is likely to be near. Test builds
/// search any list.
const FEWEST_WORDS: [usize; LONGEST] =
    if cfg!(test) { [0; LONGEST] } else { [1, 8, 64, 256, 2048] };

/// The steps that the search may take on any list. It gets one more for every [`WORDS_PER_STEP`].
const BASE_STEPS: usize = 64;
const WORDS_PER_STEP: usize = 12;

/// The first square of `words`, or `None` if there is none. An error leaves the answer to the index.
pub(crate) fn first_square(
    words: &[&str],
    side: usize,
    repeats: bool,
) -> Result<Option<Vec<String>>, Undecided> {
    if !(1..=LONGEST).contains(&side) || words.len() < FEWEST_WORDS[side - 1] {
        return Err(Undecided);
    }
    let len = u32::try_from(words.len()).map_err(|_| Undecided)?;
    let mut keys = vec![0; words.len()];
    for (key, word) in keys.iter_mut().zip(words) {
        if word.len() != side || !all_plain(word.as_bytes()) {
            return Err(Undecided);
        }
        *key = text_key(word, 0);
    }
    keys.sort_unstable();
    let list = SortedList { keys, side, repeats };
    let start = Partial { runs: [Run { start: 0, end: len }; LONGEST], row: 0, col: 0 };
    let search = Search::from_fn(start, |at, next| list.branch(*at, next), |at| at.row == side);
    let steps = BASE_STEPS + words.len() / WORDS_PER_STEP;
    let path = search.within(Limits::new().steps(steps as u64)).first();
    let square = path.map_err(|_: GaveUp| Undecided)?.and_then(|mut path| path.pop());
    Ok(square.map(|square| square.runs[..side].iter().map(|&run| list.word(run)).collect()))
}

/// The words are not short and plain, or the search ran out of steps.
#[derive(Debug, PartialEq)]
pub(crate) struct Undecided;

/// Some adjacent words of the list.
type Run = std::range::Range<u32>;

/// A square that is filled up to cell `(row, col)`, on or above the diagonal.
#[derive(Clone, Copy)]
struct Partial {
    /// The words that each row can still be.
    runs: [Run; LONGEST],
    row: usize,
    col: usize,
}

struct SortedList {
    /// Each word as a big-endian integer, sorted, with duplicates kept.
    keys: Vec<u64>,
    side: usize,
    repeats: bool,
}

impl SortedList {
    /// Offers `at` with the least letter that fits its cell, and then `at` with only later letters.
    fn branch(&self, mut at: Partial, next: &mut dyn FnMut(Partial)) {
        let Partial { row, col, .. } = at;
        let (mut across, mut down) = (at.runs[row], at.runs[col]);
        let letter = loop {
            let Some(wanted) = self.first_letter(down, row) else { return };
            across.start = self.skip_to(wanted, across, col);
            let Some(offered) = self.first_letter(across, col) else { return };
            if offered == wanted {
                break offered;
            }
            down.start = self.skip_to(offered, down, row);
        };
        let mut filled = at;
        for (line, run, position) in [(row, across, col), (col, down, row)] {
            let later = self.skip_to(letter + 1, run, position);
            filled.runs[line] = Run { end: later, ..run };
            at.runs[line].start = later;
        }
        if col + 1 < self.side {
            next(Partial { col: col + 1, ..filled });
        } else if self.repeats || filled.has_copy_left() {
            next(Partial { row: row + 1, col: row + 1, ..filled });
        }
        next(at);
    }

    /// The letter at `position` of the first word of `run`, unless it is empty.
    fn first_letter(&self, run: Run, position: usize) -> Option<u8> {
        self.keys_of(run).first().map(|key| key.to_be_bytes()[position])
    }

    /// The first word of `run` whose letter at `position` is `letter` or later. The words must
    /// agree before `position`.
    fn skip_to(&self, letter: u8, run: Run, position: usize) -> u32 {
        let is_earlier = |key: &u64| ((key >> (56 - 8 * position)) as u8) < letter;
        run.start + self.keys_of(run).partition_point(is_earlier) as u32
    }

    fn keys_of(&self, run: Run) -> &[u64] {
        &self.keys[run.start as usize..run.end as usize]
    }

    fn word(&self, run: Run) -> String {
        self.keys_of(run)[0].to_be_bytes()[..self.side].iter().copied().map(char::from).collect()
    }
}

impl Partial {
    /// Whether the row that has just been filled is listed more often than the rows above use it.
    fn has_copy_left(&self) -> bool {
        let copies = self.runs[self.row];
        let used = self.runs[..self.row].iter().filter(|&&above| above == copies).count();
        used < (copies.end - copies.start) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::word_oracle::Dice;

    #[test]
    fn what_is_decided_agrees_with_the_oracle() {
        let mut dice = Dice(4);
        let (mut found, mut absent, mut undecided) = (0, 0, 0);
        for round in 0..1000 {
            let (side, planted, loose) = (1 + round % LONGEST, dice.below(3), dice.below(14));
            let mut case = dice.case(&['!', 'a', '\u{7f}'], (side, side), true, planted, loose);
            case.repeats = dice.below(2) == 0;
            let words = Vec::from_iter(case.words.iter().map(String::as_str));
            let Ok(square) = first_square(&words, side, case.repeats) else {
                undecided += 1;
                continue;
            };
            assert_eq!(square.as_ref(), case.solve().first(), "{case:?}");
            *if square.is_some() { &mut found } else { &mut absent } += 1;
        }
        assert!(found > 400 && absent > 20 && undecided > 10, "{found} {absent} {undecided}");
    }

    #[test]
    fn words_whose_bytes_are_not_letters_are_left_to_the_index() {
        for (word, side) in [("é", 1), ("é", 2), ("a\r\na", 4), ("aaaaaa", 6), ("", 0)] {
            assert_eq!(first_square(&[word], side, true), Err(Undecided), "{word:?}");
        }
    }
}

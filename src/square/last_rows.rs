//! Counts the ways to fill a rectangle's last two rows, without listing them.
//!
//! With repeats allowed, that is a population count of the lower row's table for each upper word.
//! Without, the pairs that repeat a word are taken off again. Two lines can be one word only if they
//! start alike, which is rare, and each such chance is a *clash*: a test of the upper word and a
//! test of the lower.
//!
//! ```text
//! t a l e     Column 0 starts like row 0, so it repeats "tale" under every upper word that starts
//! a r i d     with "l", together with every lower word that starts with "e".
//! . . . .
//! . . . .
//! ```

use super::index::Index;
use super::shortlists::{Bits, Shortlist};
use super::sieve::{Letters, low_bits, ones};
use super::spellings::{Spellings, unrolled};
use fearless_simd::{Simd, prelude::*, u64x8};
use std::ops::Range;

/// A rectangle, free of constraints, with two rows to go.
#[derive(Clone, Copy)]
pub(super) struct LastRows<'s> {
    pub index: &'s Index,
    pub text: &'s Spellings,
    pub path: &'s [u32],
    pub nodes: &'s [u32],
    pub upper: &'s Shortlist,
    pub lower: &'s Shortlist,
}

#[derive(Clone, Copy)]
enum Test {
    Any,
    /// The word at this place in its shortlist.
    At(usize),
    Letter {
        col: usize,
        letter: u8,
    },
    SameLetter {
        cols: [usize; 2],
    },
}

/// Buffers for counting without repeats.
#[derive(Clone)]
pub(super) struct Clashes {
    /// For each node two letters from the end of a column, the letters that may end it twice.
    doubles: Vec<u64>,
    tests: Vec<[Test; 2]>,
    /// For each upper word, the lower words of one chunk that it clashes with. Clear between uses.
    banned: Vec<Bits>,
}

impl Clashes {
    pub fn new(index: &Index) -> Self {
        let (down, level) = (index.down(), index.down().level(2));
        let doubles = (0..level.len()).map(|node| {
            let endings =
                level.words(node).map(|word| [2, 1].map(|back| down.letter(word, down.len - back)));
            endings.fold(0, |set, [one, other]| set | u64::from(one == other) << one)
        });
        Self { doubles: doubles.collect(), tests: Vec::new(), banned: Vec::new() }
    }
}

impl LastRows<'_> {
    #[inline(always)]
    pub fn count<S: Simd>(self, simd: S) -> u64 {
        let mut counts = u64x8::splat(simd, 0);
        for chunk in 0..self.lower.chunks() {
            let chunk = self.lower.chunk(simd, self.text, chunk);
            unrolled(
                self.text.cols,
                #[inline(always)]
                |cols| {
                    for &word in self.upper.words() {
                        counts += chunk.after(self.text.of(word, cols)).count_ones();
                    }
                },
            );
        }
        counts.reduce_sum()
    }

    /// `None` if a clash is over a word that has a second copy. Both lists must be transposed.
    #[inline(always)]
    pub fn count_without_repeats<S: Simd>(
        self,
        simd: S,
        copies: &[u32],
        clashes: &mut Clashes,
    ) -> Option<u64> {
        let Clashes { doubles, tests, banned } = clashes;
        tests.clear();
        self.list_clashes(copies, tests)?;
        for block in 0..self.upper.blocks() {
            let mut doubled = low_bits(self.upper.words().len() - 64 * block);
            for (col, &node) in self.nodes.iter().enumerate() {
                let letters = Letters::new(self.upper.letters(simd, self.text, block, col));
                doubled &= letters.within(doubles[node as usize]);
            }
            for place in ones(doubled).map(|lane| 64 * block + lane as usize) {
                let word = self.single(copies, self.upper.words()[place])?;
                tests.extend(
                    self.lower.words().binary_search(&word).map(|i| [Test::At(place), Test::At(i)]),
                );
            }
        }

        let (upper, mut counts) = (self.upper.words(), u64x8::splat(simd, 0));
        banned.resize(banned.len().max(upper.len()), Bits::default());
        for chunk in 0..self.lower.chunks() {
            for &[upper_test, lower_test] in &*tests {
                let mut ban = u64x8::splat(simd, 0);
                for block in 8 * chunk..self.lower.blocks().min(8 * chunk + 8) {
                    let bits =
                        u64x8::splat(simd, self.meeting(simd, self.lower, block, lower_test));
                    let lanes = u64x8::from_fn(simd, |lane| lane as u64);
                    ban = lanes.simd_eq(block as u64 % 8).select(bits, ban);
                }
                for block in 0..self.upper.blocks() {
                    for lane in ones(self.meeting(simd, self.upper, block, upper_test)) {
                        let banned = &mut banned[block * 64 + lane as usize].0;
                        *banned = (u64x8::load_array_ref(simd, banned) | ban).to_array();
                    }
                }
            }
            let chunk = self.lower.chunk(simd, self.text, chunk);
            unrolled(
                self.text.cols,
                #[inline(always)]
                |cols| {
                    for (&word, banned) in upper.iter().zip(&mut *banned) {
                        let banned = u64x8::load_array_ref(simd, &std::mem::take(banned).0);
                        counts += (chunk.after(self.text.of(word, cols)) & !banned).count_ones();
                    }
                },
            );
        }
        Some(counts.reduce_sum())
    }

    /// All clashes but that of the last two rows with each other.
    fn list_clashes(self, copies: &[u32], tests: &mut Vec<[Test; 2]>) -> Option<()> {
        let Self { index, text, path, nodes, .. } = self;
        let (cols, level, lists) =
            (text.cols, index.down().level(2), [self.upper.words(), self.lower.words()]);

        // Two rows.
        for &row in path {
            for (side, list) in lists.into_iter().enumerate() {
                if let Ok(place) = list.binary_search(&row) {
                    self.single(copies, row)?;
                    let mut clash = [Test::Any; 2];
                    clash[side] = Test::At(place);
                    tests.push(clash);
                }
            }
        }
        for (col, &node) in nodes.iter().enumerate() {
            let words = level.words(node);
            // Two columns.
            for other in (0..col).filter(|&other| nodes[other] == node) {
                let entries = &index.down().entries[words.start as usize..words.end as usize];
                entries.iter().all(|&entry| copies[entry as usize] == 1).then_some(())?;
                tests.push([Test::SameLetter { cols: [col, other] }; 2]);
            }
            // A column and a row.
            if index.rows == cols {
                let ending = |word| [cols - 2, cols - 1].map(|at| text.of(word, cols)[at]);
                let test = |letter| Test::Letter { col, letter };
                for &row in path.iter().filter(|row| words.contains(row)) {
                    tests.push(ending(self.single(copies, row)?).map(test));
                }
                for (side, list) in lists.into_iter().enumerate() {
                    for (place, word) in within(list, &words) {
                        if text.of(word, cols)[col] == ending(word)[side] {
                            let mut clash = ending(self.single(copies, word)?).map(test);
                            clash[side] = Test::At(place);
                            tests.push(clash);
                        }
                    }
                }
            }
        }
        Some(())
    }

    fn single(self, copies: &[u32], word: u32) -> Option<u32> {
        (copies[self.index.entry(word) as usize] == 1).then_some(word)
    }

    /// A bit for each word in a block of 64 that meets `test`.
    #[inline(always)]
    fn meeting<S: Simd>(self, simd: S, list: &Shortlist, block: usize, test: Test) -> u64 {
        let bits = match test {
            Test::Any => !0,
            Test::At(place) => u64::from(place / 64 == block) << (place % 64),
            Test::Letter { col, letter } => {
                list.letters(simd, self.text, block, col).simd_eq(letter).to_bitmask()
            }
            Test::SameLetter { cols: [one, other] } => {
                let one = list.letters(simd, self.text, block, one);
                one.simd_eq(list.letters(simd, self.text, block, other)).to_bitmask()
            }
        };
        bits & low_bits(list.words().len() - 64 * block)
    }
}

/// The words of a sorted list that lie in `range`, with their places.
fn within(words: &[u32], range: &Range<u32>) -> impl Iterator<Item = (usize, u32)> {
    let start = words.partition_point(|&word| word < range.start);
    (start..).zip(words[start..].iter().copied()).take_while(|&(_, word)| word < range.end)
}

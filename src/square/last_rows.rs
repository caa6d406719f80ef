//! Counts the ways to fill a rectangle's last two rows, without listing them.
//!
//! With repeats allowed, that is a population count of the lower row's table for each upper word.
//! Without, the pairs that repeat a word must go. Two lines can be one word only if they start
//! alike, which is rare, and each such chance is a *clash*: a test of the upper word and a test of
//! the lower.
//!
//! ```text
//! t a l e     Column 0 starts like row 0, so it repeats "tale" under every upper word that starts
//! a r i d     with "l", together with every lower word that starts with "e".
//! . . . .
//! . . . .
//! ```
//!
//! Where the upper test is one letter, as here, the clash is struck out of the table. The pairs of
//! the other clashes are counted, and taken off.

use super::index::Index;
use super::shortlist::{Bits, Shortlist};
use super::sieve::{Letters, low_bits};
use super::spellings::{Spellings, unrolled};
use crate::bits::ones;
use fearless_simd::{Simd, dispatch, prelude::*, u8x64, u64x8};
use std::ops::Range;

/// The most vectors that one count may read in a timed search, which takes some milliseconds. A larger
/// count is declined, and made for one upper word at a time, so that the limits are checked between.
const MOST_VECTORS: usize = if cfg!(test) { 32 } else { 1 << 23 };

/// A rectangle, free of constraints, with two rows to go.
pub(super) struct LastRows<'s> {
    pub index: &'s Index,
    pub text: &'s Spellings,
    pub path: &'s [u32],
    pub nodes: &'s [u32],
    pub upper: &'s mut Shortlist,
    pub lower: &'s mut Shortlist,
}

#[derive(Clone, Copy)]
enum Test {
    Any,
    /// The word at this place in its shortlist.
    At(usize),
    /// This column has this letter.
    Letter(usize, u8),
    /// These columns have one letter.
    Alike(usize, usize),
}

/// Buffers for counting without repeats.
#[derive(Clone)]
pub(super) struct Clashes {
    /// For each node two letters from the end of a column, the letters that may end it twice.
    doubles: Vec<u64>,
    /// The clashes that are not struck out.
    tests: Vec<[Test; 2]>,
    /// For each upper word, the lower words of one chunk that it clashes with. Clear between uses.
    banned: Vec<Bits>,
    /// The upper words that have some, perhaps more than once.
    touched: Vec<usize>,
}

impl Clashes {
    pub fn new(index: &Index) -> Self {
        let (down, level) = (index.down(), index.down().level(2));
        let ending = |word| [2, 1].map(|back| down.letter(word, down.len - back));
        let doubles = (0..level.len()).map(|node| {
            level.words(node).map(ending).fold(0, |set, [a, b]| set | u64::from(a == b) << a)
        });
        Self { doubles: doubles.collect(), tests: vec![], banned: vec![], touched: vec![] }
    }
}

impl LastRows<'_> {
    /// The ways to fill both rows, without repeats if there are `clashes`. `None` if that would
    /// take too long, or a clash is over a word that has a second copy.
    pub fn count(&mut self, clashes: Option<&mut Clashes>) -> Option<u64> {
        self.can_afford(|| self.upper.words().len()).then_some(())?;
        let clashing = clashes.map_or(Some(0), |clashes| self.strike_clashes(clashes))?;
        Some(self.count_allowed() - clashing)
    }

    /// Whether one step may pass over the table so many times. A lone upper word always may, as
    /// listing its lower words takes up to 9 times as long.
    fn can_afford(&self, passes: impl FnOnce() -> usize) -> bool {
        passes().saturating_mul(self.lower.chunks() * self.text.cols) <= MOST_VECTORS
            || self.upper.words().len() == 1
    }

    /// The pairs that the table allows.
    fn count_allowed(&self) -> u64 {
        dispatch!(self.text.level, simd => {
            let mut counts = u64x8::splat(simd, 0);
            for chunk in 0..self.lower.chunks() {
                let chunk = self.lower.chunk(simd, self.text, chunk);
                unrolled!(self.text, cols => for &word in self.upper.words() {
                    counts += chunk.after(self.text.of(word, cols)).count_ones();
                });
            }
            counts.reduce_sum()
        })
    }

    /// Strikes clashes out of the table, and counts the clashing pairs that it still allows.
    fn strike_clashes(&mut self, clashes: &mut Clashes) -> Option<u64> {
        let (Clashes { doubles, tests, .. }, level) = (&mut *clashes, self.text.level);
        tests.clear();
        self.upper.transpose(self.text);
        dispatch!(level, simd => self.between_rows(simd, doubles, tests))?;
        dispatch!(level, simd => self.between_columns(simd, tests))?;
        if self.index.rows == self.index.cols {
            dispatch!(level, simd => self.between_row_and_column(simd, tests))?;
        }
        self.can_afford(|| dispatch!(level, simd => self.passes(simd, tests)))
            .then(|| dispatch!(level, simd => self.count_clashing(simd, clashes)))
    }

    /// About how many passes over the table it takes to count the pairs that meet `tests`.
    #[inline(always)]
    fn passes<S: Simd>(&self, simd: S, tests: &[[Test; 2]]) -> usize {
        let mut passes = tests.len();
        for &[test, _] in tests.iter().filter(|[test, _]| !matches!(test, Test::At(_))) {
            for block in 0..self.upper.blocks() {
                passes += self.meeting(simd, self.upper, block, test).count_ones() as usize;
            }
        }
        passes
    }

    #[inline(always)]
    fn count_clashing<S: Simd>(&self, simd: S, clashes: &mut Clashes) -> u64 {
        let Clashes { tests, banned, touched, .. } = clashes;
        let (upper, mut counts) = (self.upper.words(), u64x8::splat(simd, 0));
        banned.resize(banned.len().max(upper.len()), Bits::default());
        for chunk in 0..self.lower.chunks() {
            for &[upper_test, lower_test] in &*tests {
                let mut ban = u64x8::splat(simd, 0);
                for block in 8 * chunk..self.lower.blocks().min(8 * chunk + 8) {
                    let bits = self.meeting(simd, self.lower, block, lower_test);
                    let lane = u64x8::from_fn(simd, |lane| lane as u64).simd_eq(block as u64 % 8);
                    ban = lane.select(u64x8::splat(simd, bits), ban);
                }
                let before = touched.len();
                if let Test::At(place) = upper_test {
                    touched.push(place);
                } else {
                    for block in 0..self.upper.blocks() {
                        let lanes = ones(self.meeting(simd, self.upper, block, upper_test));
                        lanes.for_each(|lane| touched.push(64 * block + lane as usize));
                    }
                }
                for &place in &touched[before..] {
                    banned[place].0 =
                        (u64x8::load_array_ref(simd, &banned[place].0) | ban).to_array();
                }
            }
            let chunk = self.lower.chunk(simd, self.text, chunk);
            for place in touched.drain(..) {
                let ban = u64x8::load_array_ref(simd, &std::mem::take(&mut banned[place]).0);
                counts +=
                    (chunk.after(self.text.of(upper[place], self.text.cols)) & ban).count_ones();
            }
        }
        counts.reduce_sum()
    }

    #[inline(always)]
    fn between_rows<S: Simd>(
        &self,
        simd: S,
        doubles: &[u64],
        tests: &mut Vec<[Test; 2]>,
    ) -> Option<()> {
        let (upper, lower) = (self.upper.words(), self.lower.words());
        for row in self.path {
            for (side, list) in [upper, lower].into_iter().enumerate() {
                if let Ok(place) = list.binary_search(row) {
                    self.single(*row)?;
                    let mut clash = [Test::Any; 2];
                    clash[side] = Test::At(place);
                    tests.push(clash);
                }
            }
        }
        for block in 0..self.upper.blocks() {
            let mut fit_twice = low_bits(upper.len() - 64 * block);
            for (col, &node) in self.nodes.iter().enumerate() {
                let letters =
                    u8x64::load_array_ref(simd, self.upper.letters(self.text, block, col));
                fit_twice &= Letters::new(letters).within(doubles[node as usize]);
            }
            for place in ones(fit_twice).map(|lane| 64 * block + lane as usize) {
                let below = lower.binary_search(&self.single(upper[place])?);
                tests.extend(below.map(|below| [Test::At(place), Test::At(below)]));
            }
        }
        Some(())
    }

    #[inline(always)]
    fn between_columns<S: Simd>(&self, simd: S, tests: &mut Vec<[Test; 2]>) -> Option<()> {
        let down = self.index.down();
        for (col, &node) in self.nodes.iter().enumerate() {
            for other in (0..col).filter(|&other| self.nodes[other] == node) {
                let alike = Test::Alike(col, other);
                let mut blocks = 0..self.upper.blocks();
                if blocks.all(|block| self.meeting(simd, self.upper, block, alike) == 0) {
                    continue;
                }
                let mut entries = down.level(2).words(node).map(|word| down.entries[word as usize]);
                entries.all(|entry| self.index.is_single(entry)).then_some(())?;
                tests.push([alike; 2]);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn between_row_and_column<S: Simd>(
        &mut self,
        simd: S,
        tests: &mut Vec<[Test; 2]>,
    ) -> Option<()> {
        let (text, cols) = (self.text, self.text.cols);
        for (col, &node) in self.nodes.iter().enumerate() {
            let words = self.index.down().level(2).words(node);
            // A word's letter in this column, and the two that it would end the column with.
            let spell = |word| {
                let letters = text.of(word, cols);
                (letters[col], letters[cols - 2], letters[cols - 1])
            };
            for &row in self.path.iter().filter(|row| words.contains(row)) {
                let (_, upper, lower) = spell(self.single(row)?);
                for block in 0..self.lower.blocks() {
                    let bits = self.meeting(simd, self.lower, block, Test::Letter(col, lower));
                    self.lower.strike(text, col, upper, block, bits);
                }
            }
            for place in within(self.upper.words(), &words) {
                let word = self.upper.words()[place];
                let (crossing, upper, lower) = spell(word);
                if crossing == upper {
                    self.single(word)?;
                    tests.push([Test::At(place), Test::Letter(col, lower)]);
                }
            }
            for place in within(self.lower.words(), &words) {
                let (crossing, upper, lower) = spell(self.single(self.lower.words()[place])?);
                let bit = u64::from(crossing == lower) << (place % 64);
                self.lower.strike(text, col, upper, place / 64, bit);
            }
        }
        Some(())
    }

    #[inline(always)]
    fn single(&self, word: u32) -> Option<u32> {
        self.index.is_single(self.index.entry(word)).then_some(word)
    }

    /// A bit for each word in a block of 64 that meets `test`.
    #[inline(always)]
    fn meeting<S: Simd>(&self, simd: S, list: &Shortlist, block: usize, test: Test) -> u64 {
        let bits = match test {
            Test::Any => !0,
            Test::At(place) => u64::from(place / 64 == block) << (place % 64),
            Test::Letter(col, letter) => {
                let letters = u8x64::load_array_ref(simd, list.letters(self.text, block, col));
                letters.simd_eq(letter).to_bitmask()
            }
            Test::Alike(one, other) => {
                let [one, other] = [one, other].map(|col| list.letters(self.text, block, col));
                let one = u8x64::load_array_ref(simd, one);
                one.simd_eq(u8x64::load_array_ref(simd, other)).to_bitmask()
            }
        };
        bits & low_bits(list.words().len() - 64 * block)
    }
}

/// The places in a sorted list of the words that lie in `range`.
#[inline(always)]
fn within(words: &[u32], range: &Range<u32>) -> Range<usize> {
    let place = |bound| words.partition_point(|&word| word < bound);
    place(range.start)..place(range.end)
}

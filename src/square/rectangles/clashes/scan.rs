//! Goes through the ways in which the last two rows can repeat a word, and lists or forbids each.
//!
//! The two slots are both rows, both columns, or a row and a column, and each case has a method.
//! Where a clash asks only for one letter of the upper word, it is not listed but *forbidden*: its
//! pairs are cleared from the lower row's table, which is up to 2.8 times as fast.
//!
//! A word that is listed twice may be used twice, which a clash cannot express. Every method fails
//! with [`MustList`] when it meets one.
//!
//! Cleared bits are never restored, even after a failure. That is safe, as a cleared pair repeats a
//! word that is listed once, so listing would reject it too. And whether it does depends only on
//! the pair and on the rows above, and the table is built anew whenever those rows change.

use super::MustList;
use super::clash::{Clash, WordTest};
use crate::bits::ones;
use crate::square::candidates::letter_set::{LetterVector, low_bits};
use crate::square::ids::{NodeId, WordId};
use crate::square::index::Index;
use crate::square::index::trie::Trie;
use crate::square::rectangles::last_rows::LastRows;
use fearless_simd::{Simd, dispatch};
use std::ops::Range;

/// For each node two letters from the end of a word, the letters that can end it twice, as in
/// "bell".
pub(super) fn double_endings(down: &Trie) -> Vec<u64> {
    let layer = down.layer(2);
    let doubled = |word| {
        let last = down.letter(word, down.word_len() - 1);
        u64::from(down.letter(word, down.word_len() - 2) == last) << last
    };
    (0..layer.nodes())
        .map(|node| layer.words(node).fold(0, |set, word| set | doubled(word)))
        .collect()
}

pub(super) struct ClashScan<'f, 's> {
    index: &'f Index,
    /// The rows above the last two.
    path: &'f [WordId],
    /// The node of each column below `path`.
    nodes: &'f [NodeId],
    rows: &'f mut LastRows<'s>,
    found: &'f mut Vec<Clash>,
}

impl<'f, 's> ClashScan<'f, 's> {
    /// The upper words must be transposed. The clashes will replace those in `found`.
    pub fn new(
        index: &'f Index,
        path: &'f [WordId],
        nodes: &'f [NodeId],
        rows: &'f mut LastRows<'s>,
        found: &'f mut Vec<Clash>,
    ) -> Self {
        debug_assert!(rows.upper().words().is_sorted() && rows.lower().words().is_sorted());
        found.clear();
        Self { index, path, nodes, rows, found }
    }

    /// Puts each clash in `found`, or clears its pairs from the table of `rows`.
    pub fn list_or_forbid(mut self, double_endings: &[u64]) -> Result<(), MustList> {
        let level = self.rows.packed().level();
        self.row_repeats_earlier_row()?;
        // One dispatch for all would need a large stack frame in a debug build.
        dispatch!(level, simd => self.last_rows_are_equal(simd, double_endings))?;
        dispatch!(level, simd => self.columns_are_equal(simd))?;
        if self.index.rows() == self.index.cols() {
            dispatch!(level, simd => self.column_repeats_row(simd))?;
        }
        Ok(())
    }

    /// A row of the path that is in either shortlist clashes with any word of the other.
    fn row_repeats_earlier_row(&mut self) -> Result<(), MustList> {
        for &row in self.path {
            if let Ok(place) = self.rows.upper().words().binary_search(&row) {
                self.check_single_use(row)?;
                self.found.push(Clash { upper: WordTest::At(place), lower: WordTest::Any });
            }
            if let Ok(place) = self.rows.lower().words().binary_search(&row) {
                self.check_single_use(row)?;
                self.found.push(Clash { upper: WordTest::Any, lower: WordTest::At(place) });
            }
        }
        Ok(())
    }

    /// A word can fill both rows only if every column can end with its letter doubled.
    #[inline(always)]
    fn last_rows_are_equal<S: Simd>(
        &mut self,
        simd: S,
        double_endings: &[u64],
    ) -> Result<(), MustList> {
        let upper = self.rows.upper();
        for block in 0..upper.blocks() {
            let mut fit_twice = low_bits(upper.len() - 64 * block);
            for (col, &node) in self.nodes.iter().enumerate() {
                let letters = upper.letters(simd, self.rows.packed(), block, col);
                fit_twice &= LetterVector::new(letters).in_set(double_endings[node as usize]);
            }
            for place in ones(fit_twice).map(|lane| 64 * block + lane as usize) {
                let word = upper.words()[place];
                self.check_single_use(word)?;
                if let Ok(below) = self.rows.lower().words().binary_search(&word) {
                    self.found
                        .push(Clash { upper: WordTest::At(place), lower: WordTest::At(below) });
                }
            }
        }
        Ok(())
    }

    /// Two columns at the same node are one word if both rows give them the same letter.
    #[inline(always)]
    fn columns_are_equal<S: Simd>(&mut self, simd: S) -> Result<(), MustList> {
        let down = self.index.down();
        let upper = self.rows.upper();
        for (col, &node) in self.nodes.iter().enumerate() {
            for other in (0..col).filter(|&other| self.nodes[other] == node) {
                let same = WordTest::SameLetter(col, other);
                let mut blocks = 0..upper.blocks();
                if blocks.all(|block| same.passing(simd, self.rows.packed(), upper, block) == 0) {
                    continue;
                }
                let mut words = down.layer(2).words(node);
                if !words.all(|word| self.index.is_single_use(down.term(word))) {
                    return Err(MustList);
                }
                self.found.push(Clash { upper: same, lower: same });
            }
        }
        Ok(())
    }

    /// A column can become any word of its node. If such a word is a row, its last two letters are
    /// what the last two rows must give the column. Rows and columns share a trie here.
    #[inline(always)]
    fn column_repeats_row<S: Simd>(&mut self, simd: S) -> Result<(), MustList> {
        let packed = self.rows.packed();
        let cols = packed.cols();
        for (col, &node) in self.nodes.iter().enumerate() {
            let words = self.index.down().layer(2).words(node);
            for &word in self.path.iter().filter(|row| words.contains(row)) {
                self.check_single_use(word)?;
                let letters = packed.letters(word);
                let ends_word = WordTest::HasLetter { col, letter: letters[cols - 1] };
                for block in 0..self.rows.lower().blocks() {
                    let bits = ends_word.passing(simd, packed, self.rows.lower(), block);
                    self.rows.forbid(col, letters[cols - 2], block, bits);
                }
            }
            // The upper or the lower word itself gives the column one of those two letters.
            for place in places_in(self.rows.upper().words(), &words) {
                let word = self.rows.upper().words()[place];
                let letters = packed.letters(word);
                if letters[col] == letters[cols - 2] {
                    self.check_single_use(word)?;
                    let lower = WordTest::HasLetter { col, letter: letters[cols - 1] };
                    self.found.push(Clash { upper: WordTest::At(place), lower });
                }
            }
            for place in places_in(self.rows.lower().words(), &words) {
                let word = self.rows.lower().words()[place];
                self.check_single_use(word)?;
                let letters = packed.letters(word);
                let bit = u64::from(letters[col] == letters[cols - 1]) << (place % 64);
                self.rows.forbid(col, letters[cols - 2], place / 64, bit);
            }
        }
        Ok(())
    }

    /// Fails if a word across is listed more than once.
    #[inline(always)]
    fn check_single_use(&self, word: WordId) -> Result<(), MustList> {
        self.index.is_single_use(self.index.term(word)).then_some(()).ok_or(MustList)
    }
}

/// The places in a sorted list of the words that lie in `range`.
#[inline(always)]
fn places_in(words: &[WordId], range: &Range<WordId>) -> Range<usize> {
    let place = |bound| words.partition_point(|&word| word < bound);
    place(range.start)..place(range.end)
}

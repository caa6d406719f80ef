//! Drops the candidates for a row that leave no room for the required words.
//!
//! There are two tests. By count: once no more slots are left than words are missing, the next row
//! must be a missing word. By letters: each missing word must be the next row, continue a column
//! that has begun it, or fit a later row. The second test only saves time, 9 to 160 times over on a
//! dictionary, so it is made for as many words as one step can afford.

use super::usage::Usage;
use super::word_buffer::compact;
use crate::square::ids::{NodeId, WordId};
use crate::square::index::{Index, RequiredWord};
use std::ops::Range;

/// The most words whose letters one step tests. Test builds lower it to reach the other case.
const MOST_WORDS: usize = if cfg!(test) { 1 } else { 64 };
/// The most letters that one step reads for them.
const MOST_LETTERS: usize = 1 << 21;

/// The tests for the candidates of one row.
#[derive(Clone, Default)]
pub(crate) struct RequiredFilter {
    row: usize,
    must_be_missing_word: bool,
    /// The words whose letters are tested: an index into [`Index::required`], and a part of
    /// `columns`.
    words: Vec<(usize, Range<usize>)>,
    /// For each of those words, the columns that have begun it.
    columns: Vec<usize>,
}

impl RequiredFilter {
    /// Chooses the tests for this number of `candidates` of `row`. `nodes` has the trie nodes of
    /// the last columns: those that cross the row and may be another word.
    pub fn prepare(
        &mut self,
        index: &Index,
        usage: &Usage,
        row: usize,
        nodes: &[NodeId],
        candidates: usize,
    ) {
        let rows_left = index.rows() - row;
        self.row = row;
        self.must_be_missing_word = usage.missing() >= rows_left + index.required_columns();
        self.words.clear();
        self.columns.clear();
        if candidates == 0 {
            return;
        }
        let down = index.down();
        let layer = down.layer(rows_left);
        let affordable = (MOST_LETTERS / (candidates * index.cols())).max(1);
        let words = index.required().iter().enumerate().take(MOST_WORDS);
        let missing = words.filter(|(_, required)| usage.is_missing(index, required.term));
        for (number, required) in missing.take(affordable) {
            let start = self.columns.len();
            if required.letters.len() == index.rows() {
                // A node's words are in order, so any term between them starts as they do.
                let has_begun = |&(_, &node): &(usize, &NodeId)| {
                    let words = layer.words(node);
                    (down.term(words.start)..=down.term(words.end - 1)).contains(&required.term)
                };
                let columns = (index.cols() - nodes.len()..).zip(nodes);
                self.columns.extend(columns.filter(has_begun).map(|(col, _)| col));
            }
            self.words.push((number, start..self.columns.len()));
        }
    }

    /// Moves the `words` that pass both tests to the front, and says how many they are.
    /// `fits_below` says whether a required word fits some row below a word.
    #[inline(always)]
    pub fn apply(
        &self,
        index: &Index,
        usage: &Usage,
        words: &mut [WordId],
        mut fits_below: impl FnMut(WordId, &RequiredWord) -> bool,
    ) -> usize {
        let mut kept = match self.must_be_missing_word {
            true => compact(words, |word| usage.is_missing(index, index.term(word))),
            false => words.len(),
        };
        for (number, columns) in &self.words {
            let required = &index.required()[*number];
            let columns = &self.columns[columns.clone()];
            // A word too short to have this letter has no columns either.
            let letter = required.letters.get(self.row).copied().unwrap_or_default();
            kept = compact(
                &mut words[..kept],
                #[inline(always)]
                |word| {
                    let is_row = index.term(word) == required.term;
                    let continues = |col| index.across().letter(word, col) == letter;
                    columns.iter().fold(is_row, |any, &col| any | continues(col))
                        || fits_below(word, required)
                },
            );
        }
        kept
    }
}

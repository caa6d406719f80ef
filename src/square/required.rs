//! Rules out rows that leave no room for the required words.
//!
//! Two tests do so. By counting: once there are no more lines left than missing words, the next row
//! must be one of them. By spelling: a missing word must be the next row, go on in a column that has
//! begun it, or fit a later row. The second only saves time, so it is made for as many words as a
//! step can afford.

use super::index::Index;
use super::usage::Usage;
use std::ops::Range;

/// The most words whose spelling one step tests, and the most letters that it spends on them.
const MOST_WORDS: usize = if cfg!(test) { 1 } else { 64 };
const MOST_LETTERS: usize = 1 << 21;

/// A word that must appear.
pub(super) struct Required {
    pub entry: u32,
    pub letters: Vec<u32>,
}

/// The tests for the candidates of one row.
#[derive(Clone, Default)]
pub(super) struct Room {
    row: usize,
    /// Whether the row must be a missing word.
    is_tight: bool,
    /// The words whose spelling is tested, by place in the index, each with its part of `columns`.
    words: Vec<(usize, Range<usize>)>,
    /// The columns that have begun a word.
    columns: Vec<usize>,
}

impl Room {
    /// Gets ready for so many `candidates` of `row`. The last columns, those that cross it and may
    /// be another word, are at `nodes`.
    pub fn prepare(
        &mut self,
        index: &Index,
        usage: &Usage,
        row: usize,
        nodes: &[u32],
        candidates: usize,
    ) {
        let rows_left = index.rows - row;
        self.row = row;
        self.is_tight = usage.missing() >= rows_left + index.required_down;
        self.words.clear();
        self.columns.clear();
        if candidates == 0 {
            return;
        }
        let down = index.down();
        let level = down.level(rows_left);
        let affordable = (MOST_LETTERS / (candidates * index.cols)).max(1);
        let words = index.required.iter().enumerate().take(MOST_WORDS);
        let missing = words.filter(|(_, required)| usage.is_missing(index, required.entry));
        for (place, required) in missing.take(affordable) {
            let start = self.columns.len();
            if required.letters.len() == index.rows {
                // A node's words are in order, so any word between them starts as they do.
                let has_begun = |&(_, &node): &(usize, &u32)| {
                    let words = level.words(node);
                    let entry = |word: u32| down.entries[word as usize];
                    (entry(words.start)..=entry(words.end - 1)).contains(&required.entry)
                };
                let columns = (index.cols - nodes.len()..).zip(nodes);
                self.columns.extend(columns.filter(has_begun).map(|(col, _)| col));
            }
            self.words.push((place, start..self.columns.len()));
        }
    }

    /// Whether `word` passes both tests. `fits_later` says whether a word fits a row below it.
    #[inline(always)]
    pub fn remains_after(
        &self,
        index: &Index,
        usage: &Usage,
        word: u32,
        mut fits_later: impl FnMut(&Required) -> bool,
    ) -> bool {
        let entry = index.entry(word);
        (!self.is_tight || usage.is_missing(index, entry))
            && self.words.iter().all(|(place, columns)| {
                let required = &index.required[*place];
                let goes_on = |&col| index.across.letter(word, col) == required.letters[self.row];
                let columns = self.columns[columns.clone()].iter();
                columns.fold(entry == required.entry, |any, col| any | goes_on(col))
                    || fits_later(required)
            })
    }
}

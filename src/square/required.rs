//! Rules out rows that leave no room for the required words.
//!
//! Two tests do so. By counting: once there are no more lines left than missing words, the next row
//! must be one of them. By spelling: a missing word must be the next row, go on in a column that has
//! begun it, or fit a later row. The second only saves time, so it is made for as many words as a
//! step can afford.

use super::index::Index;
use super::picks::compact;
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

    /// Moves the `words` that pass both tests to the front, and says how many they are. `fits_below`
    /// says whether a required word fits some row below a word.
    #[inline(always)]
    pub fn filter(
        &self,
        index: &Index,
        usage: &Usage,
        words: &mut [u32],
        mut fits_below: impl FnMut(u32, &Required) -> bool,
    ) -> usize {
        let mut kept = match self.is_tight {
            true => compact(words, |word| usage.is_missing(index, index.entry(word))),
            false => words.len(),
        };
        for (place, columns) in &self.words {
            let required = &index.required[*place];
            let columns = &self.columns[columns.clone()];
            // A word that is too short for this has no columns.
            let letter = required.letters.get(self.row).copied().unwrap_or_default();
            kept = compact(
                &mut words[..kept],
                #[inline(always)]
                |word| {
                    let is_row = index.entry(word) == required.entry;
                    let goes_on = |col| index.across.letter(word, col) == letter;
                    columns.iter().fold(is_row, |any, &col| any | goes_on(col))
                        || fits_below(word, required)
                },
            );
        }
        kept
    }
}

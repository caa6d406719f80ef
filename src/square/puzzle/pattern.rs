//! The letters that a pattern fixes, slot by slot. Slots with equal patterns share the work.

use super::matches::{Matches, SlotPattern};
use crate::perm::GaveUp;
use crate::square::ids::TermId;
use crate::square::lexicon::Lexicon;
use crate::square::poller::Poller;
use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    /// The different slot patterns, sorted, so those of one length are together.
    distinct: Vec<SlotPattern>,
    /// For each slot of the grid, its index in `distinct`.
    indices: Vec<usize>,
}

impl Pattern {
    pub(super) fn new(by_slot: Vec<SlotPattern>) -> Self {
        let mut indices = vec![0; by_slot.len()];
        let mut numbered: Vec<_> = by_slot.into_iter().enumerate().collect();
        numbered.sort_unstable_by(|one, other| one.1.cmp(&other.1));
        let mut distinct = Vec::new();
        for (slot, pattern) in numbered {
            debug_assert!(pattern.fixed.is_sorted_by(|one, other| one.0 < other.0));
            if distinct.last() != Some(&pattern) {
                distinct.push(pattern);
            }
            indices[slot] = distinct.len() - 1;
        }
        debug_assert!(distinct.is_sorted_by(|one, other| one < other));
        Self { distinct, indices }
    }

    /// Swaps the rows and the columns of a rectangle that has `rows` rows.
    pub(super) fn transpose(&mut self, rows: usize) {
        self.indices.rotate_left(rows);
    }

    /// The part of `distinct` that has `len` letters.
    fn of_length(&self, len: usize) -> Range<usize> {
        let end = self.distinct.partition_point(|pattern| pattern.len <= len);
        self.distinct[..end].partition_point(|pattern| pattern.len < len)..end
    }

    /// Whether `term` matches some slot.
    pub(super) fn admits(&self, lexicon: &Lexicon<'_>, term: TermId) -> bool {
        let patterns = &self.distinct[self.of_length(lexicon.length(term))];
        Matches::new(lexicon, patterns, vec![term]).next(&mut Poller::default()) != Ok(None)
    }

    /// The first slot of the grid that no word matches.
    pub(super) fn first_unmatched(
        &self,
        lexicon: &Lexicon<'_>,
        poller: &mut Poller<'_>,
    ) -> Result<Option<usize>, GaveUp> {
        let mut matched = vec![false; self.distinct.len()];
        for same_length in self.distinct.chunk_by(|one, other| one.len == other.len) {
            let len = same_length[0].len;
            let terms: Vec<_> = lexicon.of_length(len).collect();
            // If many words match a slot, a sample of the list has one. For 4,000 slots and 300,000
            // words, trying samples first is over 30 times as fast.
            for spacing in [4096, 256, 16, 1] {
                let left: Vec<_> = self.of_length(len).filter(|&index| !matched[index]).collect();
                let patterns: Vec<_> = left.iter().map(|&index| &self.distinct[index]).collect();
                let sample = terms.iter().copied().step_by(spacing).collect();
                let mut matches = Matches::new(lexicon, &patterns, sample);
                while let Some((pattern, _)) = matches.next(poller)? {
                    matched[left[pattern]] = true;
                }
            }
        }
        Ok(self.indices.iter().position(|&index| !matched[index]))
    }

    /// A group of matching words for each slot pattern of `len` letters, or `None` if one has no
    /// match. Each slot of that length gets its group's number in `group_of_slot`.
    pub fn group_matches(
        &self,
        lexicon: &Lexicon<'_>,
        len: usize,
        group_of_slot: &mut [u32],
        poller: &mut Poller<'_>,
    ) -> Result<Option<WordGroups>, GaveUp> {
        let wanted = self.of_length(len);
        let patterns = &self.distinct[wanted.clone()];
        let mut matches = Matches::new(lexicon, patterns, lexicon.of_length(len).collect());
        let mut numbers = vec![0; patterns.len()];
        let mut terms = Vec::new();
        let mut starts = Vec::new();
        while let Some((pattern, found)) = matches.next(poller)? {
            numbers[pattern] = starts.len() as u32;
            starts.push(terms.len() as u32);
            terms.extend(found);
            assert!(terms.len() < u32::MAX as usize, "2^32 matches of a pattern are too many");
        }
        if starts.len() < patterns.len() {
            return Ok(None);
        }
        for (group, index) in group_of_slot.iter_mut().zip(&self.indices) {
            if wanted.contains(index) {
                *group = numbers[index - wanted.start];
            }
        }
        Ok(Some(WordGroups { terms, starts }))
    }
}

/// Groups of terms, one after another. Each group is sorted and not empty.
pub(crate) struct WordGroups {
    pub terms: Vec<TermId>,
    /// Where each group starts in `terms`.
    pub starts: Vec<u32>,
}

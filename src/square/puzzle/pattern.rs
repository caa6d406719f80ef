//! The letters that a pattern fixes, slot by slot. Equal slots are stored and matched once.

use super::matches::{Matches, Slot};
use crate::perm::GaveUp;
use crate::square::lexicon::Lexicon;
use crate::square::poller::Poller;
use std::ops::Range;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    /// The different slots, sorted, so those of one length are together.
    distinct: Vec<Slot>,
    /// For each slot of the grid, its index in `distinct`.
    indices: Vec<usize>,
}

impl Pattern {
    pub(super) fn new(slots: Vec<Slot>) -> Self {
        let mut indices = vec![0; slots.len()];
        let mut numbered: Vec<_> = slots.into_iter().enumerate().collect();
        numbered.sort_unstable_by(|one, other| one.1.cmp(&other.1));
        let mut distinct = Vec::new();
        for (number, slot) in numbered {
            debug_assert!(slot.fixed.is_sorted_by(|one, other| one.0 < other.0));
            if distinct.last() != Some(&slot) {
                distinct.push(slot);
            }
            indices[number] = distinct.len() - 1;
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
        let end = self.distinct.partition_point(|slot| slot.len <= len);
        self.distinct[..end].partition_point(|slot| slot.len < len)..end
    }

    /// Whether `entry` matches some slot.
    pub(super) fn admits(&self, lexicon: &Lexicon<'_>, entry: u32) -> bool {
        let slots = &self.distinct[self.of_length(lexicon.length(entry))];
        Matches::new(lexicon, slots, vec![entry]).next(&mut Poller::default()) != Ok(None)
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
            let entries: Vec<_> = lexicon.of_length(len).collect();
            // If many words match a slot, a sample of the list has one. For 4,000 slots and 300,000
            // words, trying samples first is over 30 times as fast.
            for stride in [4096, 256, 16, 1] {
                let left: Vec<_> = self.of_length(len).filter(|&index| !matched[index]).collect();
                let slots: Vec<_> = left.iter().map(|&index| &self.distinct[index]).collect();
                let sample = entries.iter().copied().step_by(stride).collect();
                let mut matches = Matches::new(lexicon, &slots, sample);
                while let Some((slot, _)) = matches.next(poller)? {
                    matched[left[slot]] = true;
                }
            }
        }
        Ok(self.indices.iter().position(|&index| !matched[index]))
    }

    /// A group of matching words for each different slot of `len` letters, or `None` if one has no
    /// match. Each of the grid's slots of that length gets its group's number in `group_of_slot`.
    pub fn group_matches(
        &self,
        lexicon: &Lexicon<'_>,
        len: usize,
        group_of_slot: &mut [u32],
        poller: &mut Poller<'_>,
    ) -> Result<Option<WordGroups>, GaveUp> {
        let wanted = self.of_length(len);
        let slots = &self.distinct[wanted.clone()];
        let mut matches = Matches::new(lexicon, slots, lexicon.of_length(len).collect());
        let mut numbers = vec![0; slots.len()];
        let mut entries = Vec::new();
        let mut starts = Vec::new();
        while let Some((slot, found)) = matches.next(poller)? {
            numbers[slot] = starts.len() as u32;
            starts.push(entries.len() as u32);
            entries.extend(found);
            assert!(entries.len() < u32::MAX as usize, "2^32 matches of a pattern are too many");
        }
        if starts.len() < slots.len() {
            return Ok(None);
        }
        for (group, index) in group_of_slot.iter_mut().zip(&self.indices) {
            if wanted.contains(index) {
                *group = numbers[index - wanted.start];
            }
        }
        Ok(Some(WordGroups { entries, starts }))
    }
}

/// Groups of entries, one after another. Each group is sorted and not empty.
pub(crate) struct WordGroups {
    pub entries: Vec<u32>,
    /// Where each group starts in `entries`.
    pub starts: Vec<u32>,
}

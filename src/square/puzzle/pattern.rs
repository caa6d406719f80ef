//! The letters that a pattern fixes, slot by slot. Slots with equal patterns share the work.

use super::letter_keys::LetterKeys;
use super::matches::{Matches, SlotPattern, byte_set};
use crate::perm::GaveUp;
use crate::square::fingerprint::Fingerprint;
use crate::square::ids::TermId;
use crate::square::lexicon::Lexicon;
use crate::square::lexicon::letters::may_have_len;
use crate::square::poller::Poller;
use std::ops::Range;

/// How many words are first tried together on the unmatched slots, and how many later on.
const BATCH_SIZES: [usize; 2] = [16, 4096];

/// With so few slots left, a word is cut into letters only if it has the bytes for one. Finding the
/// one match of a row among 300,000 Hindi words is then over 10 times as fast.
const FEW_SLOTS: usize = 32;

#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    keys: LetterKeys,
    /// The different slot patterns, sorted, so those of one length are together.
    distinct: Vec<SlotPattern>,
    /// For each slot of the grid, its index in `distinct`.
    indices: Vec<usize>,
}

impl Pattern {
    pub(super) fn new(by_slot: Vec<SlotPattern>, keys: LetterKeys) -> Self {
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
        Self { keys, distinct, indices }
    }

    /// Swaps the rows and the columns of a rectangle that has `rows` rows.
    pub(super) fn transpose(&mut self, rows: usize) {
        self.indices.rotate_left(rows);
    }

    /// Whether each row of a rectangle with equal sides has the pattern of the same column.
    pub(super) fn is_symmetric(&self) -> bool {
        let (rows, columns) = self.indices.split_at(self.indices.len() / 2);
        rows == columns
    }

    pub(super) fn add_to(&self, hash: &mut Fingerprint) {
        for &index in &self.indices {
            let fixed = &self.distinct[index].fixed;
            hash.add_number(fixed.len() as u64);
            for &(position, key) in fixed {
                hash.add_number(u64::from(position) << 32 | u64::from(key));
            }
        }
        self.keys.add_to(hash);
    }

    /// The part of `distinct` that has `len` letters.
    fn of_length(&self, len: usize) -> Range<usize> {
        let end = self.distinct.partition_point(|pattern| pattern.len <= len);
        self.distinct[..end].partition_point(|pattern| pattern.len < len)..end
    }

    /// Whether `word`, which has `len` letters, matches some slot.
    pub(super) fn admits(
        &self,
        word: &str,
        len: usize,
        poller: &mut Poller<'_>,
    ) -> Result<bool, GaveUp> {
        let mut keys = Vec::new();
        self.keys.spell(word, len, &mut keys);
        let patterns = &self.distinct[self.of_length(len)];
        Ok(Matches::new(patterns, vec![0], |_, position| keys[position]).next(poller)?.is_some())
    }

    /// The first slot of the grid that none of `words` matches.
    pub(super) fn first_unmatched(
        &self,
        words: &[&str],
        poller: &mut Poller<'_>,
    ) -> Result<Option<usize>, GaveUp> {
        let mut unmatched = Vec::new();
        for same_length in self.distinct.chunk_by(|one, other| one.len == other.len) {
            unmatched.extend(self.unmatched(same_length, words, poller)?);
        }
        let is_unmatched = |&index: &usize| unmatched.binary_search(&&self.distinct[index]).is_ok();
        Ok(self.indices.iter().position(is_unmatched))
    }

    /// Those of some `patterns` of one length that none of `words` matches. It reads only as many
    /// words as it must.
    fn unmatched<'p>(
        &self,
        patterns: &'p [SlotPattern],
        words: &[&str],
        poller: &mut Poller<'_>,
    ) -> Result<Vec<&'p SlotPattern>, GaveUp> {
        let len = patterns[0].len;
        // If many words match a slot, a sample of the list has one, even if the list is sorted.
        let samples = [4096, 256, 16, 1].map(|spacing| words.iter().step_by(spacing));
        let mut words = samples.into_iter().flatten().peekable();
        let mut left = Vec::from_iter(patterns);
        let mut keys = Vec::new();
        let [mut batch_size, full_size] = BATCH_SIZES;
        while !left.is_empty() && words.peek().is_some() {
            keys.clear();
            // A batch costs at least a step for each pattern, so it has as many words.
            for word in words.by_ref().take(batch_size.max(left.len())) {
                poller.poll(len.min(word.len()))?;
                if may_match(&left, word) && may_have_len(word, len) {
                    self.keys.spell(word, len, &mut keys);
                }
            }
            let batch = (0..(keys.len() / len) as TermId).collect();
            let letter = |word: TermId, position| keys[word as usize * len + position];
            let mut matches = Matches::new(&left, batch, letter);
            let mut is_matched = vec![false; left.len()];
            while let Some((pattern, _)) = matches.next(poller)? {
                is_matched[pattern] = true;
            }
            let mut is_matched = is_matched.into_iter();
            left.retain(|_| is_matched.next() == Some(false));
            batch_size = full_size.min(2 * batch_size);
        }
        Ok(left)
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
        let keys = lexicon.map_alphabet(|letter| self.keys.get(letter));
        let letter = |term, position| keys[lexicon.letter(term, position) as usize];
        let mut matches = Matches::new(patterns, lexicon.of_length(len).collect(), letter);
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

/// False only if `word` matches none of `patterns`.
#[inline]
fn may_match(patterns: &[&SlotPattern], word: &str) -> bool {
    patterns.len() > FEW_SLOTS || {
        let lacking = !byte_set(word);
        patterns.iter().any(|pattern| pattern.bytes & lacking == 0)
    }
}

/// Groups of terms, one after another. Each group is sorted and not empty.
pub(crate) struct WordGroups {
    pub terms: Vec<TermId>,
    /// Where each group starts in `terms`.
    pub starts: Vec<u32>,
}

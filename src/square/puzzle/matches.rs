//! Finds the words that match each of many slot patterns, without trying every word on every one.
//!
//! Sorted patterns form a trie over their fixed letters. The words are handed down it, so patterns
//! that start alike share the work:
//!
//! ```text
//! b a .     bat bet bit ten
//! b . t     b at 0: bat bet bit     a at 1: bat
//! t . .                             t at 2: bat bet bit
//!           t at 0: ten
//! ```
//!
//! Where all have the same blanks, as when every cell is fixed, a word goes down one path only.

use super::letter_keys::LetterKey;
use crate::perm::GaveUp;
use crate::square::ids::TermId;
use crate::square::poller::Poller;
use std::borrow::Borrow;
use std::ops::Range;

/// What a pattern asks of one slot, which is a row or a column.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SlotPattern {
    pub len: usize,
    /// The position and the key of each fixed letter, in order.
    pub fixed: Vec<(u32, LetterKey)>,
    /// The [`byte_set`] of those letters, which that of a matching word includes.
    pub bytes: u64,
}

/// The bytes of `text`, modulo 64, as bits.
#[inline]
pub(super) fn byte_set(text: &str) -> u64 {
    text.bytes().fold(0, |set, byte| set | 1 << (byte % 64))
}

/// A depth-first pass over the trie of patterns.
pub(super) struct Matches<'s, L, F> {
    /// The letter that a term has at a position.
    letter: F,
    patterns: &'s [L],
    pending: Vec<PatternGroup>,
}

/// Patterns that share their first `depth` fixed letters, and the terms that have those.
struct PatternGroup {
    patterns: Range<usize>,
    depth: usize,
    terms: Vec<TermId>,
}

impl<'s, L: Borrow<SlotPattern>, F: Fn(TermId, usize) -> LetterKey> Matches<'s, L, F> {
    /// `patterns` are distinct, sorted and as long as each of `terms`, which ascend.
    pub fn new(patterns: &'s [L], terms: Vec<TermId>, letter: F) -> Self {
        debug_assert!(terms.is_sorted());
        Self {
            letter,
            patterns,
            pending: vec![PatternGroup { patterns: 0..patterns.len(), depth: 0, terms }],
        }
    }

    /// The index of another pattern that has matches, and those terms in the order given.
    pub fn next(
        &mut self,
        poller: &mut Poller<'_>,
    ) -> Result<Option<(usize, Vec<TermId>)>, GaveUp> {
        while let Some(mut group) = self.pending.pop() {
            let Some(first) = self.patterns[group.patterns.clone()].first() else { continue };
            let rest = &first.borrow().fixed[group.depth..];
            if group.patterns.len() > 1 {
                self.push_children(&group, poller)?;
                if !rest.is_empty() {
                    continue;
                }
            } else {
                for &(position, letter) in rest {
                    let position = position as usize;
                    poller.poll(group.terms.len())?;
                    group.terms.retain(|&term| (self.letter)(term, position) == letter);
                    if group.terms.is_empty() {
                        break;
                    }
                }
            }
            if !group.terms.is_empty() {
                return Ok(Some((group.patterns.start, group.terms)));
            }
        }
        Ok(None)
    }

    /// Splits `group` by its patterns' next fixed letter, and keeps the parts that a term matches.
    fn push_children(
        &mut self,
        group: &PatternGroup,
        poller: &mut Poller<'_>,
    ) -> Result<(), GaveUp> {
        let next = |pattern: &L| pattern.borrow().fixed.get(group.depth).copied();
        let patterns = &self.patterns[..group.patterns.end];
        // The first pattern from `start` on whose next fixed letter is not before `bound`.
        let seek = |start: usize, bound| {
            start + patterns[start..].partition_point(|pattern| next(pattern) < Some(bound))
        };
        let mut start = seek(group.patterns.start, (0, 0));
        while let Some((position, _)) = patterns.get(start).and_then(next) {
            let mut found = Vec::new();
            poller.in_batches(group.terms.len(), 4, |batch| {
                for &term in &group.terms[batch] {
                    let cell = (position, (self.letter)(term, position as usize));
                    let at = seek(start, cell);
                    if patterns.get(at).and_then(next) == Some(cell) {
                        found.push((cell.1, term));
                    }
                }
            })?;
            found.sort_unstable();
            for same_letter in found.chunk_by(|one, other| one.0 == other.0) {
                poller.poll(same_letter.len())?;
                let letter = same_letter[0].0;
                self.pending.push(PatternGroup {
                    patterns: seek(start, (position, letter))..seek(start, (position, letter + 1)),
                    depth: group.depth + 1,
                    terms: same_letter.iter().map(|&(_, term)| term).collect(),
                });
            }
            start = seek(start, (position + 1, 0));
        }
        Ok(())
    }
}

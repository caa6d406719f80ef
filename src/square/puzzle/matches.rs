//! Finds the words that match each of many slots, without trying every word on every slot.
//!
//! Sorted slots form a trie over their fixed letters. The words are handed down it, so slots that
//! start alike share the work:
//!
//! ```text
//! b a .     bat bet bit ten
//! b . t     b at 0: bat bet bit     a at 1: bat
//! t . .                             t at 2: bat bet bit
//!           t at 0: ten
//! ```
//!
//! Where all slots have the same blanks, as in a full pattern, a word goes down one path only.

use crate::perm::GaveUp;
use crate::square::lexicon::Lexicon;
use crate::square::poller::Poller;
use std::borrow::Borrow;
use std::ops::Range;

/// What a pattern asks of one row or column.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot {
    pub len: usize,
    /// The position and the code of each fixed letter, in order.
    pub fixed: Vec<(u32, u32)>,
}

/// A depth-first pass over the trie of slots.
pub(super) struct Matches<'s, L> {
    lexicon: &'s Lexicon<'s>,
    slots: &'s [L],
    pending: Vec<SlotGroup>,
}

/// Slots that share their first `depth` fixed letters, and the entries that have those.
struct SlotGroup {
    slots: Range<usize>,
    depth: usize,
    entries: Vec<u32>,
}

impl<'s, L: Borrow<Slot>> Matches<'s, L> {
    /// `slots` are distinct, sorted and as long as each of `entries`.
    pub fn new(lexicon: &'s Lexicon<'s>, slots: &'s [L], entries: Vec<u32>) -> Self {
        Self {
            lexicon,
            slots,
            pending: vec![SlotGroup { slots: 0..slots.len(), depth: 0, entries }],
        }
    }

    /// The index of another slot that has matches, and those entries in the order given.
    pub fn next(&mut self, poller: &mut Poller<'_>) -> Result<Option<(usize, Vec<u32>)>, GaveUp> {
        while let Some(mut group) = self.pending.pop() {
            let Some(first) = self.slots[group.slots.clone()].first() else { continue };
            let rest = &first.borrow().fixed[group.depth..];
            if group.slots.len() > 1 {
                self.push_children(&group, poller)?;
                if !rest.is_empty() {
                    continue;
                }
            } else {
                for &(position, letter) in rest {
                    poller.poll(group.entries.len())?;
                    group.entries.retain(|&e| self.lexicon.letter(e, position as usize) == letter);
                    if group.entries.is_empty() {
                        break;
                    }
                }
            }
            if !group.entries.is_empty() {
                return Ok(Some((group.slots.start, group.entries)));
            }
        }
        Ok(None)
    }

    /// Splits `group` by its slots' next fixed letter, and keeps the parts that some entry matches.
    fn push_children(&mut self, group: &SlotGroup, poller: &mut Poller<'_>) -> Result<(), GaveUp> {
        let next = |slot: &L| slot.borrow().fixed.get(group.depth).copied();
        let slots = &self.slots[..group.slots.end];
        // The first slot from `start` on whose next fixed letter is not before `bound`.
        let seek = |start: usize, bound| {
            start + slots[start..].partition_point(|slot| next(slot) < Some(bound))
        };
        let mut start = seek(group.slots.start, (0, 0));
        while let Some((position, _)) = slots.get(start).and_then(next) {
            let mut found = Vec::new();
            poller.in_batches(group.entries.len(), 4, |batch| {
                for &entry in &group.entries[batch] {
                    let cell = (position, self.lexicon.letter(entry, position as usize));
                    let slot = seek(start, cell);
                    if slots.get(slot).and_then(next) == Some(cell) {
                        found.push((cell.1, entry));
                    }
                }
            })?;
            found.sort_by_key(|&(letter, _)| letter);
            for same_letter in found.chunk_by(|one, other| one.0 == other.0) {
                poller.poll(same_letter.len())?;
                let letter = same_letter[0].0;
                self.pending.push(SlotGroup {
                    slots: seek(start, (position, letter))..seek(start, (position, letter + 1)),
                    depth: group.depth + 1,
                    entries: same_letter.iter().map(|&(_, entry)| entry).collect(),
                });
            }
            start = seek(start, (position + 1, 0));
        }
        Ok(())
    }
}

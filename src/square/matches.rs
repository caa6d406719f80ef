//! Finds the words that match each of many lines, without trying every word on every line.
//!
//! Sorted lines form a trie over their fixed letters. The words are handed down it, so lines that
//! start alike share the work:
//!
//! ```text
//! b a .     bat bet bit ten
//! b . t     b at 0: bat bet bit     a at 1: bat
//! t . .                             t at 2: bat bet bit
//!           t at 0: ten
//! ```
//!
//! Where all lines have the same blanks, as in a full pattern, a word goes down one path only.

use super::lexicon::Lexicon;
use super::pattern::Line;
use super::poller::Poller;
use crate::perm::GaveUp;
use std::borrow::Borrow;
use std::ops::Range;

pub(super) struct Matches<'s, L> {
    lexicon: &'s Lexicon<'s>,
    lines: &'s [L],
    pending: Vec<Node>,
}

/// Lines that share their first `depth` fixed letters, and the entries that have those.
struct Node {
    lines: Range<usize>,
    depth: usize,
    entries: Vec<u32>,
}

impl<'s, L: Borrow<Line>> Matches<'s, L> {
    /// `lines` are distinct, sorted and as long as each of `entries`.
    pub fn new(lexicon: &'s Lexicon<'s>, lines: &'s [L], entries: Vec<u32>) -> Self {
        Self { lexicon, lines, pending: vec![Node { lines: 0..lines.len(), depth: 0, entries }] }
    }

    /// The place of some line that is matched, and its entries in the order given.
    pub fn next(&mut self, poller: &mut Poller<'_>) -> Result<Option<(usize, Vec<u32>)>, GaveUp> {
        while let Some(mut node) = self.pending.pop() {
            let Some(first) = self.lines[node.lines.clone()].first() else { continue };
            let rest = &first.borrow().fixed[node.depth..];
            if node.lines.len() > 1 {
                self.push_children(&node, poller)?;
                if !rest.is_empty() {
                    continue;
                }
            } else {
                for &(position, letter) in rest {
                    poller.poll(node.entries.len())?;
                    node.entries.retain(|&e| self.lexicon.letter(e, position as usize) == letter);
                    if node.entries.is_empty() {
                        break;
                    }
                }
            }
            if !node.entries.is_empty() {
                return Ok(Some((node.lines.start, node.entries)));
            }
        }
        Ok(None)
    }

    fn push_children(&mut self, node: &Node, poller: &mut Poller<'_>) -> Result<(), GaveUp> {
        let next = |line: &L| line.borrow().fixed.get(node.depth).copied();
        let lines = &self.lines[..node.lines.end];
        // The first line from `start` on whose next fixed letter is not before `bound`.
        let seek = |start: usize, bound| {
            start + lines[start..].partition_point(|line| next(line) < Some(bound))
        };
        let mut start = seek(node.lines.start, (0, 0));
        while let Some((position, _)) = lines.get(start).and_then(next) {
            let mut found = Vec::new();
            poller.in_batches(node.entries.len(), 4, |batch| {
                for &entry in &node.entries[batch] {
                    let cell = (position, self.lexicon.letter(entry, position as usize));
                    let line = seek(start, cell);
                    if lines.get(line).and_then(next) == Some(cell) {
                        found.push((cell.1, entry));
                    }
                }
            })?;
            found.sort_by_key(|&(letter, _)| letter);
            for run in found.chunk_by(|one, other| one.0 == other.0) {
                poller.poll(run.len())?;
                let letter = run[0].0;
                self.pending.push(Node {
                    lines: seek(start, (position, letter))..seek(start, (position, letter + 1)),
                    depth: node.depth + 1,
                    entries: run.iter().map(|&(_, entry)| entry).collect(),
                });
            }
            start = seek(start, (position + 1, 0));
        }
        Ok(())
    }
}

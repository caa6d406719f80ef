//! What may come next in a word square: a whole row at a time.
//!
//! The rows so far spell the start of the next one, so its candidates are one run of the sorted
//! words. Each letter to the right of the diagonal must continue its column, which the sieve tests
//! for 64 candidates at once. A survivor is kept only if every empty cell still has a letter that
//! both of its words allow:
//!
//! ```text
//! h e a r t     Candidates for the third row start with "ab". The sieve keeps those whose last two
//! e m b e r     letters can follow "re" and "tr", such as "abuse". That stays only if a fifth letter
//! a b u s e     after "res" is also a fourth letter after "tre", to fill the cells marked *.
//! r e s . *
//! t r e * .
//! ```

use super::columns::Columns;
use super::index::Index;
use super::picks::Picks;
use super::required::Room;
use super::sieve::{Letters, low_bits};
use super::trie::{Branches, Trie};
use super::usage::Usage;
use fearless_simd::{Level, Simd, dispatch, prelude::*, u8x64};

#[derive(Clone)]
pub(super) struct Symmetric {
    columns: Columns,
    found: Picks,
    usage: Usage,
    room: Room,
    level: Level,
}

impl Symmetric {
    pub fn new(index: &Index) -> Self {
        let (columns, level) = (Columns::new(&index.roots, true), crate::simd::level());
        Self {
            columns,
            found: Picks::default(),
            usage: Usage::new(index),
            room: Room::default(),
            level,
        }
    }

    /// The words that may follow `path`.
    pub fn next_rows(&mut self, index: &Index, path: &[u32]) -> &[u32] {
        let (trie, found) = (&index.across, &mut self.found);
        dispatch!(self.level, simd => {
            let nodes = self.columns.follow(path, trie, trie);
            sift(simd, trie, nodes, found);
            if !index.required.is_empty() && !found.words().is_empty() {
                self.usage.jump(index, path);
                self.room.prepare(index, &self.usage, path.len(), &nodes[1..], found.words().len());
                // Each later row is a column too.
                found.filter(|words| self.room.filter(index, &self.usage, words, |_, _| false));
            }
            match nodes.len() - 1 {
                _ if trie.is_wide() => keep_exact(trie, nodes, found),
                0 | 1 => {}
                // One row rules out next to nothing.
                _ if path.is_empty() => {}
                2 => keep_crossing::<2>(trie, nodes, 2, found),
                3 => keep_crossing::<3>(trie, nodes, 3, found),
                4 => keep_crossing::<4>(trie, nodes, 4, found),
                5 => keep_crossing::<5>(trie, nodes, 5, found),
                open => keep_crossing::<6>(trie, nodes, open, found),
            }
            // An earlier row can come again only if the next row starts like it.
            if index.copies.is_some() && (!index.unconstrained || starts_like(trie, nodes, 0, path)) {
                self.usage.jump(index, path);
                found.retain(|word| self.usage.has_spare(index, index.entry(word)));
            }
        });
        self.found.words()
    }

    /// Counts the ways to fill the last two rows, unless a rule needs a closer look at them.
    #[inline]
    pub fn count_from(&mut self, index: &Index, path: &[u32]) -> Option<u64> {
        (path.len() + 2 == index.rows && index.unconstrained)
            .then(|| self.count_pairs(index, path))?
    }

    fn count_pairs(&mut self, index: &Index, path: &[u32]) -> Option<u64> {
        let trie = &index.across;
        dispatch!(self.level, simd => {
            let nodes = &self.columns.follow(path, trie, trie)[..2];
            let may_repeat = || nodes[0] == nodes[1] || (0..2).any(|i| starts_like(trie, nodes, i, path));
            if index.copies.is_some() && may_repeat() {
                return None;
            }
            let (last, mut count) = (trie.level(1), 0);
            if trie.is_wide() {
                let column = trie.wide_branches(2, nodes[1]);
                for word in trie.level(2).words(nodes[0]) {
                    let (child, fits) = column.find(trie.letter(word, trie.len - 1));
                    count += last.words(child).len() as u64 * u64::from(fits);
                }
            } else {
                sift(simd, trie, nodes, &mut self.found);
                let (column, letters) = (trie.level(2).branches(nodes[1]), trie.classes(trie.len - 1));
                for &word in self.found.words() {
                    let endings = last.branches(column.child(letters[word as usize].into())).letters;
                    count += u64::from(endings.count_ones());
                }
            }
            Some(count)
        })
    }
}

/// Makes `found` the words of `nodes[0]` whose letters are in the sets of the other nodes.
#[inline(always)]
fn sift<S: Simd>(simd: S, trie: &Trie, nodes: &[u32], found: &mut Picks) {
    let (level, diagonal) = (trie.level(nodes.len()), trie.len - nodes.len());
    let words = level.words(nodes[0]);
    found.clear();
    for start in words.clone().step_by(64) {
        let mut live = low_bits((words.end - start) as usize);
        for (&node, col) in nodes[1..].iter().zip(diagonal + 1..) {
            let letters = u8x64::from_slice(simd, &trie.classes(col)[start as usize..][..64]);
            live &= Letters::new(letters).within(level.branches(node).letters);
        }
        let mut block = [0; 64];
        block.iter_mut().zip(0..).for_each(|(word, lane)| *word = start.wrapping_add(lane));
        found.push_chosen(simd, &block, live);
    }
}

/// Keeps the words that leave a letter for each crossing of the first `K` of the `open` columns.
#[inline(always)]
fn keep_crossing<const K: usize>(trie: &Trie, nodes: &[u32], open: usize, found: &mut Picks) {
    let (here, below) = (trie.level(open + 1), trie.level(open));
    let mut columns = [(Branches::default(), &[][..]); K];
    for (i, column) in columns.iter_mut().enumerate() {
        *column = (here.branches(nodes[1 + i]), trie.classes(trie.len - open + i));
    }
    found.retain(
        #[inline(always)]
        |word| {
            let mut ahead = [&[0; K]; K];
            for (sets, (branches, letters)) in ahead.iter_mut().zip(&columns) {
                let child = branches.child(letters[word as usize].into());
                *sets = below.ahead(child).first_chunk().expect("K is within sight");
            }
            let mut least = u64::MAX;
            for (i, sets) in ahead.iter().enumerate() {
                for j in 0..i {
                    least = least.min(sets[j] & ahead[j][i]);
                }
            }
            least != 0
        },
    );
}

/// Drops the words that passed the sieve only because letters of a wide alphabet share bits.
#[inline(always)]
fn keep_exact(trie: &Trie, nodes: &[u32], found: &mut Picks) {
    for (&node, col) in nodes[1..].iter().zip(trie.len - nodes.len() + 1..) {
        let column = trie.wide_branches(nodes.len(), node);
        found.retain(
            #[inline(always)]
            |word| column.find(trie.letter(word, col)).1,
        );
    }
}

/// Whether any row of `path` is among the words of `nodes[i]`.
#[inline(always)]
fn starts_like(trie: &Trie, nodes: &[u32], i: usize, path: &[u32]) -> bool {
    let words = trie.level(nodes.len()).words(nodes[i]);
    path.iter().fold(false, |any, row| any | words.contains(row))
}

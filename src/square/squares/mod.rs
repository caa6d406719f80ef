//! The kernel of word squares: which words may be the next row.
//!
//! A square's rows are also its columns, so the rows so far spell the start of every later row. The
//! kernel keeps a trie node for each of those, and `nodes[0]` is the next row's. It takes that
//! node's words, keeps those that fit the other nodes (see `filters`), and applies the rules on
//! words.

mod filters;
pub(super) mod unindexed;

use crate::square::candidates::columns::Columns;
use crate::square::candidates::required::RequiredFilter;
use crate::square::candidates::usage::Usage;
use crate::square::candidates::word_buffer::WordBuffer;
use crate::square::ids::{NodeId, WordId};
use crate::square::index::Index;
use crate::square::index::trie::Trie;
use fearless_simd::{Level, Simd, dispatch};
use filters::{find_candidates, keep_exact, keep_fillable};

#[derive(Clone)]
pub(crate) struct SquareKernel {
    columns: Columns,
    found: WordBuffer,
    usage: Usage,
    required: RequiredFilter,
    level: Level,
}

impl SquareKernel {
    pub fn new(index: &Index) -> Self {
        debug_assert!(index.is_word_square());
        Self {
            columns: Columns::new(index),
            found: WordBuffer::default(),
            usage: Usage::new(index),
            required: RequiredFilter::default(),
            level: crate::simd::level(),
        }
    }

    /// The words that may follow `path`, in order.
    pub fn next_rows(&mut self, index: &Index, path: &[WordId]) -> &[WordId] {
        let trie = index.across();
        let found = &mut self.found;
        dispatch!(self.level, simd => {
            let nodes = self.columns.follow(index, path);
            find_candidates(simd, trie, nodes, found);
            if !index.required().is_empty() && !found.words().is_empty() {
                self.usage.jump(index, path);
                let candidates = found.words().len();
                self.required.prepare(index, &self.usage, path.len(), &nodes[1..], candidates);
                // Each later row is a column too, so the columns cover it.
                found.filter(|words| self.required.apply(index, &self.usage, words, |_, _| false));
            }
            if trie.is_wide() {
                keep_exact(trie, nodes, found);
            } else if !path.is_empty() {
                // For the first row this would drop almost nothing.
                keep_fillable(trie, nodes, found);
            }
            // An earlier row can come again only if the next row starts like it. Testing that first
            // is 1.1 to 1.2 times as fast. Under a pattern, one term can be several words.
            if index.limits_repeats()
                && (index.has_pattern_or_required() || has_row_of(trie, nodes.len(), nodes[0], path))
            {
                self.usage.jump(index, path);
                found.retain(|word| self.usage.has_spare(index, index.term(word)));
            }
        });
        self.found.words()
    }

    /// Counts the squares that start with `path` if it has two rows to go, unless a rule needs
    /// those rows listed. That counts a dictionary's squares 2 to 9 times as fast.
    #[inline]
    pub fn count_from(&mut self, index: &Index, path: &[WordId]) -> Option<u64> {
        let can_count = path.len() + 2 == index.rows() && !index.has_pattern_or_required();
        can_count.then(|| self.count_last_rows(index, path))?
    }

    fn count_last_rows(&mut self, index: &Index, path: &[WordId]) -> Option<u64> {
        let trie = index.across();
        dispatch!(self.level, simd => {
            let nodes = &self.columns.follow(index, path)[..2];
            let starts_like_a_row = |&node: &NodeId| has_row_of(trie, 2, node, path);
            let may_repeat = || nodes[0] == nodes[1] || nodes.iter().any(starts_like_a_row);
            if index.limits_repeats() && may_repeat() {
                return None;
            }
            Some(count_pairs(simd, trie, nodes, &mut self.found))
        })
    }
}

/// The ways to fill the last two rows, which have reached `nodes`. Each word of the upper row gives
/// the lower one its last letter but one, and every word below the node that this leads to is a
/// square.
#[inline(always)]
fn count_pairs<S: Simd>(simd: S, trie: &Trie, nodes: &[NodeId], found: &mut WordBuffer) -> u64 {
    let last_col = trie.word_len() - 1;
    let last_layer = trie.layer(1);
    let mut count = 0;
    if trie.is_wide() {
        let lower = trie.wide_branches(2, nodes[1]);
        for word in trie.layer(2).words(nodes[0]) {
            let (child, fits) = lower.find(trie.letter(word, last_col));
            count += last_layer.words(child).len() as u64 * u64::from(fits);
        }
    } else {
        find_candidates(simd, trie, nodes, found);
        let lower = trie.layer(2).branches(nodes[1]);
        let letters = trie.classes(last_col);
        for &word in found.words() {
            let child = lower.child(letters[word as usize].into());
            count += u64::from(last_layer.branches(child).letters.count_ones());
        }
    }
    count
}

/// Whether any row of `path` is among the words of `node`, which has `remaining` letters to come.
#[inline(always)]
fn has_row_of(trie: &Trie, remaining: usize, node: NodeId, path: &[WordId]) -> bool {
    let words = trie.layer(remaining).words(node);
    path.iter().fold(false, |any, row| any | words.contains(row))
}

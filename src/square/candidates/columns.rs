//! The trie node that each unfinished column has reached, at every depth of the path.

use crate::square::ids::{NodeId, WordId};
use crate::square::index::Index;

#[derive(Clone)]
pub(crate) struct Columns {
    /// Each depth's nodes after those of the depth before. A rectangle has a node for every column.
    /// In a word square each row also finishes a column, so each depth has one node fewer.
    nodes: Vec<NodeId>,
}

impl Columns {
    pub fn new(index: &Index) -> Self {
        let mut nodes = Vec::with_capacity(index.cols() * 8);
        nodes.extend(index.column_roots());
        Self { nodes }
    }

    /// The nodes below `path`, whose last row must continue every column.
    ///
    /// They are one step from the stored nodes of the parent, which is `path` without its last row.
    /// So of the paths of that length, the parent must be the last that was followed, as it is in a
    /// depth-first search.
    #[inline(always)]
    pub fn follow(&mut self, index: &Index, path: &[WordId]) -> &[NodeId] {
        match path.last() {
            Some(&word) => self.below(index, path.len(), word),
            None => &self.nodes[..index.cols()],
        }
    }

    /// [`follow`](Self::follow) for a path of `depth` rows that ends with `word`.
    #[inline(always)]
    pub fn below(&mut self, index: &Index, depth: usize, word: WordId) -> &[NodeId] {
        let cols = index.cols();
        let finished = if index.is_word_square() { depth } else { 0 };
        let start = nodes_before(index, depth);
        let unfinished = cols - finished;
        debug_assert!(self.nodes.len() >= start, "the depth before has been visited");
        if self.nodes.len() < start + unfinished {
            self.nodes.resize(start + unfinished, 0);
        }
        let (parents, nodes) =
            self.nodes[start - unfinished..start + unfinished].split_at_mut(unfinished);
        step_down(
            index,
            depth,
            word,
            nodes.iter_mut().zip(parents.iter().copied()).zip(finished..),
        );
        nodes
    }
}

/// Writes the words that the columns of a full rectangle spell, from the column `first` on.
#[inline(always)]
pub(crate) fn words_down(index: &Index, rows: &[WordId], first: usize, words: &mut [WordId]) {
    words.copy_from_slice(&index.column_roots()[first..][..words.len()]);
    // The nodes below the last row are leaves, which have the numbers of their words.
    for (depth, &word) in (1..).zip(rows) {
        let steps = words.iter_mut().map(|node| {
            let parent = *node;
            (node, parent)
        });
        step_down(index, depth, word, steps.zip(first..));
    }
}

/// For each node, its parent and its column, sets the node to the parent's child for the letter of
/// `word`, which is the row at `depth`, from 1.
#[inline(always)]
fn step_down<'n>(
    index: &Index,
    depth: usize,
    word: WordId,
    steps: impl Iterator<Item = ((&'n mut NodeId, NodeId), usize)>,
) {
    let across = index.across();
    let down = index.down();
    let remaining = down.word_len() + 1 - depth;
    if down.is_wide() {
        for ((node, parent), col) in steps {
            let (child, found) =
                down.wide_branches(remaining, parent).find(across.letter(word, col));
            debug_assert!(found);
            *node = child;
        }
    } else {
        let layer = down.layer(remaining);
        for ((node, parent), col) in steps {
            *node = layer.branches(parent).child(across.classes(col)[word as usize].into());
        }
    }
}

/// How many nodes the depths before `depth` have together, for a `depth` of at least 1.
#[inline(always)]
fn nodes_before(index: &Index, depth: usize) -> usize {
    // Depth `d` of a word square lacks `d` nodes, so they lack 0 + 1 + ... + (depth - 1) in all.
    let lacking = if index.is_word_square() { depth * (depth - 1) / 2 } else { 0 };
    depth * index.cols() - lacking
}

//! The trie node that each unfinished column has reached, at every depth of the path.

use crate::square::index::Index;

#[derive(Clone)]
pub(crate) struct Columns {
    /// Each depth's nodes after those of the depth before. A rectangle has a node for every column.
    /// In a word square each row also finishes a column, so each depth has one node fewer.
    nodes: Vec<u32>,
}

impl Columns {
    pub fn new(index: &Index) -> Self {
        let mut nodes = Vec::with_capacity(index.cols() * 8);
        nodes.extend(index.column_roots());
        Self { nodes }
    }

    /// The nodes below `path`, whose last row must continue every column. The latest call at the
    /// depth before must have been about the start of `path`.
    #[inline(always)]
    pub fn follow(&mut self, index: &Index, path: &[u32]) -> &[u32] {
        match path.last() {
            Some(&word) => self.below(index, path.len(), word),
            None => &self.nodes[..index.cols()],
        }
    }

    /// [`follow`](Self::follow) for a path of `depth` rows that ends with `word`.
    #[inline(always)]
    pub fn below(&mut self, index: &Index, depth: usize, word: u32) -> &[u32] {
        let across = index.across();
        let down = index.down();
        let cols = index.cols();
        let (finished, start) = match index.is_word_square() {
            true => (depth, depth * cols - depth * (depth - 1) / 2),
            false => (0, depth * cols),
        };
        let unfinished = cols - finished;
        debug_assert!(self.nodes.len() >= start, "the depth before has been visited");
        if self.nodes.len() < start + unfinished {
            self.nodes.resize(start + unfinished, 0);
        }
        let (parents, nodes) =
            self.nodes[start - unfinished..start + unfinished].split_at_mut(unfinished);
        let remaining = down.word_len() + 1 - depth;
        let steps = nodes.iter_mut().zip(&*parents).zip(finished..);
        if down.is_wide() {
            for ((node, &parent), col) in steps {
                let (child, found) =
                    down.wide_branches(remaining, parent).find(across.letter(word, col));
                debug_assert!(found);
                *node = child;
            }
        } else {
            let layer = down.layer(remaining);
            for ((node, &parent), col) in steps {
                *node = layer.branches(parent).child(across.classes(col)[word as usize].into());
            }
        }
        nodes
    }
}

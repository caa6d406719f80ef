//! Where each open column stands in its trie, at every depth of the path.

use super::trie::Trie;

#[derive(Clone)]
pub(super) struct Columns {
    /// Each depth's nodes after those of the depth before.
    nodes: Vec<u32>,
    cols: usize,
    /// In a square, each row also closes a column.
    symmetric: bool,
}

impl Columns {
    pub fn new(roots: &[u32], symmetric: bool) -> Self {
        let mut nodes = Vec::with_capacity(roots.len() * 8);
        nodes.extend(roots);
        Self { nodes, cols: roots.len(), symmetric }
    }

    /// The nodes below `path`, whose last row must continue every column. The latest call at the
    /// depth before must have been about the start of `path`.
    #[inline(always)]
    pub fn follow(&mut self, path: &[u32], across: &Trie, down: &Trie) -> &[u32] {
        match path.last() {
            Some(&word) => self.below(path.len(), word, across, down),
            None => &self.nodes[..self.cols],
        }
    }

    /// [`follow`](Self::follow) for a path of `depth` rows that ends with `word`.
    #[inline(always)]
    pub fn below(&mut self, depth: usize, word: u32, across: &Trie, down: &Trie) -> &[u32] {
        let cols = self.cols;
        let (closed, start) = match self.symmetric {
            true => (depth, depth * cols - depth * (depth - 1) / 2),
            false => (0, depth * cols),
        };
        let open = cols - closed;
        if self.nodes.len() < start + open {
            self.nodes.resize(start + open, 0);
        }
        let (parents, nodes) = self.nodes[start - open..start + open].split_at_mut(open);
        let (remaining, steps) =
            (down.len + 1 - depth, nodes.iter_mut().zip(&*parents).zip(closed..));
        if down.is_wide() {
            for ((node, &parent), col) in steps {
                *node = down.wide_branches(remaining, parent).find(across.letter(word, col)).0;
            }
        } else {
            let level = down.level(remaining);
            for ((node, &parent), col) in steps {
                *node = level.branches(parent).child(across.classes(col)[word as usize].into());
            }
        }
        nodes
    }
}

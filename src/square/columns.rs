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

    /// The nodes below `path`, or `None` if its last row leaves a column with no word. The latest
    /// call for the path before that row must have been successful.
    #[inline(always)]
    pub fn follow(&mut self, path: &[u32], across: &Trie, down: &Trie) -> Option<&[u32]> {
        let (depth, cols) = (path.len(), self.cols);
        let Some(&word) = path.last() else { return Some(&self.nodes[..cols]) };
        let (closed, start) = match self.symmetric {
            true => (depth, depth * cols - depth * (depth - 1) / 2),
            false => (0, depth * cols),
        };
        let open = cols - closed;
        if self.nodes.len() < start + open {
            self.nodes.resize(start + open, 0);
        }
        let (parents, nodes) = self.nodes[start - open..start + open].split_at_mut(open);
        let level = down.level(down.len + 1 - depth);
        for (i, (node, &parent)) in nodes.iter_mut().zip(&*parents).enumerate() {
            *node = level.branches(parent).child(across.letter(word, closed + i))?;
        }
        Some(nodes)
    }
}

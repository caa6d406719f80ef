//! The highest score of a word below each node of a trie.

use super::trie::Trie;
use crate::perm::GaveUp;
use crate::square::poller::Poller;

pub(crate) struct NodeScores {
    /// By letters remaining, then by node. With none remaining, a node is a word.
    layers: Vec<Vec<f64>>,
}

impl NodeScores {
    /// `scores` has an item for each term.
    pub fn new(trie: &Trie, scores: &[f64], poller: &mut Poller<'_>) -> Result<Self, GaveUp> {
        let mut layers =
            vec![Vec::from_iter(trie.terms().iter().map(|&term| scores[term as usize]))];
        for remaining in 1..=trie.word_len() {
            let layer = trie.layer(remaining);
            let below = &layers[remaining - 1];
            poller.poll(below.len())?;
            let best_child =
                |node| below[layer.children(node)].iter().copied().fold(f64::MIN, f64::max);
            layers.push((0..layer.nodes()).map(best_child).collect());
        }
        Ok(Self { layers })
    }

    /// By word.
    #[inline]
    pub fn words(&self) -> &[f64] {
        self.layer(0)
    }

    /// By node, for the nodes that have `remaining` letters still to come.
    #[inline]
    pub fn layer(&self, remaining: usize) -> &[f64] {
        &self.layers[remaining]
    }
}

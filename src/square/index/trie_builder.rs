//! Builds the layers of a trie from sorted words, in two passes with no insertions.
//!
//! The first pass goes down. It finds how many nodes each word shares with the word before, the
//! root included. A word starts a new node at every depth from that number on, which sizes the
//! layers:
//!
//! ```text
//! word   shared   new nodes
//! bat    0        root  b  ba  bat
//! bet    2                 be  bet
//! bey    3                     bey
//! ```
//!
//! The second pass goes up. Each node's record is the union of its children's, one position on.

use super::layer::{LOOKAHEAD, Layers, header, record_len};
use super::letter_table::LetterTable;
use super::wide::WideLayer;
use crate::perm::GaveUp;
use crate::square::poller::Poller;

/// The words are in sorted groups that begin at `starts`, and each group gets a root.
pub(super) fn build_layers(
    letters: &LetterTable,
    starts: &[u32],
    poller: &mut Poller<'_>,
) -> Result<Layers, GaveUp> {
    debug_assert!(starts.first() == Some(&0) && starts.is_sorted_by(|one, other| one < other));
    let mut shared = vec![1; letters.words()];
    starts.iter().for_each(|&start| shared[start as usize] = 0);
    let mut nodes = starts.len();
    let mut layers = Layers::zeroed(letters.word_len(), |depth| {
        poller.poll(letters.words())?;
        let nodes_below = match letters.is_wide() {
            true => extend_shared(letters.codes(depth), depth, &mut shared),
            false => extend_shared(letters.classes(depth), depth, &mut shared),
        };
        Ok(std::mem::replace(&mut nodes, nodes_below))
    })?;
    debug_assert_eq!(nodes, letters.words(), "the words of a group are distinct");
    for remaining in 1..=letters.word_len() {
        let depth = letters.word_len() - remaining;
        let (records, below) = layers.split_mut(remaining);
        let mut writer = LayerWriter::new(records, depth, letters, &shared);
        match below {
            Some(below) => poller.in_batches(below.nodes() as usize, 1, |batch| {
                below
                    .first_words_and_sets(batch)
                    .for_each(|(word, sets)| writer.add_child(word, sets));
            }),
            None => poller.in_batches(letters.words(), 1, |batch| {
                batch.for_each(|word| writer.add_child(word, &[]));
            }),
        }?;
        writer.finish();
    }
    Ok(layers)
}

/// Extends `shared` over each word's letter at `depth`, and counts the nodes that those lead to.
fn extend_shared<T: Ord>(letters: &[T], depth: usize, shared: &mut [u32]) -> usize {
    let mut merged = 0;
    let neighbours = letters.iter().zip(&letters[1..]);
    for (shared, (before, letter)) in shared[1..].iter_mut().zip(neighbours) {
        let has_same_parent = *shared == depth as u32 + 1;
        debug_assert!(!has_same_parent || before <= letter, "the words of a group are sorted");
        let has_same_node = u32::from(has_same_parent & (before == letter));
        *shared += has_same_node;
        merged += has_same_node;
    }
    shared.len() - merged as usize
}

/// Fills in the zeroed records of one layer, given the nodes of the layer below in order.
struct LayerWriter<'w> {
    records: &'w mut [u64],
    record_len: usize,
    depth: usize,
    /// Each word's letter at this depth.
    classes: &'w [u8],
    shared: &'w [u32],
    children: usize,
    /// Where the record of the current parent ends.
    end: usize,
}

impl<'w> LayerWriter<'w> {
    fn new(
        records: &'w mut [u64],
        depth: usize,
        letters: &'w LetterTable,
        shared: &'w [u32],
    ) -> Self {
        let record_len = record_len(letters.word_len() - depth);
        let classes = &letters.classes(depth)[..shared.len()];
        Self { records, record_len, depth, classes, shared, children: 0, end: 0 }
    }

    /// Adds the child that has this first word and these letter sets. Whether it starts a new
    /// parent is unpredictable, so this uses arithmetic in place of that branch.
    #[inline(always)]
    fn add_child(&mut self, word: usize, sets: &[u64]) {
        let is_first_child = self.shared[word] as usize <= self.depth;
        self.end += usize::from(is_first_child) * self.record_len;
        let record = &mut self.records[self.end - self.record_len..self.end];
        record[0] |= u64::from(is_first_child) * header(self.children, word);
        record[1] |= 1 << (self.classes[word] % 64);
        // The constant bound makes this unrolled. It is too short to gain from a vector loop.
        for gap in 1..LOOKAHEAD {
            let (Some(ours), Some(theirs)) = (record.get_mut(1 + gap), sets.get(gap - 1)) else {
                break;
            };
            *ours |= theirs;
        }
        self.children += 1;
    }

    /// Writes the header that closes the last node.
    fn finish(self) {
        debug_assert_eq!(self.end + 1, self.records.len());
        self.records[self.end] = header(self.children, self.shared.len());
    }
}

/// For each layer from the last up, the exact letter that leads to each child.
pub(super) fn build_wide_layers(
    letters: &LetterTable,
    layers: &Layers,
    poller: &mut Poller<'_>,
) -> Result<Vec<WideLayer>, GaveUp> {
    let build = |remaining| {
        let layer = layers.get(remaining);
        let below = (remaining > 1).then(|| layers.get(remaining - 1));
        let codes = letters.codes(letters.word_len() - remaining);
        let label =
            |child| codes[below.map_or(child, |below| below.first_word(child as u32) as usize)];
        let children = layer.children(layer.nodes() - 1).end;
        let mut labels = Vec::with_capacity(children);
        poller.in_batches(children, 1, |batch| labels.extend(batch.map(label)))?;
        WideLayer::new(layer, labels, letters.alphabet_size(), poller)
    };
    (1..=letters.word_len()).map(build).collect()
}

//! [`Labels`]: the numbers that regions had in a label image.
//!
//! The engines index their tables by region, so they need numbers without gaps. The rank of a
//! region's label serves as its index, which keeps the two in the same order:
//!
//! ```text
//! image     70 70 -1 70 5      with -1 for the background
//! runs      70       70 5
//! indexes    2        2 1
//! labels    5 70               sorted: index 1, then index 2
//! ```

use super::key_cache::KeyCache;
use super::labelling::Labelling;
use super::runs::Runs;
use crate::grid::geometry::Topology;
use std::borrow::Cow;

/// The label of each index. By default it is the index itself.
#[derive(Clone, Default)]
pub(super) struct Labels {
    /// The background's, and then those of the regions, ascending.
    table: Option<Vec<u32>>,
}

impl Labels {
    #[inline]
    pub fn label(&self, index: u32) -> u32 {
        self.table.as_ref().map_or(index, |table| table[index as usize])
    }

    /// The highest of all, if there are so many `regions`.
    pub fn highest(&self, regions: usize) -> u32 {
        self.label(0).max(self.label(regions as u32))
    }

    /// The index that a region with this label would have.
    #[inline]
    pub fn index(&self, label: u32) -> Option<u32> {
        let Some(table) = &self.table else { return Some(label) };
        table[1..].binary_search(&label).ok().map(|rank| rank as u32 + 1)
    }

    /// The label of each of `indexes`.
    pub fn of_each<'a>(&self, indexes: &'a [u32]) -> Cow<'a, [u32]> {
        match &self.table {
            None => Cow::Borrowed(indexes),
            Some(table) => indexes.iter().map(|&index| table[index as usize]).collect(),
        }
    }

    /// Forgets the regions whose indexes fail `keep`.
    pub fn retain(&mut self, keep: impl Fn(usize) -> bool) {
        if let Some(table) = &mut self.table {
            let mut indexes = 0..;
            table.retain(|_| indexes.next().is_some_and(|index| index == 0 || keep(index)));
        }
    }
}

/// Gives each run the rank of its label as its index. `run_labels` starts with the background's.
pub(super) fn rank(runs: Runs, run_labels: Vec<u32>, topology: Topology) -> (Labelling, Labels) {
    let mut table = vec![run_labels[0]];
    let mut cache = KeyCache::new(runs.shape().cols, runs.count());
    let mut ids = run_labels;
    ids[1..].iter_mut().for_each(|label| *label = cache.id(u64::from(*label)) as u32);

    let entries = cache.into_sorted();
    let mut ranks = vec![0; entries.len()];
    for same_label in entries.chunk_by(|a, b| a.key == b.key) {
        same_label.iter().for_each(|entry| ranks[entry.id] = table.len() as u32);
        table.push(same_label[0].key as u32);
    }

    let mut indexes = ids;
    indexes[0] = 0;
    indexes[1..].iter_mut().for_each(|id| *id = ranks[*id as usize]);
    (
        Labelling::of_label_image(runs, topology, indexes, table.len() - 1),
        Labels { table: Some(table) },
    )
}

//! Finds a node's child for a letter, in an alphabet too large for one `u64`.
//!
//! Every node has its children's letters in order, for a binary search. A node with many children
//! also has a set of the whole alphabet, in cells of 32 letters, each with the number of children
//! before it. Only where that costs at most four cells a child, so memory follows the list.

use super::poller::Poller;
use crate::perm::GaveUp;
use std::ops::Range;

#[derive(Default)]
pub(super) struct WideLevel {
    /// The letter that leads to each child of this level.
    labels: Vec<u32>,
    /// For each node, where its cells start, and so where those of the node before end.
    starts: Vec<usize>,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
struct Cell {
    letters: u32,
    before: u32,
}

impl WideLevel {
    /// `families` has each node's run of `labels`, in an alphabet of `letters`.
    pub fn new(
        labels: Vec<u32>,
        families: impl Iterator<Item = Range<usize>>,
        letters: u32,
        poller: &mut Poller<'_>,
    ) -> Result<Self, GaveUp> {
        let (mut starts, mut cells, size) = (vec![0], Vec::new(), letters.div_ceil(32) as usize);
        for family in families {
            poller.poll(family.len())?;
            if size <= 4 * family.len() {
                let start = cells.len();
                cells.resize(start + size, Cell::default());
                for (rank, &letter) in labels[family].iter().enumerate().rev() {
                    let cell = &mut cells[start + letter as usize / 32];
                    *cell =
                        Cell { letters: cell.letters | 1 << (letter % 32), before: rank as u32 };
                }
            }
            starts.push(cells.len());
        }
        Ok(Self { labels, starts, cells })
    }

    #[inline(always)]
    pub fn branches(&self, node: u32, family: Range<usize>) -> WideBranches<'_> {
        let cells = &self.cells[self.starts[node as usize]..self.starts[node as usize + 1]];
        WideBranches { first: family.start as u32, labels: &self.labels[family], cells }
    }
}

/// The ways on from one node.
#[derive(Clone, Copy)]
pub(super) struct WideBranches<'t> {
    pub first: u32,
    pub labels: &'t [u32],
    cells: &'t [Cell],
}

impl WideBranches<'_> {
    /// The child for `letter`, or else any child, and whether it is the right one.
    #[inline(always)]
    pub fn find(self, letter: u32) -> (u32, bool) {
        let (rank, found) = match self.cells.get(letter as usize / 32) {
            Some(cell) => {
                let bit = 1 << (letter % 32);
                (cell.before + (cell.letters & (bit - 1)).count_ones(), cell.letters & bit != 0)
            }
            None => {
                let place = self.labels.binary_search(&letter);
                (place.unwrap_or(0) as u32, place.is_ok())
            }
        };
        (self.first + rank * u32::from(found), found)
    }

    #[inline(always)]
    pub fn child(self, letter: u32) -> Option<u32> {
        let (child, found) = self.find(letter);
        found.then_some(child)
    }
}

//! The loop of Dijkstra's search, which is A* if it has a heuristic.
//!
//! It settles the cells with the least key, and then *expands* them: it offers their neighbours a
//! way through them. [`relax`](super::relax) does that for any costs. [`discover`](super::discover)
//! and [`jump`](super::jump) are faster, for the costs that allow them.

use super::heuristic::Heuristic;
use super::radix_heap::RadixHeap;
use super::rules::Rules;
use super::store::{Label, Store};
use crate::grid::geometry::GridError;
use crate::grid::paths::graph::{Graph, Node};
use crate::grid::paths::marks::UNSEEN;

/// The label of a cell whose only offers did not fit. As it is unseen, any that fits replaces it.
const OVERFLOWED: Label = Label { cost_plus_one: 1, mark: UNSEEN };

pub(super) struct Dijkstra<'a, S> {
    pub graph: Graph,
    pub rules: Rules,
    pub heuristic: Option<Heuristic>,
    pub store: S,
    pub heap: &'a mut RadixHeap,
    /// Cells that have a label but were not queued: walls, and those that cost too much.
    pub refused: &'a mut Vec<u32>,
}

impl<'a, S: Store> Dijkstra<'a, S> {
    /// The seeds are in `heap`, and have their labels in `store`.
    #[inline]
    pub fn new(
        graph: Graph,
        rules: Rules,
        heuristic: Option<Heuristic>,
        store: S,
        heap: &'a mut RadixHeap,
        refused: &'a mut Vec<u32>,
    ) -> Self {
        Self { graph, rules, heuristic, store, heap, refused }
    }

    /// Adds cells to `settled`, a batch of one key at a time, until `check` gives a reason to stop.
    #[inline(always)]
    pub fn run<Stop>(
        &mut self,
        settled: &mut Vec<u32>,
        mut check: impl FnMut(&[u32]) -> Option<Stop>,
        mut expand: impl FnMut(&mut Self, &[u32]),
    ) -> Result<Option<Stop>, GridError> {
        while let Some(start) = self.settle_batch(settled) {
            let batch = &settled[start..];
            if let Some(stop) = check(batch) {
                return Ok(Some(stop));
            }
            expand(self, batch);
        }
        // A total that did not fit is no fault if its cell was then reached another way.
        match self.refused.iter().find(|&&cell| self.store.get(cell as usize) == OVERFLOWED) {
            Some(&cell) => Err(GridError::CostOverflow { pos: self.graph.node(cell).pos }),
            None => Ok(None),
        }
    }

    /// Adds the next batch to `settled`, and says where it starts.
    #[inline(never)]
    fn settle_batch(&mut self, settled: &mut Vec<u32>) -> Option<usize> {
        let start = settled.len();
        // A cell is in the heap once for each time that its cost fell.
        let mut settle = |cell| {
            if self.store.settle(cell as usize) {
                settled.push(cell);
            }
        };
        match self.heuristic {
            // The newest of equally promising cells is the nearest to the goal.
            Some(_) => settle(self.heap.pop_newest()?),
            // The oldest go first, so that seeds share level ground evenly.
            None => self.heap.pop_all(settle)?,
        }
        Some(start)
    }

    /// Queues a cell with this total and mark, unless a way to it is known that is as cheap.
    #[inline(always)]
    pub fn offer(&mut self, to: Node, total: u64, mark: u8) {
        if !self.store.get(to.index).is_beaten_by(total) {
            return;
        }
        let estimate = self.heuristic.as_ref().map_or(0, |bound| bound.estimate(to.pos));
        let key = total.saturating_add(estimate);
        if key <= self.rules.most_allowed() {
            self.store.set(to.index, Label::new(total as u32, mark));
            self.heap.push(key as u32, to.index as u32);
        } else {
            self.note_overflow(to.index);
        }
    }

    /// Notes that an unseen cell was offered too much. Under a limit, that is no overflow.
    #[inline(never)]
    pub fn note_overflow(&mut self, index: usize) {
        if self.rules.limit.is_none() && self.store.get(index) != OVERFLOWED {
            self.store.set(index, OVERFLOWED);
            self.refused.push(index as u32);
        }
    }
}

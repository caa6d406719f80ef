//! The loop of Dijkstra's search, which is A* if it has a heuristic.
//!
//! It settles the cells with the least key, and then *expands* them: it offers their neighbours a
//! way through them. [`relax`](super::relax) does that for any costs. [`discover`](super::discover)
//! and [`jump`](super::jump) are faster, for the costs that allow them.

use super::heuristic::Heuristic;
use super::radix_heap::RadixHeap;
use super::rules::Rules;
use super::store::{Label, Store};
use crate::grid::geometry::{GridError, Pos};
use crate::grid::paths::graph::{Graph, Node};
use crate::grid::paths::marks::SETTLED;

pub(super) struct Dijkstra<'a, S> {
    pub graph: Graph,
    pub rules: Rules,
    pub heuristic: Option<Heuristic>,
    pub store: S,
    pub heap: &'a mut RadixHeap,
    /// The cells that were offered a total that does not fit.
    overflowed: Vec<Pos>,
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
    ) -> Self {
        Self { graph, rules, heuristic, store, heap, overflowed: Vec::new() }
    }

    /// Adds cells to `settled`, a batch of one key at a time, until `find_last` finds in a batch the
    /// cell to stop at. Gives that cell's place in `settled`.
    #[inline(always)]
    pub fn run(
        &mut self,
        settled: &mut Vec<u32>,
        mut find_last: impl FnMut(&[u32]) -> Option<usize>,
        mut expand: impl FnMut(&mut Self, &[u32]),
    ) -> Result<Option<usize>, GridError> {
        while let Some(start) = self.settle_batch(settled) {
            let batch = &settled[start..];
            if let Some(place) = find_last(batch) {
                return Ok(Some(start + place));
            }
            expand(self, batch);
        }
        // A total that did not fit is no fault if its cell was reached another way.
        let is_settled = |pos| self.store.get(self.graph.index.of(pos)).mark & SETTLED != 0;
        match self.overflowed.iter().find(|&&pos| !is_settled(pos)) {
            Some(&pos) => Err(GridError::CostOverflow { pos }),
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
        if key <= self.rules.highest_cost() {
            self.store.set(to.index, Label::new(total as u32, mark));
            self.heap.push(key as u32, to.index as u32);
        } else {
            self.note_too_dear(to.pos);
        }
    }

    /// A cell was offered a total that is past the limit or, with no limit, does not fit.
    #[inline(never)]
    pub fn note_too_dear(&mut self, pos: Pos) {
        if self.rules.limit.is_none() {
            self.overflowed.push(pos);
        }
    }
}

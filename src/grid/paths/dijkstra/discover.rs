//! Expands a batch of cells where the first way found to a cell is the cheapest.
//!
//! That is so if a cell costs the same from every side, and no seed has a cost to be undercut: of a
//! cell's neighbours, the cheapest is settled first. A step then needs only a look at a mark, with no
//! branch to mispredict, and the caller is asked once for each cell:
//!
//! ```text
//! found[count] = next;  count += (mark[next] == UNSEEN);  ...   then price and queue those found
//! ```
//!
//! On terrain with four neighbours this is 1.8 to 2.6 times as fast as [`relax`](super::relax).

use super::engine::Dijkstra;
use super::rules::Steps;
use super::store::Dense;
use crate::grid::geometry::Step;
use crate::grid::paths::graph::Graph;
use crate::grid::paths::marks::{self, UNSEEN};
use crate::grid::paths::terrain::Costs;

/// The most cells whose neighbours are listed at once.
const CHUNK: usize = 32;

/// Room for the neighbours of a chunk.
pub(super) type Found = [u32; 8 * CHUNK];

/// Here all steps cost the same.
const ANY_STEP: Step = (0, 1);

impl Dijkstra<'_, Dense<'_>> {
    /// Whether `discover` suits this search, if all its seeds start at no cost.
    #[inline]
    pub fn may_discover<C: Costs>(&self) -> bool {
        C::BY_CELL && self.rules.are_alike_on_all_sides() && self.heuristic.is_none()
    }

    #[inline(always)]
    pub fn discover<C: Costs>(&mut self, costs: &mut C, batch: &[u32], found: &mut Found) {
        debug_assert!(self.may_discover::<C>());
        let Some(&first) = batch.first() else { return };
        let so_far = self.store.costs_plus_one[first as usize].wrapping_sub(1);
        for &steps in self.rules.passes(false) {
            for chunk in batch.chunks(CHUNK) {
                let count = mark_unseen(&self.graph, self.store.marks, chunk, steps, found);
                self.enter(costs, &found[..count], so_far);
            }
        }
    }

    #[inline(never)]
    fn enter(&mut self, costs: &mut impl Costs, cells: &[u32], so_far: u32) {
        let Self { graph, rules, .. } = *self;
        for &cell in cells {
            let pos = graph.node(cell).pos;
            let Some(cost) = costs.of_cell(pos) else {
                // A wall keeps its mark, so that it is asked about only once.
                self.refused.push(cell);
                continue;
            };
            let total = rules.total(so_far, cost, ANY_STEP);
            if total <= rules.most_allowed() {
                self.store.costs_plus_one[cell as usize] = (total as u32).wrapping_add(1);
                self.heap.push(total as u32, cell);
            } else if rules.limit.is_some() {
                self.refused.push(cell);
            } else {
                self.note_overflow(cell as usize);
            }
        }
    }
}

/// Marks and lists the unseen neighbours of a chunk, and says how many they are.
#[inline(never)]
fn mark_unseen(
    graph: &Graph,
    marks: &mut [u8],
    chunk: &[u32],
    steps: Steps,
    found: &mut Found,
) -> usize {
    let mut count = 0;
    for &cell in chunk {
        graph.for_each_neighbour(
            graph.node(cell),
            true,
            #[inline(always)]
            |step_index, step, to| {
                if steps.include(step) {
                    let mark = &mut marks[to.index];
                    let is_unseen = *mark == UNSEEN;
                    *mark |= u8::from(is_unseen) * marks::of_step(step_index);
                    found[count % found.len()] = to.index as u32;
                    count += usize::from(is_unseen);
                }
            },
        );
    }
    count
}

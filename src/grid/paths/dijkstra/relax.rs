//! Expands a cell by asking for the cost of each step from it. This serves any costs.

use super::engine::Dijkstra;
use super::rules::Steps;
use super::store::Store;
use crate::grid::geometry::{Step, is_straight};
use crate::grid::paths::graph::Node;
use crate::grid::paths::marks;
use crate::grid::paths::terrain::Costs;

impl<S: Store> Dijkstra<'_, S> {
    #[inline(always)]
    pub fn relax(&mut self, costs: &mut impl Costs, batch: &[u32]) {
        for &steps in self.rules.passes(self.heuristic.is_some()) {
            for &cell in batch {
                self.offer_steps(costs, self.graph.node(cell), steps);
            }
        }
    }

    #[inline(always)]
    fn offer_steps(&mut self, costs: &mut impl Costs, from: Node, steps: Steps) {
        let so_far = self.store.get(from.index).cost();
        let open_sides =
            if self.rules.cuts_corners { u8::MAX } else { self.open_sides(costs, from, so_far) };
        self.graph.for_each_neighbour(
            from,
            S::UNROLLS,
            #[inline(always)]
            |step_index, step, to| {
                let known = self.store.get(to.index);
                if steps.include(step)
                    && !known.is_settled() & (sides_of(step) & !open_sides == 0)
                    && let Some(cost) = costs.of_step(from.pos, to.pos, so_far)
                {
                    self.offer(
                        to,
                        self.rules.total(so_far, cost, step),
                        marks::of_step(step_index),
                    );
                }
            },
        );
    }

    /// The sides of a cell through which a straight step is allowed.
    #[inline(always)]
    fn open_sides(&self, costs: &mut impl Costs, from: Node, so_far: u32) -> u8 {
        let mut open_sides = 0;
        self.graph.for_each_neighbour(
            from,
            S::UNROLLS,
            #[inline(always)]
            |_, step, to| {
                if is_straight(step) {
                    let is_open = costs.of_step(from.pos, to.pos, so_far).is_some();
                    open_sides |= u8::from(is_open) * sides_of(step);
                }
            },
        );
        open_sides
    }
}

/// A bit for each side of a cell that a step crosses, or passes between.
#[inline(always)]
fn sides_of((down, right): Step) -> u8 {
    u8::from(down < 0)
        | u8::from(down > 0) << 1
        | u8::from(right < 0) << 2
        | u8::from(right > 0) << 3
}

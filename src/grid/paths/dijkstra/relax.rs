//! Expands a cell by asking for the cost of each step from it. This serves any costs.

use super::engine::Dijkstra;
use super::rules::Steps;
use super::store::{Label, Store};
use crate::grid::geometry::{Step, is_straight};
use crate::grid::paths::graph::Node;
use crate::grid::paths::marks::{self, SETTLED};
use crate::grid::paths::terrain::Costs;

impl<S: Store> Dijkstra<'_, S> {
    #[inline(always)]
    pub fn relax(&mut self, costs: &mut impl Costs, batch: &[u32]) {
        // A* follows the newest offer, so where straight steps win ties they are offered last.
        let straight_last = self.heuristic.is_some() && self.rules.prefers_straight;
        let passes: &[_] =
            if straight_last { &[Steps::Diagonal, Steps::Straight] } else { &[Steps::All] };
        for &cell in batch {
            for &steps in passes {
                self.offer_steps(costs, self.graph.node(cell), steps);
            }
        }
    }

    #[inline(always)]
    fn offer_steps(&mut self, costs: &mut impl Costs, from: Node, steps: Steps) {
        let so_far = self.store.get(from.index).cost();
        let open_sides = match self.rules.blocks_corners {
            true => self.open_sides(costs, from, so_far),
            false => u8::MAX,
        };
        self.graph.for_each_neighbour(
            from,
            S::UNROLLS,
            #[inline(always)]
            |step_index, step, to| {
                let known = self.store.get(to.index);
                if steps.include(step)
                    && (known.mark & SETTLED == 0) & (sides_of(step) & !open_sides == 0)
                    && let Some(cost) = costs.of_step(from.pos, to.pos, so_far)
                {
                    let total = self.rules.total(so_far, cost, step);
                    let mark = marks::of_step(step_index);
                    if self.rules.prefers_straight && is_straight(step) && known.is_step_at(total) {
                        self.store.set(to.index, Label { mark, ..known });
                    } else {
                        self.offer(to, total, mark);
                    }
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

//! Dijkstra's search: least costs from seeds, the levels of rising water, and single paths.
//!
//! One [`engine`] does all three. It adds up costs by its [`rules`], queues cells in a
//! [`radix_heap`] and keeps their labels in a [`store`]. [`spread`](mod@spread) runs it from seeds, and [`path`](mod@path)
//! towards one goal, with a [`heuristic`].

mod bit_rows;
mod discover;
mod engine;
mod heuristic;
mod jump;
mod path;
mod radix_heap;
mod relax;
mod rules;
mod spread;
mod store;
mod turns;

pub(super) use path::path;
pub(super) use rules::Rules;
pub(super) use spread::{Scratch, spread};

use super::graph::Graph;
use super::seed::Seed;
use super::terrain::Costs;

/// What a caller asks of a search, apart from where it starts and ends.
pub(super) struct Query<C> {
    pub graph: Graph,
    pub rules: Rules,
    pub costs: C,
}

impl<C: Costs> Query<C> {
    /// The cost at which a seed starts, unless that is past the limit.
    #[inline]
    fn start_cost(&mut self, Seed { pos, cost }: Seed) -> Option<u32> {
        let own_cost = if self.rules.is_rising() { self.costs.of_cell(pos) } else { None };
        let cost = self.rules.raised(cost, own_cost.unwrap_or(0));
        (u64::from(cost) <= self.rules.highest_cost()).then_some(cost)
    }
}

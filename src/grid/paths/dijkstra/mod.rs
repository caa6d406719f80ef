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

/// What a caller asks of a search, apart from where it starts and ends.
#[derive(Clone, Copy)]
pub(super) struct Query<C> {
    pub graph: Graph,
    pub rules: Rules,
    pub costs: C,
}

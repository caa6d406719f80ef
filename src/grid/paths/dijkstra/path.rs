//! One path, by A*, at a cost that follows the cells visited and not the size of the grid.
//!
//! A search starts with its labels in a hash table. If it visits a fair share of the grid, it can
//! afford to read every cell and start again with arrays. It then knows the cheapest cell, which
//! guides it best, and whether all cost the same, so that it may [`jump`](super::jump).

use super::Query;
use super::engine::Dijkstra;
use super::heuristic::Heuristic;
use super::jump::Jumps;
use super::radix_heap::RadixHeap;
use super::rules::Rules;
use super::store::{Dense, Label, Sparse, Store};
use crate::grid::geometry::{GridError, Pos};
use crate::grid::paths::graph::{Graph, Node};
use crate::grid::paths::marks::{self, SEED, UNSEEN};
use crate::grid::paths::terrain::Costs;

/// One cell in this many may be visited with the hash table. By then it has taken about as long as
/// it does to read the grid and clear the arrays. Tests use it for longer.
const SPARSE_SHARE: usize = if cfg!(test) { 16 } else { 1024 };

/// Room for the cells around a short path, so that nothing need grow.
const FIRST_ROOM: usize = 100;

/// A path and its cost.
type Route = Option<(Vec<Pos>, u32)>;

pub(in crate::grid::paths) fn path(
    query: &mut Query<impl Costs>,
    from: Pos,
    to: Pos,
) -> Result<Route, GridError> {
    let Query { graph, rules, .. } = *query;
    let from = graph.node(graph.check(from)?);
    let to = graph.node(graph.check(to)?);
    let is_walled_up = from.index != to.index && query.costs.of_cell(to.pos).is_none();
    let Some(start_cost) = query.start_cost(from.pos.into()).filter(|_| !is_walled_up) else {
        return Ok(None);
    };
    let mut trip = Trip { graph, rules, from, to, start_cost, cheapest_cell: rules.min_cost };
    let costs = &mut query.costs;

    let most_visits = graph.cells() / SPARSE_SHARE;
    if trip.fewest_steps() < most_visits {
        let store = Sparse::with_capacity_and_hasher(FIRST_ROOM, Default::default());
        let relax = |search: &mut Dijkstra<'_, _>, batch: &[u32]| search.relax(costs, batch);
        if let Some(outcome) = trip.search(store, most_visits, None, relax) {
            return outcome;
        }
    }

    let mut costs_plus_one = vec![0; graph.index.len()];
    let mut marks = vec![0; graph.index.len()];
    let store = Dense::new(&mut costs_plus_one, &mut marks);
    trip.search_whole_grid(costs, store).expect("the visits were not limited")
}

struct Trip {
    graph: Graph,
    rules: Rules,
    from: Node,
    to: Node,
    start_cost: u32,
    cheapest_cell: u32,
}

impl Trip {
    /// A lower bound.
    fn fewest_steps(&self) -> usize {
        let (from, to) = (self.from.pos, self.to.pos);
        let apart = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col));
        if self.graph.lattice.wraps() { 0 } else { apart }
    }

    /// Searches in the fastest way that the costs allow.
    fn search_whole_grid<C: Costs>(
        &mut self,
        costs: &mut C,
        store: Dense<'_>,
    ) -> Option<Result<Route, GridError>> {
        let rules = self.rules;
        if rules.allow_jumps()
            && !self.graph.lattice.wraps()
            && let Some((open, cost)) = costs.uniform(self.to.pos, rules.min_cost)
        {
            self.cheapest_cell = cost;
            return self
                .search_by_jumps(store, &Jumps::new(&open, self.to.pos, !rules.blocks_corners));
        }
        if rules.min_cost == 0 && !rules.is_rising() {
            self.cheapest_cell = costs.cheapest();
        }
        if C::BY_CELL && rules.are_alike_on_all_sides() && self.heuristic().is_none() {
            let (found, refused) = (&mut [0; _], &mut Vec::new());
            self.search(store, usize::MAX, None, |search, batch| {
                search.discover(costs, batch, found, refused)
            })
        } else {
            self.search(store, usize::MAX, None, |search, batch| search.relax(costs, batch))
        }
    }

    fn heuristic(&self) -> Option<Heuristic> {
        Heuristic::new(self.graph.lattice, self.to.pos, &self.rules, self.cheapest_cell)
    }

    /// This is not generic, so it is compiled once for all callers.
    fn search_by_jumps(&self, store: Dense<'_>, jumps: &Jumps) -> Option<Result<Route, GridError>> {
        let cell_cost = self.cheapest_cell;
        self.search(store, usize::MAX, Some(cell_cost), |search, batch| {
            search.jump(jumps, cell_cost, batch)
        })
    }

    /// `None` if it runs out of visits. A search that jumps gives the cost of the cells jumped over.
    #[inline]
    fn search<S: Store>(
        &self,
        mut store: S,
        most_visits: usize,
        jumped_cost: Option<u32>,
        expand: impl FnMut(&mut Dijkstra<'_, S>, &[u32]),
    ) -> Option<Result<Route, GridError>> {
        let Self { graph, rules, from, to, .. } = *self;
        let mut heap = RadixHeap::new();
        heap.push(self.start_cost, from.index as u32);
        store.set(from.index, Label::new(self.start_cost, SEED));

        let goal = to.index as u32;
        let mut visits = 0;
        let find_last = |batch: &[u32]| {
            visits += batch.len();
            batch.iter().position(|&cell| cell == goal).or((visits > most_visits).then_some(0))
        };
        let mut search = Dijkstra::new(graph, rules, self.heuristic(), store, &mut heap);
        let mut settled = Vec::with_capacity(FIRST_ROOM);
        match search.run(&mut settled, find_last, expand) {
            Ok(Some(last)) if settled[last] != goal => None,
            outcome => {
                Some(outcome.map(|last| last.map(|_| self.trace(&search.store, jumped_cost))))
            }
        }
    }

    /// The path to the goal, which is settled, and its cost.
    fn trace(&self, store: &impl Store, jumped_cost: Option<u32>) -> (Vec<Pos>, u32) {
        let mut path = Vec::with_capacity(FIRST_ROOM / 4);
        path.push(self.to.pos);
        let mut node = self.to;
        let mut label = store.get(node.index);
        let cost = label.cost();
        while let Some(step_index) = marks::step_index(label.mark) {
            node = self.graph.step_back(node, step_index).expect("a step led here");
            path.push(node.pos);
            let before = store.get(node.index);
            label = match jumped_cost {
                None => before,
                // A jump goes back as far as a cell whose own cost agrees with it.
                Some(cell_cost) => {
                    let step = self.rules.total(0, cell_cost, self.graph.steps()[step_index]);
                    let cost = label.cost() - step as u32;
                    let agrees = before.mark != UNSEEN && before.cost() == cost;
                    if agrees { before } else { Label::new(cost, label.mark) }
                }
            };
        }
        path.reverse();
        (path, cost)
    }
}

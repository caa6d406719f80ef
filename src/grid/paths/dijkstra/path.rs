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
use crate::grid::mask::Mask;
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

pub(in crate::grid::paths) fn path<C: Costs>(
    Query { graph, rules, costs }: &mut Query<C>,
    from: Pos,
    to: Pos,
) -> Result<Route, GridError> {
    let from = graph.node(graph.check(from)?);
    let to = graph.node(graph.check(to)?);
    if from.index != to.index && costs.of_cell(to.pos).is_none() {
        return Ok(None);
    }
    let mut route_by = |rules: Rules| {
        let Some(start_cost) = rules.start_cost(costs, from.pos.into()) else { return Ok(None) };
        Trip { graph: *graph, rules, from, to, start_cost, cheapest_cell: rules.min_cost }
            .route(costs)
    };
    match route_by(*rules) {
        // Totals that do not fit are no fault if there is no path at all. Rising water always fits.
        Err(_) if C::BY_CELL && route_by(rules.rising())?.is_none() => Ok(None),
        route => route,
    }
}

/// Why a search stopped before it had visited all that it could.
enum Stop {
    AtGoal,
    OutOfVisits,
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
    fn route<C: Costs>(&mut self, costs: &mut C) -> Result<Route, GridError> {
        let Self { graph, rules, .. } = *self;
        let (heap, refused) = (&mut RadixHeap::new(), &mut Vec::new());
        let most_visits = graph.cells() / SPARSE_SHARE;
        if self.fewest_steps() < most_visits {
            let store = Sparse::with_capacity_and_hasher(FIRST_ROOM, Default::default());
            let mut search = self.start(store, heap, refused);
            match self.run(&mut search, most_visits, |search, batch| search.relax(costs, batch))? {
                Some(Stop::OutOfVisits) => {}
                stop => return Ok(stop.map(|_| self.trace(&search.store, None))),
            }
            heap.reset(0);
            refused.clear();
        }

        let may_jump = rules.allow_jumps() && !graph.lattice.wraps();
        let uniform = may_jump.then(|| costs.uniform(self.to.pos, rules.min_cost)).flatten();
        match uniform {
            Some((_, cost)) => self.cheapest_cell = cost,
            None if rules.min_cost == 0 && !rules.is_rising => {
                self.cheapest_cell = costs.cheapest()
            }
            None => {}
        }
        let mut costs_plus_one = vec![0; graph.index.len()];
        let mut marks = vec![0; graph.index.len()];
        let mut search = self.start(Dense::new(&mut costs_plus_one, &mut marks), heap, refused);
        let stop = if let Some((open, _)) = &uniform {
            self.run_by_jumps(&mut search, open)
        } else if search.may_discover::<C>() {
            let found = &mut [0; _];
            self.run(&mut search, usize::MAX, |search, batch| search.discover(costs, batch, found))
        } else {
            self.run(&mut search, usize::MAX, |search, batch| search.relax(costs, batch))
        };
        Ok(stop?.map(|_| self.trace(&search.store, uniform.map(|(_, cost)| cost))))
    }

    /// A lower bound.
    fn fewest_steps(&self) -> usize {
        let (from, to) = (self.from.pos, self.to.pos);
        let apart = from.row.abs_diff(to.row).max(from.col.abs_diff(to.col));
        if self.graph.lattice.wraps() { 0 } else { apart }
    }

    #[inline]
    fn start<'a, S: Store>(
        &self,
        mut store: S,
        heap: &'a mut RadixHeap,
        refused: &'a mut Vec<u32>,
    ) -> Dijkstra<'a, S> {
        let Self { graph, rules, from, to, start_cost, cheapest_cell } = *self;
        heap.push(start_cost, from.index as u32);
        store.set(from.index, Label::new(start_cost, SEED));
        let heuristic = Heuristic::new(graph.lattice, to.pos, &rules, cheapest_cell);
        Dijkstra::new(graph, rules, heuristic, store, heap, refused)
    }

    #[inline]
    fn run<'a, S: Store>(
        &self,
        search: &mut Dijkstra<'a, S>,
        most_visits: usize,
        expand: impl FnMut(&mut Dijkstra<'a, S>, &[u32]),
    ) -> Result<Option<Stop>, GridError> {
        let mut visits = 0;
        let check = |batch: &[u32]| {
            visits += batch.len();
            let at_goal = batch.iter().any(|&cell| cell as usize == self.to.index);
            at_goal.then_some(Stop::AtGoal).or((visits > most_visits).then_some(Stop::OutOfVisits))
        };
        search.run(&mut Vec::with_capacity(FIRST_ROOM), check, expand)
    }

    /// This is not generic, so it is compiled once for all callers.
    fn run_by_jumps(
        &self,
        search: &mut Dijkstra<'_, Dense<'_>>,
        open: &Mask,
    ) -> Result<Option<Stop>, GridError> {
        let jumps = Jumps::new(open, self.to.pos, self.rules.cuts_corners);
        self.run(search, usize::MAX, |search, batch| search.jump(&jumps, self.cheapest_cell, batch))
    }

    /// The path to the goal, which is settled, and its cost. After a search that jumps,
    /// `jumped_cost` is that of each open cell.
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

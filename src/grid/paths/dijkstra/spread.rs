//! The least costs from seeds, as a [`Tree`].

use super::Query;
use super::engine::Dijkstra;
use super::radix_heap::RadixHeap;
use super::store::{Dense, Label, Store};
use crate::grid::geometry::{GridError, Pos};
use crate::grid::paths::marks::SEED;
use crate::grid::paths::seed::Seed;
use crate::grid::paths::terrain::Costs;
use crate::grid::paths::tree::{Buffers, Summary, Tree};

/// A kept search has room for this many cells to wait at once, and for as many seeds and walls.
const MOST_KEPT: usize = 1 << 20;

/// The memory that a search needs only while it runs.
#[derive(Clone)]
pub(in crate::grid::paths) struct Scratch {
    heap: RadixHeap,
    /// The cell and the cost of each seed, from when it is checked until the search starts.
    seeds: Vec<(u32, u32)>,
    /// As [`Dijkstra`] has them.
    refused: Vec<u32>,
}

impl Scratch {
    #[inline]
    pub fn new() -> Self {
        Self { heap: RadixHeap::new(), seeds: Vec::new(), refused: Vec::new() }
    }

    /// Empties this, and makes room for any search of so many cells that is at all likely.
    pub fn reset(&mut self, cells: usize) {
        // A cell may wait twice, if a cheaper way to it is found.
        self.heap.reset(2 * cells.min(MOST_KEPT / 2));
        self.seeds.clear();
        self.seeds.reserve_exact(cells.min(MOST_KEPT));
        self.refused.clear();
        self.refused.reserve_exact(cells.min(MOST_KEPT));
    }
}

/// Replaces `tree` with the least costs from `seeds`, up to the first cell that `is_goal`. The seeds
/// are checked first, so a bad one changes nothing. `scratch` is empty.
pub(in crate::grid::paths) fn spread(
    query: &mut Query<impl Costs>,
    seeds: impl IntoIterator<Item: Into<Seed>>,
    is_goal: &mut Option<impl FnMut(Pos) -> bool>,
    scratch: &mut Scratch,
    tree: &mut Tree,
) -> Result<(), GridError> {
    let mut are_seeds_free = true;
    for seed in seeds {
        let seed: Seed = seed.into();
        are_seeds_free &= seed.cost == 0;
        let cell = query.graph.check(seed.pos)?;
        if let Some(cost) = query.rules.start_cost(&mut query.costs, seed) {
            scratch.seeds.push((cell, cost));
        }
    }
    tree.rebuild(query.graph, |buffers| grow_tree(query, are_seeds_free, is_goal, scratch, buffers))
}

/// This does not depend on the type of the seeds, so it is compiled once for them all.
fn grow_tree<C: Costs>(
    Query { graph, rules, costs }: &mut Query<C>,
    are_seeds_free: bool,
    is_goal: &mut Option<impl FnMut(Pos) -> bool>,
    Scratch { heap, seeds, refused }: &mut Scratch,
    Buffers { costs_plus_one, marks, list }: Buffers<'_>,
) -> Result<Summary, GridError> {
    let mut store = Dense::new(costs_plus_one, marks.of_cells_mut());
    for &(cell, cost) in &*seeds {
        if store.get(cell as usize).is_beaten_by(cost.into()) {
            store.set(cell as usize, Label::new(cost, SEED));
            heap.push(cost, cell);
        }
    }
    list.clear();
    list.reserve_exact(graph.cells());

    // It gives the number of cells after the goal.
    let find_goal = |batch: &[u32]| {
        let is_goal = is_goal.as_mut()?;
        batch
            .iter()
            .position(|&cell| is_goal(graph.node(cell).pos))
            .map(|goal| batch.len() - 1 - goal)
    };
    let mut search = Dijkstra::new(*graph, *rules, None, store, heap, refused);
    let after_goal = if are_seeds_free && search.may_discover::<C>() {
        let found = &mut [0; _];
        search.run(list, find_goal, |search, batch| search.discover(costs, batch, found))?
    } else {
        search.run(list, find_goal, |search, batch| search.relax(costs, batch))?
    };
    Ok(finish(search, after_goal, list))
}

/// Forgets the cells that the search came to but did not reach: those still waiting, those refused,
/// and those that `list` has after any goal.
fn finish(
    Dijkstra { graph, mut store, heap, refused, .. }: Dijkstra<'_, Dense<'_>>,
    after_goal: Option<usize>,
    list: &mut Vec<u32>,
) -> Summary {
    let mut forget_unless_settled = |cell| {
        if !store.get(cell as usize).is_settled() {
            store.set(cell as usize, Label::default());
        }
    };
    while heap.pop_all(&mut forget_unless_settled).is_some() {}
    refused.iter().copied().for_each(forget_unless_settled);
    let count = list.len() - after_goal.unwrap_or(0);
    list.drain(count..).for_each(|cell| store.set(cell as usize, Label::default()));
    let last = list.last().map(|&cell| graph.node(cell));
    Summary {
        count,
        max: last.map(|node| store.get(node.index).cost()),
        goal: after_goal.and(last).map(|node| node.pos),
        is_listed: true,
        ..Summary::default()
    }
}

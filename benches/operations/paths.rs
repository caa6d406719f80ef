//! Distances, costs and single paths.

use crate::inputs::{caves, grid, grid_shape, hills, mask, middle, pocket};
use crate::plain::{self, HEXAGON, KING, Sides, Space, Steps, UNREACHED, Wrapped};
use crate::table::{Size, Table};
use gridperm::grid::{CostSearch, Distances};
use gridperm::{Grid, Pos, Topology};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

const FOUR: Topology = Topology::FOUR;

pub fn rows(table: &mut Table, size: Size) {
    let shape = grid_shape(table, size);
    steps(table, shape);
    results(table, shape);
    costs(table, shape);
    single_paths(table, shape);
}

/// Dijkstra's search, or A* with a `guess`. `total(from, to, so_far)` is `None` where there is no step.
fn cheapest(
    space: impl Space,
    len: usize,
    (seed, goal): (usize, Option<usize>),
    total: impl Fn(usize, usize, u32) -> Option<u32>,
    guess: impl Fn(usize) -> u32,
) -> Vec<u32> {
    let mut costs = vec![UNREACHED; len];
    let mut heap = BinaryHeap::from([(Reverse(0), 0, seed as u32)]);
    costs[seed] = 0;
    while let Some((_, so_far, cell)) = heap.pop() {
        let cell = cell as usize;
        if Some(cell) == goal {
            break;
        }
        if so_far == costs[cell] {
            space.around(cell, |next| {
                if let Some(cost) = total(cell, next, so_far).filter(|&cost| cost < costs[next]) {
                    costs[next] = cost;
                    heap.push((Reverse(cost + guess(next)), cost, next as u32));
                }
            });
        }
    }
    costs
}

fn steps(table: &mut Table, shape @ [rows, cols]: [usize; 2]) {
    let seed = [(rows / 2, cols / 2)];
    let start = middle(&shape);
    let is_corridor = |cell: usize| match cell / cols % 4 {
        1 => cell % cols == cols - 1,
        3 => cell.is_multiple_of(cols),
        _ => true,
    };
    let corridor = Vec::from_iter((0..rows * cols).map(is_corridor));
    for (name, open) in
        [("caves", caves(&shape)), ("a corridor", corridor), ("2 cells reached", pocket(&shape))]
    {
        let ours = mask(shape, &open);
        let queue = || plain::distances(Sides(shape), &open, start);
        table.compare(&format!("distances, {name}"), || ours.distances(seed, FOUR).unwrap(), queue);
    }
    let open = caves(&shape);
    let ours = mask(shape, &open);
    let search = |topology| ours.distances(seed, topology).unwrap();
    let queue = || plain::distances(Steps(shape, HEXAGON), &open, start);
    table.compare("distances, hexagons", || search(Topology::SIX), queue);
    let queue = || plain::distances(Wrapped(shape), &open, start);
    table.compare("distances, wrapped", || search(FOUR.wrapping()), queue);
    let bools = grid(shape, &open);
    let by_test = || ours.distances_by(seed, Topology::EIGHT, |_, to| bools[to]).unwrap();
    let queue = || plain::distances(Steps(shape, KING), &open, start);
    table.compare("distances_by, eight", by_test, queue);
    let mut kept = Distances::new();
    table.time("measure, kept, 6 steps", || kept.measure(&ours, seed, FOUR, 6, |&open| open));
}

/// What is read from a finished search.
fn results(table: &mut Table, shape @ [rows, cols]: [usize; 2]) {
    let open = caves(&shape);
    let ours = mask(shape, &open);
    let search = || ours.distances([(rows / 2, cols / 2)], FOUR).unwrap();
    let queue = || plain::distances(Sides(shape), &open, middle(&shape));
    let (found, steps) = (search(), queue());
    let reached = || steps.iter().map(|&steps| steps != UNREACHED).collect();
    table.compare("Distances::to_mask", || found.to_mask(), reached);
    table.compare(
        "distances, nearest_first",
        || Vec::from_iter(search().nearest_first().map(|(_, steps)| steps)),
        || {
            let mut cells = Vec::from_iter(queue().into_iter().zip(0_u32..));
            cells.retain(|&(steps, _)| steps != UNREACHED);
            cells.sort_unstable_by_key(|&(steps, _)| steps);
            cells.into_iter().map(|(steps, _)| steps).collect()
        },
    );
    let has_previous = |&cell: &usize| {
        let mut previous = None;
        if steps[cell] != UNREACHED && steps[cell] > 0 {
            let nearer = steps[cell] - 1;
            Sides(shape)
                .around(cell, |next| _ = (steps[next] == nearer).then(|| previous = Some(next)));
        }
        previous.is_some()
    };
    table.compare(
        "Distances::previous, of all",
        || ours.positions().filter_map(|pos| found.previous(pos)).count(),
        || (0..steps.len()).filter(has_previous).count(),
    );
    table.time("distances, seed_of all", || {
        let found = search();
        ours.positions().filter_map(|pos| found.seed_of(pos)).count()
    });
    let mut labels = Grid::new(rows, cols, 1_u32);
    table.time("distances, copy_from_seeds", || search().copy_from_seeds(&mut labels));
}

fn costs(table: &mut Table, shape @ [rows, cols]: [usize; 2]) {
    let seed = [(rows / 2, cols / 2)];
    let all = (middle(&shape), None);
    let len = rows * cols;
    let mut heights = hills(&shape);
    heights[middle(&shape)] = 0;
    let ours = grid(shape, &heights);
    let by_cell = || CostSearch::by_cell(&ours, FOUR, |&height| Some(height));
    let enter = |_, to: usize, so_far| Some(so_far + heights[to]);

    let heap = || cheapest(Sides(shape), len, all, enter, |_| 0);
    table.compare("costs", || ours.costs(seed, FOUR, |&height| Some(height)).unwrap(), heap);
    let heap = || cheapest(Steps(shape, HEXAGON), len, all, enter, |_| 0);
    let hexagons = || ours.costs(seed, Topology::SIX, |&height| Some(height)).unwrap();
    table.compare("costs, hexagons", hexagons, heap);
    let within = |from, to, so_far| enter(from, to, so_far).filter(|&cost| cost <= 800);
    let heap = || cheapest(Sides(shape), len, all, within, |_| 0);
    table.compare("CostSearch::limit", || by_cell().limit(800).run(seed).unwrap(), heap);
    let mut kept = Distances::new();
    table.time("CostSearch::run_into", || by_cell().limit(800).run_into(seed, &mut kept));
    let rise = |_, to: usize, so_far: u32| Some(so_far.max(heights[to]));
    let heap = || cheapest(Sides(shape), len, all, rise, |_| 0);
    table.compare("CostSearch::rising", || by_cell().rising().run(seed).unwrap(), heap);
    let climb = |from: Pos, to: Pos, _| Some(1 + ours[from].abs_diff(ours[to]));
    let total =
        |from: usize, to: usize, so_far| Some(so_far + 1 + heights[from].abs_diff(heights[to]));
    let heap = || cheapest(Sides(shape), len, all, total, |_| 0);
    let by_step = || CostSearch::by_step(&ours, FOUR, climb).run(seed).unwrap();
    table.compare("CostSearch::by_step", by_step, heap);

    let heap = || Some(cheapest(Sides(shape), len, (all.0, Some(0)), enter, |_| 0)[0]);
    let until = || by_cell().until(|pos| pos == Pos::new(0, 0)).run(seed).unwrap().get((0, 0));
    table.compare("CostSearch::until", until, heap);
    let path = || by_cell().path(seed[0], (0, 0)).unwrap().map(|(_, cost)| cost);
    table.compare("CostSearch::path", path, heap);
}

/// The loop finds only the length, and does not trace the path.
fn single_paths(table: &mut Table, shape @ [rows, cols]: [usize; 2]) {
    let from = Pos::new(rows / 2, cols / 2);
    let caves = caves(&shape);
    let steps = plain::distances(Sides(shape), &caves, middle(&shape));
    let far = steps.iter().position(|&steps| steps != UNREACHED).unwrap();
    let pocket = pocket(&shape);
    let field = vec![true; rows * cols];
    let trips = [
        ("far in caves", &caves, far),
        ("3 steps", &caves, middle(&shape) + 3),
        ("no obstacles", &field, 0),
        ("walled in", &pocket, far),
    ];
    for (name, open, goal) in trips {
        let ours = mask(shape, open);
        let to = Pos::new(goal / cols, goal % cols);
        let path = || ours.path(from, to, FOUR).unwrap().map(|path| path.len() as u32 - 1);
        let step = |_, to: usize, so_far| open[to].then_some(so_far + 1);
        let guess =
            |at: usize| ((at / cols).abs_diff(to.row) + (at % cols).abs_diff(to.col)) as u32;
        let a_star = || {
            let ends = (middle(&shape), Some(goal));
            Some(cheapest(Sides(shape), open.len(), ends, step, guess)[goal])
                .filter(|&steps| steps != UNREACHED)
        };
        table.compare(&format!("path, {name}"), path, a_star);
    }
}

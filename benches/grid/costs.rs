//! Costs and single paths beside pathfinding.
//!
//! If `GRIDPERM_MAPS` names a folder, the trips of each Moving AI `.map.scen` file in it are timed too.

#[path = "../../examples/route/trips.rs"]
#[allow(dead_code, unused_imports)]
mod trips;

use crate::common::{boards::Board, noise};
use criterion::Criterion;
use gridperm::grid::{CostSearch, Distances, Moves};
use gridperm::{Grid, Pos, Topology};
use pathfinding::prelude::{astar, dijkstra_all};
use std::path::Path;

type Cell = (usize, usize);

/// Straight, then diagonal.
const STEP_COSTS: (u32, u32) = (70, 99);

/// The cost of each cell, or 0 for a wall.
type Map = Grid<u8>;

fn cost(&cost: &u8) -> Option<u32> {
    (cost > 0).then_some(cost.into())
}

/// Rooms of 15 x 15 cells, with a door in each wall.
fn rooms(side: usize) -> Grid<bool> {
    Grid::from_fn(side, side, |Pos { row, col }| {
        let door = noise(3, row / 16 * side + col / 16) % 15;
        match (row % 16, col % 16) {
            (15, along) | (along, 15) => along == door,
            _ => true,
        }
    })
}

fn terrain(open: &Grid<bool>, dearest: usize) -> Map {
    let (rows, cols) = open.shape();
    let cost = |pos: Pos| 1 + (noise(4, pos.row * cols + pos.col) % dearest) as u8;
    Grid::from_fn(rows, cols, |pos| if open[pos] || pos.row == 0 { cost(pos) } else { 0 })
}

fn moves(topology: Topology) -> Moves {
    Moves::from(topology).step_costs(STEP_COSTS.0, STEP_COSTS.1).cut_corners(false)
}

/// The steps of [`moves`], as pathfinding takes them.
fn successors(
    map: &Map,
    topology: Topology,
    (row, col): Cell,
) -> impl Iterator<Item = (Cell, u32)> {
    topology.steps().iter().filter_map(move |&(down, right)| {
        let to = (row.wrapping_add_signed(down), col.wrapping_add_signed(right));
        let entering = cost(map.get(to)?)?;
        if down == 0 || right == 0 {
            return Some((to, entering * STEP_COSTS.0));
        }
        (map[(row, to.1)] > 0 && map[(to.0, col)] > 0).then_some((to, entering * STEP_COSTS.1))
    })
}

fn bench_costs(c: &mut Criterion, name: &str, map: &Map, topology: Topology) {
    let ours = || map.costs([(0, 0)], moves(topology), cost).unwrap();
    let theirs = || dijkstra_all(&(0, 0), |&from| successors(map, topology, from));
    let found = ours();
    assert_eq!(
        theirs().iter().filter(|&(cell, way)| found.get(cell) == Some(way.1)).count(),
        found.count() - 1
    );
    let mut group = c.benchmark_group(format!("costs/{name}"));
    group.bench_function("gridperm", |b| b.iter(ours));
    group.bench_function("pathfinding", |b| b.iter(theirs));
}

/// Times trips between cells that are joined, at most `reach` rows and columns apart.
fn bench_paths(c: &mut Criterion, name: &str, map: &Map, topology: Topology, reach: usize) {
    let joined = map.flood([(0, 0)], Topology::FOUR, |&cost| cost > 0).unwrap();
    let cell = |n: usize| (noise(5, 2 * n) % reach, noise(5, 2 * n + 1) % reach);
    let ends: Vec<Cell> = (0..).map(cell).filter(|&cell| joined[cell]).take(16).collect();
    bench_trips(c, name, map, topology, &ends);
}

fn bench_published_trips(c: &mut Criterion, scenario: &Path) {
    let read = |path: &Path| std::fs::read_to_string(path).unwrap();
    let tiles: Grid<char> = read(&scenario.with_extension("")).parse().unwrap();
    let trips = trips::parse(&read(scenario), tiles.shape()).unwrap();
    let ends: Vec<Cell> =
        trips.iter().flat_map(|trip| [trip.from, trip.to]).map(Cell::from).collect();
    let name = scenario.file_stem().unwrap().to_string_lossy();
    bench_trips(c, &name, &tiles.map(|&tile| u8::from(tile == '.')), Topology::EIGHT, &ends);
}

/// Times a trip for each pair of `ends`.
fn bench_trips(c: &mut Criterion, name: &str, map: &Map, topology: Topology, ends: &[Cell]) {
    let mut search = CostSearch::by_cell(map, moves(topology), cost).min_cost(1);
    let mut ours = || -> u32 {
        ends.chunks(2).map(|trip| search.path(trip[0], trip[1]).unwrap().unwrap().1).sum()
    };

    let diagonal = if topology == Topology::EIGHT { STEP_COSTS.1 } else { 2 * STEP_COSTS.0 };
    let length = |trip: &[Cell]| {
        let estimate = |at: &Cell| {
            let (down, right) = (at.0.abs_diff(trip[1].0) as u32, at.1.abs_diff(trip[1].1) as u32);
            down.min(right) * diagonal + down.abs_diff(right) * STEP_COSTS.0
        };
        astar(&trip[0], |&from| successors(map, topology, from), estimate, |&at| at == trip[1])
            .unwrap()
            .1
    };
    let theirs = || ends.chunks(2).map(length).sum::<u32>();
    assert_eq!(ours(), theirs());
    let mut group = c.benchmark_group(format!("trips/{name}, {} of them", ends.len() / 2));
    group.bench_function("gridperm", |b| b.iter(&mut ours));
    group.bench_function("pathfinding", |b| b.iter(theirs));
}

pub fn bench(c: &mut Criterion) {
    let rooms = rooms(512);
    let scattered = Board::Random(90).grid(512, 512);
    for (name, topology) in [("four", Topology::FOUR), ("octile", Topology::EIGHT)] {
        let hills = terrain(&scattered, 9);
        bench_costs(c, &format!("{name}, 16"), &hills.crop(..16, ..16).unwrap(), topology);
        bench_costs(c, &format!("{name}, 512"), &hills, topology);
        bench_paths(c, &format!("{name}, rooms"), &terrain(&rooms, 1), topology, 512);
        bench_paths(c, &format!("{name}, scattered walls"), &terrain(&scattered, 1), topology, 512);
        bench_paths(c, &format!("{name}, terrain"), &hills, topology, 512);
        bench_paths(c, &format!("{name}, short"), &terrain(&scattered, 1), topology, 16);
    }
    if let Some(folder) = std::env::var_os("GRIDPERM_MAPS") {
        let files = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path());
        for scenario in files.filter(|path| path.extension().is_some_and(|end| end == "scen")) {
            bench_published_trips(c, &scenario);
        }
    }

    let map = terrain(&Board::Full.grid(512, 512), 3);
    let mut search = CostSearch::by_cell(&map, Topology::FOUR, cost).limit(12);
    let mut range = Distances::new();
    let expected = map
        .costs([(200, 300)], Topology::FOUR, cost)
        .unwrap()
        .iter()
        .filter(|&(_, cost)| cost <= 12)
        .count();
    c.bench_function(&format!("costs/{expected} cells of 512 x 512"), |b| {
        b.iter(|| {
            search.run_into([(200, 300)], &mut range).unwrap();
            assert_eq!(range.count(), expected);
        });
    });
}

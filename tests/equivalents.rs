//! The rows for pathfinding and itertools in `docs/equivalents.md`.

#[path = "../src/testing/mod.rs"]
mod testing;

use gridperm::grid::CostSearch;
use gridperm::perm::{Combinations, CombinationsWithReplacement, Permutations, Product, Subsets};
use gridperm::{Grid, Pos, Topology};
use itertools::Itertools;
use pathfinding::prelude::{astar, bfs, bfs_reach, dijkstra, dijkstra_all};
use proptest::prelude::*;
use proptest::sample::Index;
use std::collections::BTreeMap;
use testing::{Space, any_grid, any_space, seeded};

/// A search whose start and goal may be on walls.
#[derive(Debug)]
struct Maze {
    open: Grid<bool>,
    space: Space,
    start: Pos,
    goal: Pos,
}

impl Maze {
    fn successors(&self, pos: Pos) -> Vec<Pos> {
        let neighbours = self.space.neighbours((self.open.rows(), self.open.cols()), pos);
        neighbours.flatten().filter(|&next| self.open[next]).collect()
    }
}

fn any_maze() -> impl Strategy<Value = Maze> {
    (any_grid(12, 80), any_space(), any::<[Index; 2]>()).prop_map(|(open, space, ends)| {
        let positions = open.positions().collect_vec();
        let [start, goal] = ends.map(|end| *end.get(&positions));
        Maze { open, space, start, goal }
    })
}

/// Every list of up to 5 items out of 4 values, with every `k` up to one more than its length.
fn every_small_choice() -> impl Iterator<Item = (Vec<u8>, usize)> {
    let lists = (0..=5).flat_map(|len| itertools::repeat_n(0..4, len).multi_cartesian_product());
    lists.flat_map(|items| (0..=items.len() + 1).map(move |k| (items.clone(), k)))
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn flood_is_bfs_reach_in_reading_order(maze in any_maze()) {
        let theirs = bfs_reach(maze.start, |&pos| maze.successors(pos)).sorted().collect_vec();
        let ours = maze.open.flood([maze.start], maze.space.topology(), |&open| open)?;
        prop_assert_eq!(ours.iter().collect_vec(), theirs);
    }

    #[test]
    fn path_is_as_short_as_bfs(maze in any_maze()) {
        let theirs = bfs(&maze.start, |&pos| maze.successors(pos), |&pos| pos == maze.goal);
        let ours = maze.open.path(maze.start, maze.goal, maze.space.topology(), |&open| open)?;
        let outline = |path: &Vec<Pos>| (path[0], path[path.len() - 1], path.len());
        prop_assert_eq!(ours.as_ref().map(outline), theirs.as_ref().map(outline));
        for (&from, to) in ours.iter().flatten().tuple_windows() {
            prop_assert!(maze.successors(from).contains(to));
        }
    }

    #[test]
    fn distances_are_dijkstra_all_and_the_start(maze in any_maze()) {
        let steps = |&pos: &Pos| maze.successors(pos).into_iter().map(|next| (next, 1));
        let reached = dijkstra_all(&maze.start, steps).into_iter();
        let mut theirs: BTreeMap<_, _> = reached.map(|(pos, (_, cost))| (pos, cost)).collect();
        prop_assert_eq!(theirs.insert(maze.start, 0), None);
        let ours = maze.open.distances([maze.start], maze.space.topology(), |&open| open)?;
        prop_assert_eq!(BTreeMap::from_iter(ours.iter()), theirs);
    }

    #[test]
    fn costs_and_paths_over_terrain_are_dijkstra_and_astar(maze in any_maze()) {
        let (rows, cols) = maze.open.shape();
        let cost = |pos: Pos| maze.open[pos].then_some((pos.row * pos.col % 7) as u32);
        let steps = |&pos: &Pos| maze.successors(pos).into_iter().map(|next| (next, cost(next).unwrap()));
        let map = Grid::from_fn(rows, cols, cost);
        let mut search = CostSearch::by_cell(&map, maze.space.topology(), |&cost| cost);

        let ours = search.path(maze.start, maze.goal)?.map(|(_, cost)| cost);
        let is_goal = |&pos: &Pos| pos == maze.goal;
        for theirs in [dijkstra(&maze.start, steps, is_goal), astar(&maze.start, steps, |_| 0, is_goal)] {
            prop_assert_eq!(ours, theirs.map(|(_, cost)| cost));
        }
        let theirs = dijkstra_all(&maze.start, steps).into_iter().map(|(pos, (_, cost))| (pos, cost));
        let theirs = BTreeMap::from_iter(theirs.chain([(maze.start, 0)]));
        prop_assert_eq!(BTreeMap::from_iter(search.run([maze.start])?.iter()), theirs);
    }
}

#[test]
fn the_grid_of_pathfinding_takes_the_column_first_and_does_not_leave_a_wall() {
    let open = Grid::from_rows([[false, true, true]]).unwrap();
    let vertices = open.mask(|&open| open);
    let theirs: pathfinding::grid::Grid = vertices.iter().map(|pos| (pos.col, pos.row)).collect();
    let their_count = |col| theirs.bfs_reachable((col, 0), |_| true).len();
    let our_count = |col| vertices.flood([(0, col)], Topology::FOUR).unwrap().count();
    assert_eq!([0, 1].map(their_count), [1, 2]);
    assert_eq!([0, 1].map(our_count), [3, 2]);
}

#[test]
fn arrangements_by_position_are_the_same() {
    for (items, k) in every_small_choice() {
        let theirs = || items.iter().copied();
        itertools::assert_equal(Permutations::by_position(theirs(), k), theirs().permutations(k));
        itertools::assert_equal(Combinations::by_position(theirs(), k), theirs().combinations(k));
        let ours = CombinationsWithReplacement::by_position(theirs(), k);
        itertools::assert_equal(ours, theirs().combinations_with_replacement(k));
    }
}

#[test]
fn products_are_the_same() {
    for (items, k) in every_small_choice().filter(|&(_, k)| k < 4) {
        let lists = || items.chunks(k + 1).map(<[u8]>::to_vec);
        itertools::assert_equal(Product::new(lists()), lists().multi_cartesian_product());
        let theirs = itertools::repeat_n(items.clone(), k).multi_cartesian_product();
        itertools::assert_equal(Product::repeat(items, k), theirs);
    }
}

#[test]
fn subsets_are_the_powerset_in_another_order() {
    for (items, _) in every_small_choice().filter(|&(_, k)| k == 0) {
        let ours = Subsets::by_position(items.clone()).sorted_by_key(Vec::len);
        itertools::assert_equal(ours, items.into_iter().powerset());
    }
}

#[test]
fn arrangements_of_items_are_sorted_and_unique() {
    for (items, k) in every_small_choice() {
        let sorted = items.iter().copied().sorted();
        let ours = Permutations::new(items.clone(), k);
        itertools::assert_equal(ours, sorted.clone().permutations(k).unique());
        let ours = CombinationsWithReplacement::new(items.clone(), k);
        itertools::assert_equal(ours, sorted.clone().dedup().combinations_with_replacement(k));
        let ours = Combinations::new(items, k);
        itertools::assert_equal(ours, sorted.combinations(k).unique());
    }
}

//! The slow and obvious answers.

use crate::testing::Space;
use gridperm::{Grid, Pos};
use std::collections::{BTreeMap, VecDeque};

/// The distance of each cell that can be reached.
pub fn search(
    size: (usize, usize),
    seeds: &[Pos],
    space: Space,
    can_step: impl Fn(Pos, Pos) -> bool,
) -> BTreeMap<Pos, u32> {
    let mut reached: BTreeMap<_, _> = seeds.iter().map(|&seed| (seed, 0)).collect();
    let mut queue: VecDeque<_> = seeds.iter().copied().collect();
    while let Some(from) = queue.pop_front() {
        for to in space.neighbours(size, from).flatten() {
            if can_step(from, to) && !reached.contains_key(&to) {
                reached.insert(to, reached[&from] + 1);
                queue.push_back(to);
            }
        }
    }
    reached
}

/// The cells that connect to `seed` and equal it, in reading order.
pub fn region<T: PartialEq>(grid: &Grid<T>, seed: Pos, space: Space) -> Vec<Pos> {
    let size = (grid.rows(), grid.cols());
    search(size, &[seed], space, |_, to| grid[to] == grid[seed]).into_keys().collect()
}

/// The cells of each region of equal cells, in reading order.
pub fn regions<T: PartialEq>(grid: &Grid<T>, space: Space) -> Vec<Vec<Pos>> {
    let (mut seen, mut regions) = (grid.map(|_| false), Vec::new());
    for pos in grid.positions() {
        if !seen[pos] {
            let cells = region(grid, pos, space);
            cells.iter().for_each(|cell| seen[cell] = true);
            regions.push(cells);
        }
    }
    regions
}

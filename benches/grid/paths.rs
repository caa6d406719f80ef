//! Distances beside pathfinding and a flat search.

use crate::common::boards::Board;
use crate::inputs::{mazes, sides};
use criterion::Criterion;
use gridperm::grid::Distances;
use gridperm::{Grid, Topology};
use pathfinding::prelude::bfs_reach;

/// A search from `(0, 0)` as tight as they come: walls all round, and one array for both the
/// walls and the distances. Gives the cells reached and the greatest distance.
fn flat_search(grid: &Grid<bool>) -> (usize, u32) {
    const UNSEEN: u32 = u32::MAX;
    let width = grid.cols() + 2;
    let mut steps = vec![0; (grid.rows() + 2) * width];
    for (steps, row) in steps[width + 1..].chunks_mut(width).zip(grid.iter_rows()) {
        steps.iter_mut().zip(row).for_each(|(step, &open)| *step = if open { UNSEEN } else { 0 });
    }
    let mut queue = Vec::with_capacity(grid.rows() * grid.cols());
    queue.push(width as u32 + 1);
    steps[width + 1] = 0;
    let (mut head, mut distance) = (0, 0);
    while let Some(&cell) = queue.get(head) {
        let cell = cell as usize;
        (head, distance) = (head + 1, steps[cell]);
        for next in [cell - width, cell - 1, cell + 1, cell + width] {
            if steps[next] == UNSEEN {
                steps[next] = distance + 1;
                queue.push(next as u32);
            }
        }
    }
    (head, distance)
}

pub fn bench(c: &mut Criterion) {
    for (name, grid) in mazes() {
        let ours = || grid.distances([(0, 0)], Topology::FOUR, |&open| open).unwrap();
        let by_step = || grid.distances_by([(0, 0)], Topology::FOUR, |_, to| grid[to]).unwrap();
        let flood_by = || grid.flood_by([(0, 0)], Topology::FOUR, |_, to| grid[to]).unwrap();
        // The lightest search that pathfinding has: it lists the cells and keeps no distances.
        let open_sides =
            |&cell: &_| sides(cell).into_iter().filter(|to| grid.get(to) == Some(&true));
        let theirs = || bfs_reach((0, 0), open_sides).count();
        let (count, farthest) = flat_search(&grid);
        for found in [ours(), by_step()] {
            assert_eq!((found.count(), found.max()), (count, Some(farthest)));
        }
        assert_eq!([flood_by().count(), theirs()], [count; 2]);

        let mut group = c.benchmark_group(format!("distances/{name}"));
        group.bench_function("gridperm", |b| b.iter(ours));
        group.bench_function("flat search", |b| b.iter(|| flat_search(&grid)));
        group.bench_function("pathfinding", |b| b.iter(theirs));
        if grid.rows() == 512 {
            group.bench_function("distances_by", |b| b.iter(by_step));
            group.bench_function("flood_by", |b| b.iter(flood_by));
        }
    }

    let (map, mut range) = (Board::Full.grid(512, 512), Distances::new());
    c.bench_function("distances/85 cells of 512 x 512", |b| {
        b.iter(|| {
            range.measure(&map, [(200, 300)], Topology::FOUR, 6, |&open| open).unwrap();
            assert_eq!(range.count(), 85);
        });
    });
}

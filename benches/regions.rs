//! Regions beside imageproc, distances beside pathfinding and a flat search, and the paint bucket
//! beside a loop over a stack.

mod common;

use common::boards::Board;
use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use gridperm::grid::Distances;
use gridperm::{Grid, Topology};
use image::{GrayImage, Luma};
use imageproc::region_labelling::{Connectivity, connected_components};
use pathfinding::prelude::bfs_reach;

/// Each board at the small sizes, and the first alone at the largest.
fn boards(kinds: &[Board]) -> impl Iterator<Item = (String, Grid<bool>)> {
    let sized = kinds.iter().flat_map(|&kind| [(kind, 16), (kind, 512)]).chain([(kinds[0], 4096)]);
    sized.map(|(kind, side)| (format!("{kind:?} {side}"), kind.grid(side, side)))
}

/// The boards, with the top row open, so that a search from `(0, 0)` gets going.
fn mazes() -> impl Iterator<Item = (String, Grid<bool>)> {
    boards(&[Board::Random(75), Board::Full, Board::Spiral]).map(|(name, mut grid)| {
        grid.row_mut(0).fill(true);
        (name, grid)
    })
}

fn regions(c: &mut Criterion) {
    for (name, grid) in boards(&[Board::Random(50), Board::Blobs(50)]) {
        let (side, pixels) = (grid.rows() as u32, grid.map(|&set| u8::from(set)).into_vec());
        let image = GrayImage::from_raw(side, side, pixels).unwrap();
        let theirs = || connected_components(&image, Connectivity::Eight, Luma([0]));
        let regions = || grid.mask(|&set| set).regions(Topology::EIGHT);
        assert!(regions().to_labels().into_vec() == theirs().into_raw());

        let mut group = c.benchmark_group(format!("regions/{name}"));
        group.bench_function("labels", |b| b.iter(|| regions().to_labels()));
        group.bench_function("imageproc", |b| b.iter(theirs));
        if side == 512 {
            group.bench_function("measures", |b| {
                b.iter(|| regions().iter().map(|r| r.area()).max())
            });
            group.bench_function("equal cells", |b| b.iter(|| grid.regions(Topology::EIGHT)));
        }
    }
}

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

/// The four neighbours of a cell; those off the grid are far off it.
fn sides((row, col): (usize, usize)) -> [(usize, usize); 4] {
    [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)]
}

fn distances(c: &mut Criterion) {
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

/// Clears the set cells that connect to `(0, 0)`, and counts them.
fn fill_by_stack(grid: &mut Grid<bool>) -> usize {
    let (mut stack, mut area) = (vec![(0, 0)], 0);
    grid[(0, 0)] = false;
    while let Some(cell) = stack.pop() {
        area += 1;
        for next in sides(cell) {
            if let Some(set @ true) = grid.get_mut(next) {
                *set = false;
                stack.push(next);
            }
        }
    }
    area
}

fn fill(c: &mut Criterion) {
    let ours = |grid: &mut Grid<bool>| grid.fill((0, 0), Topology::FOUR, false).unwrap();
    for (name, grid) in mazes() {
        assert_eq!(ours(&mut grid.clone()), fill_by_stack(&mut grid.clone()));
        let mut group = c.benchmark_group(format!("fill/{name}"));
        for (name, fill) in [("gridperm", ours as fn(&mut _) -> _), ("stack", fill_by_stack)] {
            let batch = BatchSize::LargeInput;
            group.bench_function(name, |b| b.iter_batched_ref(|| grid.clone(), fill, batch));
        }
    }
}

criterion_group!(name = benches; config = common::quick(); targets = regions, distances, fill);
criterion_main!(benches);

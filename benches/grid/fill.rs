//! The paint bucket beside a loop over a stack.

use crate::inputs::{mazes, sides};
use criterion::{BatchSize, Criterion};
use gridperm::{Grid, Topology};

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

pub fn bench(c: &mut Criterion) {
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

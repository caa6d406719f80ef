//! Volumes beside the plain loops that a game or a puzzle would have.

use crate::common::boards::blocks;
use criterion::Criterion;
use gridperm::Edge;
use gridperm::grid::volume::{Connectivity, Voxels};
use std::collections::VecDeque;
use std::hint::black_box;

const SIX: Connectivity = Connectivity::SIX;

/// Calls `visit` with the index of each cell that shares a face with `cell`, in a cube.
fn for_each_neighbour<const SIDE: usize>(cell: usize, mut visit: impl FnMut(usize)) {
    for stride in [1, SIDE, SIDE * SIDE] {
        let along = cell / stride % SIDE;
        if along > 0 {
            visit(cell - stride);
        }
        if along + 1 < SIDE {
            visit(cell + stride);
        }
    }
}

/// The number of cells that a flood with a stack reaches.
fn plain_flood<const SIDE: usize>(open: &[bool], seed: usize) -> usize {
    let mut left = open.to_vec();
    let mut stack = vec![seed as u32];
    let mut count = 0;
    left[seed] = false;
    while let Some(cell) = stack.pop() {
        count += 1;
        for_each_neighbour::<SIDE>(cell as usize, |next| {
            if left[next] {
                left[next] = false;
                stack.push(next as u32);
            }
        });
    }
    count
}

/// The greatest distance that a search with a queue finds.
fn plain_search<const SIDE: usize>(open: &[bool], seed: usize) -> u32 {
    let mut distances = vec![u32::MAX; open.len()];
    let mut queue = VecDeque::from([seed as u32]);
    let mut last = 0;
    distances[seed] = 0;
    while let Some(cell) = queue.pop_front() {
        last = distances[cell as usize];
        for_each_neighbour::<SIDE>(cell as usize, |next| {
            if open[next] && distances[next] == u32::MAX {
                distances[next] = last + 1;
                queue.push_back(next as u32);
            }
        });
    }
    last
}

fn bench_cube<const SIDE: usize>(c: &mut Criterion, name: &str, grain: usize, percent: usize) {
    let open = blocks(SIDE, grain, percent);
    let pack = || Voxels::from_slice([SIDE; 3], black_box(&open), |&open| open).unwrap();
    let voxels = pack();
    let regions = voxels.regions(SIX);
    let seed = regions.iter().max_by_key(|region| region.volume()).unwrap().first();
    let index = (seed[0] * SIDE + seed[1]) * SIDE + seed[2];
    let flood = || pack().flood([seed], SIX).unwrap().count();
    let search = || pack().distances([seed], SIX).unwrap().max().unwrap();
    assert_eq!(flood(), plain_flood::<SIDE>(&open, index));
    assert_eq!(search(), plain_search::<SIDE>(&open, index));

    let mut group = c.benchmark_group(format!("volume/{name} {SIDE}"));
    group.bench_function("flood", |b| b.iter(flood));
    group
        .bench_function("plain flood", |b| b.iter(|| plain_flood::<SIDE>(black_box(&open), index)));
    group.bench_function("distances", |b| b.iter(search));
    group.bench_function("plain search", |b| {
        b.iter(|| plain_search::<SIDE>(black_box(&open), index))
    });
    group.bench_function("regions", |b| b.iter(|| pack().regions(SIX).len()));
    let contacts = || pack().contacts(Connectivity::TWENTY_SIX, Edge::Closed);
    group.bench_function("contacts", |b| b.iter(contacts));
}

pub fn bench(c: &mut Criterion) {
    bench_cube::<32>(c, "open", 1, 100);
    bench_cube::<32>(c, "noise", 1, 70);
    bench_cube::<32>(c, "caves", 4, 55);
    bench_cube::<200>(c, "caves", 7, 55);
}

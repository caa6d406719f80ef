//! Euclidean distance maps beside imageproc.

use crate::common::boards::Board;
use crate::inputs::image;
use criterion::Criterion;
use gridperm::grid::Metric;
use imageproc::distance_transform::euclidean_squared_distance_transform;

pub fn bench(c: &mut Criterion) {
    for side in [16, 512] {
        let mut grid = Board::Blobs(3).grid(side, side);
        grid[(3, 4)] = true;
        let (mask, image) = (grid.mask(|&set| set), image(&grid));
        let ours = || mask.distance_map(Metric::Euclidean);
        let theirs = || euclidean_squared_distance_transform(&image);
        assert!(ours().into_iter().eq(theirs().iter().map(|square| square.sqrt() as f32)));
        let mut group = c.benchmark_group(format!("distance_map/{side}"));
        group.bench_function("gridperm", |b| b.iter(ours));
        group.bench_function("imageproc", |b| b.iter(theirs));
        group.bench_function("nearest_map", |b| b.iter(|| mask.nearest_map(Metric::Euclidean)));
    }
}

//! Dilation beside imageproc.

use crate::common::boards::Board;
use crate::inputs::image;
use criterion::Criterion;
use gridperm::grid::Footprint;
use imageproc::{distance_transform::Norm, morphology::dilate};

pub fn bench(c: &mut Criterion) {
    for side in [16, 512] {
        let mut grid = Board::Blobs(3).grid(side, side);
        grid[(3, 4)] = true;
        let (mask, image) = (grid.mask(|&set| set), image(&grid));
        for (name, radius, footprint, norm) in [
            ("square", 1, Footprint::square(1), Norm::LInf),
            ("square", 25, Footprint::square(25), Norm::LInf),
            ("disk", 12, Footprint::disk(12), Norm::L2),
        ] {
            let theirs = || dilate(&image, norm, radius);
            let count = theirs().iter().filter(|&&pixel| pixel > 0).count();
            assert_eq!(mask.dilate(&footprint).count(), count);
            let mut group = c.benchmark_group(format!("dilate/{name} {radius}, {side}"));
            group.bench_function("gridperm", |b| b.iter(|| mask.dilate(&footprint)));
            group.bench_function("imageproc", |b| b.iter(theirs));
        }
    }
}

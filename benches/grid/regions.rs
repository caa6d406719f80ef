//! Regions beside imageproc.

use crate::common::boards::Board;
use crate::inputs::{boards, image};
use criterion::Criterion;
use gridperm::Topology;
use image::Luma;
use imageproc::region_labelling::{Connectivity, connected_components};

pub fn bench(c: &mut Criterion) {
    for (name, grid) in boards(&[Board::Random(50), Board::Blobs(50)]) {
        let image = image(&grid);
        let theirs = || connected_components(&image, Connectivity::Eight, Luma([0]));
        let regions = || grid.mask(|&set| set).regions(Topology::EIGHT);
        assert!(regions().to_labels().into_vec() == theirs().into_raw());

        let mut group = c.benchmark_group(format!("regions/{name}"));
        group.bench_function("labels", |b| b.iter(|| regions().to_labels()));
        group.bench_function("imageproc", |b| b.iter(theirs));
        if grid.rows() == 512 {
            group.bench_function("measures", |b| {
                b.iter(|| regions().iter().map(|r| r.area()).max())
            });
            group.bench_function("equal cells", |b| b.iter(|| grid.regions(Topology::EIGHT)));
        }
    }
}

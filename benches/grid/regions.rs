//! Regions beside imageproc.

use crate::common::boards::{Board, noise};
use crate::inputs::{boards, image};
use criterion::Criterion;
use gridperm::grid::Regions;
use gridperm::{Grid, Topology};
use image::Luma;
use imageproc::contours::find_contours;
use imageproc::region_labelling::{Connectivity, connected_components};

pub fn bench(c: &mut Criterion) {
    labelling(c);
    outlines(c);
    label_images(c);
}

fn labelling(c: &mut Criterion) {
    for (name, grid) in boards(&[Board::Random(50), Board::Blobs(50)]) {
        let image = image(&grid);
        let theirs = || connected_components(&image, Connectivity::Eight, Luma([0]));
        let regions = || grid.mask(|&set| set).regions(Topology::EIGHT);
        assert!(regions().to_labels().into_vec() == theirs().into_raw());

        let mut group = c.benchmark_group(format!("regions/{name}"));
        group.bench_function("labels", |b| b.iter(|| regions().to_labels()));
        let mut kept = Grid::new(grid.rows(), grid.cols(), u32::MAX);
        group.bench_function("kept labels", |b| b.iter(|| regions().write_labels(&mut kept)));
        group.bench_function("imageproc", |b| b.iter(theirs));
        if grid.rows() == 512 {
            group.bench_function("measures", |b| {
                b.iter(|| regions().iter().map(|r| r.area()).max())
            });
            group.bench_function("equal cells", |b| b.iter(|| grid.regions(Topology::EIGHT)));
            group.bench_function("by a test", |b| {
                b.iter(|| grid.regions_by(Topology::EIGHT, bool::eq))
            });
        }
    }
}

fn outlines(c: &mut Criterion) {
    for board in [Board::Random(50), Board::Blobs(50)] {
        // An empty frame gives the wrapped grid the same outlines as the flat one.
        let grid = board.grid(510, 510).pad(1, false).unwrap();
        let image = image(&grid);
        let theirs = || find_contours::<u32>(&image).len();
        let ours = |topology| {
            let regions = grid.mask(|&set| set).regions(topology);
            regions.iter().map(|region| region.outlines().len()).sum::<usize>()
        };
        assert_eq!([ours(Topology::EIGHT), ours(Topology::EIGHT.wrapping())], [theirs(); 2]);

        let mut group = c.benchmark_group(format!("outlines/{board:?} 512"));
        group.bench_function("flat", |b| b.iter(|| ours(Topology::EIGHT)));
        group.bench_function("wrapped", |b| b.iter(|| ours(Topology::EIGHT.wrapping())));
        group.bench_function("imageproc", |b| b.iter(theirs));
    }
}

/// Slanted bricks with scattered numbers.
fn label_images(c: &mut Criterion) {
    for side in [8, 64] {
        let image = Grid::from_fn(1024, 1024, |pos| {
            let brick = (pos.row + pos.col / 3) / side * 1024 + (pos.col + pos.row / 2) / side;
            noise(1, brick) as u32 | 1
        });
        let read = || Regions::from_labels(&image, 0, Topology::FOUR).unwrap();
        let regions = read();
        let borders: usize = regions.contacts().iter().map(|contact| contact.length).sum();
        let perimeters: usize = regions.iter().map(|region| region.perimeter()).sum();
        assert_eq!(2 * borders + 4 * 1024, perimeters);

        let mut group = c.benchmark_group(format!("label image/bricks of {side}"));
        group.bench_function("from_labels", |b| b.iter(read));
        group.bench_function("contacts", |b| b.iter(|| regions.contacts()));
        group.bench_function("moments", |b| {
            b.iter(|| regions.iter().map(|region| region.moments().major_axis()).sum::<f64>())
        });
        group.bench_function("fold", |b| {
            let add = |sum, &label: &u32| sum + u64::from(label);
            b.iter(|| regions.iter().map(|region| region.fold(&image, 0, add).unwrap()).max())
        });
        group.bench_function("cropped masks", |b| {
            b.iter(|| regions.iter().map(|region| region.to_cropped_mask().count()).max())
        });
    }
}

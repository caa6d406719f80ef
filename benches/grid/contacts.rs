//! Contacts beside imageproc, and a generation of Life.

use crate::common::boards::Board;
use crate::inputs::{SIDES, image};
use criterion::Criterion;
use gridperm::{Edge, Grid, Topology};
use image::GrayImage;
use imageproc::{filter::filter_clamped, kernel::Kernel};
use std::hint::black_box;

pub fn bench(c: &mut Criterion) {
    for side in SIDES {
        // imageproc repeats the border's pixels, which is a closed edge if they are all unset.
        let (inner, noise) = (1..side - 1, Board::Random(50).grid(side, side));
        let grid = Grid::from_fn(side, side, |p| {
            noise[p] && inner.contains(&p.row) && inner.contains(&p.col)
        });
        let (mask, image) = (grid.mask(|&set| set), image(&grid));
        let ours = || black_box(&mask).contacts(Topology::FOUR, Edge::Closed);
        let cross = Kernel::new(&[0_i16, 1, 0, 1, 0, 1, 0, 1, 0], 3, 3);
        let filter = || -> GrayImage { filter_clamped(black_box(&image), cross) };
        assert_eq!(ours().into_vec(), filter().into_raw());
        let mut group = c.benchmark_group(format!("contacts/{side}"));
        group.bench_function("gridperm", |b| b.iter(ours));
        group.bench_function("imageproc", |b| b.iter(filter));
        let life = || mask.evolve(black_box(&[3]), &[2, 3], Topology::EIGHT, Edge::Closed);
        group.bench_function("Life", |b| b.iter(life));
    }
}

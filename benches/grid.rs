//! Floods and contacts beside pathfinding and imageproc, and the speed of parsing.

mod common;

use common::boards::Board;
use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use gridperm::{Edge, Grid, Mask, Topology};
use image::{GrayImage, Luma};
use imageproc::{drawing::flood_fill_mut, filter::filter_clamped, kernel::Kernel};
use pathfinding::matrix::Matrix;
use std::hint::black_box;

const SIDES: [usize; 3] = [16, 256, 4096];

fn image(grid: &Grid<bool>) -> GrayImage {
    let pixels = grid.map(|&set| u8::from(set)).into_vec();
    GrayImage::from_vec(grid.cols() as u32, grid.rows() as u32, pixels).unwrap()
}

fn flood(c: &mut Criterion) {
    for (side, board) in
        SIDES.into_iter().flat_map(|side| [(side, Board::Full), (side, Board::Random(75))])
    {
        let (mut open, middle) = (board.grid(side, side), side / 2);
        open.row_mut(middle).fill(true);
        let mut group = c.benchmark_group(format!("flood/{board:?} {side}"));
        let ours = || black_box(&open).flood([(middle, 0)], Topology::FOUR, |&open| open).unwrap();
        group.bench_function("gridperm", |b| b.iter(ours));

        let fill = |image: &mut GrayImage| flood_fill_mut(image, 0, middle as u32, Luma([2]));
        let mut filled = image(&open);
        fill(&mut filled);
        assert_eq!(
            Grid::view(side, side, side, &filled).unwrap().mask(|&pixel| pixel == 2),
            ours()
        );
        group.bench_function("imageproc", |b| {
            b.iter_batched_ref(|| image(&open), fill, BatchSize::LargeInput)
        });

        // It takes seconds at the largest size.
        if side < 4096 {
            let matrix = Matrix::from_vec(side, side, open.clone().into_vec()).unwrap();
            let reach = || matrix.bfs_reachable((middle, 0), false, |pos| matrix[pos]);
            assert_eq!(reach().len(), ours().count());
            group.bench_function("pathfinding", |b| b.iter(reach));
        }
    }
}

fn contacts(c: &mut Criterion) {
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
    }
}

fn parse(c: &mut Criterion) {
    let mask = Board::Random(50).mask(4000, 4000);
    let spaced = mask.to_grid().map(|&set| u8::from(set)).to_string();
    let mut group = c.benchmark_group("parse/4000");
    for (name, text) in [("packed", mask.to_string()), ("spaced", spaced)] {
        assert_eq!(text.parse::<Mask>().unwrap(), mask);
        group.throughput(Throughput::BytesDecimal(text.len() as u64));
        group.bench_function(name, |b| b.iter(|| black_box(&text).parse::<Mask>()));
    }
}

criterion_group!(name = benches; config = common::quick(); targets = flood, contacts, parse);
criterion_main!(benches);

//! Floods beside imageproc and pathfinding.

use crate::common::boards::Board;
use crate::inputs::{SIDES, image};
use criterion::{BatchSize, Criterion};
use gridperm::{Grid, Topology};
use image::{GrayImage, Luma};
use imageproc::drawing::flood_fill_mut;
use pathfinding::matrix::Matrix;
use std::hint::black_box;

pub fn bench(c: &mut Criterion) {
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

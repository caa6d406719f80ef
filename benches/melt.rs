//! `melt_hours` beside the textbook method and the best known one.

mod common;

use common::boards::Board;
use criterion::{Criterion, criterion_group, criterion_main};
use gridperm::{Grid, melt_hours};
use std::hint::black_box;

const AIR: u8 = 0;
const CHEESE: u8 = 1;
const WET_CHEESE: u8 = 2;
const SEEN: u8 = 3;

/// The cells inside a ring of air and a ring of seen cells, and the width of that.
fn framed(cheese: &Grid<bool>) -> (Vec<u8>, usize) {
    let width = cheese.cols() + 4;
    let mut cells = vec![SEEN; (cheese.rows() + 4) * width];
    for row in 1..cheese.rows() + 3 {
        cells[row * width + 1..][..width - 2].fill(AIR);
    }
    for (row, from) in cheese.iter_rows().enumerate() {
        let to = &mut cells[(row + 2) * width + 2..];
        to.iter_mut().zip(from).for_each(|(to, &cheese)| *to = cheese.into());
    }
    (cells, width)
}

/// Spreads air from `todo`, and lists the cheese that it touches for the second time.
fn spread(cells: &mut [u8], width: usize, todo: &mut Vec<u32>, melting: &mut Vec<u32>) {
    while let Some(here) = todo.pop() {
        for next in [here - 1, here + 1, here - width as u32, here + width as u32] {
            let cell = &mut cells[next as usize];
            if *cell == CHEESE {
                *cell = WET_CHEESE;
            } else if *cell != SEEN {
                if *cell == AIR {
                    todo.push(next)
                } else {
                    melting.push(next)
                }
                *cell = SEEN;
            }
        }
    }
}

/// Floods from outside and counts contacts afresh every hour.
fn textbook(cheese: &Grid<bool>) -> usize {
    let ((mut cells, width), mut hours) = (framed(cheese), 0);
    loop {
        let (mut scratch, mut melting) = (cells.clone(), Vec::new());
        scratch[width + 1] = SEEN;
        spread(&mut scratch, width, &mut vec![width as u32 + 1], &mut melting);
        if melting.is_empty() {
            return hours;
        }
        melting.into_iter().for_each(|at| cells[at as usize] = AIR);
        hours += 1;
    }
}

/// Keeps the contacts from hour to hour, and so visits each cell once.
fn frontier(cheese: &Grid<bool>) -> usize {
    let ((mut cells, width), mut hours) = (framed(cheese), 0);
    let (mut todo, mut melting) = (vec![width as u32 + 1], Vec::new());
    cells[width + 1] = SEEN;
    loop {
        spread(&mut cells, width, &mut todo, &mut melting);
        if melting.is_empty() {
            return hours;
        }
        std::mem::swap(&mut todo, &mut melting);
        hours += 1;
    }
}

fn melt(c: &mut Criterion) {
    let boards =
        [Board::Full, Board::Random(90), Board::Random(50), Board::Blobs(70), Board::Rings];
    let squares = [100, 1000].into_iter().flat_map(|side| boards.map(|board| (board, side, side)));
    let strips = [(2, 100_000), (100_000, 2), (8, 20_000)];
    let solid = strips.into_iter().chain([(9, 9), (20, 20)]);
    let others = solid.map(|(rows, cols)| (Board::Full, rows, cols));
    for (board, rows, cols) in squares.chain(others).chain([(Board::Random(90), 20, 20)]) {
        let cheese = board.grid(rows, cols);
        let mut group = c.benchmark_group(format!("melt/{board:?} {rows}x{cols}"));
        let mut race = |name, method: fn(&Grid<bool>) -> usize| {
            assert_eq!(method(&cheese), frontier(&cheese));
            group.bench_function(name, |b| b.iter(|| method(black_box(&cheese))));
        };
        race("gridperm", |cheese| melt_hours(cheese));
        race("frontier", frontier);
        if rows.max(cols) <= 100 {
            race("textbook", textbook);
        }
    }
}

criterion_group!(name = benches; config = common::quick(); targets = melt);
criterion_main!(benches);

//! This crate's half of `python_peers.py`, which runs it. Every job starts from a byte for each
//! cell, as the peers do. Prints `job, board, side, neighbours, answer, seconds, the board's file`.

mod common;

use common::boards::Board;
use gridperm::{Edge, Grid, Topology};
use std::hint::black_box;
use std::time::{Duration, Instant};

/// The result, and the best time in seconds.
fn best<T>(work: impl Fn() -> T) -> (T, f64) {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    while began.elapsed() < Duration::from_millis(150) {
        let start = Instant::now();
        black_box(work());
        best = best.min(start.elapsed());
    }
    (work(), best.as_secs_f64())
}

fn main() -> std::io::Result<()> {
    let boards = [Board::Random(0), Board::Random(30), Board::Random(60), Board::Blobs(30)];
    for (side, board) in [500, 4000].into_iter().flat_map(|side| boards.map(|board| (side, board)))
    {
        // An empty first row lets a flood from the corner go far.
        let mut grid: Grid<u8> = board.grid(side, side).map(|&set| set.into());
        grid.row_mut(0).fill(0);
        let file = format!("{}/{board:?}-{side}.raw", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&file, grid.clone().into_vec())?;
        let mask = || black_box(&grid).mask(|&cell| cell != 0);
        for topology in [Topology::FOUR, Topology::EIGHT] {
            let neighbours = topology.steps().len();
            let report = |job, answer: usize, seconds: f64| {
                println!("{job}\t{board:?}\t{side}\t{neighbours}\t{answer}\t{seconds}\t{file}");
            };
            let (reached, seconds) =
                best(|| grid.flood([(0, 0)], topology, |&cell| cell == 0).unwrap());
            report("flood", reached.count(), seconds);
            let (labels, seconds) = best(|| mask().regions(topology).to_labels());
            report("regions", labels.iter().max().map_or(0, |&last| last as usize), seconds);
            let (counts, seconds) = best(|| mask().contacts(topology, Edge::Closed));
            report("contacts", counts.iter().map(|&count| usize::from(count)).sum(), seconds);
            if topology == Topology::FOUR {
                let (holes, seconds) = best(|| mask().holes(topology));
                report("holes", holes.count(), seconds);
            }
        }
    }
    Ok(())
}

//! This crate's half of `python_peers.py`, which runs it. Prints `job, board, side, option, answer,
//! seconds, the board's file`. The option is a radius, a spacing, or the number of neighbours. Arguments
//! name the jobs to run, and without any it runs all.

mod common;

use common::boards::Board;
use gridperm::grid::{CostSearch, Footprint, Metric, Moves, Regions};
use gridperm::{Edge, Grid, Pos, Topology};
use std::cell::RefCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

const METRICS: [(&str, Metric); 3] = [
    ("euclidean", Metric::Euclidean),
    ("taxicab", Metric::Taxicab),
    ("chessboard", Metric::Chessboard),
];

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

/// A board, saved for the peers at a byte a cell.
struct Case {
    name: String,
    grid: Grid<u8>,
    file: String,
}

impl Case {
    fn new(name: String, grid: Grid<u8>) -> std::io::Result<Self> {
        let file = format!("{}/{name}-{}.raw", env!("CARGO_TARGET_TMPDIR"), grid.rows());
        std::fs::write(&file, grid.as_slice())?;
        Ok(Self { name, grid, file })
    }

    fn mask(&self) -> gridperm::Mask {
        black_box(&self.grid).mask(|&cell| cell != 0)
    }

    fn run<T>(&self, job: &str, option: usize, work: impl Fn() -> T, answer: impl Fn(T) -> usize) {
        let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
        if !wanted.is_empty() && !wanted.iter().any(|name| job.ends_with(name)) {
            return;
        }
        let (result, seconds) = best(work);
        let Self { name, grid, file } = self;
        println!("{job}\t{name}\t{}\t{option}\t{}\t{seconds}\t{file}", grid.rows(), answer(result));
    }
}

/// Jobs that start from bytes, as the peers do.
fn from_bytes(case: &Case) {
    for topology in [Topology::FOUR, Topology::EIGHT] {
        let neighbours = topology.steps().len();
        let flood = || case.grid.flood([(0, 0)], topology, |&cell| cell == 0).unwrap();
        case.run("flood", neighbours, flood, |reached| reached.count());
        let labels = || case.mask().regions(topology).to_labels();
        case.run("regions", neighbours, labels, |labels| {
            labels.into_iter().max().unwrap() as usize
        });
        let contacts = || case.mask().contacts(topology, Edge::Closed);
        case.run("contacts", neighbours, contacts, |counts| {
            counts.into_iter().map(usize::from).sum()
        });
    }
    case.run("holes", 4, || case.mask().holes(Topology::FOUR), |holes| holes.count());
}

/// The later steps of a pipeline, which start from a mask.
fn from_mask(case: &Case) {
    let mask = case.mask();
    for (job, radius, footprint) in [
        ("square", 1, Footprint::square(1)),
        ("square", 25, Footprint::square(25)),
        ("disk", 3, Footprint::disk(3)),
        ("disk", 12, Footprint::disk(12)),
    ] {
        case.run(job, radius, || mask.dilate(&footprint), |grown| grown.count());
    }
    // The peers measure to the nearest zero.
    let zeros = !&mask;
    let count_near = |map: &Grid<f32>| map.mask(|&distance| distance < 5.05).count();
    for (job, metric) in METRICS {
        case.run(job, 0, || zeros.distance_map(metric), |map| count_near(&map));
    }
    let kept = RefCell::new(Grid::new(mask.rows(), mask.cols(), 0.0));
    for (job, metric) in METRICS {
        let write = || zeros.write_distance_map(metric, &mut kept.borrow_mut()).unwrap();
        case.run(&format!("kept {job}"), 0, write, |()| count_near(&kept.borrow()));
    }
    let outlines = || mask.regions(Topology::EIGHT).iter().map(|one| one.outlines().len()).sum();
    case.run("outlines", 8, outlines, |count| count);
}

/// Costs from a corner, over cells of which 0 is a wall.
fn over_terrain(case: &Case) {
    let octile = Moves::from(Topology::EIGHT).step_costs(2, 3);
    for (neighbours, moves) in [(4, Moves::from(Topology::FOUR).step_costs(2, 0)), (8, octile)] {
        let cost = |&cost: &u8| (cost > 0).then_some(cost.into());
        let costs = || case.grid.costs([(0, 0)], moves, cost).unwrap();
        case.run("costs", neighbours, costs, |found| {
            found.iter().map(|(_, cost)| cost as usize).sum()
        });
    }
}

/// The label image of a watershed, from markers in rows and columns.
fn over_heights(case: &Case) {
    const SPACING: usize = 16;
    let (rows, cols) = case.grid.shape();
    let is_marker = |pos: Pos| pos.row.is_multiple_of(SPACING) && pos.col.is_multiple_of(SPACING);
    let markers = Grid::from_fn(rows, cols, |pos| {
        if is_marker(pos) { (1 + pos.row * cols + pos.col) as u32 } else { 0 }
    });
    let watershed = || {
        let mut water =
            CostSearch::by_cell(&case.grid, Topology::FOUR, |&h| Some(h.into())).rising();
        let mut labels = markers.clone();
        water.run(markers.mask(|&label| label > 0)).unwrap().copy_from_seeds(&mut labels).unwrap();
        labels
    };
    // Ties are broken differently, so only the number of labelled cells is compared.
    for job in ["scikit-image watershed", "DIPlib watershed"] {
        case.run(job, SPACING, watershed, |labels| labels.mask(|&label| label > 0).count());
    }
}

fn main() -> std::io::Result<()> {
    for side in [500, 4000] {
        let bytes = |board: Board| board.grid(side, side).map(|&set| u8::from(set));
        for board in [Board::Random(0), Board::Random(30), Board::Random(60), Board::Blobs(30)] {
            // An empty first row lets a flood from the corner go far.
            let mut grid = bytes(board);
            grid.row_mut(0).fill(0);
            from_bytes(&Case::new(format!("{board:?}"), grid)?);
        }
        for board in [Board::Random(1), Board::Blobs(40), Board::Blobs(98)] {
            from_mask(&Case::new(format!("{board:?}"), bytes(board))?);
        }
        for width in [8, 64] {
            let bricks = Grid::from_fn(side, side, |pos| {
                let brick =
                    (pos.row + pos.col / 3) / width * side + (pos.col + pos.row / 2) / width;
                common::noise(1, brick) as u8
            });
            let case = Case::new(format!("Bricks({width})"), bricks)?;
            let touching =
                || Regions::from_labels(&case.grid, 0, Topology::FOUR).unwrap().contacts();
            case.run("touching", 4, touching, |pairs| pairs.iter().map(|pair| pair.length).sum());
        }
    }
    for side in [500, 2000] {
        let open = Board::Random(90).grid(side, side);
        for dearest in [9, 255] {
            let cost = |pos: Pos| 1 + (common::noise(2, pos.row * side + pos.col) % dearest) as u8;
            let terrain =
                Grid::from_fn(
                    side,
                    side,
                    |pos| if open[pos] || pos.row == 0 { cost(pos) } else { 0 },
                );
            over_terrain(&Case::new(format!("Costs({dearest})"), terrain)?);
        }
        let to_blobs = Board::Blobs(20).mask(side, side).distance_map(Metric::Euclidean);
        over_heights(&Case::new("Hills".to_owned(), to_blobs.map(|&far| (4.0 * far) as u8))?);
    }
    Ok(())
}

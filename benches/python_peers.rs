//! This crate's half of `python_peers.py`, which runs it. Prints `job, board, shape, option, answer,
//! seconds, the board's file`. The option is a radius, a spacing, or the number of neighbours. Arguments
//! name the jobs to run, and without any it runs all.

mod common;

use common::boards::{Board, blocks};
use gridperm::grid::volume::{self, Connectivity, Voxels};
use gridperm::grid::{CostSearch, Footprint, Metric, Moves, Regions};
use gridperm::{Edge, Grid, Pos, Topology};
use itertools::Itertools;
use std::cell::RefCell;
use std::error::Error;
use std::hint::black_box;
use std::path::Path;
use std::time::{Duration, Instant};

const METRICS: [(&str, Metric); 3] = [
    ("euclidean", Metric::Euclidean),
    ("taxicab", Metric::Taxicab),
    ("chessboard", Metric::Chessboard),
];

/// The result, and the best time in seconds.
fn best<T>(work: impl Fn() -> T) -> (T, f64) {
    let (began, mut best) = (Instant::now(), Duration::MAX);
    for _ in (0..).take_while(|&runs| runs < 3 || began.elapsed() < Duration::from_millis(150)) {
        let start = Instant::now();
        black_box(work());
        best = best.min(start.elapsed());
    }
    (work(), best.as_secs_f64())
}

/// A grid or a volume, saved for the peers.
struct Saved {
    name: String,
    shape: String,
    file: String,
}

impl Saved {
    fn new(name: String, shape: &[usize], bytes: &[u8]) -> std::io::Result<Self> {
        let shape = shape.iter().join("x");
        let file = format!("{}/{name}-{shape}.raw", env!("CARGO_TARGET_TMPDIR"));
        std::fs::write(&file, bytes)?;
        Ok(Self { name, shape, file })
    }

    fn run<T>(&self, job: &str, option: usize, work: impl Fn() -> T, answer: impl Fn(T) -> usize) {
        if is_wanted(job) {
            let (result, seconds) = best(work);
            let Self { name, shape, file } = self;
            println!("{job}\t{name}\t{shape}\t{option}\t{}\t{seconds}\t{file}", answer(result));
        }
    }
}

fn is_wanted(job: &str) -> bool {
    let wanted: Vec<_> = std::env::args().skip(1).filter(|arg| arg != "--bench").collect();
    wanted.is_empty() || wanted.iter().any(|name| job.ends_with(name))
}

/// A board, at a byte a cell.
struct Case {
    saved: Saved,
    grid: Grid<u8>,
}

impl Case {
    fn new(name: String, grid: Grid<u8>) -> std::io::Result<Self> {
        Ok(Self { saved: Saved::new(name, &[grid.rows(), grid.cols()], grid.as_slice())?, grid })
    }

    /// An empty first row lets a flood from the corner go far.
    fn with_open_top(name: String, mut grid: Grid<u8>) -> std::io::Result<Self> {
        grid.row_mut(0).fill(0);
        Self::new(name, grid)
    }

    fn mask(&self) -> gridperm::Mask {
        black_box(&self.grid).mask(|&cell| cell != 0)
    }
}

/// Jobs that start from bytes, as the peers do.
fn from_bytes(case: &Case) {
    for topology in [Topology::FOUR, Topology::EIGHT] {
        let neighbours = topology.steps().len();
        let flood = || case.grid.flood([(0, 0)], topology, |&cell| cell == 0).unwrap();
        case.saved.run("flood", neighbours, flood, |reached| reached.count());
        let labels = || case.mask().regions(topology).to_labels();
        case.saved.run("regions", neighbours, labels, |labels| {
            labels.into_iter().max().unwrap() as usize
        });
        let contacts = || case.mask().contacts(topology, Edge::Closed);
        case.saved.run("contacts", neighbours, contacts, |counts| {
            counts.into_iter().map(usize::from).sum()
        });
    }
    case.saved.run("holes", 4, || case.mask().holes(Topology::FOUR), |holes| holes.count());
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
        case.saved.run(job, radius, || mask.dilate(&footprint), |grown| grown.count());
    }
    // The peers measure to the nearest zero.
    let zeros = !&mask;
    let count_near = |map: &Grid<f32>| map.mask(|&distance| distance < 5.05).count();
    for (job, metric) in METRICS {
        case.saved.run(job, 0, || zeros.distance_map(metric), |map| count_near(&map));
    }
    let kept = RefCell::new(Grid::new(mask.rows(), mask.cols(), 0.0));
    for (job, metric) in METRICS {
        let write = || zeros.write_distance_map(metric, &mut kept.borrow_mut()).unwrap();
        case.saved.run(&format!("kept {job}"), 0, write, |()| count_near(&kept.borrow()));
    }
    let outlines = || mask.regions(Topology::EIGHT).iter().map(|one| one.outlines().len()).sum();
    case.saved.run("outlines", 8, outlines, |count| count);
}

/// Costs from a corner, over cells of which 0 is a wall.
fn over_terrain(case: &Case) {
    let octile = Moves::from(Topology::EIGHT).step_costs(2, 3);
    for (neighbours, moves) in [(4, Moves::from(Topology::FOUR).step_costs(2, 0)), (8, octile)] {
        let cost = |&cost: &u8| (cost > 0).then_some(cost.into());
        let costs = || case.grid.costs([(0, 0)], moves, cost).unwrap();
        case.saved.run("costs", neighbours, costs, |found| {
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
        case.saved.run(job, SPACING, watershed, |labels| labels.mask(|&label| label > 0).count());
    }
}

const CONNECTIVITIES: [(usize, Connectivity); 2] =
    [(6, Connectivity::SIX), (26, Connectivity::TWENTY_SIX)];

/// Jobs on a volume of set and unset cells, which start from bytes.
fn in_volume(name: &str, shape: [usize; 3], set: &[bool]) -> std::io::Result<()> {
    // fill_voids 2.1 is wrong on some volumes that touch their border.
    let is_inner = |cell: usize| {
        let pos = [cell / shape[2] / shape[1], cell / shape[2] % shape[1], cell % shape[2]];
        pos.iter().zip(shape).all(|(at, len)| (1..len - 1).contains(at))
    };
    let cells: Vec<_> = (0..set.len()).map(|cell| u8::from(set[cell] && is_inner(cell))).collect();
    let saved = Saved::new(name.to_owned(), &shape, &cells)?;
    let voxels = || Voxels::from_slice(shape, black_box(&cells), |&cell| cell != 0).unwrap();
    for (neighbours, connectivity) in CONNECTIVITIES {
        let labels = || voxels().regions(connectivity).to_labels();
        saved.run("labels in 3-D", neighbours, labels, highest_label);
    }
    saved.run("holes in 3-D", 6, || voxels().holes(Connectivity::SIX), |holes| holes.count());
    Ok(())
}

fn highest_label(labels: volume::LabelVolume) -> usize {
    labels.into_u32().into_vec().into_iter().max().unwrap() as usize
}

/// Jobs on a segmentation of slanted bricks, of which an eighth are background.
fn in_segmentation(side: usize, width: usize) -> std::io::Result<()> {
    const JOBS: [&str; 4] =
        ["values in 3-D", "kept values in 3-D", "counted values in 3-D", "touching in 3-D"];
    if !JOBS.into_iter().any(is_wanted) {
        return Ok(());
    }
    let label = |cell: usize| {
        let [layer, row, col] = [cell / side / side, cell / side % side, cell % side];
        let [a, b, c] = [layer + col / 3, row + layer / 2, col + row / 2].map(|at| at / width);
        let noise = common::noise(1, (a * side + b) * side + c);
        if noise.is_multiple_of(8) { 0 } else { (noise >> 8) as u32 % 1_000_000 }
    };
    let cells: Vec<_> = (0..side.pow(3)).map(label).collect();
    let bytes: Vec<_> = cells.iter().flat_map(|label| label.to_ne_bytes()).collect();
    let saved = Saved::new(format!("Bricks({width})"), &[side; 3], &bytes)?;
    let kept = RefCell::new(vec![1; cells.len()]);
    for (neighbours, connectivity) in CONNECTIVITIES {
        let regions = || volume::Regions::from_values([side; 3], &cells, 0, connectivity).unwrap();
        saved.run(JOBS[0], neighbours, || regions().to_labels(), highest_label);
        let write = || regions().write_labels(&mut kept.borrow_mut()).unwrap();
        saved.run(JOBS[1], neighbours, write, |()| *kept.borrow().iter().max().unwrap() as usize);
        saved.run(JOBS[2], neighbours, regions, |regions| regions.len());
        let touching =
            || volume::Regions::from_labels([side; 3], &cells, 0, connectivity).unwrap().contacts();
        saved.run(JOBS[3], neighbours, touching, |pairs| {
            pairs.len() + pairs.iter().map(|pair| pair.area).sum::<usize>()
        });
    }
    Ok(())
}

/// The name of a picture, and a 1 for each of its bright pixels.
fn read_mask(path: &Path) -> Result<(String, Grid<u8>), Box<dyn Error>> {
    let picture = image::open(path).map_err(|error| format!("{}: {error}", path.display()))?;
    let bright = picture.to_luma8().iter().map(|&pixel| u8::from(pixel > 127)).collect();
    let grid = Grid::from_vec(picture.height() as usize, picture.width() as usize, bright)?;
    Ok((path.file_stem().unwrap_or_default().display().to_string(), grid))
}

fn main() -> Result<(), Box<dyn Error>> {
    let pictures = std::env::var_os("GRIDPERM_PICTURES");
    let volume = std::env::var_os("GRIDPERM_VOLUME");
    if pictures.is_none() && volume.is_none() {
        return Ok(on_generated_inputs()?);
    }
    if let Some(folder) = pictures {
        for file in std::fs::read_dir(folder)? {
            let (name, grid) = read_mask(&file?.path())?;
            let case = Case::with_open_top(name, grid)?;
            from_bytes(&case);
            from_mask(&case);
        }
    }
    if let Some(file) = volume {
        let layers =
            std::env::var("GRIDPERM_LAYERS").map_err(|_| "set GRIDPERM_LAYERS")?.parse()?;
        let (name, stack) = read_mask(file.as_ref())?;
        let set = stack.map(|&cell| cell != 0);
        in_volume(&name, [layers, stack.rows() / layers, stack.cols()], set.as_slice())?;
    }
    Ok(())
}

fn on_generated_inputs() -> std::io::Result<()> {
    for side in [500, 4000] {
        let bytes = |board: Board| board.grid(side, side).map(|&set| u8::from(set));
        for board in [Board::Random(0), Board::Random(30), Board::Random(60), Board::Blobs(30)] {
            from_bytes(&Case::with_open_top(format!("{board:?}"), bytes(board))?);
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
            case.saved
                .run("touching", 4, touching, |pairs| pairs.iter().map(|pair| pair.length).sum());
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
    for side in [64, 200] {
        in_volume("Noise(30)", [side; 3], &blocks(side, 1, 30))?;
        in_volume("Blocks(65)", [side; 3], &blocks(side, 7, 65))?;
    }
    [16, 40].into_iter().try_for_each(|width| in_segmentation(512, width))
}

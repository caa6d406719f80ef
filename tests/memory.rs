//! Every figure of memory in the docs of grids, volumes and melting, held to a counting allocator.

#[path = "../src/testing/mod.rs"]
mod testing;

use gridperm::grid::volume::{Connectivity, Voxels};
use gridperm::grid::{CostSearch, Distances, Footprint, Front, Metric, Moves};
use gridperm::melt::{Air, Melt};
use gridperm::{Grid, Mask, Pos, Topology, melt_hours};
use testing::*;

/// The fixed overhead that the docs allow, in bytes.
const OVERHEAD: usize = 12_000;

/// Short sides on either side of each step in the padding of masks and tiles.
const WIDTHS: [usize; 14] = [1, 2, 3, 5, 9, 12, 17, 20, 30, 33, 39, 65, 97, 129];

/// Strips of about `cells` cells, wide and tall, and a square.
fn shapes(cells: usize) -> impl Iterator<Item = (usize, usize)> {
    let strips = WIDTHS.map(|width| [(width, cells / width + 1), (cells / width + 1, width)]);
    strips.into_iter().flatten().chain([(cells.isqrt(), cells.isqrt())])
}

/// The topologies that differ in what a flood holds: none, either and both axes wrapped.
fn topologies() -> [Topology; 4] {
    let (four, eight) = (Topology::FOUR, Topology::EIGHT);
    [four, eight.wrapping_rows(), Topology::SIX.wrapping_cols(), eight.wrapping()]
}

/// Bytes that some work allocated. A vector that grows counts with its old and its new buffer.
struct Usage {
    peak: usize,
    /// Still allocated while its result lives.
    kept: usize,
}

fn usage<R>(work: impl FnOnce() -> R) -> Usage {
    let mut result = None;
    let counted = allocation_counter::measure(|| result = Some(work()));
    Usage { peak: counted.bytes_max as usize, kept: counted.bytes_current as usize }
}

#[track_caller]
fn assert_within(bytes: usize, bits_a_cell: f64, (rows, cols): (usize, usize)) {
    let found = bytes.saturating_sub(OVERHEAD) as f64 * 8.0 / (rows * cols) as f64;
    assert!(found <= bits_a_cell, "{rows} x {cols}: {bytes} bytes, {found:.2} bits a cell");
}

#[track_caller]
fn assert_peak<R>(bits_a_cell: f64, shape: (usize, usize), work: impl FnOnce() -> R) {
    assert_within(usage(work).peak, bits_a_cell, shape);
}

fn check_floods(shape: (usize, usize), topology: Topology, bits: f64) {
    let grid = Board::Full.grid(shape.0, shape.1);
    let full = grid.mask(|&open| open);
    let empty = !&full;
    assert_peak(bits, shape, || grid.flood([(0, 0)], topology, |&open| open));
    assert_peak(bits, shape, || full.flood([(0, 0)], topology));
    assert_peak(bits, shape, || empty.outside(topology));
    assert_peak(bits, shape, || empty.holes(topology));
    assert_peak(bits, shape, || empty.fill_holes(topology));
}

fn check_melts(shape: (usize, usize), topology: Topology) {
    let cheese = Board::Random(90).grid(shape.0, shape.1);
    let needed = cheese.map(|_| 1);
    let melt = || Melt::new(&cheese).topology(topology).air(Air::Any);
    assert_peak(16.0, shape, || melt().run());
    assert_peak(16.0, shape, || melt().min_contacts_per_cell(&needed).run());
}

#[test]
fn a_mask_takes_under_2_bits_a_cell() {
    for (rows, cols) in (1..200).flat_map(|side| [(side, 1000), (1000, side), (side, 1)]) {
        let bytes = usage(|| Mask::new(rows, cols)).peak;
        assert!(bytes <= (2 * rows * cols - 1).div_ceil(64) * 8, "{rows} x {cols}");
    }
}

#[test]
fn floods_take_2_bytes_a_cell() {
    for shape in shapes(300_000) {
        topologies().into_iter().for_each(|topology| check_floods(shape, topology, 16.0));
    }
}

#[test]
fn melts_take_2_bytes_a_cell() {
    for shape in shapes(300_000) {
        topologies().into_iter().for_each(|topology| check_melts(shape, topology));
    }
}

#[test]
fn small_grids_take_only_the_overhead_more() {
    for shape in [1, 100, 1000, 3000, 10_000, 30_000].into_iter().flat_map(shapes) {
        for topology in Space::all().into_iter().map(Space::topology) {
            check_floods(shape, topology, 16.0);
            check_melts(shape, topology);
        }
    }
}

#[test]
fn many_hours_take_no_more() {
    for shape in [(1, 100_000), (100_000, 1), (2, 50_000), (30_000, 3)] {
        let cheese = Board::Full.grid(shape.0, shape.1);
        let needed = cheese.map(|_| if shape.0.min(shape.1) == 1 { 3 } else { 2 });
        let melt = || Melt::new(&cheese).min_contacts_per_cell(&needed);
        assert_peak(16.0, shape, || melt_hours(&cheese));
        assert_peak(16.0, shape, || assert!(melt().run().unwrap().hours() >= 15_000));
        assert_peak(16.0 + 32.0, shape, || melt().melting_hours());

        let melted = melt().run().unwrap();
        assert_eq!(usage(|| melted.per_hour()).peak, melted.hours() * size_of::<usize>());
    }
}

#[test]
fn a_seed_on_every_cell_takes_no_more() {
    for shape in shapes(100_000) {
        let needed = Grid::from_fn(shape.0, shape.1, |_| 2);
        let all = needed.mask(|_| true);
        assert_peak(16.0, shape, || all.flood(&all, Topology::FOUR));
        assert_peak(16.0, shape, || needed.flood_by(&all, Topology::FOUR, |_, _| true));
        assert_peak(16.0, shape, || {
            let mut front = Front::with_thresholds(&all, Topology::FOUR, &needed).unwrap();
            front.open(&all).unwrap();
        });
    }
}

#[test]
fn a_flood_by_steps_takes_2_bytes_a_cell() {
    for (shape, topology) in shapes(100_000).zip(topologies().into_iter().cycle()) {
        let grid = Grid::from_fn(shape.0, shape.1, |_| ());
        assert_peak(16.0, shape, || grid.flood_by([(0, 0)], topology, |_, _| true));
    }
}

#[test]
fn fills_take_2_bytes_a_cell() {
    // From the back of the comb, a span waits for every tooth.
    let comb = |pos: Pos| u64::from(pos.row == 0 || pos.col.is_multiple_of(2));
    for shape in shapes(200_000) {
        let grid = Grid::from_fn(shape.0, shape.1, comb);
        for (topology, paint) in topologies().into_iter().zip([1, 2, 2, 1]) {
            let mut grid = grid.clone();
            assert_peak(16.0, shape, || grid.fill((0, 0), topology, paint));
        }
    }
}

#[test]
fn large_grids_take_a_few_bits_a_cell() {
    for shape in [(1000, 1000), (1025, 1025), (1025, 4000), (4000, 1025)] {
        let needed = Grid::from_fn(shape.0, shape.1, |_| 1);
        let air = needed.mask(|_| false);
        let flood = |mut front: Front| {
            front.open_everywhere();
            front.take()
        };
        for topology in [Topology::FOUR, Topology::EIGHT.wrapping()] {
            check_floods(shape, topology, 2.5);
            assert_peak(4.0, shape, || Front::new(&air, topology, 2).map(flood));
            assert_peak(8.0, shape, || Front::with_thresholds(&air, topology, &needed).map(flood));
        }
        let cheese = Board::Random(50).grid(shape.0, shape.1);
        assert_peak(5.0, shape, || melt_hours(&cheese));
    }
}

#[test]
fn distances_keep_5_to_10_bytes_a_cell_and_their_queue() {
    for shape in shapes(100_000).chain([(16, 10_000), (10_000, 16), (16, 256), (400, 256)]) {
        let grid = Grid::from_fn(shape.0, shape.1, |_| ());
        let bytes = if shape.0.min(shape.1) >= 16 { 6.0 } else { 10.0 };
        let all = grid.mask(|_| true);
        let corner = Mask::from_fn(shape.0, shape.1, |pos| pos == Pos::new(0, 0));
        let none = !&all;
        for (seeds, queue) in [(&none, 0.0), (&corner, 1.0), (&all, 16.0)] {
            let kept = usage(|| grid.distances(seeds, Topology::EIGHT, |_| true)).kept;
            assert_within(kept, 8.0 * (bytes + queue), shape);
            let peak = usage(|| grid.distances(seeds, Topology::EIGHT, |_| true)).peak;
            assert!(usage(|| all.distances(seeds, Topology::EIGHT)).peak <= peak);
            let kept = usage(|| grid.distances_by(seeds, Topology::EIGHT, |_, _| true)).kept;
            assert_within(kept, 8.0 * (bytes + queue), shape);
        }
        let mut limited = Distances::new();
        let kept = usage(|| limited.measure(&grid, &corner, Topology::FOUR, 9999, |_| false)).kept;
        assert_within(kept, 8.0 * (bytes + 16.0), shape);
    }
    assert_eq!(usage(Distances::new).peak, 0);
}

#[test]
fn costs_keep_4_bytes_a_cell_more_and_their_seeds_as_much_again() {
    for shape in shapes(100_000) {
        let grid = Grid::from_fn(shape.0, shape.1, |pos| {
            1 + noise(1, pos.row * 7919 + pos.col) as u32 % 9
        });
        let bytes = if shape.0.min(shape.1) >= 16 { 6.0 } else { 10.0 };
        let costs = || grid.costs([(0, 0)], Topology::FOUR, |&cost| Some(cost)).unwrap();
        assert_within(usage(costs).kept, 8.0 * (bytes + 4.0), shape);
        let steps = grid.distances([(0, 0)], Topology::FOUR, |_| true).unwrap();
        for found in [steps, costs()] {
            assert_within(usage(|| found.seed_of((0, 0))).peak, 8.0 * 16.0, shape);
        }
        let mut kept = Distances::new();
        let mut search = CostSearch::by_cell(&grid, Topology::FOUR, |&cost| Some(cost));
        let scratch = usage(|| search.run_into([(0, 0)], &mut kept)).kept.saturating_sub(250_000);
        assert_within(scratch, 8.0 * (bytes + 4.0 + 30.0), shape);
    }
}

#[test]
fn a_short_path_takes_no_memory_for_the_grid() {
    let field = Mask::from_fn(5000, 5000, |_| true);
    assert!(usage(|| field.path((1000, 1000), (1004, 1006), Topology::EIGHT)).peak < OVERHEAD);
}

#[test]
fn a_kept_search_with_costs_allocates_only_in_its_first_frame() {
    // The first seed is walled in, so the first search is the smallest.
    let cost =
        |pos: Pos| (pos.row + pos.col > 2).then(|| noise(1, pos.row * 200 + pos.col) as u32 % 300);
    let grid = Grid::from_fn(200, 200, cost);
    let octile = Moves::from(Topology::EIGHT).step_costs(10, 14);
    let overflowing = octile.step_costs(1, u32::MAX).cut_corners(false);
    for (moves, limit) in [
        (Topology::FOUR.into(), Some(900)),
        (octile, Some(9000)),
        (octile, None),
        (overflowing, None),
    ] {
        let search = CostSearch::by_cell(&grid, moves, |&cost| cost);
        let mut search = limit.map_or(search, |limit| search.limit(limit));
        let mut kept = Distances::new();
        search.run_into([(0, 0)], &mut kept).unwrap();
        assert_eq!((kept.count(), kept.seed_of((0, 0))), (1, Some(Pos::new(0, 0))));
        for seeds in 1..9 {
            let frame = || {
                search.run_into((0..seeds).map(|n| (25 * n, 100)), &mut kept).unwrap();
                (kept.seed_of((0, 100)), kept.nearest_first().next_back())
            };
            assert_eq!(usage(frame).peak, 0);
        }
    }
}

#[test]
fn morphology_takes_a_few_padded_masks() {
    for shape in shapes(100_000) {
        let mask = Board::Random(1).mask(shape.0, shape.1);
        for radius in [1, 40, usize::MAX] {
            let disk = Footprint::disk(radius);
            assert_peak(16.0, shape, || mask.closing(&disk));
            assert_peak(40.0, shape, || mask.closing(&disk.wrapping_as(Topology::FOUR.wrapping())));
        }
    }
}

#[test]
fn distance_maps_take_only_some_rows_beyond_their_result() {
    for (rows, cols) in shapes(100_000) {
        // Every cell of the first row is the nearest for its own column.
        let mask = Mask::from_fn(rows, cols, |pos| pos.row == 0);
        for metric in [Metric::Euclidean, Metric::Taxicab, Metric::Chessboard] {
            let beyond_rows = |usage: Usage| usage.peak.saturating_sub(100 * cols);
            let bits = if cols <= 24 { 35.0 } else { 32.0 };
            assert_within(beyond_rows(usage(|| mask.distance_map(metric))), bits, (rows, cols));
            let bits = (8 * size_of::<Pos>() + 32) as f64;
            assert_within(beyond_rows(usage(|| mask.nearest_map(metric))), bits, (rows, cols));
        }
    }
}

#[test]
fn a_limited_search_allocates_only_the_first_time() {
    for (side, limit) in [(512, 6), (512, 100), (30, 20)] {
        // The first seed is walled in, so the first search is the smallest.
        let grid = Grid::from_fn(side, side, |pos| pos.row + pos.col > 2);
        let mask = grid.mask(|&open| open);
        let mut range = Distances::new();
        range.measure(&grid, [(0, 0)], Topology::EIGHT, limit, |&open| open).unwrap();
        for seed in (0..side).step_by(side / 8).map(|at| [(at, at)]) {
            let on_grid =
                usage(|| range.measure(&grid, seed, Topology::EIGHT, limit, |&open| open));
            let on_mask =
                usage(|| range.measure(&mask, seed, Topology::EIGHT, limit, |&open| open));
            assert_eq!((on_grid.peak, on_mask.peak), (0, 0));
        }
    }
}

#[test]
fn regions_keep_bytes_for_cells_runs_and_regions() {
    for shape in shapes(100_000) {
        for board in [Board::Full, Board::Chessboard, Board::Random(60)] {
            let grid = board.grid(shape.0, shape.1);
            let mask = grid.mask(|&set| set);
            let starts_run = |pos: &Pos| pos.col == 0 || !mask.contains((pos.row, pos.col - 1));
            let runs = mask.iter().filter(starts_run).count();
            let kept = usage(|| mask.regions(Topology::FOUR)).kept;
            assert_within(kept.saturating_sub(4 * runs), 4.0, shape);

            let regions = mask.regions(Topology::FOUR);
            let first = regions.get(1).unwrap();
            assert_eq!(usage(|| first.area()).kept, 48 * regions.len());
            let kept = usage(|| first.cells().count()).kept;
            assert!(kept <= 8 * runs + 4 * (regions.len() + 1) + shape.0 * shape.1 / 8);
        }
    }
}

#[test]
fn floods_of_a_volume_take_4_bytes_a_cell_and_4_bits_of_a_large_one() {
    let sides = [1, 2, 3, 7, 8, 9, 33];
    let rods = itertools::iproduct!(sides, sides, 0..3).map(|(a, b, turns)| {
        let mut shape = [a, b, 40_000 / (a * b) + 1];
        shape.rotate_left(turns);
        (shape, 32.0)
    });
    for (shape, bits) in rods.chain([([200, 200, 200], 4.0), ([200, 200, 225], 4.0)]) {
        let empty = Voxels::new(shape).unwrap();
        let size = (shape[0] * shape[1], shape[2]);
        assert_peak(bits, size, || empty.holes(Connectivity::SIX));
        assert_peak(bits, size, || empty.flood([[0; 3]], Connectivity::TWENTY_SIX.wrapping()));
    }
}

#[test]
fn regions_of_a_smooth_volume_take_5_bits_a_cell() {
    let in_ball =
        |pos: [usize; 3]| pos.iter().map(|at| at.abs_diff(64).pow(2)).sum::<usize>() < 3600;
    let ball = Voxels::from_fn([128; 3], in_ball).unwrap();
    for connectivity in [Connectivity::SIX, Connectivity::TWENTY_SIX] {
        let measure = || ball.regions(connectivity).get(1).unwrap().surface();
        assert_peak(5.0, (128 * 128, 128), measure);
    }
}

//! Morphology, distance maps and automata by their definitions, and the checks against them.

use super::Space;
use super::grid_oracle::{assert_same, contacts};
use gridperm::grid::{Footprint, Metric};
use gridperm::{Edge, Grid, Pos};

type Offsets = Vec<(isize, isize)>;

/// The cells within `radius` rows and columns of the centre that are `inside`.
fn offsets(radius: usize, inside: impl Fn(isize, isize) -> bool) -> Offsets {
    let line = || -(radius as isize)..=radius as isize;
    let square = line().flat_map(|down| line().map(move |right| (down, right)));
    square.filter(|&(down, right)| inside(down, right)).collect()
}

/// The square, the diamond and the disk of a radius, each with its cells.
pub fn round_footprints(radius: usize) -> [(Footprint, Offsets); 3] {
    let most = radius as isize;
    [
        (Footprint::square(radius), offsets(radius, |_, _| true)),
        (Footprint::diamond(radius), offsets(radius, |a, b| a.abs() + b.abs() <= most)),
        (Footprint::disk(radius), offsets(radius, |a, b| a * a + b * b <= most * most)),
    ]
}

/// The set cells of a footprint, from its centre.
pub fn offsets_of(cells: &Grid<bool>) -> Offsets {
    let from_centre = |index: usize, len: usize| index as isize - len as isize / 2;
    let set = cells.positions().filter(|&pos| cells[pos]);
    set.map(|pos| (from_centre(pos.row, cells.rows()), from_centre(pos.col, cells.cols())))
        .collect()
}

fn dilate(grid: &Grid<bool>, offsets: &Offsets, space: Space) -> Grid<bool> {
    let mut grown = grid.map(|_| false);
    for pos in grid.positions().filter(|&pos| grid[pos]) {
        offsets
            .iter()
            .flat_map(|&by| space.step(grid.shape(), pos, by))
            .for_each(|to| grown[to] = true);
    }
    grown
}

fn erode(grid: &Grid<bool>, offsets: &Offsets, space: Space) -> Grid<bool> {
    Grid::from_fn(grid.rows(), grid.cols(), |pos| {
        offsets.iter().flat_map(|&by| space.step(grid.shape(), pos, by)).all(|to| grid[to])
    })
}

pub fn check_morphology(grid: &Grid<bool>, footprint: &Footprint, offsets: &Offsets, space: Space) {
    let mask = grid.mask(|&set| set);
    let footprint = footprint.clone().wrapping_as(space.topology());
    let grown = dilate(grid, offsets, space);
    let shrunk = erode(grid, offsets, space);
    assert_same(&mask.dilate(&footprint), &grown);
    assert_same(&mask.erode(&footprint), &shrunk);
    assert_same(&mask.opening(&footprint), &dilate(&shrunk, offsets, space));
    assert_same(&mask.closing(&footprint), &erode(&grown, offsets, space));
}

pub const METRICS: [Metric; 3] = [Metric::Euclidean, Metric::Taxicab, Metric::Chessboard];

pub fn distance(size: (usize, usize), a: Pos, b: Pos, metric: Metric, space: Space) -> f64 {
    let apart = |a: usize, b: usize, len: usize, wraps: bool| {
        (if wraps { a.abs_diff(b).min(len - a.abs_diff(b)) } else { a.abs_diff(b) }) as f64
    };
    let rows = apart(a.row, b.row, size.0, space.wraps_rows);
    let cols = apart(a.col, b.col, size.1, space.wraps_cols);
    match metric {
        Metric::Euclidean => (rows * rows + cols * cols).sqrt(),
        Metric::Taxicab => rows + cols,
        Metric::Chessboard => rows.max(cols),
    }
}

pub fn check_distance_maps(grid: &Grid<bool>, space: Space) {
    let mask = grid.mask(|&set| set);
    let set: Vec<_> = grid.positions().filter(|&pos| grid[pos]).collect();
    for metric in METRICS {
        let between = |a, b| distance(grid.shape(), a, b, metric, space);
        let map = mask.distance_map(metric.wrapping_as(space.topology()));
        let mut kept = Grid::new(grid.rows(), grid.cols() + 1, -1.0);
        let mut window = kept.window_mut(.., 1..).unwrap();
        mask.write_distance_map(metric.wrapping_as(space.topology()), &mut window).unwrap();
        assert!(window == map && kept.iter_rows().all(|row| row[0] == -1.0));
        let nearest = mask.nearest_map(metric.wrapping_as(space.topology()));
        assert_eq!((map.shape(), nearest.is_none()), (grid.shape(), set.is_empty()));
        for pos in grid.positions() {
            let least = set.iter().map(|&to| between(pos, to)).fold(f64::INFINITY, f64::min);
            assert_eq!(map[pos], least as f32, "{metric:?} at {pos} in {space:?} of {mask:?}");
            if let Some(nearest) = &nearest {
                let is_right = grid[nearest[pos]] && between(pos, nearest[pos]) == least;
                assert!(is_right, "{metric:?} at {pos} in {space:?} of {mask:?}");
            }
        }
    }
}

pub fn check_evolve(grid: &Grid<bool>, born: &[u8], survives: &[u8], space: Space) {
    for edge in [Edge::Open, Edge::Closed] {
        let expected = Grid::from_fn(grid.rows(), grid.cols(), |pos| {
            (if grid[pos] { survives } else { born }).contains(&contacts(grid, pos, space, edge))
        });
        assert_same(
            &grid.mask(|&set| set).evolve(born, survives, space.topology(), edge),
            &expected,
        );
    }
}

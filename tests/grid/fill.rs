//! The paint bucket.

use crate::testing::region_oracle as oracle;
use crate::testing::*;
use gridperm::{Grid, Pos, Topology};
use proptest::prelude::*;
use std::cell::Cell;
use std::fmt::Debug;

/// Fills the grid and a padded view of it, with a new value and with the region's own.
fn check<T: PartialEq + Clone + Debug>(grid: &Grid<T>, seed: Pos, space: Space, new: T) {
    let region = oracle::region(grid, seed, space);
    for value in [new, grid[seed].clone()] {
        let (mut expected, mut filled) = (grid.clone(), grid.clone());
        region.iter().for_each(|cell| expected[cell] = value.clone());
        assert_eq!(filled.fill(seed, space.topology(), value.clone()), Ok(region.len()));
        assert_eq!(filled, expected, "{space:?} from {seed}");

        let (mut buffer, stride) = padded(grid, grid[seed].clone());
        let mut view = Grid::view_mut(grid.rows(), grid.cols(), stride, &mut buffer).unwrap();
        assert_eq!(view.fill(seed, space.topology(), value), Ok(region.len()));
        assert_eq!(buffer, padded(&expected, grid[seed].clone()).0);
    }
}

#[test]
fn every_small_grid_in_every_topology() {
    for grid in every_small_grid(9) {
        for seed in grid.positions().filter(|&seed| grid[seed]) {
            Space::all().into_iter().for_each(|space| check(&grid, seed, space, false));
        }
    }
}

#[test]
fn every_kind_of_board() {
    for space in Space::all() {
        for board in Board::ALL {
            for (rows, cols) in [(70, 135), (1, 300), (300, 1), (2, 150)] {
                check(&board.grid(rows, cols).map(|&set| u8::from(set)), Pos::new(0, 0), space, 7);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn any_seed(grid in any_grid(50, 150), row: usize, col: usize, space in any_space()) {
        let seed = Pos::new(row % grid.rows(), col % grid.cols());
        check(&grid, seed, space, !grid[seed]);
        // Larger cells stay longer with the spans.
        check(&grid.map(|set| set.to_string()), seed, space, "paint".to_owned());
    }
}

#[test]
fn a_seed_off_the_grid_is_an_error_that_names_its_axis() {
    let mut grid = Grid::from_fn(3, 5, |_| 0);
    for (seed, missing) in [((3, 4), "row 3"), ((2, 5), "column 5")] {
        assert!(grid.fill(seed, Topology::FOUR, 1).unwrap_err().to_string().ends_with(missing));
    }
    assert_eq!(grid.into_vec(), [0; 15]);
    for (rows, cols) in EMPTY_SHAPES {
        assert!(Grid::from_fn(rows, cols, |_| 0).fill((0, 0), Topology::FOUR, 1).is_err());
    }
}

#[test]
fn nan_is_a_region_of_one_and_equal_paint_is_still_applied() {
    let mut grid = Grid::from_rows([[f64::NAN, f64::NAN, 0.0, 0.0]]).unwrap();
    assert_eq!(grid.fill((0, 1), Topology::EIGHT.wrapping(), f64::NAN), Ok(1));
    assert_eq!(grid.fill((0, 3), Topology::FOUR, -0.0), Ok(2));
    assert!(grid[(0, 2)].is_sign_negative() && grid[(0, 3)].is_sign_negative());
}

thread_local!(static COMPARISONS: Cell<usize> = const { Cell::new(0) });

/// A colour that counts how often it is compared.
#[derive(Clone)]
struct Watched(u8);

impl PartialEq for Watched {
    fn eq(&self, other: &Self) -> bool {
        COMPARISONS.set(COMPARISONS.get() + 1);
        self.0 == other.0
    }
}

#[test]
fn a_million_tiny_fills_each_cost_their_region() {
    let mut grid = Board::Chessboard.grid(1000, 1000).map(|&black| Watched(black.into()));
    for seed in grid.positions() {
        // The white cells get their own colour.
        let paint = Watched(grid[seed].0 * 2);
        COMPARISONS.set(0);
        assert_eq!(grid.fill(seed, Topology::FOUR, paint), Ok(1));
        assert!(COMPARISONS.get() <= 5);
    }
}

#[test]
fn a_corridor_of_a_million_cells_needs_no_stack() {
    let mut corridor = Board::Spiral.grid(1400, 1450);
    let cells = corridor.mask(|&open| open).count();
    on_a_small_stack(|| {
        assert_eq!(corridor.fill((0, 0), Topology::FOUR, true), Ok(cells));
        assert_eq!(corridor.fill((0, 0), Topology::FOUR, false), Ok(cells));
    });
    assert_eq!(corridor.find(|&open| open), None);
}

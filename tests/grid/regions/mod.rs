//! `Mask::regions`, `Grid::regions` and every measure of a region.
//!
//! The oracle checks all that regions can tell, so contacts and outlines are checked here too.

mod by_test;
mod label_images;
mod shapes;

use crate::testing::region_oracle::{self as oracle, assert_matches, check_regions as check};
use crate::testing::*;
use gridperm::grid::Regions;
use gridperm::{Grid, Mask, Pos, Topology};
use proptest::prelude::*;

#[test]
fn every_small_grid_in_every_topology() {
    for grid in every_small_grid(9) {
        Space::all().into_iter().for_each(|space| check(&grid, true, space));
    }
}

#[test]
fn every_kind_of_board() {
    for (board, space) in
        Board::ALL.into_iter().flat_map(|b| Space::all().into_iter().map(move |s| (b, s)))
    {
        for (rows, cols) in [(9, 64), (7, 131), (70, 3), (1, 130), (130, 1)] {
            check(&board.grid(rows, cols), true, space);
        }
    }
}

#[test]
fn a_lone_run_with_its_ends_on_either_side_of_a_word_boundary() {
    for (start, end) in itertools::iproduct!([0, 63, 64], [64, 65, 66, 128, 129]) {
        let grid = Grid::from_fn(3, 130, |pos| pos.row == 1 && (start..end).contains(&pos.col));
        check(&grid, true, Space::FOUR);
    }
}

#[test]
fn a_strip_of_thousands_of_rows() {
    check(&Board::Random(60).grid(4500, 3), true, Space::FOUR);
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_grid_of_two_values(grid in any_grid(24, 200), space in any_space()) {
        check(&grid, true, space);
    }

    #[test]
    fn any_grid_of_three_values(grid in any_grid(20, 90), seed: u64, space in any_space()) {
        let value = |pos: Pos| if grid[pos] { 2 } else { noise(seed, pos.row * 99 + pos.col) % 2 };
        check(&Grid::from_fn(grid.rows(), grid.cols(), value), 2, space);
    }

    #[test]
    fn retain_leaves_the_regions_that_pass(grid in any_grid(20, 150), space in any_space()) {
        let mut expected = oracle::regions(&grid, space);
        let mut found = grid.regions(space.topology());
        // First before anything is measured, then after.
        found.retain(|region| region.label() % 3 != 1);
        expected = expected.into_iter().enumerate().filter(|e| e.0 % 3 != 0).map(|e| e.1).collect();
        assert_matches(&found, &expected, (grid.rows(), grid.cols()), space);
        found.retain(|region| region.area() % 2 == 0);
        expected.retain(|cells| cells.len() % 2 == 0);
        assert_matches(&found, &expected, (grid.rows(), grid.cols()), space);
    }
}

#[test]
fn empty_grids_have_no_regions() {
    for ((rows, cols), space) in
        EMPTY_SHAPES.into_iter().flat_map(|s| Space::all().into_iter().map(move |t| (s, t)))
    {
        let (mask, grid) = (Mask::new(rows, cols), Grid::from_fn(rows, cols, |_| 0));
        for mut regions in [
            mask.regions(space.topology()),
            grid.regions(space.topology()),
            grid.regions_by(space.topology(), |_, _| true),
            Regions::from_labels(&grid, 0, space.topology()).unwrap(),
        ] {
            assert!(
                regions.contacts().is_empty() && regions.write_labels(&mut grid.clone()).is_ok()
            );
            regions.retain(|_| false);
            assert!(regions.largest().is_none() && mask.largest_region(space.topology()) == mask);
            assert!(regions.is_empty() && regions.iter().next().is_none());
            assert_eq!((regions.to_labels(), regions.to_mask()), (grid.clone(), mask.clone()));
            assert_eq!(regions.label_at((0, 0)), 0);
        }
    }
}

#[test]
fn a_chessboard_has_more_labels_than_16_bits_hold() {
    let board = Board::Chessboard.grid(400, 401);
    let black = board.mask(|&black| black).regions(Topology::FOUR);
    assert_eq!((black.len(), black.to_labels()[(399, 399)]), (80_200, 80_200));
    assert!(board.regions(Topology::FOUR).to_labels().into_vec().into_iter().eq(1..=160_400));
    assert_eq!(board.regions(Topology::EIGHT).len(), 2);
}

#[test]
fn the_end_of_a_row_is_not_next_to_the_start_of_the_next() {
    for cols in [3, 63, 64, 65] {
        let mut mask = Mask::new(3, cols);
        mask.extend([(0, cols - 1), (1, 0), (1, cols - 1), (2, 0)]);
        assert_eq!(mask.regions(Topology::SIX).len(), 2);
        assert_eq!(mask.regions(Topology::EIGHT).len(), 2);
        assert_eq!(mask.regions(Topology::FOUR).label_at((0, cols)), 0);
    }
}

#[test]
fn opposite_corners_meet_on_a_torus() {
    for corners in [[(0, 0), (4, 6)], [(0, 6), (4, 0)]] {
        let mut mask = Mask::new(5, 7);
        mask.extend(corners);
        assert_eq!(mask.regions(Topology::EIGHT.wrapping_rows()).len(), 2);
        let regions = mask.regions(Topology::EIGHT.wrapping());
        let region = regions.get(1).unwrap();
        assert_eq!((region.bounds(), region.centroid()), ((4..6, 6..8), (4.5, 6.5)));
    }
}

#[test]
fn each_nan_is_a_region() {
    let grid = Grid::from_rows([[f64::NAN, f64::NAN, 0.0], [f64::NAN, -0.0, 0.0]]).unwrap();
    assert_eq!(grid.regions(Topology::EIGHT.wrapping()).to_labels().into_vec(), [1, 2, 3, 4, 3, 3]);
}

#[test]
fn a_corridor_of_a_million_cells_needs_no_stack() {
    let corridor = Board::Spiral.mask(1400, 1450);
    let area = |regions: Regions| regions.iter().map(|region| region.area()).collect::<Vec<_>>();
    assert_eq!(on_a_small_stack(|| area(corridor.regions(Topology::FOUR))), [corridor.count()]);
}

#[test]
fn sums_of_coordinates_pass_32_bits() {
    let regions = (!Mask::new(2, 300_001)).regions(Topology::FOUR);
    assert_eq!(regions.get(1).unwrap().centroid(), (0.5, 150_000.0));
}

#[test]
fn regions_iterate_from_either_end() {
    let regions = Board::Chessboard.mask(1, 7).regions(Topology::FOUR);
    let mut iter = regions.iter();
    assert_eq!([iter.next(), iter.next_back()].map(|region| region.unwrap().label()), [1, 4]);
    assert_eq!(iter.len(), 2);
}

#[test]
fn a_panic_in_retain_drops_nothing() {
    let mut regions = Board::Random(50).mask(9, 9).regions(Topology::FOUR);
    let before = (regions.to_labels(), format!("{regions:?}"));
    catch_panic(|| regions.retain(|region| region.label() == 3 && panic!("a caller's fault")));
    assert_eq!((regions.to_labels(), format!("{regions:?}")), before);
}

#[test]
fn debug_shows_each_region_and_each_corner() {
    let regions = Mask::from_fn(2, 3, |pos| pos.col > 0).regions(Topology::FOUR);
    assert_eq!(
        format!("{regions:?}"),
        "Regions 2 x 3 [Region { label: 1, area: 4, bounds: (0..2, 1..3), .. }]"
    );
    let outline = regions.get(1).unwrap().outlines().next().unwrap();
    assert_eq!(format!("{outline:?}"), "Outer [(0, 1), (0, 3), (2, 3), (2, 1)]");
}

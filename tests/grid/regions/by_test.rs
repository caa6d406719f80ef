//! `Grid::regions_by`.

use crate::testing::region_oracle::{assert_matches, regions_by};
use crate::testing::*;
use gridperm::{Grid, Pos, Topology};
use proptest::prelude::*;

/// With a test that is not transitive, in a view whose padding must never be tested.
fn check(heights: &Grid<usize>, space: Space) {
    let alike = |a: &usize, b: &usize| {
        assert!(*a.max(b) < usize::MAX);
        a.abs_diff(*b) <= 1
    };
    let (buffer, stride) = padded(heights, usize::MAX);
    let view = Grid::view(heights.rows(), heights.cols(), stride, &buffer).unwrap();
    let found = view.regions_by(space.topology(), alike);
    assert_matches(&found, &regions_by(heights, space, alike), heights.shape(), space);
}

#[test]
fn every_small_grid_of_four_heights() {
    for (rows, cols) in [(1, 4), (4, 1), (2, 2), (2, 3), (3, 2)] {
        for digits in 0..1 << (2 * rows * cols) {
            let height = |pos: Pos| digits >> (2 * (pos.row * cols + pos.col)) & 3;
            let heights = Grid::from_fn(rows, cols, height);
            Space::all().into_iter().for_each(|space| check(&heights, space));
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_heights(plains in any_grid(14, 150), most in 3..12_usize, space in any_space()) {
        let hill = |pos: Pos| noise(1, pos.row * 150 + pos.col) % most;
        let height = |pos| if plains[pos] { 1 } else { hill(pos) };
        check(&Grid::from_fn(plains.rows(), plains.cols(), height), space);
    }
}

#[test]
fn rows_longer_than_a_batch_of_tests() {
    let heights = Grid::from_fn(3, 4200, |pos| noise(1, pos.row * 4200 + pos.col) % 5);
    check(&heights, Space::EIGHT);
}

#[test]
fn the_end_of_a_row_is_not_tested_against_the_start_of_the_next() {
    let cells = Grid::from_fn(3, 5, |pos| pos);
    let are_neighbours = |a: &Pos, b: &Pos| a.row.abs_diff(b.row).max(a.col.abs_diff(b.col)) == 1;
    let regions = cells.regions_by(Topology::EIGHT, |a, b| !are_neighbours(a, b) && panic!());
    assert_eq!(regions.len(), 15);
}

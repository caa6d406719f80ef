//! `distance_map` and `nearest_map`.

use crate::testing::mask_oracle::{METRICS, check_distance_maps, distance};
use crate::testing::*;
use gridperm::grid::GridError;
use gridperm::{Grid, Mask, Pos};
use itertools::iproduct;
use proptest::prelude::*;

#[test]
fn every_small_grid_in_every_wrapping() {
    for grid in every_small_grid(9) {
        Space::wrappings().into_iter().for_each(|space| check_distance_maps(&grid, space));
    }
}

/// A grid with `count` cells set at random in some of its columns.
fn scatter(rows: usize, cols: usize, count: usize, seed: u64) -> Grid<bool> {
    let mut grid = Grid::new(rows, cols, false);
    let width = noise(seed, 0) % cols + 1;
    let left = noise(seed, 1) % cols;
    for cell in 1..=count {
        grid[(noise(seed, 2 * cell) % rows, (left + noise(seed, 2 * cell + 1) % width) % cols)] =
            true;
    }
    grid
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_density(grid in any_grid(8, 100), space in any_space()) {
        check_distance_maps(&grid, space);
    }

    #[test]
    fn few_cells_of_a_small_grid(rows in 1..40_usize, cols in 1..40_usize, count in 1..30_usize, seed: u64, space in any_space()) {
        check_distance_maps(&scatter(rows, cols, count, seed), space);
    }

    #[test]
    fn cells_far_apart(
        (rows, cols) in prop_oneof![(1..6_usize, 300..1500_usize), (200..600_usize, 1..40_usize)],
        count in 1..12_usize, seed: u64, space in any_space(),
    ) {
        check_distance_maps(&scatter(rows, cols, count, seed), space);
    }
}

#[test]
fn near_and_far_blocks_share_rows() {
    for (seed, space) in (0..).zip(Space::wrappings()) {
        check_distance_maps(&scatter(300, 700, 5, seed), space);
    }
}

/// A block of 64 cells is far if one is over 128 from a set cell, and may be so by just one step.
#[test]
fn a_lone_cell_at_either_end_of_a_block() {
    for (col, space) in iproduct!([191, 192, 255, 256], [Space::FOUR, Space::FOUR.wrapping()]) {
        check_distance_maps(&Grid::from_fn(1, 600, |pos| pos.col == col), space);
    }
}

#[test]
fn distances_whose_squares_pass_32_bits() {
    let shapes = [(2, 150_000), (150_000, 2), (9000, 24), (70_000, 25)];
    for ((rows, cols), metric, space) in iproduct!(shapes, METRICS, [0, 6]) {
        let space = Space::all()[space];
        let seed = Pos::new(1, 1);
        let map = Mask::from_fn(rows, cols, |pos| pos == seed)
            .distance_map(metric.wrapping_as(space.topology()));
        for (pos, found) in map.indexed_iter() {
            let exact = distance((rows, cols), pos, seed, metric, space) as f32;
            assert!(
                found.to_bits().abs_diff(exact.to_bits()) <= u32::from(exact > 4096.0),
                "{pos}"
            );
        }
    }
}

#[test]
fn a_kept_map_of_another_shape_is_left_as_it_was() {
    let mut map = Grid::new(3, 2, 7.0);
    let error = Mask::new(2, 3).write_distance_map(METRICS[0], &mut map).unwrap_err();
    assert_eq!(error, GridError::ShapeMismatch { expected: (2, 3), found: (3, 2) });
    assert_eq!(map.as_slice(), [7.0; 6]);
}

#[test]
fn empty_shapes_give_empty_results() {
    for ((rows, cols), metric) in iproduct!(EMPTY_SHAPES, METRICS) {
        assert_eq!(Mask::new(rows, cols).distance_map(metric).shape(), (rows, cols));
        assert_eq!(Mask::new(rows, cols).nearest_map(metric), None);
    }
}

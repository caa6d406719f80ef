//! `dilate`, `erode`, `opening` and `closing`.

use crate::testing::mask_oracle::{check_morphology, offsets_of, round_footprints};
use crate::testing::*;
use gridperm::grid::Footprint;
use gridperm::{Grid, Mask, Pos, Topology};
use itertools::iproduct;
use proptest::prelude::*;

fn check_cells(grid: &Grid<bool>, cells: &Grid<bool>, space: Space) {
    check_morphology(
        grid,
        &Footprint::from_mask(cells.mask(|&set| set)),
        &offsets_of(cells),
        space,
    );
}

fn check_rectangle(grid: &Grid<bool>, rows: usize, cols: usize, space: Space) {
    let offsets = offsets_of(&Grid::new(rows, cols, true));
    check_morphology(grid, &Footprint::rectangle(rows, cols), &offsets, space);
}

#[test]
fn every_small_grid_by_every_small_shape() {
    let round: Vec<_> = (0..4).flat_map(round_footprints).collect();
    for grid in every_small_grid(6) {
        for space in Space::wrappings() {
            round
                .iter()
                .for_each(|(footprint, cells)| check_morphology(&grid, footprint, cells, space));
            iproduct!(0..5, 0..5)
                .for_each(|(rows, cols)| check_rectangle(&grid, rows, cols, space));
        }
    }
}

#[test]
fn every_tiny_grid_by_every_tiny_mask() {
    let footprints: Vec<_> = every_small_grid(4).collect();
    for (grid, cells, space) in iproduct!(every_small_grid(4), &footprints, Space::wrappings()) {
        check_cells(&grid, cells, space);
    }
}

/// A dilation is the union of those of single cells, and the ends of the grid are where it can fail.
#[test]
fn a_cell_in_each_corner_by_every_radius() {
    for (radius, space) in iproduct!((0..24).chain([63, 64, 65, 90]), Space::wrappings()) {
        for (footprint, offsets) in round_footprints(radius) {
            let footprint = footprint.wrapping_as(space.topology());
            for corner in [(0, 0), (0, 69), (20, 0), (20, 69)].map(Pos::from) {
                let mut expected = Mask::new(21, 70);
                expected.extend(offsets.iter().flat_map(|&by| space.step((21, 70), corner, by)));
                assert_eq!(Mask::from_fn(21, 70, |pos| pos == corner).dilate(&footprint), expected);
            }
        }
    }
}

/// A pass shifts by less than a word on each side, and a mask's run grows on one side only.
#[test]
fn a_lone_cell_by_a_line_of_each_length_near_a_whole_word() {
    for (len, col) in iproduct!((62..68).chain(126..132), [0, 70, 199]) {
        let dot = Grid::from_fn(1, 200, |pos| pos.col == col);
        for space in [Space::FOUR, Space::FOUR.wrapping()] {
            check_rectangle(&dot, 1, len, space);
            check_cells(&dot, &Grid::from_fn(1, len + 1, |pos| pos.col > 0), space);
        }
    }
}

/// Grids with few enough cells set, or unset, that a large footprint does not cover them all.
fn any_sparse_grid() -> impl Strategy<Value = Grid<bool>> {
    (1..12_usize, 1..150_usize, any::<u64>(), any::<bool>()).prop_map(|(rows, cols, seed, rare)| {
        Grid::from_fn(rows, cols, |pos| {
            (noise(seed, pos.row * cols + pos.col) % (rows * cols) < 3) == rare
        })
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn any_grid_by_a_round_shape(grid in any_grid(20, 140), radius in 0..6_usize, space in any_space()) {
        for (footprint, offsets) in round_footprints(radius) {
            check_morphology(&grid, &footprint, &offsets, space);
        }
    }

    #[test]
    fn any_rectangle(grid in any_sparse_grid(), rows in 1..8_usize, cols in 1..170_usize, space in any_space()) {
        check_rectangle(&grid, rows, cols, space);
    }

    #[test]
    fn any_mask_even_one_larger_than_the_grid(
        grid in any_sparse_grid(), cells in prop_oneof![any_grid(30, 9), any_grid(3, 340)], space in any_space(),
    ) {
        check_cells(&grid, &cells, space);
    }
}

#[test]
fn a_huge_footprint_costs_only_what_reaches_a_cell() {
    let shapes = [Footprint::square, Footprint::diamond, Footprint::disk];
    for (radius, (rows, cols)) in
        iproduct!([1 << 24, usize::MAX], [(900, 1100), (1_000_000, 1), (1, 1_000_000)])
    {
        let dot = Mask::from_fn(rows, cols, |pos| pos == Pos::new(0, 0));
        let footprints = shapes
            .map(|shape| shape(radius))
            .into_iter()
            .chain([Footprint::rectangle(radius, radius)]);
        for (footprint, topology) in
            iproduct!(footprints, [Topology::FOUR, Topology::FOUR.wrapping()])
        {
            let footprint = footprint.wrapping_as(topology);
            assert_eq!(dot.dilate(&footprint).count(), rows * cols);
            assert!((!&dot).erode(&footprint).is_empty());
        }
    }
}

#[test]
fn empty_shapes_give_empty_results() {
    for (rows, cols) in EMPTY_SHAPES {
        let empty = Mask::new(rows, cols);
        for footprint in [Footprint::disk(3), Footprint::rectangle(0, 0)] {
            assert!(empty.opening(&footprint) == empty && empty.closing(&footprint) == empty);
        }
    }
}

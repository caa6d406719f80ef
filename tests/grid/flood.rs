//! `flood`, `outside`, `holes` and `fill_holes`.

use crate::testing::grid_oracle::check_floods;
use crate::testing::*;
use gridperm::grid::GridError;
use gridperm::{Grid, Mask, Pos, Topology};
use proptest::prelude::*;

#[test]
fn every_small_grid_floods_as_the_oracle_does() {
    for grid in every_small_grid(9) {
        for space in Space::all() {
            check_floods(&grid, &[Pos::new(grid.rows() / 2, 0)], space);
        }
    }
}

#[test]
fn sides_around_a_whole_number_of_tiles() {
    for rows in [1, 31, 32, 33, 64] {
        for cols in [1, 31, 32, 33, 63, 64, 65] {
            for space in Space::all() {
                for board in [Board::Random(45), Board::Random(62), Board::Spiral] {
                    check_floods(&board.grid(rows, cols), &[Pos::new(rows - 1, cols - 1)], space);
                }
            }
        }
    }
}

#[test]
fn a_diagonal_crosses_the_corners_of_tiles_in_every_direction() {
    let falling = Grid::from_fn(96, 96, |pos| pos.row == pos.col);
    let rising = Grid::from_fn(96, 96, |pos| pos.row + pos.col == 95);
    for space in [Space::SIX, Space::EIGHT] {
        check_floods(&falling, &[Pos::new(40, 40)], space);
        check_floods(&rising, &[Pos::new(40, 55)], space);
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn floods_cross_tiles(grid in any_grid(140, 140), space in any_space(), seeds in any::<Vec<(usize, usize)>>()) {
        let seeds = seeds.iter().take(seeds.len() % 5);
        let seeds: Vec<_> = seeds.map(|(r, c)| Pos::new(r % grid.rows(), c % grid.cols())).collect();
        check_floods(&grid, &seeds, space);
    }

    #[test]
    fn floods_run_along_strips(grid in any_strip(9), space in any_space(), at: (usize, usize)) {
        check_floods(&grid, &[Pos::new(at.0 % grid.rows(), at.1 % grid.cols())], space);
    }
}

#[test]
fn a_flood_does_not_run_from_the_end_of_one_row_into_the_next() {
    for cols in [3, 32, 64] {
        let ends =
            Mask::from_fn(2, cols, |pos| pos == Pos::new(0, cols - 1) || pos == Pos::new(1, 0));
        assert_eq!(ends.flood([(0, cols - 1)], Topology::EIGHT).unwrap().count(), 1);
    }
}

#[test]
fn a_torus_joins_opposite_corners() {
    let corners: Mask = "#...\n....\n...#".parse().unwrap();
    assert_eq!(corners.flood([(0, 0)], Topology::EIGHT.wrapping()).unwrap(), corners);
}

#[test]
fn seeds_come_in_any_form_and_a_blocked_one_is_reached() {
    let map: Mask = "..#\n...".parse().unwrap();
    let (seed, expected) = (Pos::new(0, 1), ".##\n...".parse::<Mask>().unwrap());
    assert_eq!(map.flood([seed], Topology::FOUR).unwrap(), expected);
    assert_eq!(map.flood([(0, 1)].iter(), Topology::FOUR).unwrap(), expected);
    assert_eq!(
        map.flood(Mask::from_fn(2, 3, |pos| pos == seed), Topology::FOUR).unwrap(),
        expected
    );
}

#[test]
fn a_seed_off_the_grid_names_the_right_axis() {
    let error = |seed| Mask::new(2, 5).flood([seed], Topology::FOUR).unwrap_err();
    assert_eq!(error((3, 1)), GridError::OffGrid { pos: Pos::new(3, 1), rows: 2, cols: 5 });
    assert!(error((2, 1)).to_string().ends_with("no row 2"));
    assert!(error((1, 5)).to_string().ends_with("no column 5"));
}

#[test]
fn a_small_flood_reads_only_the_rows_near_it() {
    for (cols, near) in [(100, 100), (10, 200), (1, 500)] {
        let grid = Grid::from_fn(5000, cols, |pos| pos.row);
        let open = |&row: &usize| {
            assert!(row.abs_diff(2500) < near, "row {row} of {cols} columns");
            (2500..2503).contains(&row)
        };
        assert_eq!(grid.flood([(2500, 0)], Topology::FOUR, open).unwrap().count(), 3 * cols);
    }
}

#[test]
fn a_corridor_of_a_million_cells_needs_no_stack() {
    let corridor = Board::Spiral.mask(1415, 1415);
    let reached = on_a_small_stack(|| corridor.flood([(0, 0)], Topology::FOUR).unwrap());
    assert!(reached.count() > 1_000_000 && reached == corridor);
}

#[test]
fn empty_shapes_give_empty_results() {
    for (rows, cols) in EMPTY_SHAPES {
        let (grid, empty) = (Grid::from_fn(rows, cols, |_| true), Mask::new(rows, cols));
        for topology in Space::all().into_iter().map(Space::topology) {
            assert_eq!(grid.flood(&empty, topology, |_| true).unwrap(), empty);
            assert!(grid.flood([(0, 0)], topology, |_| true).is_err());
            assert_eq!(empty.outside(topology), empty);
            assert_eq!(empty.holes(topology), empty);
        }
    }
}

#[test]
fn a_cell_between_two_seeds_is_reached() {
    for space in Space::all() {
        for (one, other) in
            space.steps().flat_map(|one| space.steps().map(move |other| (one, other)))
        {
            let (middle, size) = (Pos::new(32, 31), (40, 40));
            let seeds = [one, other].map(|by| space.step(size, middle, by).unwrap());
            let only_middle = Mask::from_fn(size.0, size.1, |pos| pos == middle);
            assert!(only_middle.flood(seeds, space.topology()).unwrap().contains(middle));
        }
    }
}

#[test]
fn both_halves_of_a_tile_spill_at_once() {
    let corridors = Mask::from_fn(32, 96, |pos| pos.row % 16 == 3);
    assert_eq!(corridors.flood([(3, 48), (19, 48)], Topology::FOUR).unwrap(), corridors);
}

//! `melt_hours` and `Melt`.

#[path = "../src/testing/mod.rs"]
mod testing;

use gridperm::grid::GridError;
use gridperm::melt::{Air, Melt, MeltError};
use gridperm::{Edge, Grid, Mask, Pos, Topology, melt_hours};
use proptest::{prelude::*, sample::select};
use std::hash::{BuildHasher, RandomState};
use testing::grid_oracle::*;
use testing::*;

#[test]
fn every_grid_up_to_four_by_four() {
    for (rows, cols) in (1..=4).flat_map(|rows| (1..=4).map(move |cols| (rows, cols))) {
        for bits in 0..1_u32 << (rows * cols) {
            check_melt_hours(&Grid::from_fn(rows, cols, |p| {
                bits >> (p.row * cols + p.col) & 1 == 1
            }));
        }
    }
}

#[test]
fn every_grid_of_three_by_four_where_four_tiles_meet() {
    for bits in 0..1_u32 << 12 {
        check_melt_hours(&Grid::from_fn(35, 36, |p| match (p.row, p.col) {
            (31..34, 30..34) => bits >> ((p.row - 31) * 4 + p.col - 30) & 1 == 1,
            (row, col) => row >= 30 && (29..35).contains(&col),
        }));
    }
}

#[test]
fn every_kind_of_board_on_either_side_of_a_single_tile_and_of_a_few() {
    for (rows, cols) in [(30, 30), (30, 31), (31, 30), (64, 97), (2, 600), (600, 7), (35, 400)] {
        for board in Board::ALL.into_iter().chain([Board::Random(95)]) {
            let cheese = board.grid(rows, cols);
            check_melt_hours(&cheese);
            check_uniform_melt(&cheese, 2, Rule::DEFAULT);
        }
    }
}

#[test]
fn every_rule_on_every_tiny_grid() {
    for cheese in every_small_grid(6) {
        for rule in Rule::all() {
            for needed in 1..=rule.space.steps().count() as u8 {
                check_uniform_melt(&cheese, needed, rule);
            }
        }
    }
}

#[test]
fn every_rule_on_a_whole_number_of_tiles() {
    for (rows, cols) in [(32, 64), (64, 32), (33, 31)] {
        for rule in Rule::all() {
            let needed = rule.space.steps().count() as u8 / 2;
            check_uniform_melt(&Board::Random(85).grid(rows, cols), needed, rule);
        }
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn hours_across_tiles(cheese in any_grid(100, 100)) {
        check_melt_hours(&cheese);
    }

    #[test]
    fn hours_along_a_strip(cheese in any_strip(9)) {
        check_melt_hours(&cheese);
    }

    #[test]
    fn any_rule_across_tiles(cheese in any_grid(70, 70), rule in select(Rule::all()), needed in 0..8_u8) {
        check_uniform_melt(&cheese, needed % rule.space.steps().count() as u8 + 1, rule);
    }

    #[test]
    fn a_threshold_for_each_cell(cheese in any_grid(70, 70), rule in select(Rule::all()), seed: u64) {
        let choices = [1, 1, 2, 2, 2, 3, 3, 4, 5, 6, 7, 8, 9, 17];
        let needed = |p: Pos| choices[noise(seed, p.row * 99 + p.col) % choices.len()];
        check_per_cell_melt(&cheese, &Grid::from_fn(cheese.rows(), cheese.cols(), needed), rule);
    }

    #[test]
    fn any_rule_along_a_strip(cheese in any_strip(4), rule in select(Rule::all()), seed: u64) {
        let most = rule.space.steps().count();
        check_uniform_melt(&cheese, (noise(seed, 0) % most) as u8 + 1, rule);
        let needed = |p: Pos| (noise(seed, p.row * 999 + p.col) % (most + 1)) as u8 + 1;
        check_per_cell_melt(&cheese, &Grid::from_fn(cheese.rows(), cheese.cols(), needed), rule);
    }

    #[test]
    fn outside_and_contacts_compose_into_the_rule(grid in any_grid(80, 80)) {
        let (mut cheese, mut hours) = (grid.mask(|&cheese| cheese), 0);
        while cheese.count() > 0 {
            let contacts = cheese.outside(Topology::FOUR).contacts(Topology::FOUR, Edge::Open);
            cheese &= contacts.mask(|&sides| sides < 2);
            hours += 1;
        }
        prop_assert_eq!(hours, hours_to_melt(&grid));
    }
}

#[test]
fn a_cell_that_melts_by_its_corners_is_sealed_air() {
    // The middle melts first. Were it outside air, the four around it would have 6 contacts.
    let cheese = ".#.\n###\n.#.".parse::<Grid<bool>>().unwrap();
    let needed = Grid::from_rows([[0, 6, 0], [6, 4, 6], [0, 6, 0]]).unwrap();
    let melt = Melt::new(&cheese).min_contacts_per_cell(&needed).topology(Topology::EIGHT);
    assert_eq!(melt.run().unwrap().per_hour(), [1]);
    assert_eq!(melt.air(Air::Any).run().unwrap().per_hour(), [1, 4]);
}

#[test]
fn air_flows_between_hexagons_but_not_between_the_corners_of_squares() {
    let cheese: Mask = "##.\n#.#\n###".parse().unwrap();
    // The middle of the last row needs the air above it, as well as that beyond the edge.
    let hours = |topology, needed| {
        let needed = Grid::from_rows([[9, 9, 0], [9, 0, 9], [9, needed, 9]]).unwrap();
        Melt::new(&cheese).min_contacts_per_cell(&needed).topology(topology).run().unwrap().hours()
    };
    assert_eq!([hours(Topology::SIX, 2 + 1), hours(Topology::EIGHT, 3 + 1)], [1, 0]);
}

#[test]
fn every_kind_of_cheese_melts_alike() {
    let block = Grid::from_fn(98, 98, |_| true);
    let (by_reference, mask) = (&block, block.mask(|_| true));
    assert_eq!(
        [melt_hours(&block), melt_hours([by_reference].first().unwrap()), melt_hours(&mask)],
        [97; 3]
    );
    assert_eq!([melt_hours(block.map(|_| -1_i8)), melt_hours(block.map(|_| 1_u64 << 40))], [97; 2]);
    assert_eq!([&mut block.clone()].map(melt_hours), [97]);
    assert_eq!(melt_hours(Grid::view(2, 2, 3, &[1, 1, 0, 1, 1]).unwrap()), 1);
}

#[test]
fn a_strip_of_a_million_columns_or_rows() {
    for (rows, cols) in [(2, 1_000_000), (1_000_000, 2)] {
        assert_eq!(on_a_small_stack(|| melt_hours(!Mask::new(rows, cols))), 500_000);
    }
}

#[test]
fn a_rule_outlives_the_mask_that_it_was_given() {
    let letters = Grid::new(3, 3, 'c');
    let melt = Melt::new(&letters.mask(|&c| c == 'c'));
    assert_eq!(melt.run().unwrap().per_hour(), [4, 4, 1]);
}

#[test]
fn nothing_melts_in_no_time() {
    for (rows, cols) in EMPTY_SHAPES {
        let (cheese, needed) = (Mask::new(rows, cols), Grid::from_fn(rows, cols, |_| 1));
        assert_eq!(melt_hours(&needed), 0);
        let melt = Melt::new(&cheese).min_contacts_per_cell(&needed).air(Air::Any);
        assert_eq!(melt.run().unwrap().remaining(), &cheese);
        assert_eq!(melt.melting_hours().unwrap(), needed.map(|_| 0));
    }
}

#[test]
fn a_rule_that_cannot_work_is_an_error() {
    let cheese: Mask = ".##\n###".parse().unwrap();
    let error = |melt: Melt| match melt.run() {
        Err(MeltError::Contacts(error)) => error,
        other => panic!("{other:?}"),
    };
    for (threshold, topology, neighbours) in [
        (0, Topology::FOUR, 4),
        (5, Topology::FOUR, 4),
        (7, Topology::SIX, 6),
        (9, Topology::EIGHT, 8),
    ] {
        let melt = Melt::new(&cheese).min_contacts(threshold).topology(topology);
        assert_eq!(error(melt), GridError::Threshold { threshold, neighbours });
    }
    let (zero, turned) =
        (Grid::from_rows([[0, 1, 1], [1, 0, 1]]).unwrap(), Grid::from_fn(3, 2, |_| 1));
    let per_cell = |needed| error(Melt::new(&cheese).min_contacts_per_cell(needed));
    assert_eq!(per_cell(&zero), GridError::ZeroThreshold { pos: Pos::new(1, 1) });
    assert_eq!(per_cell(&turned), GridError::ShapeMismatch { expected: (2, 3), found: (3, 2) });
}

#[test]
fn melting_goes_on_after_a_panic_between_hours() {
    let mut melting = Melt::new(&!Mask::new(3, 3)).start().unwrap();
    catch_panic(|| melting.by_ref().for_each(|cells| assert!(cells.is_empty())));
    assert!(melting.map(|cells| cells.len()).eq([4, 1]));
}

#[test]
fn outcomes_are_equal_whether_or_not_their_hours_are_listed() {
    let block = !Mask::new(3, 3);
    let run = |contacts| Melt::new(&block).min_contacts(contacts).run().unwrap();
    let listed = run(2);
    assert!(format!("{listed:?}").contains("per_hour: [4, 4, 1]"));
    assert!(listed == run(2) && listed != run(1));
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(&listed), hasher.hash_one(run(2)));
    // Both melt every cell, so only their hours differ.
    assert_ne!(hasher.hash_one(&listed), hasher.hash_one(run(1)));
}

//! `contacts`, `with_contacts` and `evolve`.

use crate::testing::grid_oracle::check_contacts;
use crate::testing::mask_oracle::check_evolve;
use crate::testing::*;
use gridperm::{Edge, Grid, Mask, Topology};
use itertools::iproduct;
use proptest::prelude::*;

#[test]
fn every_small_grid_in_every_topology() {
    for grid in every_small_grid(9) {
        Space::all().into_iter().for_each(|space| check_contacts(&grid, space));
    }
}

#[test]
fn sides_around_a_whole_number_of_words() {
    for (rows, cols, space) in iproduct!([1, 2, 33], [1, 31, 32, 33, 63, 64, 65, 128], Space::all())
    {
        check_contacts(&Board::Random(50).grid(rows, cols), space);
    }
}

#[test]
fn masks_of_several_bands() {
    let spaces = [Space::FOUR, Space::SIX.wrapping(), Space::EIGHT.wrapping()];
    for ((rows, cols), space) in iproduct!([(1100, 3), (300, 130), (17, 4200)], spaces) {
        let grid = Board::Random(50).grid(rows, cols);
        check_contacts(&grid, space);
        check_evolve(&grid, &[3], &[2, 3], space);
    }
}

#[test]
fn every_rule_of_one_count_on_every_neighbourhood() {
    // Each block of 3 x 3 cells is one of the 512.
    let blocks =
        Grid::from_fn(3, 3 * 512, |pos| (pos.col / 3) >> (pos.row * 3 + pos.col % 3) & 1 == 1);
    for (count, space) in iproduct!(0..=9, [Space::FOUR, Space::SIX, Space::EIGHT]) {
        for (born, survives) in [(&[count][..], &[][..]), (&[], &[count]), (&[count], &[count])] {
            check_evolve(&blocks, born, survives, space);
        }
    }
}

#[test]
fn a_glider_crosses_a_torus() {
    let glider = ".#.\n..#\n###".parse::<Mask>().unwrap().pad(3, false).unwrap();
    let torus = Topology::EIGHT.wrapping();
    let mut life = glider.clone();
    for moves in 1..=9 {
        life = (0..4).fold(life, |life, _| life.evolve(&[3], &[2, 3], torus, Edge::Closed));
        assert_eq!(life, glider.shift((moves, moves), torus));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_rule(
        grid in any_grid(12, 140), space in any_space(),
        [born, survives] in prop::array::uniform2(prop::collection::vec(prop_oneof![4 => 0..10_u8, 1 => any::<u8>()], 0..12)),
    ) {
        check_evolve(&grid, &born, &survives, space);
    }

    #[test]
    fn rows_that_share_a_word(grid in any_grid(70, 9), space in any_space()) {
        check_contacts(&grid, space);
    }

    #[test]
    fn rows_of_several_words(grid in any_grid(6, 200), space in any_space()) {
        check_contacts(&grid, space);
    }
}

#[test]
fn empty_shapes_give_empty_results() {
    for ((rows, cols), space) in iproduct!(EMPTY_SHAPES, Space::all()) {
        let empty = Mask::new(rows, cols);
        assert_eq!(empty.with_contacts(0, space.topology(), Edge::Open), empty);
        assert_eq!(empty.evolve(&[0], &[0], space.topology(), Edge::Closed), empty);
        assert_eq!(empty.contacts(space.topology(), Edge::Open), Grid::new(rows, cols, 0));
    }
}

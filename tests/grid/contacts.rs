//! `contacts` and `with_contacts`.

use crate::testing::grid_oracle::check_contacts;
use crate::testing::*;
use gridperm::{Edge, Grid, Mask};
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

proptest! {
    #![proptest_config(seeded(300))]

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
        assert_eq!(empty.contacts(space.topology(), Edge::Open), Grid::new(rows, cols, 0));
    }
}

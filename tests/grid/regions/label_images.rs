//! `Regions::from_labels` and `Regions::write_labels`.

use crate::testing::region_oracle::{assert_matches_image, check_label_image};
use crate::testing::*;
use gridperm::grid::{GridError, Regions};
use gridperm::{Grid, Pos, Topology};
use proptest::prelude::*;

#[test]
fn every_small_image_of_three_labels() {
    for (rows, cols) in [(1, 6), (6, 1), (2, 3), (3, 2)] {
        for digits in 0..3_u32.pow(6) {
            let digit = |pos: Pos| digits / 3_u32.pow((pos.row * cols + pos.col) as u32) % 3;
            let image = Grid::from_fn(rows, cols, |pos| [u32::MAX, 5, 0][digit(pos) as usize]);
            Space::all().into_iter().for_each(|space| check_label_image(&image, 5, space));
        }
    }
}

/// Images of up to `most` labels, far apart in value, on a background of 7.
fn any_image(most: usize) -> impl Strategy<Value = Grid<u32>> {
    (any_grid(20, 150), 1..4_usize, 1..70_usize, 1..most, any::<u64>()).prop_map(
        |(grid, high, wide, labels, seed)| {
            let label = |pos: Pos| noise(seed, pos.row / high * 150 + pos.col / wide) % labels;
            let cell = |pos| if grid[pos] { noise(seed, label(pos)) as u32 } else { 7 };
            Grid::from_fn(grid.rows(), grid.cols(), cell)
        },
    )
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_image_of_a_few_labels(image in any_image(6), space in any_space()) {
        check_label_image(&image, 7, space);
    }

    #[test]
    fn retain_keeps_the_labels(image in any_image(300), space in any_space()) {
        let mut found = Regions::from_labels(&image, 7, space.topology()).unwrap();
        assert_matches_image(&found, &image, 7, space);
        found.retain(|region| region.label() % 3 != 0);
        let kept = image.map(|&label| if label % 3 != 0 { label } else { 7 });
        assert_matches_image(&found, &kept, 7, space);
        assert!(found.get(3).is_none());
    }
}

#[test]
fn more_labels_and_pairs_than_the_cache_holds() {
    let image = Grid::from_fn(400, 3, |pos| noise(1, pos.row * 3 + pos.col) as u32 % 150);
    check_label_image(&image, 0, Space::EIGHT);
}

#[test]
fn a_background_that_is_no_u32_reads_back_as_the_highest() {
    let image = Grid::from_rows([[-1_i8, 0, 3], [3, -1, -1]]).unwrap();
    let found = Regions::from_labels(&image, -1, Topology::FOUR).unwrap();
    assert_matches_image(&found, &image.map(|&label| label as u32), u32::MAX, Space::FOUR);
}

#[test]
fn the_first_label_out_of_range_is_an_error() {
    let read = |label: i64, background| {
        let image = Grid::from_rows([[1, background, 2], [2, label, label]]).unwrap();
        Regions::from_labels(&image, background, Topology::FOUR).map(|regions| regions.len())
    };
    let refused = |highest| Err(GridError::LabelOutOfRange { pos: Pos::new(1, 1), highest });
    assert_eq!(read(-2, 0), refused(u32::MAX));
    assert_eq!(read(-2, -1), refused(u32::MAX - 1));
    assert_eq!(read(1 << 32, 0), refused(u32::MAX));
    assert_eq!(read(u32::MAX.into(), 0), Ok(3));
    assert_eq!(read(u32::MAX.into(), -1), refused(u32::MAX - 1));
}

#[test]
fn many_regions_in_pieces_do_not_each_pay_for_the_axis() {
    let image = Grid::from_fn(1, 600_000, |pos| pos.col.min(599_999 - pos.col));
    let found = Regions::from_labels(&image, 0, Topology::FOUR.wrapping()).unwrap();
    assert_eq!(found.get(1).unwrap().bounds(), (0..1, 599_998..600_002));
}

#[test]
fn labels_are_written_at_every_width() {
    for cols in (1..=130).chain([1000]) {
        let found = Board::Blobs(60).mask(40, cols).regions(Topology::FOUR);
        let mut image = Grid::new(40, cols, u32::MAX);
        found.write_labels(&mut image).unwrap();
        assert!(image.indexed_iter().all(|(pos, &label)| label == found.label_at(pos)));
    }
}

#[test]
fn a_grid_of_another_shape_is_refused_and_left_alone() {
    let found = Board::Full.mask(2, 3).regions(Topology::FOUR);
    let mut image = Grid::new(3, 2, 9);
    let refused = Err(GridError::ShapeMismatch { expected: (2, 3), found: (3, 2) });
    assert_eq!(found.write_labels(&mut image), refused);
    assert_eq!(found.get(1).unwrap().fold(&image, (), |(), _| ()), refused);
    assert_eq!(image, Grid::new(3, 2, 9));
}

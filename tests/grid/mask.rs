//! `Mask`: packing, set algebra, iterators and copies.

use crate::testing::{grid_oracle::assert_same, *};
use gridperm::{Grid, Mask, Pos, Topology};
use itertools::iproduct;
use proptest::prelude::*;

#[test]
#[should_panic(expected = "the masks differ in shape")]
fn masks_of_different_shapes_do_not_combine() {
    let _ = Mask::new(2, 3) & Mask::new(2, 4);
}

#[test]
fn rows_longer_than_a_batch_of_flags() {
    for cols in [2047, 2048, 2049, 4100] {
        let grid = Board::Random(50).grid(3, cols);
        let (buffer, stride) = padded(&grid, true);
        assert_same(&Mask::from_fn(3, cols, |pos| grid[pos]), &grid);
        assert_same(&grid.mask(|&set| set), &grid);
        assert_same(&Grid::view(3, cols, stride, &buffer).unwrap().mask(|&set| set), &grid);
    }
}

#[test]
#[should_panic(expected = "there is no column 3")]
fn an_index_does_not_reach_the_spare_bits() {
    let _ = Mask::new(2, 3)[(0, 3)];
}

/// As [`assert_same`], and no spare bit is set, which would change the count or equality.
#[track_caller]
fn assert_clean(mask: &Mask, expected: &Grid<bool>) {
    assert_same(mask, expected);
    assert!(*mask == Mask::from_fn(expected.rows(), expected.cols(), |pos| expected[pos]));
}

fn check_shift(grid: &Grid<bool>, by: (isize, isize), space: Space) {
    let mut expected = grid.map(|_| false);
    for pos in grid.positions() {
        space.step(grid.shape(), pos, by).into_iter().for_each(|to| expected[to] = grid[pos]);
    }
    assert_clean(&grid.mask(|&set| set).shift(by, space.topology()), &expected);
}

#[test]
fn every_small_shift_of_every_small_mask() {
    for grid in every_small_grid(6) {
        for (down, right, space) in iproduct!(-4..=4, -4..=4, Space::wrappings()) {
            check_shift(&grid, (down, right), space);
        }
    }
}

#[test]
fn the_longest_shifts() {
    let grid = Board::Random(50).grid(7, 70);
    for (by, space) in
        iproduct!([(isize::MIN, 0), (1, isize::MIN), (0, isize::MAX - 70)], Space::all())
    {
        check_shift(&grid, by, space);
    }
}

#[test]
fn every_crop_of_a_row_of_three_words() {
    let grid = Board::Random(50).grid(2, 192);
    let mask = grid.mask(|&set| set);
    for (left, right) in iproduct!(0..=192, 0..=192).filter(|(left, right)| left <= right) {
        let expected = Grid::from_fn(2, right - left, |pos| grid[(pos.row, pos.col + left)]);
        assert_clean(&mask.crop(.., left..right).unwrap(), &expected);
    }
    assert!(mask.crop(..3, ..).is_err() && mask.crop(.., ..=192).is_err());
}

#[test]
fn empty_shapes_are_copied_at_once() {
    for (rows, cols) in EMPTY_SHAPES {
        let mask = Mask::new(rows, cols);
        assert_eq!(mask.transpose().shape(), (cols, rows));
        let shifted = mask.shift((1, -1), Topology::FOUR.wrapping());
        let copies = [mask.flip_rows(), mask.flip_cols(), mask.crop(.., ..).unwrap(), shifted];
        assert!(copies.iter().all(|copy| *copy == mask) && mask.pad(0, true).unwrap() == mask);
        assert_eq!((mask.positions().count(), mask.into_iter().count()), (0, 0));
    }
    assert_eq!(Mask::new(0, 1).pad(1, true).unwrap().count(), 6);
}

/// Masks whose rows share a word, or take several.
fn any_cells() -> impl Strategy<Value = Grid<bool>> {
    prop_oneof![any_grid(140, 9), any_grid(70, 70), any_grid(5, 300)]
}

#[test]
fn a_border_has_the_cells_that_lack_a_neighbour() {
    for (rows, cols) in itertools::iproduct!(0..4, [0, 1, 2, 3, 65]).chain(EMPTY_SHAPES) {
        let border = Mask::border(rows, cols);
        let is_outermost =
            |pos| Space::FOUR.neighbours((rows, cols), pos).any(|next| next.is_none());
        assert_eq!(border, Mask::from_fn(rows, cols, is_outermost));
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn algebra_is_cell_by_cell(a in any_cells()) {
        let (rows, cols) = a.shape();
        let b = Board::Random(50).grid(rows, cols);
        let left = Mask::from_fn(rows, cols, |pos| a[pos]);
        let mut right = !Mask::new(rows, cols);
        for pos in right.positions() {
            prop_assert!(right.set(pos, b[pos]) && left[pos] == a[pos]);
        }
        let each = |cell: fn(bool, bool) -> bool| Grid::from_fn(rows, cols, |p: Pos| cell(a[p], b[p]));
        assert_clean(&(&left & &right), &each(|a, b| a & b));
        assert_clean(&(&left | &right), &each(|a, b| a | b));
        assert_clean(&(&left ^ &right), &each(|a, b| a ^ b));
        assert_clean(&(&left - &right), &each(|a, b| a && !b));
        assert_clean(&!&left, &each(|a, _| !a));
        right.extend(left);
        assert_clean(&right, &each(|a, b| a | b));
    }

    #[test]
    fn copies_put_each_cell_where_the_docs_say(grid in any_cells(), margins in any_margins(), value: bool) {
        let (rows, cols) = grid.shape();
        let mask = grid.mask(|&set| set);
        assert_clean(&mask.transpose(), &Grid::from_fn(cols, rows, |pos| grid[(pos.col, pos.row)]));
        assert_clean(&mask.flip_rows(), &Grid::from_fn(rows, cols, |pos| grid[(rows - 1 - pos.row, pos.col)]));
        assert_clean(&mask.flip_cols(), &Grid::from_fn(rows, cols, |pos| grid[(pos.row, cols - 1 - pos.col)]));
        let padded = mask.pad(margins, value)?;
        assert_clean(&padded, &with_margins(&grid, margins, value));
        let inner = padded.crop(margins.top..margins.top + rows, margins.left..margins.left + cols)?;
        assert_clean(&inner, &grid);
    }

    #[test]
    fn any_shift(grid in any_cells(), by in (-9..9_isize, -150..150_isize), space in any_space()) {
        check_shift(&grid, by, space);
    }
}

#[test]
fn a_panic_while_extending_a_mask_keeps_the_positions_before_it() {
    let mut mask = Mask::new(2, 3);
    catch_panic(|| mask.extend([(0, 1), (2, 0), (1, 1)]));
    assert!(mask.iter().eq([Pos::new(0, 1)]));
}

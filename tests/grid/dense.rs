//! `Grid`: making one, views, iterators and copies.

use crate::testing::{grid_oracle::assert_same, *};
use gridperm::grid::{GridError, MAX_CELLS};
use gridperm::{Grid, Mask, Pos, Topology};
use itertools::{Itertools, iproduct};
use proptest::prelude::*;
use std::assert_matches;
use std::hash::{BuildHasher, RandomState};
use std::ops::Range;

#[test]
fn shapes_past_the_limit_are_refused_before_any_allocation() {
    for (rows, cols) in [(usize::MAX, 2), (MAX_CELLS / 2 + 1, 2), (1_000_000_000, 1_000_000_000)] {
        let too_large = GridError::TooLarge { rows, cols };
        assert_eq!(Grid::from_vec(rows, cols, vec![0]).unwrap_err(), too_large);
        assert_eq!(Grid::view(rows, cols, cols, &[0]).unwrap_err(), too_large);
        assert_eq!(Grid::from_rows((0..rows).map(|_| 0..cols)).unwrap_err(), too_large);
        catch_panic(|| Grid::new(rows, cols, 0));
        assert!(std::panic::catch_unwind(|| Grid::from_fn(rows, cols, |_| 0)).is_err());
        assert!(std::panic::catch_unwind(|| Mask::from_fn(rows, cols, |_| true)).is_err());
    }
    assert_eq!(Grid::from_vec(2, MAX_CELLS / 2, vec![(); MAX_CELLS]).unwrap().rows(), 2);
}

#[test]
fn cells_that_do_not_fit_the_shape_are_refused() {
    let ragged = |rows: [Vec<u8>; 3]| Grid::from_rows(rows).unwrap_err();
    assert_eq!(
        ragged([vec![1], vec![2], vec![3, 4]]),
        GridError::Ragged { row: 2, len: 2, cols: 1 }
    );
    assert_eq!(ragged([vec![1], vec![], vec![3]]), GridError::Ragged { row: 1, len: 0, cols: 1 });
    assert_eq!(
        Grid::view(2, 3, 2, &[0; 9]).unwrap_err(),
        GridError::ShortStride { stride: 2, cols: 3 }
    );
    assert!(Grid::view(2, 3, 4, &[0; 7]).is_ok());
    for stride in [5, usize::MAX] {
        let short = GridError::ShortBuffer { rows: 2, cols: 3, stride, len: 7 };
        assert_eq!(Grid::view(2, 3, stride, &[0; 7]).unwrap_err(), short);
    }
}

#[test]
fn empty_shapes_have_nothing_to_walk() {
    for (rows, cols) in EMPTY_SHAPES {
        let (grid, mask) =
            (Grid::from_fn(rows, cols, |_| true), Mask::from_fn(rows, cols, |_| true));
        assert_eq!(
            (grid.iter().count(), grid.positions().count(), grid.find(|_| true)),
            (0, 0, None)
        );
        assert_eq!((mask.count(), mask.iter().count(), (!&mask).count()), (0, 0, 0));
        assert_eq!((&grid.mask(|_| true), &mask.to_grid()), (&mask, &grid));
        let view = Grid::view(rows, cols, cols.max(9), &[true]).unwrap();
        let hasher = RandomState::new();
        assert!(view == grid && hasher.hash_one(view) == hasher.hash_one(&grid));
        assert_eq!(
            format!("{grid:?} {mask:?}"),
            format!("Grid {rows} x {cols} [] Mask {rows} x {cols} []")
        );
    }
}

#[test]
#[should_panic(expected = "there is no column 3")]
fn an_index_does_not_wrap_into_the_next_row() {
    let _ = Grid::from_fn(2, 3, |_| 0)[(0, 3)];
}

#[test]
fn public_types_cross_threads() {
    fn shareable<T: Send + Sync + Clone + std::fmt::Debug>(_: &T) {}
    let mask = Mask::new(1, 1);
    let melt = gridperm::melt::Melt::new(&mask);
    shareable(&(mask.to_grid(), mask.iter(), &melt, melt.run(), melt.start(), Topology::FOUR));
    assert!(melt.run().is_ok());
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_view_equals_its_copy(grid in any_grid(60, 70)) {
        let (mut buffer, stride) = padded(&grid, true);
        let (view, hasher) = (Grid::view(grid.rows(), grid.cols(), stride, &buffer)?, RandomState::new());
        prop_assert!(view == grid && view.map(|&cell| cell) == grid && view.iter().eq(grid.iter()));
        prop_assert_eq!(hasher.hash_one(view), hasher.hash_one(&grid));
        prop_assert_eq!(view.find(|&set| set), grid.positions().find(|&pos| grid[pos]));
        prop_assert_eq!(grid.find(|&set| set), view.find(|&set| set));
        assert_same(&view.mask(|&set| set), &grid);
        let cells = grid.clone().into_vec();
        for done in [0, 1, grid.cols(), grid.cols() + 1, cells.len(), cells.len() + 9] {
            let (mut rest, expected) = (view.iter(), &cells[done.min(cells.len())..]);
            (0..done).for_each(|_| _ = rest.next());
            let mut folded: Vec<bool> = Vec::new();
            rest.clone().for_each(|&cell| folded.push(cell));
            prop_assert!(rest.len() == expected.len() && folded == expected && rest.eq(expected));
        }

        let mut view = Grid::view_mut(grid.rows(), grid.cols(), stride, &mut buffer)?;
        view.iter_mut().for_each(|cell| *cell = !*cell);
        prop_assert!(view != grid);
        prop_assert_eq!(buffer, padded(&grid.map(|cell| !cell), true).0);
    }

    #[test]
    fn copies_put_each_cell_where_the_docs_say(rows in 0..40_usize, cols in 0..40_usize, margins in any_margins()) {
        let whole = Grid::from_fn(rows + 3, cols + 5, |pos| pos.to_string());
        let view = whole.window(1..=rows, 2..cols + 2)?;
        let old = |row: usize, col: usize| Pos::new(row + 1, col + 2).to_string();
        let plain = Grid::from_fn(rows, cols, |pos| old(pos.row, pos.col));
        prop_assert_eq!(&whole.crop(1..=rows, 2..cols + 2)?, &plain);
        for grid in [view, plain.as_view()] {
            prop_assert_eq!(&grid.to_grid(), &plain);
            prop_assert_eq!(grid.transpose(), Grid::from_fn(cols, rows, |pos| old(pos.col, pos.row)));
            prop_assert_eq!(grid.flip_rows(), Grid::from_fn(rows, cols, |pos| old(rows - 1 - pos.row, pos.col)));
            prop_assert_eq!(grid.flip_cols(), Grid::from_fn(rows, cols, |pos| old(pos.row, cols - 1 - pos.col)));
            prop_assert_eq!(grid.pad(margins, "pad".to_owned())?, with_margins(&plain, margins, "pad".to_owned()));
            prop_assert!(grid.indexed_iter().eq(plain.positions().map(|pos| (pos, &plain[pos]))));
            prop_assert!(grid.into_iter().eq(plain.as_slice()));
        }
        prop_assert!(plain.clone().into_iter().eq(plain.into_vec()));
    }
}

#[test]
fn indexed_cells_know_how_many_are_left() {
    let grid = Grid::new(2, 3, 0);
    let mut cells = grid.indexed_iter();
    for left in [6, 5, 4, 3, 2, 1, 0, 0] {
        assert_eq!(cells.size_hint(), (left, Some(left)));
        cells.next();
    }
}

#[test]
fn the_hash_depends_on_the_shape_and_on_the_cells() {
    let hasher = RandomState::new();
    let grids = [Grid::new(2, 3, 0), Grid::new(3, 2, 0), Grid::new(2, 3, 1)];
    assert!(grids.iter().map(|grid| hasher.hash_one(grid)).all_unique());
}

#[test]
fn a_window_of_a_window_changes_only_its_own_cells() {
    for (top, bottom, left, right) in iproduct!(0..=3, 0..=3, 0..=4, 0..=4) {
        let mut grid = Grid::new(5, 6, None);
        let mut inner = grid.window_mut(1..4, 1..5).unwrap();
        let window = inner.window_mut(top..bottom, left..right);
        assert_eq!(window.is_ok(), top <= bottom && left <= right);
        let Ok(mut window) = window else { continue };
        assert_eq!(window.shape(), (bottom - top, right - left));
        window.indexed_iter_mut().for_each(|(pos, cell)| *cell = Some(pos));
        let expected = |pos: Pos| {
            let is_inside =
                (top + 1..=bottom).contains(&pos.row) && (left + 1..=right).contains(&pos.col);
            is_inside.then(|| Pos::new(pos.row - top - 1, pos.col - left - 1))
        };
        assert_eq!(grid, Grid::from_fn(5, 6, expected));
    }
}

#[test]
fn a_window_off_the_grid_names_its_axis() {
    let grid = Grid::new(2, 3, 0);
    let rows = grid.window(1..3, ..).unwrap_err();
    assert_eq!(rows, GridError::RowRange { range: 1..3, rows: 2 });
    assert_eq!(rows.to_string(), "rows 1..3 are not a part of the grid's 0..2");
    assert_eq!(
        grid.crop(.., 4..),
        Err(GridError::ColRange { range: Range { start: 4, end: 3 }, cols: 3 })
    );
    assert!(grid.crop(..=usize::MAX, ..).is_err());
    assert!(Grid::new(usize::MAX, 0, 0).crop(..=usize::MAX, ..).is_err());
}

#[test]
fn empty_shapes_are_copied_at_once() {
    for (rows, cols) in EMPTY_SHAPES {
        let grid = Grid::new(rows, cols, 'x');
        assert_eq!(grid.transpose().shape(), (cols, rows));
        for copy in [grid.flip_rows(), grid.flip_cols(), grid.to_grid()] {
            assert_eq!(copy, grid);
        }
        assert!(grid.crop(.., ..).unwrap() == grid && grid.pad(0, 'o').unwrap() == grid);
        assert_eq!(grid.indexed_iter().len(), 0);
        assert_eq!(grid.into_iter().len(), 0);
    }
}

#[test]
fn padding_past_the_limit_is_refused() {
    for width in [50_000, usize::MAX / 2, usize::MAX] {
        assert_matches!(Grid::new(2, 2, 0).pad(width, 1), Err(GridError::TooLarge { .. }));
        assert_matches!(Mask::new(2, 2).pad(width, true), Err(GridError::TooLarge { .. }));
    }
}

use crate::testing::{grid_oracle::assert_same, *};
use gridperm::grid::{GridError, MAX_CELLS};
use gridperm::{Grid, Mask, Pos, Topology};
use proptest::prelude::*;
use std::hash::{BuildHasher, RandomState};

#[test]
fn shapes_past_the_limit_are_refused_before_any_allocation() {
    for (rows, cols) in [(usize::MAX, 2), (MAX_CELLS / 2 + 1, 2), (1_000_000_000, 1_000_000_000)] {
        let too_large = GridError::TooLarge { rows, cols };
        assert_eq!(Grid::from_vec(rows, cols, vec![0]).unwrap_err(), too_large);
        assert_eq!(Grid::view(rows, cols, cols, &[0]).unwrap_err(), too_large);
        assert_eq!(Grid::from_rows((0..rows).map(|_| 0..cols)).unwrap_err(), too_large);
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
fn neighbours_and_offsets_follow_the_topology() {
    for (size, space) in [(1, 1), (1, 3), (2, 1), (3, 4)]
        .into_iter()
        .flat_map(|size| Space::all().into_iter().map(move |space| (size, space)))
    {
        let grid = Grid::from_fn(size.0, size.1, |_| ());
        for pos in grid.positions() {
            assert!(
                grid.neighbours(pos, space.topology()).eq(space.neighbours(size, pos).flatten())
            );
            for by in [(0, 0), (-7, 2), (1, -9), (isize::MIN, 0), (0, isize::MAX - 9)] {
                assert_eq!(grid.offset(pos, by, space.topology()), space.step(size, pos, by));
            }
        }
        assert_eq!(grid.neighbours((size.0, 0), space.topology()).count(), 0);
        assert_eq!(grid.offset((size.0, 0), (-1, 0), space.topology()), None);
    }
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
    fn mask_algebra_is_cell_by_cell(a in any_grid(5, 200)) {
        let (rows, cols) = (a.rows(), a.cols());
        let b = Board::Random(50).grid(rows, cols);
        let (left, mut right) = (Mask::from_fn(rows, cols, |pos| a[pos]), !Mask::new(rows, cols));
        for pos in b.positions() {
            prop_assert!(right.set(pos, b[pos]));
        }
        let each = |cell: fn(bool, bool) -> bool| Grid::from_fn(rows, cols, |p: Pos| cell(a[p], b[p]));
        assert_same(&(&left & &right), &each(|a, b| a & b));
        assert_same(&(&left | &right), &each(|a, b| a | b));
        assert_same(&(&left ^ &right), &each(|a, b| a ^ b));
        assert_same(&!&left, &each(|a, _| !a));
        right.extend(&left);
        assert_same(&right, &each(|a, b| a | b));
    }
}

#[test]
fn a_panic_while_extending_a_mask_keeps_the_positions_before_it() {
    let mut mask = Mask::new(2, 3);
    catch_panic(|| mask.extend([(0, 1), (2, 0), (1, 1)]));
    assert!(mask.iter().eq([Pos::new(0, 1)]));
}

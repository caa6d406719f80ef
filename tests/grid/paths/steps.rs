//! `distances`, `distances_by`, `flood_by` and the reusable `Distances`.

use crate::testing::path_oracle::{check_tree, scatter};
use crate::testing::region_oracle as oracle;
use crate::testing::*;
use gridperm::grid::Distances;
use gridperm::{Grid, Mask, Pos, Topology};
use proptest::prelude::*;
use std::collections::BTreeMap;

/// What the oracle is asked.
struct Search<'a> {
    size: (usize, usize),
    seeds: &'a [Pos],
    space: Space,
    limit: u32,
    can_step: &'a dyn Fn(Pos, Pos) -> bool,
}

impl Search<'_> {
    fn expected(&self) -> BTreeMap<Pos, u32> {
        let mut reached = oracle::search(self.size, self.seeds, self.space, self.can_step);
        reached.retain(|_, distance| *distance <= self.limit);
        reached
    }

    fn assert_found_by(&self, all: &[&Distances]) {
        let expected = self.expected();
        let grid = Grid::from_fn(self.size.0, self.size.1, |pos| expected.get(&pos).copied());
        for found in all {
            assert_eq!(found.to_grid(), grid, "{:?} from {:?}", self.space, self.seeds);
            assert_eq!(found.max(), expected.values().max().copied());
            let starts_at = |pos, steps| steps == 0 && self.seeds.contains(&pos);
            check_tree(found, starts_at, |from, so_far, to, total| {
                let is_neighbour =
                    self.space.neighbours(self.size, from).any(|next| next == Some(to));
                is_neighbour && (self.can_step)(from, to) && total == so_far + 1
            });
        }
    }
}

/// Checks every way to search over the open cells. `reused` brings the last search with it.
fn check(grid: &Grid<bool>, seeds: &[Pos], space: Space, reused: &mut Distances) {
    let (size, topology) = ((grid.rows(), grid.cols()), space.topology());
    let (buffer, stride) = padded(grid, true);
    let view = Grid::view(size.0, size.1, stride, &buffer).unwrap();
    reused.measure(&view, seeds, topology, u32::MAX, |&open| open).unwrap();
    let by_cell = grid.distances(seeds, topology, |&open| open).unwrap();
    let by_step = view.distances_by(seeds, topology, |_, to| grid[to]).unwrap();
    let search = Search { size, seeds, space, limit: u32::MAX, can_step: &|_, to| grid[to] };
    let mask = grid.mask(|&open| open);
    let of_mask = mask.distances(seeds, topology).unwrap();
    search.assert_found_by(&[&by_cell, &by_step, &of_mask, reused]);
    let flooded = mask.flood_by(seeds, topology, |_, to| grid[to]).unwrap();
    assert!(flooded.iter().eq(search.expected().into_keys()));
}

#[test]
fn every_small_grid_in_every_topology() {
    let mut reused = Distances::new();
    for (grid, seed) in every_small_grid(9).zip(0..) {
        for space in Space::all() {
            check(&grid, &scatter(grid.shape(), 1, seed), space, &mut reused);
        }
    }
}

#[test]
fn every_kind_of_board() {
    let mut reused = Distances::new();
    for space in Space::all() {
        for board in Board::ALL {
            for (rows, cols) in [(41, 67), (7, 256), (1, 300), (300, 1), (2, 150)] {
                check(&board.grid(rows, cols), &[Pos::new(0, 0)], space, &mut reused);
            }
        }
    }
}

#[test]
fn a_large_ragged_board() {
    let (grid, mut reused) = (Board::Random(70).grid(120, 150), Distances::new());
    for space in Space::all() {
        check(&grid, &scatter(grid.shape(), 5, 1), space, &mut reused);
    }
}

#[test]
fn a_large_board_that_is_all_within_a_step_of_the_seeds() {
    let grid = Grid::new(60, 70, true);
    let seeds = Vec::from_iter(grid.positions().filter(|pos| pos.row % 3 == 1));
    check(&grid, &seeds, Space::FOUR, &mut Distances::new());
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_seeds(grid in any_grid(50, 70), seeds in 0..300_usize, space in any_space()) {
        check(&grid, &scatter(grid.shape(), seeds, 2), space, &mut Distances::new());
    }

    #[test]
    fn one_value_serves_any_searches_in_turn(
        searches in prop::collection::vec(
            (any_grid(70, 70), 0..4_usize, any_space(), 0..30_u32, any::<u64>()),
            1..6,
        ),
    ) {
        let mut reused = Distances::new();
        for (grid, seeds, space, limit, seed) in searches {
            let (size, seeds) = ((grid.rows(), grid.cols()), &scatter(grid.shape(), seeds, seed));
            reused.measure(&grid, seeds, space.topology(), limit, |&open| open).unwrap();
            let search = Search { size, seeds, space, limit, can_step: &|_, to| grid[to] };
            search.assert_found_by(&[&reused]);

            let walls = grid.mask(|&open| !open);
            reused.measure(&walls, seeds, space.topology(), limit, |&wall| !wall).unwrap();
            search.assert_found_by(&[&reused]);

            let key = |pos: Pos| pos.row * 100 + pos.col;
            let one_way = |from, to| noise(seed, key(from) * 10_000 + key(to)) % 10 < 7;
            reused.measure_by(&grid, seeds, space.topology(), limit, one_way).unwrap();
            Search { can_step: &one_way, ..search }.assert_found_by(&[&reused]);

            let unlimited = walls.distances_by(seeds, space.topology(), one_way).unwrap();
            Search { can_step: &one_way, limit: u32::MAX, ..search }.assert_found_by(&[&unlimited]);

            let flooded = grid.flood_by(seeds, space.topology(), one_way).unwrap();
            assert!(flooded.iter().eq(oracle::search(size, seeds, space, one_way).into_keys()));
        }
    }
}

#[test]
fn a_kept_search_reads_a_grid_or_a_mask_through_any_pointer() {
    struct Ground {
        is_open: bool,
    }
    let grid = std::rc::Rc::new(Grid::from_fn(1, 5, |pos| Ground { is_open: pos.col != 3 }));
    let mask = Box::new(grid.mask(|ground| ground.is_open));
    let mut found = Distances::new();
    found.measure(&grid, [(0, 0)], Topology::FOUR, 9, |ground| ground.is_open).unwrap();
    assert_eq!(found.count(), 3);
    for (open, count) in [([false, true], 3), ([true, true], 5), ([false, false], 1)] {
        found.measure(&mask, [(0, 0)], Topology::FOUR, 9, |&set| open[usize::from(set)]).unwrap();
        assert_eq!(found.count(), count);
    }
}

#[test]
fn a_flood_by_steps_starts_on_any_row() {
    for cols in [1, 3, 8, 64, 70] {
        let grid = Grid::new(300, cols, ());
        let rows = 131..197;
        let flooded = grid.flood_by([(150, 0)], Topology::FOUR, |_, to| rows.contains(&to.row));
        assert!(flooded.unwrap().iter().eq(grid.positions().filter(|pos| rows.contains(&pos.row))));
    }
}

#[test]
fn a_seed_is_at_distance_0_even_on_a_wall() {
    let grid = Grid::from_rows([[false, true, false]]).unwrap();
    let found = grid.distances([(0, 0), (0, 0)], Topology::FOUR, |&open| open).unwrap();
    assert_eq!(found.to_grid().into_vec(), [Some(0), Some(1), None]);
    assert_eq!(found.path_to((0, 0)), Some(vec![Pos::new(0, 0)]));
    assert_eq!((found.get((0, 3)), found.path_to((1, 0))), (None, None));
}

#[test]
fn empty_grids_have_no_distances() {
    for (rows, cols) in EMPTY_SHAPES {
        let (grid, none) = (Grid::from_fn(rows, cols, |_| ()), Mask::new(rows, cols));
        for topology in Space::all().into_iter().map(Space::topology) {
            let found = grid.distances(&none, topology, |_| true).unwrap();
            assert_eq!((found.count(), found.max(), found.iter().next()), (0, None, None));
            assert_eq!(found.to_grid(), grid.map(|_| None));
            assert_eq!(grid.flood_by(&none, topology, |_, _| true).unwrap(), none);
            assert!(grid.distances([(0, 0)], topology, |_| true).is_err());
        }
    }
}

#[test]
fn a_seed_off_the_grid_names_its_axis_and_changes_nothing() {
    let (grid, mut found) = (Grid::from_fn(3, 5, |_| ()), Distances::new());
    found.measure(&grid, [(1, 1)], Topology::FOUR, 1, |_| true).unwrap();
    let before = found.to_grid();
    for (seed, missing) in [((3, 4), "row 3"), ((2, 5), "column 5")] {
        let error = found.measure(&grid, [(0, 0), seed], Topology::FOUR, 9, |_| true).unwrap_err();
        assert!(error.to_string().ends_with(missing));
        assert_eq!((found.to_grid(), found.iter().count()), (before.clone(), 5));
        assert_eq!(grid.flood_by([seed], Topology::FOUR, |_, _| true), Err(error));
    }
}

#[test]
fn a_range_of_85_cells_looks_at_85_cells() {
    let (map, mut range) = (Grid::from_fn(512, 512, |_| ()), Distances::new());
    let mut looks = 0;
    let open = |_: &()| {
        looks += 1;
        true
    };
    range.measure(&map, [(200, 300)], Topology::FOUR, 6, open).unwrap();
    assert_eq!((range.count(), looks), (85, 84));
}

#[test]
fn a_panic_in_the_test_leaves_no_cell_reached() {
    let grid = Grid::from_fn(60, 70, |pos| pos.row);
    let mut found = Distances::new();
    for (fatal_row, by_step) in [(3, false), (59, false), (3, true), (59, true)] {
        let open = |&row: &usize| row != fatal_row || panic!("a caller's fault");
        catch_panic(|| match by_step {
            false => found.measure(&grid, [(0, 0)], Topology::FOUR, u32::MAX, open),
            true => found.measure_by(&grid, [(0, 0)], Topology::FOUR, 99, |_, to| open(&to.row)),
        });
        assert_eq!((found.count(), found.max(), found.iter().next()), (0, None, None));
        assert!(
            grid.positions().all(|pos| found.get(pos).is_none() && found.path_to(pos).is_none())
        );

        found.measure(&grid, [(0, 0)], Topology::EIGHT, 1, |_| true).unwrap();
        assert_eq!(found.to_grid().mask(Option::is_some).count(), 4);
    }
}

#[test]
fn a_panic_in_the_seeds_changes_nothing() {
    let grid = Grid::from_fn(3, 5, |_| ());
    let mut found = grid.distances([(1, 1)], Topology::FOUR, |_| true).unwrap();
    let seeds = (0..3).map(|row| if row < 2 { (row, 0) } else { panic!("a caller's fault") });
    catch_panic(|| {
        found.measure(&Grid::from_fn(9, 9, |_| ()), seeds, Topology::EIGHT, 1, |_| true)
    });
    let space = Space::all()[0];
    let seeds = &[Pos::new(1, 1)];
    let search = Search { size: (3, 5), seeds, space, limit: u32::MAX, can_step: &|_, _| true };
    search.assert_found_by(&[&found]);
}

/// Checks that, on open ground, each path has the fewest diagonals of any shortest one.
fn check_diagonals(size: (usize, usize), seeds: &[Pos], space: Space) {
    let grid = Grid::from_fn(size.0, size.1, |_| ());
    let gap = |a: usize, b: usize, len: usize, wraps: bool| {
        if wraps { a.abs_diff(b).min(len - a.abs_diff(b)) } else { a.abs_diff(b) }
    };
    let steps_and_diagonals = |from: Pos, to: Pos| {
        let down = gap(from.row, to.row, size.0, space.wraps_rows);
        let across = gap(from.col, to.col, size.1, space.wraps_cols);
        (down.max(across), down.min(across))
    };
    let by_cell = grid.distances(seeds, space.topology(), |_| true).unwrap();
    let by_step = grid.distances_by(seeds, space.topology(), |_, _| true).unwrap();
    for end in grid.positions() {
        let fewest = seeds.iter().map(|&seed| steps_and_diagonals(seed, end)).min();
        for path in [&by_cell, &by_step].map(|found| found.path_to(end).unwrap()) {
            let diagonals = path.windows(2).map(|step| steps_and_diagonals(step[0], step[1]).1);
            assert_eq!(Some((path.len() - 1, diagonals.sum())), fewest, "{path:?} in {space:?}");
        }
    }
}

#[test]
fn paths_from_any_two_seeds_take_no_needless_diagonal() {
    for space in Space::all().into_iter().filter(|space| space.diagonals) {
        for size in [(1, 5), (2, 5), (6, 7)] {
            let cells: Vec<_> = Grid::from_fn(size.0, size.1, |_| ()).positions().collect();
            for (&one, &other) in itertools::iproduct!(&cells, &cells) {
                check_diagonals(size, &[one, other], space);
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn paths_from_many_seeds_take_no_needless_diagonal(
        grid in any_grid(60, 60), seeds in 1..12_usize, space in any_space(), seed: u64,
    ) {
        let space = Space { diagonals: true, ..space };
        check_diagonals((grid.rows(), grid.cols()), &scatter(grid.shape(), seeds, seed), space);
    }
}

#[test]
fn a_path_along_a_row_stays_on_it() {
    let field = Grid::from_fn(11, 21, |_| ());
    let steps = field.distances([(5, 0)], Topology::EIGHT, |_| true).unwrap();
    assert_eq!(steps.path_to((5, 20)), Some((0..=20).map(|col| Pos::new(5, col)).collect()));
}

#[test]
fn a_corridor_of_a_million_cells_needs_no_stack() {
    let corridor = Board::Snake.grid(1001, 2001);
    let (cells, end) = (corridor.mask(|&open| open), (1000, 2000));
    on_a_small_stack(|| {
        let found = corridor.distances([(0, 0)], Topology::FOUR, |&open| open).unwrap();
        assert_eq!(found.path_to(end).unwrap().len(), cells.count());
        assert!(corridor.flood_by([end], Topology::FOUR, |_, to| corridor[to]).unwrap() == cells);
    });
}

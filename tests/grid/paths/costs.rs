//! `costs`, and a `CostSearch` from seeds.

use crate::testing::path_oracle::{Case, any_case, scatter};
use crate::testing::*;
use gridperm::grid::{CostSearch, Distances, GridError, Moves, Seed};
use gridperm::{Grid, Mask, Pos, Topology};
use proptest::prelude::*;
use std::assert_matches;

fn none(case: &Case) -> Mask {
    case.map.mask(|_| false)
}

#[test]
fn every_small_map_of_walls_and_three_costs() {
    let mut kept = Distances::new();
    for (rows, cols) in [(1, 1), (1, 4), (4, 1), (2, 2), (1, 2)] {
        for digits in 0..4_usize.pow((rows * cols) as u32) {
            let cost = |pos: Pos| {
                [None, Some(0), Some(1), Some(3)][digits >> (2 * (pos.row * cols + pos.col)) & 3]
            };
            for space in Space::all() {
                let plain = Case::new(Grid::from_fn(rows, cols, cost), space);
                let octile = Case { step_costs: (2, 3), cuts_corners: false, ..plain.clone() };
                let rising = Case { is_rising: true, ..plain.clone() };
                for case in [plain, octile, rising] {
                    case.check_search(&[(Pos::new(0, 0), 0)], &none(&case), &mut kept);
                    case.check_path(Pos::new(0, 0), Pos::new(rows - 1, cols - 1));
                }
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn one_value_serves_any_searches_in_turn(
        searches in prop::collection::vec(
            (any_case(14, 14), 0..5_usize, prop_oneof![Just(1), Just(30), Just(u32::MAX)], 0..3_usize, any::<u64>()),
            1..5,
        ),
    ) {
        let mut kept = Distances::new();
        for (case, seeds, start_costs, goals, seed) in searches {
            let cost = |n: usize| noise(seed, 99 + n) as u32 % start_costs;
            let seeds: Vec<_> = scatter(case.map.shape(), seeds, seed).into_iter().zip((0..).map(cost)).collect();
            let mut goal_cells = none(&case);
            goal_cells.extend(scatter(case.map.shape(), goals, !seed));
            case.check_search(&seeds, &goal_cells, &mut kept);

            // A search by steps shares the buffers.
            if seed % 3 == 0 {
                kept.measure(&case.map, [(0, 0)], case.space.topology(), u32::MAX, Option::is_some).unwrap();
                prop_assert_eq!(kept.to_mask(), case.map.flood([(0, 0)], case.space.topology(), Option::is_some).unwrap());
            }
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn many_seeds_on_a_larger_map(case in any_case(40, 300), seeds in 1..400_usize) {
        let seeds: Vec<_> = scatter(case.map.shape(), seeds, 5).into_iter().map(|pos| (pos, 0)).collect();
        case.check_search(&seeds, &none(&case), &mut Distances::new());
    }
}

#[test]
fn unit_costs_are_distances() {
    let open = Board::Random(70).grid(30, 40);
    for topology in Space::all().into_iter().map(Space::topology) {
        let costs = open.costs([(9, 9)], topology, |&open| open.then_some(1)).unwrap();
        assert_eq!(
            costs.to_grid(),
            open.distances([(9, 9)], topology, |&open| open).unwrap().to_grid()
        );
    }
}

#[test]
fn the_highest_total_fits_and_one_more_is_an_error() {
    let road = Grid::from_rows([[0, u32::MAX - 1, 1, 0, 1]]).unwrap();
    let search = || CostSearch::by_cell(&road, Topology::FOUR, |&cost| Some(cost));
    let error = search().run([(0, 0)]).unwrap_err();
    assert_eq!(error, GridError::CostOverflow { pos: Pos::new(0, 4) });
    assert!(error.to_string().contains("(0, 4) is over 4294967295"));

    let within = search().limit(u32::MAX).run([(0, 0)]).unwrap();
    assert_eq!([3, 4].map(|col| within.get((0, col))), [Some(u32::MAX), None]);
    assert_eq!(search().path((0, 0), (0, 3)).unwrap().unwrap().1, u32::MAX);
    assert!(search().path((0, 0), (0, 4)).is_err());
}

#[test]
fn a_dear_step_that_no_cell_needs_is_no_overflow() {
    let moves = Moves::from(Topology::EIGHT).step_costs(1, u32::MAX);
    assert_eq!(
        Grid::new(3, 3, 2).costs([(0, 0)], moves, |&cost| Some(cost)).unwrap().max(),
        Some(8)
    );
}

#[test]
fn a_seed_keeps_its_cell_on_a_tie_and_loses_it_to_a_cheaper_path() {
    let seeds = [((0, 0), 0), ((0, 2), 2), ((0, 4), 5)];
    let found = Grid::new(1, 5, ()).costs(seeds, Topology::FOUR, |_| Some(1)).unwrap();
    assert_eq!([1, 2, 3, 4].map(|col| found.seed_of((0, col)).unwrap().col), [0, 2, 2, 2]);
}

#[test]
fn water_shares_level_ground_evenly() {
    for height in [0, 7, 5000, u32::MAX] {
        let plain = Grid::new(9, 40, height);
        let seeds = [(4, 3), (4, 30)];
        let by_cell = CostSearch::by_cell(&plain, Topology::FOUR, |&h| Some(h)).rising().run(seeds);
        let by_step = CostSearch::by_step(&plain, Topology::FOUR, |_, to, _| Some(plain[to]))
            .rising()
            .run(seeds);
        for basins in [by_cell.unwrap(), by_step.unwrap()] {
            assert!(plain.positions().all(|pos| basins.seed_of(pos) == Some(seeds[usize::from(pos.col > 16)].into())));
        }
    }
}

#[test]
fn paths_on_open_ground_take_no_needless_diagonal() {
    let (field, start) = (Grid::new(13, 17, ()), Pos::new(5, 7));
    let by_cell = field.costs([start], Topology::EIGHT, |_| Some(3)).unwrap();
    let by_step =
        CostSearch::by_step(&field, Topology::EIGHT, |_, _, _| Some(3)).run([start]).unwrap();
    let mut water = CostSearch::by_cell(&field, Topology::EIGHT, |_| Some(3)).rising();
    let levels = water.run([start]).unwrap();
    for end in field.positions() {
        let wet = water.path(start, end).unwrap().map(|(path, _)| path);
        let single = field.path(start, end, Topology::EIGHT, |_| true).unwrap();
        for path in [by_cell.path_to(end), by_step.path_to(end), levels.path_to(end), wet, single]
            .map(Option::unwrap)
        {
            let diagonals = path
                .windows(2)
                .filter(|step| step[0].row != step[1].row && step[0].col != step[1].col);
            assert_eq!(diagonals.count(), end.row.abs_diff(5).min(end.col.abs_diff(7)), "{path:?}");
        }
    }
}

#[test]
fn a_limit_or_a_goal_spares_the_rest_of_the_map() {
    let (map, looks) = (Grid::new(512, 512, ()), std::cell::Cell::new(0));
    let cost = |_: &()| {
        looks.set(looks.get() + 1);
        Some(2)
    };
    let search = || CostSearch::by_cell(&map, Topology::FOUR, cost);
    assert_eq!(search().limit(12).run([(200, 300)]).unwrap().count(), 85);
    assert_eq!(search().until(|pos| pos.row == 206).run([(200, 300)]).unwrap().max(), Some(12));
    assert!(looks.get() < 250);
}

#[test]
fn a_search_can_be_copied_and_leaves_its_map_free_to_change() {
    let mut map = Grid::from_rows([[1, 2, 3]]).unwrap();
    let search = CostSearch::by_cell(&map, Topology::FOUR, |&cost| Some(cost));
    let seeds = [Seed { pos: Pos::new(0, 0), cost: 0 }];
    let [near, far] = [2, 5].map(|limit| search.limit(limit).run(&seeds[..]).unwrap());
    near.copy_from_seeds(&mut map).unwrap();
    assert_eq!((map.into_vec(), far.count()), (vec![1, 1, 3], 3));
}

#[test]
fn a_seed_off_the_grid_changes_nothing() {
    let grid = Grid::new(3, 5, ());
    let mut search = CostSearch::by_cell(&grid, Topology::FOUR, |_| Some(2));
    let mut kept = search.run([(1, 1)]).unwrap();
    let before = kept.to_grid();
    assert_matches!(search.run_into([(0, 0), (3, 0)], &mut kept), Err(GridError::OffGrid { .. }));
    assert_eq!(kept.to_grid(), before);
    search.run_into([(2, 4)], &mut kept).unwrap();
    assert_eq!(kept.get((0, 0)), Some(12));
}

#[test]
fn a_panic_in_the_costs_leaves_no_cell_reached() {
    let case = Case::new(Grid::new(20, 20, Some(1)), Space::FOUR);
    let mut kept = Distances::new();
    let cost = |_, to: Pos, _| if to.row < 9 { Some(1) } else { panic!("a caller's fault") };
    catch_panic(|| {
        CostSearch::by_step(&case.map, Topology::FOUR, cost).run_into([(0, 0)], &mut kept)
    });
    assert_eq!((kept.count(), kept.get((0, 0))), (0, None));
    case.check_search(&[(Pos::new(19, 0), 0)], &none(&case), &mut kept);
}

#[test]
fn empty_grids_have_no_costs_and_no_paths() {
    for (rows, cols) in EMPTY_SHAPES {
        let grid = Grid::new(rows, cols, ());
        let found = grid.costs(Mask::new(rows, cols), Topology::EIGHT, |_| Some(1)).unwrap();
        assert_eq!(
            (found.max(), found.nearest_first().len(), found.to_mask().shape()),
            (None, 0, (rows, cols))
        );
        assert!(grid.path((0, 0), (0, 0), Topology::FOUR, |_| true).is_err());
    }
}

#[test]
fn a_result_can_be_cloned_and_read_from_other_threads() {
    let found =
        Grid::new(40, 40, ()).distances([(0, 0), (39, 39)], Topology::FOUR, |_| true).unwrap();
    let before_seeds = found.clone();
    let seed = std::thread::scope(|scope| scope.spawn(|| found.seed_of((30, 30))).join().unwrap());
    assert_eq!(
        [seed, before_seeds.seed_of((30, 30)), found.clone().seed_of((30, 30))],
        [Some(Pos::new(39, 39)); 3]
    );
}

#[test]
fn debug_shows_the_rules_of_a_search_and_the_costs_that_it_found() {
    let map = Grid::from_rows([[1, 2, 9]]).unwrap();
    let mut search = CostSearch::by_cell(&map, Topology::FOUR, |&cost| Some(cost)).limit(7);
    let shown = format!("{search:?}");
    assert!(shown.starts_with("CostSearch {") && shown.contains("Some(7)"), "{shown}");
    let found = search.run([(0, 0)]).unwrap();
    assert_eq!(format!("{found:?}"), "Distances(Grid 1 x 3 [[Some(0), Some(2), None]])");
}

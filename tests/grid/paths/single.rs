//! Single paths, over open cells and over terrain.

use crate::testing::path_oracle::{Case, any_case, scatter};
use crate::testing::*;
use gridperm::grid::{CostSearch, GridError, Moves};
use gridperm::{Grid, Pos, Topology};
use proptest::prelude::*;
use proptest::sample::select;

/// Checks the paths from one cell to each of `ends`, on a grid and on its mask.
fn check_open_cells(
    open: &Grid<bool>,
    case: &Case,
    from: Pos,
    ends: impl IntoIterator<Item = Pos>,
) {
    let least = case.least_costs(&[(from, 0)]);
    let mask = open.mask(|&open| open);
    for to in ends {
        let path = open.path(from, to, case.moves(), |&open| open).unwrap();
        assert_eq!(path, mask.path(from, to, case.moves()).unwrap());
        let found = path.map(|path| (path[0], path[path.len() - 1], case.cost_of(&path)));
        assert_eq!(found, least[to].map(|cost| (from, to, Some(cost))), "{from} to {to}: {case:?}");
    }
}

fn over_open_cells(
    open: &Grid<bool>,
    space: Space,
    step_costs: (u32, u32),
    cuts_corners: bool,
) -> Case {
    Case { step_costs, cuts_corners, ..Case::new(open.map(|&open| open.then_some(1)), space) }
}

#[test]
fn every_small_grid_by_jumps() {
    for open in every_small_grid(12).filter(|open| open.rows() > 2 && open.cols() > 2) {
        for cuts_corners in [false, true] {
            let case = over_open_cells(&open, Space::EIGHT, (2, 3), cuts_corners);
            check_open_cells(&open, &case, Pos::new(0, 0), open.positions());
        }
    }
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn any_terrain(case in any_case(12, 12), seed: u64) {
        for ends in scatter(case.map.shape(), 6, seed).chunks(2) {
            case.check_path(ends[0], ends[1]);
        }
    }

    /// Runs of over 55 cells take several looks, along rows and along columns.
    #[test]
    fn any_map_by_jumps(
        (rows, cols) in prop_oneof![(1..25_usize, 1..25_usize), (1..6_usize, 1..190_usize), (1..190_usize, 1..6_usize)],
        walls in select(vec![0, 1, 5, 15, 30, 45]),
        step_costs in select(vec![(2, 3), (3, 4), (3, 5), (100, 101), (100, 199)]),
        cuts_corners: bool,
        seed: u64,
    ) {
        let open = Grid::from_fn(rows, cols, |pos| noise(seed, pos.row * cols + pos.col) % 100 >= walls);
        let case = over_open_cells(&open, Space::EIGHT, step_costs, cuts_corners);
        let ends = scatter((rows, cols), 20, !seed);
        check_open_cells(&open, &case, ends[0], ends.clone());
    }
}

#[test]
fn near_and_far_goals_on_every_kind_of_board() {
    for board in Board::ALL {
        let open = board.grid(110, 130);
        for space in [Space::FOUR, Space::SIX.wrapping(), Space::EIGHT, Space::EIGHT.wrapping()] {
            let ends = [(0, 3), (2, 2), (109, 129), (55, 60)].map(Pos::from);
            check_open_cells(
                &open,
                &over_open_cells(&open, space, (5, 7), false),
                Pos::new(0, 0),
                ends,
            );
        }
    }
}

/// Jumps are right only for some costs, on a map whose open cells all cost the same.
#[test]
fn level_maps_under_every_ratio_of_step_costs() {
    let open = Board::Random(80).grid(12, 14);
    let ends = scatter(open.shape(), 12, 1);
    for (cost, diagonal, cuts_corners) in itertools::iproduct!(0..3, 0..8, [false, true]) {
        let level = Case::new(open.map(|&open| open.then_some(cost)), Space::EIGHT);
        let case = Case { step_costs: (2, diagonal), cuts_corners, ..level };
        ends.chunks(2).for_each(|ends| case.check_path(ends[0], ends[1]));
    }
}

#[test]
fn a_free_road_far_from_the_straight_line_is_found() {
    let map = Grid::from_fn(100, 100, |pos| if pos.row == 0 { 0 } else { 9 });
    let found =
        CostSearch::by_cell(&map, Topology::FOUR, |&cost| Some(cost)).path((30, 0), (30, 99));
    assert_eq!(found.unwrap().unwrap().1, 9 * (29 + 30));
}

#[test]
fn a_mask_behind_a_pointer_is_terrain_under_any_two_costs() {
    let mask = Box::new(Board::Random(70).grid(12, 14).mask(|&open| open));
    let ends = scatter(mask.shape(), 12, 1);
    let costs = [None, Some(0), Some(1), Some(3)];
    for (clear, set) in itertools::iproduct!(costs, costs) {
        let cost = |&is_set: &bool| if is_set { set } else { clear };
        let case = Case { step_costs: (2, 3), ..Case::new(mask.to_grid().map(cost), Space::EIGHT) };
        for &[from, to] in ends.array_windows() {
            let found = CostSearch::by_cell(&mask, case.moves(), cost).path(from, to).unwrap();
            let least = case.least_costs(&[(from, 0)])[to];
            assert_eq!(found.map(|(path, _)| case.cost_of(&path)), least.map(Some), "{case:?}");
        }
    }
}

#[test]
fn a_short_path_looks_only_at_the_cells_beside_it() {
    let field = Grid::new(2000, 2000, ());
    for topology in Space::all().into_iter().map(Space::topology) {
        let mut looks = 0;
        let open = |_: &()| {
            looks += 1;
            true
        };
        let path = field.path((1000, 1000), (1004, 1006), topology, open).unwrap().unwrap();
        assert!(looks <= path.len() * topology.steps().len(), "{looks} looks in {topology:?}");
    }
}

#[test]
fn a_path_may_start_on_a_wall_but_not_end_on_one() {
    let open = Grid::from_rows([[false, true, false]]).unwrap();
    let path = |to| {
        open.path((0, 0), (0, to), Topology::FOUR, |&open| open).unwrap().map(|path| path.len())
    };
    assert_eq!([0, 1, 2].map(path), [Some(1), Some(2), None]);
}

#[test]
fn an_end_off_the_grid_is_named() {
    let grid = Grid::new(3, 5, ());
    let error = Err(GridError::OffGrid { pos: Pos::new(3, 0), rows: 3, cols: 5 });
    assert_eq!(grid.path((3, 0), (0, 0), Topology::FOUR, |_| true), error);
    assert_eq!(grid.path((0, 0), (3, 0), Topology::FOUR, |_| true), error);
}

#[test]
fn a_corridor_needs_no_stack() {
    let corridor = Board::Snake.grid(301, 401);
    let octile = Moves::from(Topology::EIGHT).step_costs(2, 3).cut_corners(false);
    on_a_small_stack(|| {
        for moves in [Topology::FOUR.into(), octile] {
            let path = corridor.path((0, 0), (300, 400), moves, |&open| open).unwrap().unwrap();
            let costs = corridor.costs([(0, 0)], moves, |&open| open.then_some(1)).unwrap();
            assert_eq!(Some(path), costs.path_to((300, 400)));
        }
    });
}

//! Least costs by relaxing steps until nothing changes, and the checks that hold the crate to them.

use super::{Space, any_space, noise};
use gridperm::grid::{CostSearch, Distances, GridError, Moves, Terrain};
use gridperm::{Grid, Mask, Pos};
use proptest::prelude::*;
use proptest::sample::select;
use std::collections::VecDeque;

/// A map, and every option of a search on it.
#[derive(Clone, Debug)]
pub struct Case {
    /// The cost of entering each cell.
    pub map: Grid<Option<u32>>,
    pub space: Space,
    /// Straight, then diagonal.
    pub step_costs: (u32, u32),
    pub cuts_corners: bool,
    pub is_rising: bool,
    pub min_cost: u32,
    pub limit: Option<u32>,
    /// If set, costs go by step, and this seeds which steps are barred and until when they are open.
    pub gates: Option<u64>,
}

impl Case {
    pub fn new(map: Grid<Option<u32>>, space: Space) -> Self {
        Self {
            map,
            space,
            step_costs: (1, 1),
            cuts_corners: true,
            is_rising: false,
            min_cost: 0,
            limit: None,
            gates: None,
        }
    }

    pub fn moves(&self) -> Moves {
        let (straight, diagonal) = self.step_costs;
        Moves::from(self.space.topology())
            .step_costs(straight, diagonal)
            .cut_corners(self.cuts_corners)
    }

    fn entering(&self, from: Pos, to: Pos, so_far: u128) -> Option<u32> {
        let key = |pos: Pos| pos.row * 1000 + pos.col;
        let is_open = |seed| match noise(seed, key(from) * 1_000_000 + key(to)) % 100 {
            0..10 => false,
            closes @ 10..40 => so_far < closes as u128,
            _ => true,
        };
        self.map[to].filter(|_| self.gates.is_none_or(is_open))
    }

    /// Each step from a cell that costs `so_far`: where it leads, and the total there.
    fn steps(&self, from: Pos, so_far: u128) -> impl Iterator<Item = (Pos, u128)> {
        let enter = move |by| {
            let to = self.space.step(self.map.shape(), from, by)?;
            Some((to, u128::from(self.entering(from, to, so_far)?.max(self.min_cost))))
        };
        self.space.steps().filter_map(move |(down, right)| {
            let (to, cost) = enter((down, right))?;
            let is_diagonal = self.space.diagonals && down != 0 && right != 0;
            if is_diagonal && !self.cuts_corners {
                enter((down, 0)).and(enter((0, right)))?;
            }
            let step_cost = if is_diagonal { self.step_costs.1 } else { self.step_costs.0 };
            Some((
                to,
                if self.is_rising {
                    so_far.max(cost)
                } else {
                    so_far + cost * u128::from(step_cost)
                },
            ))
        })
    }

    fn start_cost(&self, (pos, cost): (Pos, u32)) -> u128 {
        let own = self.map[pos].filter(|_| self.gates.is_none()).unwrap_or(0).max(self.min_cost);
        cost.max(if self.is_rising { own } else { 0 }).into()
    }

    pub fn least_costs(&self, seeds: &[(Pos, u32)]) -> Grid<Option<u128>> {
        let mut least = self.map.map(|_| None);
        let mut offers: VecDeque<_> =
            seeds.iter().map(|&seed| (seed.0, self.start_cost(seed))).collect();
        while let Some((pos, cost)) = offers.pop_front() {
            let is_allowed = self.limit.is_none_or(|limit| cost <= limit.into());
            if is_allowed && least[pos].is_none_or(|known| cost < known) {
                least[pos] = Some(cost);
                offers.extend(self.steps(pos, cost));
            }
        }
        least
    }

    fn with_options<C: Terrain>(&self, search: CostSearch<C>) -> CostSearch<C> {
        let search = if self.is_rising { search.rising() } else { search }.min_cost(self.min_cost);
        if let Some(limit) = self.limit { search.limit(limit) } else { search }
    }

    fn by_cell(&self) -> CostSearch<impl Terrain> {
        self.with_options(CostSearch::by_cell(&self.map, self.moves(), |&cost| cost))
    }

    fn by_step(&self) -> CostSearch<impl Terrain> {
        let cost = |from, to, so_far: u32| self.entering(from, to, so_far.into());
        self.with_options(CostSearch::by_step(&self.map, self.moves(), cost))
    }

    /// Searches into `kept`, which brings the last search with it, and checks all that it says.
    pub fn check_search(&self, seeds: &[(Pos, u32)], goals: &Mask, kept: &mut Distances) {
        let mut seen = Vec::new();
        let is_goal = |pos| {
            seen.push(pos);
            goals.contains(pos)
        };
        let outcome = match self.gates {
            None => self.by_cell().until(is_goal).run_into(seeds, kept),
            Some(_) => self.by_step().until(is_goal).run_into(seeds, kept),
        };
        let least = self.least_costs(seeds);
        let to_goal = goals.iter().filter_map(|goal| least[goal]).min();
        let dearest = to_goal.or(least.iter().copied().flatten().max());
        if dearest > Some(u32::MAX.into()) {
            let Err(GridError::CostOverflow { pos }) = outcome else {
                panic!("{self:?}: {outcome:?}")
            };
            return assert!(least[pos] > Some(u32::MAX.into()) && kept.count() == 0);
        }
        outcome.unwrap();

        // Of the cells that cost as much as the goal, any may have been reached.
        let expected = Grid::from_fn(least.rows(), least.cols(), |pos| {
            let is_reached =
                |&cost: &u128| to_goal.is_none_or(|goal| cost < goal) || kept.get(pos).is_some();
            least[pos].filter(is_reached).map(|cost| cost as u32)
        });
        assert_eq!(kept.to_grid(), expected, "{self:?} from {seeds:?}");
        assert_eq!(kept.max().map(u128::from), dearest);
        assert_eq!(kept.goal(), seen.last().copied().zip(to_goal.map(|cost| cost as u32)));
        assert_eq!(seen.iter().filter(|&&pos| goals[pos]).count(), kept.goal().iter().count());
        assert!(kept.nearest_first().map(|(pos, _)| pos).eq(seen));
        let starts_at = |pos, cost: u32| {
            seeds.iter().any(|&seed| seed.0 == pos && self.start_cost(seed) == cost.into())
        };
        check_tree(kept, starts_at, |from, so_far, to, total| {
            self.steps(from, so_far.into()).any(|step| step == (to, total.into()))
        });
    }

    pub fn check_path(&self, from: Pos, to: Pos) {
        let found = match self.gates {
            None => self.by_cell().path(from, to),
            Some(_) => self.by_step().path(from, to),
        };
        let least = self.least_costs(&[(from, 0)])[to];
        let context = || format!("{self:?} from {from} to {to}");
        let found = match found {
            Ok(found) => found,
            Err(error) => {
                assert!(matches!(error, GridError::CostOverflow { .. }) && self.limit.is_none());
                return assert!(
                    least.map_or(self.gates.is_some(), |cost| cost > u32::MAX.into()),
                    "{}",
                    context()
                );
            }
        };
        assert_eq!(found.as_ref().map(|(_, cost)| u128::from(*cost)), least, "{}", context());
        if let Some((path, _)) = found {
            assert_eq!((path[0], path[path.len() - 1]), (from, to));
            assert_eq!(self.cost_of(&path), least, "{path:?} in {}", context());
        }
    }

    /// `None` if a step is not allowed.
    pub fn cost_of(&self, path: &[Pos]) -> Option<u128> {
        path.windows(2).try_fold(self.start_cost((path[0], 0)), |so_far, step| {
            self.steps(step[0], so_far).filter(|&(to, _)| to == step[1]).map(|(_, cost)| cost).min()
        })
    }
}

/// Checks that all that `found` says agrees with its `to_grid`, that each seed `starts_at` its cost,
/// and that each other cell comes by a step: `is_step(from, so_far, to, total)`.
pub fn check_tree(
    found: &Distances,
    starts_at: impl Fn(Pos, u32) -> bool,
    is_step: impl Fn(Pos, u32, Pos, u32) -> bool,
) {
    let costs = found.to_grid();
    let reached = costs.mask(Option::is_some);
    assert!(found.to_mask() == reached && found.count() == reached.count());
    let in_order: Vec<_> = found.nearest_first().collect();
    assert!(in_order.is_sorted_by_key(|&(_, cost)| cost));
    for mut listed in [in_order, found.iter().collect()] {
        listed.sort();
        assert!(listed.into_iter().eq(reached.iter().map(|pos| (pos, costs[pos].unwrap()))));
    }
    let (rows, cols) = costs.shape();
    let mut seeds = Grid::from_fn(rows, cols + 2, |pos| pos);
    found.copy_from_seeds(&mut seeds.window_mut(.., ..cols).unwrap()).unwrap();
    assert!(found.copy_from_seeds(&mut seeds).is_err());
    for pos in costs.positions() {
        assert_eq!((found.get(pos), seeds[pos]), (costs[pos], found.seed_of(pos).unwrap_or(pos)));
        let (previous, seed) = (found.previous(pos), found.seed_of(pos));
        match (costs[pos], previous) {
            (None, _) => assert_eq!((previous, seed), (None, None)),
            (Some(cost), None) => assert!(starts_at(pos, cost) && seed == Some(pos)),
            (Some(cost), Some(from)) => {
                assert!(
                    is_step(from, costs[from].unwrap(), pos, cost),
                    "{from} to {pos}: {found:?}"
                );
                assert_eq!(seed, found.seed_of(from));
            }
        }
    }
    for end in costs.positions().step_by(costs.iter().len() / 7 + 1) {
        let back = std::iter::successors(costs[end].and(Some(end)), |&pos| found.previous(pos));
        assert!(found.path_to(end).into_iter().flatten().rev().eq(back.take(reached.count() + 1)));
    }
}

/// Maps of up to `rows` x `cols` whose costs are equal, small, wide or near overflow, with any options.
pub fn any_case(rows: usize, cols: usize) -> impl Strategy<Value = Case> {
    const MAX: u32 = u32::MAX;
    let cost_ranges =
        vec![1..=1, 3..=3, 0..=1, 1..=9, 2..=300, 0..=70_000, 0..=MAX / 64, 0..=MAX, MAX - 1..=MAX];
    let map = (1..=rows, 1..=cols, select(cost_ranges), 0..45_usize, any::<u64>()).prop_map(
        |(rows, cols, range, walls, seed)| {
            let span = u64::from(range.end() - range.start()) + 1;
            Grid::from_fn(rows, cols, |pos| {
                let draw = |n| noise(seed, 2 * (pos.row * cols + pos.col) + n);
                (draw(0) % 100 >= walls).then(|| range.start() + (draw(1) as u64 % span) as u32)
            })
        },
    );
    let step_costs = prop_oneof![
        3 => Just((1, 1)),
        3 => select(vec![(2, 3), (10, 14), (10_000, 14_142)]),
        3 => (0..6_u32, 0..12_u32),
        1 => select(vec![(MAX, MAX), (MAX / 9, MAX / 7), (1, MAX), (MAX, 1)]),
    ];
    let min_cost = prop_oneof![3 => Just(0), 2 => 1..5_u32];
    let limit = prop::option::weighted(0.3, prop_oneof![0..40_u32, 0..5000_u32, Just(MAX)]);
    let gates = prop::option::weighted(0.25, any::<u64>());
    let flags = (any::<bool>(), prop::bool::weighted(0.25));
    (map, any_space(), step_costs, flags, min_cost, limit, gates).prop_map(
        |(map, space, step_costs, (cuts_corners, is_rising), min_cost, limit, gates)| Case {
            map,
            space,
            step_costs,
            cuts_corners,
            is_rising,
            min_cost,
            limit,
            gates,
        },
    )
}

/// So many positions, at random on a grid of this shape.
pub fn scatter((rows, cols): (usize, usize), count: usize, seed: u64) -> Vec<Pos> {
    let pos = |n| Pos::new(noise(seed, 2 * n) % rows, noise(seed, 2 * n + 1) % cols);
    (0..count).map(pos).collect()
}

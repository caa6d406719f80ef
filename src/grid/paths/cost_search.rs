//! [`CostSearch`]: the options of a search with costs.

use super::dijkstra::{self, Query, Rules, Scratch};
use super::distances::Distances;
use super::graph::Graph;
use super::moves::Moves;
use super::seed::Seed;
use super::terrain::{ByCell, ByStep, Terrain};
use crate::grid::geometry::{GridError, Lattice, Pos, Shape};
use crate::grid::raster::Raster;
use std::fmt;

/// A search with costs: Dijkstra's from any seeds, or A* for one path.
/// [`Grid::costs`](crate::Grid::costs) and [`Grid::path`](crate::Grid::path) are its commonest uses.
///
/// | First say | Then, if you like | And end with |
/// | --- | --- | --- |
/// | [`by_cell`](Self::by_cell) or [`by_step`](Self::by_step) | [`limit`](Self::limit), [`until`](Self::until), [`rising`](Self::rising), [`min_cost`](Self::min_cost) | [`run`](Self::run), [`run_into`](Self::run_into) or, without `until`, [`path`](Self::path) |
///
/// The closure gives the cost of entering a cell, which may be 0, or `None` if it cannot be entered.
/// [`Moves`] says how that makes the cost of a step. How often the closure is called, and in what
/// order, is unspecified. A search is `Copy` if its closures are.
///
/// ```
/// use gridperm::{Grid, Topology, grid::CostSearch};
///
/// let map: Grid<char> = "..~.\n.#~.\n....".parse()?;
/// let on_foot = |tile: &char| match tile {
///     '.' => Some(1),
///     '~' => Some(5),
///     _ => None,
/// };
/// let mut search = CostSearch::by_cell(&map, Topology::FOUR, on_foot);
/// let (path, cost) = search.path((0, 0), (1, 3))?.unwrap();
/// assert_eq!((path.len(), cost), (7, 6));
///
/// let this_turn = search.limit(3).run([(0, 0)])?;
/// assert_eq!(this_turn.to_mask().to_string(), "##..\n#...\n##..");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[doc(alias = "dijkstra", alias = "astar", alias = "a_star")]
#[derive(Clone, Copy)]
#[must_use]
pub struct CostSearch<C, G = fn(Pos) -> bool> {
    query: Query<C>,
    is_goal: Option<G>,
}

impl CostSearch<()> {
    /// A search in which each cell has a cost. `grid` is a [`Grid`](crate::Grid) or a
    /// [`Mask`](crate::Mask).
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::CostSearch};
    ///
    /// // The fewest walls to break through.
    /// let walls: Mask = ".##\n##.\n#..".parse()?;
    /// let mut search = CostSearch::by_cell(&walls, Topology::FOUR, |&wall| Some(wall.into()));
    /// assert_eq!(search.run([(0, 0)])?.get((2, 2)), Some(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn by_cell<R: Raster<T>, T, F: FnMut(&T) -> Option<u32>>(
        grid: &R,
        moves: impl Into<Moves>,
        cost: F,
    ) -> CostSearch<ByCell<'_, R, T, F>> {
        Self::with_costs(grid.raster_shape(), moves.into(), ByCell::new(grid, cost))
    }

    /// A search in which each step has a cost: `cost(from, to, so_far)`, where `so_far` is the least
    /// cost of `from`. Only the shape of `grid` is read.
    ///
    /// Each cell is left once, at its least cost. So the result is the least only if setting out
    /// later never means arriving sooner.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::CostSearch};
    ///
    /// // A runner must get to each cell before the fire does.
    /// let hall = Grid::new(1, 9, ());
    /// let fire = hall.distances([(0, 8)], Topology::FOUR, |_| true)?;
    /// let ahead = |_, to, so_far| fire.get(to).is_none_or(|at| so_far + 1 < at).then_some(1);
    /// assert_eq!(CostSearch::by_step(&hall, Topology::FOUR, ahead).run([(0, 0)])?.count(), 4);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    pub fn by_step<T, F: FnMut(Pos, Pos, u32) -> Option<u32>>(
        grid: &impl Raster<T>,
        moves: impl Into<Moves>,
        cost: F,
    ) -> CostSearch<ByStep<F>> {
        Self::with_costs(grid.raster_shape(), moves.into(), ByStep(cost))
    }

    #[inline]
    fn with_costs<C>(shape: Shape, moves: Moves, costs: C) -> CostSearch<C> {
        let lattice = Lattice::new(shape, moves.topology);
        let rules = Rules::new(moves, lattice.neighbourhood);
        CostSearch { query: Query { graph: Graph::new(lattice), rules, costs }, is_goal: None }
    }
}

impl<C: Terrain, G: FnMut(Pos) -> bool> CostSearch<C, G> {
    /// Reaches no cell that costs more than `limit`, not even a seed. A total cannot then overflow.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::CostSearch};
    ///
    /// let road = Grid::from_rows([[1, 1, 3, 1, 1]])?;
    /// let range = CostSearch::by_cell(&road, Topology::FOUR, |&n| Some(n)).limit(4).run([(0, 0)])?;
    /// assert_eq!(range.to_grid().into_vec(), [Some(0), Some(1), Some(4), None, None]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    pub fn limit(mut self, limit: u32) -> Self {
        self.query.rules.limit = Some(limit);
        self
    }

    /// Makes the cost of a path the highest cost on it, and not their sum. Step costs are ignored.
    ///
    /// With heights for costs, a cell's cost is then the level at which water rising from the seeds
    /// reaches it, and the cells of each seed are its basin in a watershed. Where costs go by cell,
    /// a seed starts no lower than its own height. Level ground goes to the water that is nearest.
    ///
    /// ```
    /// use gridperm::{Grid, Pos, Topology, grid::CostSearch};
    ///
    /// let heights = Grid::from_rows([[1, 4, 2, 6, 3, 0]])?;
    /// let mut water = CostSearch::by_cell(&heights, Topology::FOUR, |&h| Some(h)).rising();
    /// let levels = water.run([(0, 0), (0, 5)])?;
    /// assert_eq!(levels.to_grid().into_vec(), [1, 4, 4, 6, 3, 0].map(Some));
    /// assert_eq!(levels.seed_of((0, 2)), Some(Pos::new(0, 0)));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[doc(alias = "watershed", alias = "priority_flood", alias = "minimax")]
    #[inline]
    pub fn rising(mut self) -> Self {
        self.query.rules = self.query.rules.rising();
        self
    }

    /// Raises any cost that the closure gives to at least `min_cost`.
    ///
    /// State the cost of your cheapest terrain, and [`path`](Self::path) heads for its goal from
    /// the first step. State more, and cheaper terrain is priced as if it cost that much.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::CostSearch};
    ///
    /// let plain = Grid::new(1000, 1000, 2);
    /// let mut looks = 0;
    /// let cost = |&cost: &u32| {
    ///     looks += 1;
    ///     Some(cost)
    /// };
    /// let found = CostSearch::by_cell(&plain, Topology::FOUR, cost).min_cost(2).path((0, 0), (40, 60))?;
    /// assert!(found.unwrap().1 == 200 && looks < 500);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    pub fn min_cost(mut self, min_cost: u32) -> Self {
        self.query.rules.min_cost = min_cost;
        self
    }

    /// The least cost from any of `seeds` to each cell; a [`Seed`] may start at a cost. O(cells).
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if a seed is. [`GridError::CostOverflow`] if the search would have to
    /// reach a cell whose least cost does not fit a `u32`.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::CostSearch};
    ///
    /// let hill = Grid::from_rows([[0_u32, 3, 1]])?;
    /// let climb = |from, to, _| Some(1 + hill[to].saturating_sub(hill[from]));
    /// let effort = CostSearch::by_step(&hill, Topology::FOUR, climb).run([(0, 0)])?;
    /// assert_eq!(effort.get((0, 2)), Some(5));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn run(
        &mut self,
        seeds: impl IntoIterator<Item: Into<Seed>>,
    ) -> Result<Distances, GridError> {
        let mut distances = Distances::new();
        let scratch = &mut Scratch::new();
        dijkstra::spread(&mut self.query, seeds, &mut self.is_goal, scratch, &mut distances.tree)?;
        Ok(distances)
    }

    /// Like [`run`](Self::run), but replaces `distances` and reuses its memory.
    ///
    /// The first call allocates for the whole grid. Later ones take O(cells reached, by this search
    /// and the last). They allocate only for a larger grid, or if over a million cells wait at once.
    ///
    /// # Errors
    ///
    /// Those of `run`. After a seed that is off the grid, `distances` are as they were. After an
    /// overflow, they are as [`Distances::new`] makes them.
    ///
    /// # Panics
    ///
    /// Only if your code does. `distances` are then either as they were or new.
    ///
    /// ```
    /// use gridperm::grid::{CostSearch, Distances};
    /// use gridperm::{Grid, Topology};
    ///
    /// let map = Grid::new(512, 512, 2);
    /// let mut search = CostSearch::by_cell(&map, Topology::FOUR, |&cost| Some(cost)).limit(12);
    /// let mut range = Distances::new();
    /// for frame in 0..100 {
    ///     search.run_into([(200, 100 + frame)], &mut range)?;
    ///     assert_eq!(range.count(), 85);
    /// }
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn run_into(
        &mut self,
        seeds: impl IntoIterator<Item: Into<Seed>>,
        distances: &mut Distances,
    ) -> Result<(), GridError> {
        let scratch = distances.scratch.get_or_insert_with(|| Box::new(Scratch::new()));
        scratch.reset(self.query.graph.cells());
        dijkstra::spread(&mut self.query, seeds, &mut self.is_goal, scratch, &mut distances.tree)
    }
}

impl<C: Terrain> CostSearch<C> {
    /// Stops at the first cell that `is_goal`, which [`Distances::goal`] then gives.
    ///
    /// `is_goal` sees each cell once, as it is reached, in order of cost. So it may count, and
    /// stop at the last of several goals.
    ///
    /// ```
    /// use gridperm::{Grid, Pos, Topology, grid::CostSearch};
    ///
    /// let map: Grid<char> = "$..@.$...$".parse()?;
    /// let search = || CostSearch::by_cell(&map, Topology::FOUR, |_| Some(1));
    /// let nearest = search().until(|pos| map[pos] == '$').run([(0, 3)])?;
    /// assert_eq!(nearest.goal(), Some((Pos::new(0, 5), 2)));
    ///
    /// let mut found = 0;
    /// let is_second = |pos| {
    ///     found += u32::from(map[pos] == '$');
    ///     found == 2
    /// };
    /// assert_eq!(search().until(is_second).run([(0, 3)])?.max(), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    pub fn until<G: FnMut(Pos) -> bool>(self, is_goal: G) -> CostSearch<C, G> {
        CostSearch { query: self.query, is_goal: Some(is_goal) }
    }

    /// A cheapest path, both ends included, and its cost; `None` if there is none within the limit.
    /// It starts at `from` even if that is a wall. It takes the time that [`Grid::path`](crate::Grid::path) does.
    ///
    /// The search is guided towards `to` by the cost of the cheapest cell. Unless
    /// [`min_cost`](Self::min_cost) states that, it spreads evenly over a thousandth of the grid, and
    /// only then reads every cell to find it. Costs by step are guided only by `min_cost`.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if an end is. [`GridError::CostOverflow`] if the cost of the
    /// cheapest path does not fit a `u32`; where costs go by step, also if there may be such a path.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::CostSearch};
    ///
    /// let risk = Grid::parse_with("191\n111", |c| c.to_digit(10))?;
    /// let found = CostSearch::by_cell(&risk, Topology::FOUR, |&n| Some(n)).path((0, 0), (0, 2))?;
    /// assert_eq!(found.map(|(path, cost)| (path.len(), cost)), Some((5, 4)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn path(
        &mut self,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
    ) -> Result<Option<(Vec<Pos>, u32)>, GridError> {
        dijkstra::path(&mut self.query, from.into(), to.into())
    }
}

impl<C, G> fmt::Debug for CostSearch<C, G> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CostSearch").field("rules", &self.query.rules).finish_non_exhaustive()
    }
}

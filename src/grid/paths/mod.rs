//! Distances, costs and paths.
//!
//! Two searches, [`bfs`] for steps and [`dijkstra`] for costs, see the grid as one [`graph`] and
//! leave the same [`tree`], which callers read through [`distances`]. [`cost_search`] has the options
//! of the second.

mod bfs;
mod cost_search;
mod dijkstra;
mod distances;
mod graph;
mod index;
mod lazy_table;
mod marks;
mod moves;
mod parents;
mod seed;
mod terrain;
mod tree;

pub use cost_search::CostSearch;
pub use distances::Distances;
pub use moves::Moves;
pub use seed::Seed;
pub use terrain::{ByCell, ByStep, Terrain};

pub(super) use bfs::{VolumeDepths, search_volume};

use super::dense::Grid;
use super::geometry::{GridError, Pos, Topology};
use super::mask::Mask;
use super::raster::Raster;
use std::ops::Deref;

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    /// The distance from the nearest seed to each cell, over the cells that are `open`. O(cells).
    ///
    /// A seed is at distance 0, open or not. How often `open` is called, and in what order, is
    /// unspecified. For a step limit, see [`Distances::measure`].
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if a seed is.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let oranges = Grid::from_rows([[2, 1, 1], [1, 1, 0], [0, 1, 2]])?;
    /// let rotten = oranges.mask(|&orange| orange == 2);
    /// let minutes = oranges.distances(&rotten, Topology::FOUR, |&orange| orange == 1)?;
    /// assert_eq!(minutes.max(), Some(2));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[doc(alias = "bfs")]
    pub fn distances(
        &self,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        open: impl FnMut(&T) -> bool,
    ) -> Result<Distances, GridError> {
        let mut distances = Distances::new();
        distances.measure(self, seeds, topology, u32::MAX, open)?;
        Ok(distances)
    }

    /// Like [`distances`](Self::distances), over the steps that `can_step(from, to)` allows.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if a seed is.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let hill = Grid::from_rows([[0, 5, 4], [1, 2, 3]])?;
    /// let gentle = |from, to| hill[to] <= hill[from] + 1;
    /// assert_eq!(hill.distances_by([(0, 0)], Topology::FOUR, gentle)?.get((0, 1)), Some(5));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn distances_by(
        &self,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> Result<Distances, GridError> {
        let mut distances = Distances::new();
        distances.measure_by(self, seeds, topology, u32::MAX, can_step)?;
        Ok(distances)
    }

    /// The least cost from any of `seeds` to each cell. O(cells).
    ///
    /// `cost` gives the cost of entering a cell, which may be 0, or `None` for a wall. `moves` is a
    /// [`Topology`] or [`Moves`], and a [`Seed`] may start at a cost. For a limit, goals, costs by
    /// step, rising water or a kept result, see [`CostSearch`].
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if a seed is. [`GridError::CostOverflow`] if a cell's least cost does
    /// not fit a `u32`.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let risk = Grid::parse_with("116\n138\n213", |c| c.to_digit(10))?;
    /// assert_eq!(risk.costs([(0, 0)], Topology::FOUR, |&risk| Some(risk))?.get((2, 2)), Some(7));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "dijkstra_map")]
    pub fn costs(
        &self,
        seeds: impl IntoIterator<Item: Into<Seed>>,
        moves: impl Into<Moves>,
        cost: impl FnMut(&T) -> Option<u32>,
    ) -> Result<Distances, GridError> {
        CostSearch::by_cell(self, moves, cost).run(seeds)
    }

    /// A shortest path over the cells that are `open`, both ends included; `None` if there is none.
    ///
    /// It starts at `from` even if that is not open. `moves` is a [`Topology`] or [`Moves`]. For a path
    /// over terrain, for its cost, or to limit the search, see [`CostSearch::path`].
    ///
    /// The search heads for `to`, and takes O(cells visited). Once it must visit a thousandth of the
    /// grid, it may read every cell. If there is no path, it visits all that it can reach.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if an end is. [`GridError::CostOverflow`] if the step costs are so high
    /// that a path's would not fit a `u32`.
    ///
    /// ```
    /// use gridperm::{Grid, Pos, Topology};
    ///
    /// let maze: Grid<char> = ".#.\n...".parse()?;
    /// let path = maze.path((0, 0), (0, 2), Topology::EIGHT, |&cell| cell != '#')?;
    /// assert_eq!(path.unwrap(), [(0, 0), (1, 1), (0, 2)].map(Pos::from));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "shortest_path", alias = "astar")]
    pub fn path(
        &self,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
        moves: impl Into<Moves>,
        open: impl FnMut(&T) -> bool,
    ) -> Result<Option<Vec<Pos>>, GridError> {
        path_over_open_cells(self, from.into(), to.into(), moves.into(), open)
    }
}

impl Mask {
    /// The steps from the nearest of `seeds` to each cell that they reach through set cells, as
    /// for [`Grid::distances`]. O(cells).
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] for a seed that is not on the grid.
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let walls: Mask = ".#.\n...".parse()?;
    /// assert_eq!((!walls).distances([(0, 0)], Topology::FOUR)?.get((0, 2)), Some(4));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distances(
        &self,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
    ) -> Result<Distances, GridError> {
        let mut distances = Distances::new();
        distances.measure(self, seeds, topology, u32::MAX, |&set| set)?;
        Ok(distances)
    }

    /// As [`Grid::distances_by`], on a grid of this shape. Whether a cell is set matters only if
    /// `can_step` looks.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] for a seed that is not on the grid.
    ///
    /// ```
    /// use gridperm::{Mask, Pos, Topology};
    ///
    /// // Nobody can swim two strokes in a row.
    /// let water: Mask = ".#.##.".parse()?;
    /// let can_step = |from: Pos, to: Pos| !(water[from] && water[to]);
    /// assert_eq!(water.distances_by([(0, 0)], Topology::FOUR, can_step)?.max(), Some(3));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn distances_by(
        &self,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> Result<Distances, GridError> {
        let mut distances = Distances::new();
        distances.measure_by(self, seeds, topology, u32::MAX, can_step)?;
        Ok(distances)
    }

    /// A shortest path through set cells, as for [`Grid::path`]. O(cells visited).
    ///
    /// # Errors
    ///
    /// Those of [`Grid::path`].
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let walls: Mask = ".#.\n...".parse()?;
    /// assert_eq!((!walls).path((0, 0), (0, 2), Topology::FOUR)?.unwrap().len(), 5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn path(
        &self,
        from: impl Into<Pos>,
        to: impl Into<Pos>,
        moves: impl Into<Moves>,
    ) -> Result<Option<Vec<Pos>>, GridError> {
        path_over_open_cells(self, from.into(), to.into(), moves.into(), |&set| set)
    }
}

fn path_over_open_cells<T>(
    cells: &impl Raster<T>,
    from: Pos,
    to: Pos,
    moves: Moves,
    mut open: impl FnMut(&T) -> bool,
) -> Result<Option<Vec<Pos>>, GridError> {
    let mut search = CostSearch::by_cell(cells, moves, |cell| open(cell).then_some(1)).min_cost(1);
    Ok(search.path(from, to)?.map(|(path, _)| path))
}

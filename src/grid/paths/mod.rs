//! Distances in steps, and shortest paths.
//!
//! [`distances`] is the result that callers keep, and [`trace`] reads paths from it. [`bfs`] is the
//! search behind it: a [`queue`] of cells, each known by its [`index`], and their [`marks`], which it
//! reads in one of four [`modes`].

mod bfs;
mod distances;
mod index;
mod marks;
mod modes;
mod queue;
mod trace;

pub use distances::Distances;

use super::dense::Grid;
use super::geometry::{GridError, Pos, Topology};
use super::mask::Mask;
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
    #[doc(alias = "bfs", alias = "shortest_path", alias = "dijkstra_map")]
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
}

//! [`Distances`]: the result of a breadth-first search.

use super::bfs::Bfs;
use super::trace::{self, Tested};
use crate::grid::dense::Grid;
use crate::grid::geometry::{GridError, Lattice, Pos, Topology};
use crate::grid::raster::Raster;
use std::fmt;

/// The fewest steps from any seed to each cell that can be reached. A diagonal step counts as one.
///
/// [`Grid::distances`] and [`Grid::distances_by`] make one. To limit the steps, or to search again
/// and again without allocating, keep one and call [`measure`](Self::measure).
///
/// It holds 5 to 6 bytes a cell on a grid of at least 16 x 16, and up to 10 on a thinner one. Its
/// queue adds up to 16 bytes for each cell reached. Without a step limit, that is at most 1 byte a
/// cell of the grid, unless a great many cells are at the same distance.
///
/// ```
/// use gridperm::{Grid, Topology};
///
/// let maze = Grid::from_rows([".#.", ".#.", "..."].map(str::chars))?;
/// let steps = maze.distances([(0, 0)], Topology::FOUR, |&cell| cell != '#')?;
/// assert_eq!((steps.get((0, 2)), steps.get((0, 1))), (Some(6), None));
/// # Ok::<(), gridperm::grid::GridError>(())
/// ```
#[derive(Clone, Default)]
pub struct Distances {
    search: Bfs,
    tested: Tested,
}

impl Distances {
    /// No cell reached, ready to [`measure`](Self::measure). It allocates nothing.
    ///
    /// ```
    /// assert_eq!(gridperm::grid::Distances::new().count(), 0);
    /// ```
    #[must_use]
    pub fn new() -> Self {
        Self::default()
    }

    /// Replaces these distances with those of [`Grid::distances`], up to `max_steps`; `u32::MAX`
    /// is no limit. `grid` is a [`Grid`] or a [`Mask`](crate::Mask), which is read as it is.
    ///
    /// The first call allocates for the whole grid. Later ones take O(cells reached, by this
    /// search and the last), and allocate only for a larger grid, a higher limit or more seeds;
    /// with no limit, for a search larger than any before.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if a seed is. The distances are then as they were.
    ///
    /// # Panics
    ///
    /// Only if your code does. After a panic in `seeds` the distances are as they were, and after
    /// one in the test they are as [`new`](Self::new) makes them.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::Distances};
    ///
    /// let map = Grid::from_fn(512, 512, |_| '.');
    /// let mut range = Distances::new();
    /// for frame in 0..100 {
    ///     range.measure(&map, [(200, 100 + frame)], Topology::FOUR, 6, |&tile| tile == '.')?;
    ///     assert_eq!(range.count(), 85);
    /// }
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn measure<T>(
        &mut self,
        grid: &impl Raster<T>,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        max_steps: u32,
        open: impl FnMut(&T) -> bool,
    ) -> Result<(), GridError> {
        self.search.start(Lattice::new(grid.raster_shape(), topology), seeds, max_steps)?;
        self.finish(Tested::Cells, |search| search.finish_by_cells(grid, open));
        Ok(())
    }

    /// Like [`measure`](Self::measure), over the steps that `can_step(from, to)` allows.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`] if a seed is. The distances are then as they were.
    ///
    /// # Panics
    ///
    /// Only if your code does. After a panic in `seeds` the distances are as they were, and after
    /// one in the test they are as [`new`](Self::new) makes them.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::Distances};
    ///
    /// let river = Grid::from_fn(1, 9, |_| ());
    /// let mut drift = Distances::new();
    /// drift.measure_by(&river, [(0, 4)], Topology::FOUR, 2, |from, to| to.col > from.col)?;
    /// assert_eq!([3, 6, 7].map(|col| drift.get((0, col))), [None, Some(2), None]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn measure_by<T>(
        &mut self,
        grid: &impl Raster<T>,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        max_steps: u32,
        can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> Result<(), GridError> {
        self.search.start(Lattice::new(grid.raster_shape(), topology), seeds, max_steps)?;
        self.finish(Tested::Steps, |search| search.finish_by_steps(can_step));
        Ok(())
    }

    /// Runs the started search. If it panics, no half of a result is left behind.
    #[inline]
    fn finish(&mut self, tested: Tested, run: impl FnOnce(&mut Bfs)) {
        struct ResetOnDrop<'a>(&'a mut Bfs);

        impl Drop for ResetOnDrop<'_> {
            fn drop(&mut self) {
                *self.0 = Bfs::default();
            }
        }

        self.tested = tested;
        let guard = ResetOnDrop(&mut self.search);
        run(guard.0);
        std::mem::forget(guard);
    }

    /// The distance to `pos`; `None` if it was not reached or is off the grid. O(1).
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let king = Grid::from_fn(8, 8, |_| ()).distances([(0, 0)], Topology::EIGHT, |_| true)?;
    /// assert_eq!((king.get((7, 3)), king.get((8, 3))), (Some(7), None));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn get(&self, pos: impl Into<Pos>) -> Option<u32> {
        self.search.distance(pos.into())
    }

    /// A shortest path from a seed to `pos`, both included; `None` if `pos` was not reached.
    /// O(its length).
    ///
    /// Where nothing is in the way, no shortest path from any seed has fewer diagonal steps.
    ///
    /// ```
    /// use gridperm::{Grid, Pos, Topology};
    ///
    /// let maze = Grid::from_rows([".#", ".."].map(str::chars))?;
    /// let path = maze.distances([(0, 0)], Topology::FOUR, |&cell| cell == '.')?.path_to((1, 1));
    /// assert_eq!(path, Some(vec![Pos::new(0, 0), Pos::new(1, 0), Pos::new(1, 1)]));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    pub fn path_to(&self, pos: impl Into<Pos>) -> Option<Vec<Pos>> {
        trace::path_to(&self.search, self.tested, pos.into())
    }

    /// The number of cells reached, seeds included. O(1).
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let hall = Grid::from_rows([[0, 0, 1, 0]])?;
    /// assert_eq!(hall.distances([(0, 0)], Topology::FOUR, |&wall| wall == 0)?.count(), 2);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn count(&self) -> usize {
        self.search.count()
    }

    /// The greatest distance; `None` if there was no seed. O(1).
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let field = Grid::from_fn(3, 5, |_| ());
    /// assert_eq!(field.distances([(0, 0)], Topology::FOUR, |_| true)?.max(), Some(6));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn max(&self) -> Option<u32> {
        self.search.max_distance()
    }

    /// Each cell reached and its distance, in no particular order. O(cells reached).
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let steps = Grid::from_fn(5, 5, |_| ()).distances([(2, 2)], Topology::FOUR, |_| true)?;
    /// assert_eq!(steps.iter().filter(|&(_, steps)| steps == 2).count(), 8);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (Pos, u32)> + Clone {
        self.search.iter()
    }

    /// What [`get`](Self::get) gives for every cell. O(cells).
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let steps = Grid::from_rows([[0, 0, 1]])?.distances([(0, 0)], Topology::FOUR, |&n| n == 0)?;
    /// assert_eq!(steps.to_grid().into_vec(), [Some(0), Some(1), None]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    pub fn to_grid(&self) -> Grid<Option<u32>> {
        self.search.to_grid()
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Distances").field(&self.to_grid()).finish()
    }
}

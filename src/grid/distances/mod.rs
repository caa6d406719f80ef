//! [`Distances`]: the result of a breadth-first search.

mod layout;
mod path;
mod stepper;
mod wave;

use super::{Grid, GridError, Mask, Pos, Shape, Topology};
use std::fmt;
use std::ops::Deref;
use wave::Wave;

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
    wave: Wave,
    /// 1 + each cell's distance, or 0 if it was not reached.
    depths: Vec<u32>,
    /// Whether a step test was used, so that not every neighbour a step nearer leads here.
    one_way: bool,
}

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
        self.to_grid().distances(seeds, topology, |&set| set)
    }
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
    /// is no limit.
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
    pub fn measure<T, B: Deref<Target = [T]>>(
        &mut self,
        grid: &Grid<T, B>,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        max_steps: u32,
        open: impl FnMut(&T) -> bool,
    ) -> Result<(), GridError> {
        self.start(grid.shape, seeds, topology, max_steps)?;
        self.finish(false, |wave, depths| wave.spread(depths, &grid.as_view(), open));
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
    pub fn measure_by<T, B: Deref<Target = [T]>>(
        &mut self,
        grid: &Grid<T, B>,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        max_steps: u32,
        can_step: impl FnMut(Pos, Pos) -> bool,
    ) -> Result<(), GridError> {
        self.start(grid.shape, seeds, topology, max_steps)?;
        self.finish(true, |wave, depths| wave.spread_by(depths, can_step));
        Ok(())
    }

    fn start(
        &mut self,
        shape: Shape,
        seeds: impl IntoIterator<Item: Into<Pos>>,
        topology: Topology,
        max_steps: u32,
    ) -> Result<(), GridError> {
        let Self { wave, depths, .. } = self;
        wave.start(shape, seeds, topology, max_steps, |last| match last.list() {
            Some(cells) => cells.iter().for_each(|&cell| depths[cell as usize] = 0),
            None => depths[..last.layout.len()].fill(0),
        })?;
        if depths.len() < wave.layout.len() {
            *depths = vec![0; wave.layout.len()];
        }
        Ok(())
    }

    /// Runs the started search outside `self`, so that a panic leaves no half of a result behind.
    #[inline]
    fn finish(&mut self, one_way: bool, spread: impl FnOnce(&mut Wave, &mut [u32])) {
        let Self { mut wave, mut depths, .. } = std::mem::take(self);
        spread(&mut wave, &mut depths);
        *self = Self { wave, depths, one_way };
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
        let (pos, layout) = (pos.into(), self.wave.layout);
        layout.shape.contains(pos).then(|| self.depths[layout.index(pos)])?.checked_sub(1)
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
        self.wave.count()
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
        (self.count() > 0).then_some(self.wave.depth)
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
        let layout = self.wave.layout;
        let (listed, unlisted) = self.wave.list().map_or((&[][..], layout.len()), |all| (all, 0));
        let cells = listed.iter().map(|&cell| cell as usize).chain(0..unlisted);
        cells.filter_map(move |cell| Some((layout.pos(cell), self.depths[cell].checked_sub(1)?)))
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
        self.wave.layout.view(&self.depths).map(|depth| depth.checked_sub(1))
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Distances").field(&self.to_grid()).finish()
    }
}

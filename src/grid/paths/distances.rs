//! [`Distances`]: what a search found.

use super::bfs;
use super::dijkstra::Scratch;
use super::tree::Tree;
use crate::grid::dense::Grid;
use crate::grid::geometry::{GridError, Lattice, Pos, Topology};
use crate::grid::mask::Mask;
use crate::grid::raster::Raster;
use std::fmt;
use std::iter::successors;
use std::ops::DerefMut;

/// For each cell that a search reached: its distance, the cell before it, and the seed it came from.
///
/// After [`Grid::distances`] or [`Grid::distances_by`], a distance is the fewest steps from any seed,
/// and a diagonal step counts as one. After [`Grid::costs`] or a [`CostSearch`](super::CostSearch),
/// it is the least cost. To search again and again without allocating, keep one and call
/// [`measure`](Self::measure) or [`CostSearch::run_into`](super::CostSearch::run_into).
///
/// It holds 5 to 6 bytes a cell on a grid of at least 16 x 16, and up to 10 on a thinner one.
///
/// - A search by steps adds up to 16 bytes for each cell reached. Without a step limit, that is at
///   most 1 byte a cell of the grid, unless a great many cells are at the same distance.
/// - A search with costs adds 4 bytes a cell. A kept one also reserves 30 bytes a cell and 250 KB,
///   up to 22 MB in all, of which it touches only what its frontier needs.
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
    pub(super) tree: Tree,
    /// What a kept search with costs works in.
    pub(super) scratch: Option<Box<Scratch>>,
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
    /// is no limit. `grid` is a [`Grid`] or a [`Mask`], which is read as it is.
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
        let lattice = Lattice::new(grid.raster_shape(), topology);
        bfs::search(&mut self.tree, lattice, seeds, max_steps, |bfs| {
            bfs.finish_by_cells(grid, open)
        })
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
        let lattice = Lattice::new(grid.raster_shape(), topology);
        bfs::search(&mut self.tree, lattice, seeds, max_steps, |bfs| bfs.finish_by_steps(can_step))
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
        self.tree.cost(self.tree.graph().node_at(pos.into())?.index)
    }

    /// The cell before `pos` on its [path](Self::path_to), which is the next one on the way to its
    /// seed; `None` for a seed or a cell that was not reached. O(1), amortised over the cells.
    ///
    /// ```
    /// use gridperm::{Grid, Pos, Topology};
    ///
    /// let scent = Grid::new(1, 5, ()).distances([(0, 0)], Topology::FOUR, |_| true)?;
    /// assert_eq!([0, 3].map(|col| scent.previous((0, col))), [None, Some(Pos::new(0, 2))]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[doc(alias = "parent", alias = "flow_field")]
    #[inline]
    #[must_use]
    pub fn previous(&self, pos: impl Into<Pos>) -> Option<Pos> {
        Some(self.tree.parent(self.tree.reached(pos.into())?)?.pos)
    }

    /// The seed at which the [path](Self::path_to) to `pos` starts; `None` if `pos` was not reached.
    ///
    /// The first call after a search finds the seed of every cell, in O(cells reached), and keeps up
    /// to 16 bytes a cell for it. Later calls are O(1). To label every cell, see
    /// [`copy_from_seeds`](Self::copy_from_seeds).
    ///
    /// ```
    /// use gridperm::{Grid, Pos, Topology};
    ///
    /// let wells = [(0, 0), (4, 7)];
    /// let walk = Grid::new(5, 8, ()).distances(wells, Topology::FOUR, |_| true)?;
    /// assert_eq!(walk.seed_of((3, 5)), Some(Pos::new(4, 7)));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[doc(alias = "nearest_seed", alias = "voronoi")]
    #[inline(always)]
    #[must_use]
    pub fn seed_of(&self, pos: impl Into<Pos>) -> Option<Pos> {
        Some(self.tree.seed(self.tree.reached(pos.into())?).pos)
    }

    /// Gives each cell reached the value that its [seed](Self::seed_of) has in `values`, and leaves
    /// the others. This grows labels from their markers. O(cells reached).
    ///
    /// # Errors
    ///
    /// [`GridError::ShapeMismatch`] if `values` is not the shape of the grid that was searched.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let mut map: Grid<char> = "a...#.\n....b#".parse()?;
    /// let walk = map.distances(&map.mask(|c| c.is_alphabetic()), Topology::FOUR, |&c| c != '#')?;
    /// walk.copy_from_seeds(&mut map)?;
    /// assert_eq!(map.to_string(), "aaab#.\naabbb#");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn copy_from_seeds<T: Copy>(
        &self,
        values: &mut Grid<T, impl DerefMut<Target = [T]>>,
    ) -> Result<(), GridError> {
        self.tree.graph().index.shape().check_same(values.shape)?;
        self.tree.copy_from_seeds(values.as_view_mut());
        Ok(())
    }

    /// The cell at which [`CostSearch::until`](super::CostSearch::until) stopped the search, and its
    /// cost; `None` if the search ran to its end. O(1).
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::CostSearch};
    ///
    /// let map: Grid<char> = "@.#>".parse()?;
    /// let search = CostSearch::by_cell(&map, Topology::FOUR, |&c| (c != '#').then_some(1));
    /// assert_eq!(search.until(|pos| map[pos] == '>').run([(0, 0)])?.goal(), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn goal(&self) -> Option<(Pos, u32)> {
        self.tree.summary().goal.zip(self.max())
    }

    /// A shortest path from a seed to `pos`, both included; `None` if `pos` was not reached.
    /// O(its length).
    ///
    /// Where nothing is in the way and all steps cost the same, it takes no needless diagonal step.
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
        let end = self.tree.reached(pos.into())?;
        let back = successors(Some(end), |&node| self.tree.parent(node));
        let mut path: Vec<_> = back.map(|node| node.pos).collect();
        path.reverse();
        Some(path)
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
        self.tree.summary().count
    }

    /// The greatest distance; `None` if no cell was reached. O(1).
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
        self.tree.summary().max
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
        let index = self.tree.graph().index;
        self.tree.iter().map(move |(cell, cost)| (index.pos(cell), cost))
    }

    /// Each cell reached and its distance, in order of distance. O(cells reached). After a large
    /// search by steps, the first call sorts them, and keeps up to 8 bytes for each.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let effort = Grid::from_rows([[7, 0, 2, 2]])?.costs([(0, 1)], Topology::FOUR, |&n| Some(n))?;
    /// assert!(effort.nearest_first().map(|(pos, _)| pos.col).eq([1, 2, 3, 0]));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[inline]
    pub fn nearest_first(
        &self,
    ) -> impl DoubleEndedIterator<Item = (Pos, u32)> + ExactSizeIterator + Clone {
        self.tree.by_cost().iter().map(|&cell| {
            let node = self.tree.graph().node(cell);
            (node.pos, self.tree.cost(node.index).expect("the cell was reached"))
        })
    }

    /// The cells reached. O(cells).
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let steps = Grid::from_rows([[0, 0, 1, 0]])?.distances([(0, 0)], Topology::FOUR, |&n| n == 0)?;
    /// assert_eq!(steps.to_mask().to_string(), "##..");
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    pub fn to_mask(&self) -> Mask {
        self.tree.to_mask()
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
        self.tree.to_grid()
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Distances").field(&self.to_grid()).finish()
    }
}

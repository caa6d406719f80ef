//! [`Front`]: flooding and contact counting that pay only for what changes.
//!
//! [`two_pass`] serves every rule. [`one_pass`] takes over from it under the rule of `melt_hours`,
//! and [`single_tile`] replaces both on a small board. [`engine`] chooses among them.

mod active;
mod engine;
mod one_pass;
mod single_tile;
mod thresholds;
mod two_pass;

use super::dense::Grid;
use super::geometry::{GridError, Pos, Topology};
use super::mask::Mask;
use engine::AnyEngine;
use std::{fmt, ops::Deref};

/// A flood that wears away the solid cells it touches: the incremental form of
/// [`Mask::outside`] and [`Mask::with_contacts`].
///
/// Let the flood in, at the edge, at some cells or everywhere; it spreads through the cells that
/// are not solid. Then [`take`](Self::take) the solid cells with enough reached neighbours, and it
/// spreads on. The topology says which neighbours count and what wraps. The flood crosses only the
/// sides of cells: six on hexagons, and four on squares, even with [`Topology::EIGHT`].
///
/// Each call costs what it changes, so all the calls on one front take O(cells) together. Memory
/// is at most [2 bytes a cell](super#memory) on any shape. On grids of at least 1000 x 1000 it is
/// under 4 bits a cell, and under 8 with thresholds of their own.
///
/// ```
/// use gridperm::{Mask, Topology, grid::Front};
///
/// // Acid poured into the middle of a block eats a diamond.
/// let mut front = Front::new(&!Mask::new(9, 9), Topology::FOUR, 1)?;
/// front.open([(4, 4)])?;
/// assert_eq!([front.take(), front.take(), front.take()], [4, 8, 12]);
/// # Ok::<(), gridperm::grid::GridError>(())
/// ```
#[derive(Clone)]
pub struct Front(AnyEngine);

impl Front {
    /// A front that takes a solid cell once it has `threshold` contacts. Nothing is reached yet.
    ///
    /// # Errors
    ///
    /// [`GridError::Threshold`] if `threshold` is 0 or more than a cell has neighbours.
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::Front};
    ///
    /// assert!(Front::new(&Mask::new(2, 3), Topology::EIGHT, 5).is_ok());
    /// assert!(Front::new(&Mask::new(2, 3), Topology::FOUR, 5).is_err());
    /// ```
    pub fn new(solid: &Mask, topology: Topology, threshold: u8) -> Result<Self, GridError> {
        let neighbours = topology.steps().len() as u8;
        if !(1..=neighbours).contains(&threshold) {
            return Err(GridError::Threshold { threshold, neighbours });
        }
        Ok(Self(AnyEngine::uniform(solid, topology, threshold)))
    }

    /// A front on which each solid cell has a threshold of its own. A cell that needs more
    /// contacts than it has neighbours is never taken.
    ///
    /// # Errors
    ///
    /// [`GridError::ShapeMismatch`], or [`GridError::ZeroThreshold`] if a solid cell needs none.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::Front};
    ///
    /// let strength = Grid::from_rows([[3, 2, 9]])?;
    /// let mut front = Front::with_thresholds(&strength.mask(|_| true), Topology::FOUR, &strength)?;
    /// front.open_edge();
    /// assert_eq!([front.take(), front.take()], [2, 0]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn with_thresholds(
        solid: &Mask,
        topology: Topology,
        thresholds: &Grid<u8, impl Deref<Target = [u8]>>,
    ) -> Result<Self, GridError> {
        solid.shape.check_same(thresholds.shape)?;
        if let Some(pos) = (thresholds.mask(|&needed| needed == 0) & solid).iter().next() {
            return Err(GridError::ZeroThreshold { pos });
        }
        Ok(Self(AnyEngine::per_cell(solid, topology, &thresholds.as_view())))
    }

    /// Lets the flood in at `cells`, which stop being solid.
    ///
    /// # Errors
    ///
    /// [`GridError::OffGrid`], in which case no cell is opened. Nor is any if `cells` panics.
    ///
    /// ```
    /// use gridperm::{Topology, grid::Front};
    ///
    /// let mut front = Front::new(&"..#.".parse()?, Topology::FOUR, 1)?;
    /// front.open([(0, 0)])?;
    /// assert_eq!(front.reached(), "##..".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open(&mut self, cells: impl IntoIterator<Item: Into<Pos>>) -> Result<(), GridError> {
        let shape = self.0.shape();
        let mut cells = cells.into_iter().map(|cell| shape.check(cell)).fuse();
        // All are checked before any is opened. A list is quick for a few, and a mask small for many.
        let most_listed = 16 + shape.len() / (16 * size_of::<Pos>());
        let listed = cells.by_ref().take(most_listed).collect::<Result<Vec<_>, _>>()?;
        let mut others = None;
        for cell in cells {
            others.get_or_insert_with(|| Mask::blank(shape)).set(cell?, true);
        }
        listed.into_iter().chain(others.iter().flatten()).for_each(|cell| self.0.seed(cell));
        self.0.flood();
        Ok(())
    }

    /// Lets the flood in from beyond the edges that do not wrap, which are contacts from now on.
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::Front};
    ///
    /// let diamond: Mask = ".#.\n#.#\n.#.".parse()?;
    /// let mut front = Front::new(&diamond, Topology::FOUR, 2)?;
    /// front.open_edge();
    /// assert_eq!(front.reached(), diamond.outside(Topology::FOUR));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open_edge(&mut self) {
        self.0.open_edge();
    }

    /// From now on, every cell of the grid that is not solid is reached, however sealed. O(cells).
    ///
    /// ```
    /// use gridperm::{Topology, grid::Front};
    ///
    /// let mut front = Front::new(&".#.#".parse()?, Topology::FOUR, 2)?;
    /// front.open_everywhere();
    /// assert_eq!(front.take(), 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn open_everywhere(&mut self) {
        self.0.seed_everywhere();
        self.0.flood();
    }

    /// Takes, all at once, the solid cells that have enough contacts, and then lets the flood
    /// spread on. Returns how many it took.
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::Front};
    ///
    /// let mut front = Front::new(&!Mask::new(3, 4), Topology::FOUR, 2)?;
    /// front.open_edge();
    /// assert_eq!(front.take(), 4); // the corners
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn take(&mut self) -> usize {
        self.0.round()
    }

    /// Like [`take`](Self::take), and calls `visit` with each cell taken, in no set order.
    ///
    /// If `visit` panics, no cell is taken: the front is as it was before the call.
    ///
    /// ```
    /// use gridperm::{Pos, Topology, grid::Front};
    ///
    /// let mut front = Front::new(&".##".parse()?, Topology::FOUR, 1)?;
    /// front.open([(0, 0)])?;
    /// let mut taken = Vec::new();
    /// front.take_each(|pos| taken.push(pos));
    /// assert_eq!(taken, [Pos::new(0, 1)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn take_each(&mut self, mut visit: impl FnMut(Pos)) -> usize {
        self.0.for_each_due(&mut visit);
        self.take()
    }

    /// Repeats [`take`](Self::take) until it takes nothing, and returns the number of rounds that
    /// took a cell. It may be faster than such a loop, as it need not count the cells.
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::Front};
    ///
    /// let mut front = Front::new(&!Mask::new(5, 9), Topology::FOUR, 1)?;
    /// front.open_edge();
    /// assert_eq!(front.finish(), 3);
    /// assert!(front.solid().is_empty());
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn finish(&mut self) -> usize {
        self.0.finish()
    }

    /// The cells that are still solid. O(cells / 64).
    ///
    /// ```
    /// use gridperm::{Topology, grid::Front};
    ///
    /// let mut front = Front::new(&"###".parse()?, Topology::FOUR, 1)?;
    /// front.open([(0, 0)])?;
    /// assert_eq!(front.solid(), ".##".parse()?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn solid(&self) -> Mask {
        self.0.solid()
    }

    /// The cells that the flood has reached. O(cells / 64).
    ///
    /// ```
    /// use gridperm::{Mask, Topology, grid::Front};
    ///
    /// let mut front = Front::new(&Mask::new(2, 3), Topology::FOUR, 1)?;
    /// assert_eq!(front.reached().count(), 0);
    /// front.open_edge();
    /// assert_eq!(front.reached().count(), 6);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    pub fn reached(&self) -> Mask {
        self.0.reached()
    }
}

impl fmt::Debug for Front {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Front")
            .field("solid", &self.solid())
            .field("reached", &self.reached())
            .finish()
    }
}

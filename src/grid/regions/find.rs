//! The ways to get [`Regions`]: from a mask, from a grid, or from a label image.

use super::labelling::Labelling;
use super::scan::scan;
use super::{Regions, labels};
use crate::grid::dense::Grid;
use crate::grid::geometry::{GridError, Topology};
use crate::grid::mask::Mask;
use std::ops::Deref;

impl Mask {
    /// The connected regions of the set cells. About O(cells / 64 + runs).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let diagonal = Mask::from_fn(3, 4, |pos| pos.row == pos.col);
    /// assert_eq!(diagonal.regions(Topology::FOUR).len(), 3);
    /// assert_eq!(diagonal.regions(Topology::EIGHT).len(), 1);
    /// ```
    #[must_use]
    #[doc(alias = "connected_components", alias = "label", alias = "islands", alias = "clusters")]
    pub fn regions(&self, topology: Topology) -> Regions {
        Regions::new(Labelling::of_mask(self, topology))
    }

    /// The cells of the largest of the [`regions`](Self::regions), or of the first if several are
    /// as large. It is empty if this mask is. About O(cells / 64 + runs).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let land: Mask = "#.##\n#..#".parse()?;
    /// let mainland = land.largest_region(Topology::FOUR);
    /// assert_eq!((mainland.count(), mainland), (3, "..##\n...#".parse()?));
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "largest_component")]
    pub fn largest_region(&self, topology: Topology) -> Mask {
        let mut regions = self.regions(topology);
        let largest = regions.largest().map(|region| region.label());
        regions.retain(|region| Some(region.label()) == largest);
        regions.to_mask()
    }
}

impl<T: PartialEq, B: Deref<Target = [T]>> Grid<T, B> {
    /// The connected regions of equal cells. Every cell is in one, so there is no background; a
    /// cell that equals nothing, as NaN does, is a region of its own. About O(cells).
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let grid = Grid::from_rows(["aab", "bab"].map(str::chars))?;
    /// assert_eq!(grid.regions(Topology::FOUR).to_labels().into_vec(), [1, 1, 2, 3, 1, 2]);
    /// assert_eq!(grid.regions(Topology::FOUR.wrapping_cols()).len(), 2);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    #[doc(alias = "connected_components")]
    pub fn regions(&self, topology: Topology) -> Regions {
        Regions::new(Labelling::of_equal_cells(&self.as_view(), topology))
    }
}

impl<T, B: Deref<Target = [T]>> Grid<T, B> {
    /// The regions that form when each two neighbours that are `alike` are joined. Every cell is in
    /// one, so there is no background. About O(cells), and 4 bytes a cell while it works.
    ///
    /// `alike` must be symmetric, as a pair is given to it in either order. It need not be
    /// transitive: a gentle slope is one region however far it climbs. Two neighbours that are not
    /// alike may still be joined through others, and then no border lies between them.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let heights = Grid::from_rows([[1_u8, 2, 9], [4, 3, 8]])?;
    /// let terraces = heights.regions_by(Topology::FOUR, |a, b| a.abs_diff(*b) <= 1);
    /// assert_eq!(terraces.to_labels().into_vec(), [1, 1, 2, 1, 1, 2]);
    /// assert_eq!(terraces.get(1).unwrap().perimeter(), 8);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    pub fn regions_by(&self, topology: Topology, alike: impl FnMut(&T, &T) -> bool) -> Regions {
        Regions::new(Labelling::of_alike_cells(&self.as_view(), topology, alike))
    }
}

impl Regions {
    /// The regions of a label image: one for each number in it other than `background`, whether or
    /// not its cells are connected. About O(cells + regions log regions), however large the
    /// numbers; O(cells + runs log runs) at worst.
    ///
    /// Every method keeps the image's numbers, and gives `background` for the background. One that
    /// is no `u32`, such as -1, is given as `u32::MAX`. `topology` says what wraps, whether
    /// cells are squares or hexagons, and whether squares that meet at a corner count for
    /// [`contacts`](Self::contacts) and [`outlines`](super::Region::outlines).
    ///
    /// # Errors
    ///
    /// [`GridError::LabelOutOfRange`] for the first label that is no `u32`, or that is `u32::MAX`
    /// where that stands for the background.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::Regions};
    ///
    /// let image = Grid::from_rows([[70, 70, -1, 70], [0, -1, -1, 70]])?;
    /// let cells = Regions::from_labels(&image, -1, Topology::FOUR)?;
    /// assert!(cells.iter().map(|cell| (cell.label(), cell.area())).eq([(0, 1), (70, 4)]));
    /// assert_eq!(cells.label_at((0, 2)), u32::MAX);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[doc(alias = "regionprops")]
    pub fn from_labels<T: Copy + PartialEq + TryInto<u32>>(
        image: &Grid<T, impl Deref<Target = [T]>>,
        background: T,
        topology: Topology,
    ) -> Result<Self, GridError> {
        let (runs, run_labels) = scan(&image.as_view(), background)?;
        let (labelling, labels) = labels::rank(runs, run_labels, topology);
        Ok(Self { labels, ..Self::new(labelling) })
    }
}

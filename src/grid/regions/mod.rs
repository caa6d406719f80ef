//! [`Regions`]: connected components.
//!
//! [`runs`] cuts the rows into runs, with the help of [`flat`], and [`union_find`] joins them into
//! a [`labelling`]. [`measures`], [`segments`] and [`label_image`] work from that, only when asked.

mod flat;
mod label_image;
mod labelling;
mod measures;
mod region;
mod runs;
mod segments;
mod union_find;

pub use region::{Region, RegionIter, Side};

use super::dense::Grid;
use super::geometry::{Pos, Shape, Topology};
use super::mask::Mask;
use labelling::Labelling;
use measures::Measures;
use segments::Segments;
use std::fmt;
use std::ops::Deref;
use std::sync::OnceLock;

/// The connected regions of a mask or of a grid, from [`Mask::regions`] or [`Grid::regions`].
///
/// Regions are labelled from 1, in the reading order of their first cells; 0 is the background.
///
/// Costs are counted in runs: stretches of one region along a row. No label image is made unless
/// you ask for one. On any shape this holds under half a byte for each cell and 4 bytes for each
/// run, then 48 bytes for each region once any is measured. Measuring a region that lies across a
/// wrapped edge also sorts the runs, as [`Region::cells`] does.
///
/// ```
/// use gridperm::{Grid, Topology};
///
/// let map = Grid::from_rows(["##..#", "#...#", "..#.."].map(str::chars))?;
/// let mut islands = map.mask(|&cell| cell == '#').regions(Topology::FOUR);
/// assert!(islands.iter().map(|island| island.area()).eq([3, 2, 1]));
///
/// islands.retain(|island| island.area() > 1);
/// assert_eq!(islands.to_labels().row(1), [1, 0, 0, 0, 2]);
/// # Ok::<(), gridperm::grid::GridError>(())
/// ```
#[derive(Clone, Default)]
pub struct Regions {
    labelling: Labelling,
    measures: OnceLock<Vec<Measures>>,
    segments: OnceLock<Segments>,
}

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
        Regions { labelling: Labelling::of_mask(self, topology), ..Regions::default() }
    }

    /// The cells of the largest of the [`regions`](Self::regions), or of the first if several are as
    /// large. It is empty if this mask is. About O(cells / 64 + runs).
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
        Regions {
            labelling: Labelling::of_equal_cells(&self.as_view(), topology),
            ..Regions::default()
        }
    }
}

impl Regions {
    /// The number of regions, which is also the highest label. O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// assert_eq!(Mask::from_fn(2, 5, |pos| pos.col % 2 == 0).regions(Topology::FOUR).len(), 3);
    /// ```
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.labelling.len()
    }

    /// Whether there is no region. O(1).
    ///
    /// ```
    /// assert!(gridperm::Mask::new(2, 3).regions(gridperm::Topology::FOUR).is_empty());
    /// ```
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every region, in the order of the labels.
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 4, |pos| pos.col != 1).regions(Topology::FOUR);
    /// assert_eq!(stripes.iter().map(|stripe| stripe.area()).max(), Some(4));
    /// ```
    #[inline]
    pub fn iter(&self) -> RegionIter<'_> {
        RegionIter { regions: self, labels: 1..self.len() as u32 + 1 }
    }

    /// The region with this label; `None` for 0, the background, and past the last. O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 4, |pos| pos.col != 1).regions(Topology::FOUR);
    /// let area_at = |pos| stripes.get(stripes.label_at(pos)).map(|stripe| stripe.area());
    /// assert_eq!((area_at((0, 1)), area_at((0, 2))), (None, Some(4)));
    /// ```
    #[inline]
    #[must_use]
    pub fn get(&self, label: u32) -> Option<Region<'_>> {
        (1..=self.len()).contains(&(label as usize)).then_some(Region { regions: self, label })
    }

    /// The region with the most cells, or the first if several have as many; `None` if there is no
    /// region. O(regions), once they are measured.
    ///
    /// A [`Region`] borrows these regions, so bind them to a name before you keep one.
    /// [`Mask::largest_region`] needs no such step.
    ///
    /// ```
    /// use gridperm::{Grid, Topology};
    ///
    /// let garden: Grid<char> = "abb\ncbd".parse()?;
    /// let plots = garden.regions(Topology::FOUR);
    /// let largest = plots.largest().unwrap();
    /// assert_eq!((garden[largest.first()], largest.area()), ('b', 3));
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn largest(&self) -> Option<Region<'_>> {
        self.iter().rev().max_by_key(Region::area)
    }

    /// The label of the region that holds `pos`; 0 in the background and off the grid. O(1).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 3, |pos| pos.col != 1).regions(Topology::FOUR);
    /// assert_eq!([0, 1, 2, 3].map(|col| stripes.label_at((1, col))), [1, 0, 2, 0]);
    /// ```
    #[inline]
    #[must_use]
    pub fn label_at(&self, pos: impl Into<Pos>) -> u32 {
        let pos = pos.into();
        if self.shape().contains(pos) { self.labelling.label_at(pos) } else { 0 }
    }

    /// Drops the regions that fail `keep` into the background, and labels the others from 1 again.
    /// `keep` is called once for each region, in order; if it panics, nothing is dropped.
    /// O(cells / 64 + runs).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let mut stripes = Mask::from_fn(2, 4, |pos| pos.col != 1).regions(Topology::FOUR);
    /// stripes.retain(|stripe| stripe.area() > 2);
    /// assert_eq!(stripes.to_labels().row(0), [0, 0, 1, 1]);
    /// ```
    #[doc(alias = "remove_small_objects", alias = "filter")]
    pub fn retain(&mut self, mut keep: impl FnMut(Region<'_>) -> bool) {
        let mut kept = 0;
        let relabel = |region| {
            let keep = u32::from(keep(region));
            kept += keep;
            kept * keep
        };
        let new_labels: Vec<_> = [0].into_iter().chain(self.iter().map(relabel)).collect();
        if kept as usize != self.len() {
            self.relabel(&new_labels, kept as usize);
        }
    }

    fn relabel(&mut self, new_labels: &[u32], len: usize) {
        self.labelling.relabel(new_labels, len);
        if let Some(measures) = self.measures.get_mut() {
            let mut new_labels = new_labels[1..].iter();
            measures.retain(|_| new_labels.next() != Some(&0));
        }
        self.segments.take();
    }

    /// The label of every cell. O(cells).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 3, |pos| pos.col != 1).regions(Topology::FOUR);
    /// assert_eq!(stripes.to_labels().into_vec(), [1, 0, 2, 1, 0, 2]);
    /// ```
    #[must_use]
    pub fn to_labels(&self) -> Grid<u32> {
        Grid::from_parts(self.shape(), label_image::label_image(&self.labelling))
    }

    /// The cells that are in any region: what [`retain`](Self::retain) has left. O(cells / 64).
    ///
    /// ```
    /// use gridperm::{Mask, Topology};
    ///
    /// let mut stripes = Mask::from_fn(2, 4, |pos| pos.col != 1).regions(Topology::FOUR);
    /// stripes.retain(|stripe| stripe.area() > 2);
    /// assert_eq!(stripes.to_mask(), Mask::from_fn(2, 4, |pos| pos.col > 1));
    /// ```
    #[must_use]
    pub fn to_mask(&self) -> Mask {
        let shape = self.shape();
        Mask::from_bits(shape, self.labelling.runs().cells(), |row| row * shape.cols)
    }

    #[inline]
    fn shape(&self) -> Shape {
        self.labelling.runs().shape()
    }

    #[inline]
    fn measures(&self) -> &[Measures] {
        self.measures.get_or_init(|| measures::measure(&self.labelling, || self.segments()))
    }

    #[inline]
    fn segments(&self) -> &Segments {
        self.segments.get_or_init(|| Segments::new(&self.labelling))
    }
}

impl<'a> IntoIterator for &'a Regions {
    type Item = Region<'a>;
    type IntoIter = RegionIter<'a>;

    #[inline]
    fn into_iter(self) -> RegionIter<'a> {
        self.iter()
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Regions {} x {} ", self.shape().rows, self.shape().cols)?;
        f.debug_list().entries(self).finish()
    }
}

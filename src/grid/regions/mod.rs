//! [`Regions`]: connected components.
//!
//! [`find`] has the ways in. [`runs`] cuts the rows into runs, with the help of [`flat`] and
//! [`words`]. [`links`] finds those that touch, and [`union_find`] joins them into a [`labelling`];
//! a label image is cut by [`scan`], and brings its own [`labels`]. [`measures`], [`segments`],
//! [`contacts`], [`outlines`] and [`label_image`] work from the labelling, only when asked, and
//! [`cells`] and [`moments`] from the segments. [`quads`] shows each cell beside its neighbours, to
//! those that need the diagonals. [`layers`] runs all of these on the rows of a volume.

mod cells;
mod contacts;
mod find;
mod flat;
mod key_cache;
mod label_image;
mod labelling;
mod labels;
mod layers;
mod links;
mod measures;
mod moments;
mod outlines;
mod quads;
mod region;
mod runs;
mod scan;
mod segments;
mod union_find;
mod words;

pub use contacts::Contact;
pub use moments::Moments;
pub use outlines::{Outline, OutlineKind};
pub use region::{Region, RegionIter, Side};

pub(super) use layers::LayeredRegions;
pub(super) use measures::{Extent, Measures};

use super::dense::Grid;
use super::geometry::{GridError, Pos, Shape};
use super::mask::Mask;
use labelling::Labelling;
use labels::Labels;
use outlines::Outlines;
use segments::Segments;
use std::fmt;
use std::ops::DerefMut;
use std::sync::OnceLock;

/// The connected regions of a mask or of a grid, from [`Mask::regions`], [`Grid::regions`] or
/// [`Grid::regions_by`].
///
/// Regions are labelled from 1, in the reading order of their first cells; 0 is the background.
/// Those [`from_labels`](Self::from_labels) keep the numbers and the background of their image.
///
/// Costs are counted in runs: stretches of one region along a row. No label image is made unless
/// you ask for one. On any shape this holds under half a byte for each cell and 4 bytes for each
/// run, then 48 bytes for each region once any is measured, and 4 more for a label that is kept.
/// Measuring a region that lies across a wrapped edge also sorts the runs, as [`Region::cells`]
/// does.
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
    labels: Labels,
    measures: OnceLock<Vec<Measures<2>>>,
    segments: OnceLock<Segments>,
    outlines: OnceLock<Outlines>,
}

impl Regions {
    fn new(labelling: Labelling) -> Self {
        Self { labelling, ..Self::default() }
    }

    /// The number of regions. Unless they are [`from_labels`](Self::from_labels), it is also the
    /// highest label. O(1).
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
        RegionIter { regions: self, indexes: 1..self.len() as u32 + 1 }
    }

    /// The region with this label; `None` for the background, and for a label that no region has.
    /// O(1), or O(log regions) for those [`from_labels`](Self::from_labels).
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
        let index = self.labels.index(label)?;
        (1..=self.len()).contains(&(index as usize)).then_some(Region { regions: self, index })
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

    /// The label of the region that holds `pos`. In the background and off the grid it is the
    /// background's: 0, unless [`from_labels`](Self::from_labels) was given another. O(1).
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
        let index = if self.shape().contains(pos) { self.labelling.index_at(pos) } else { 0 };
        self.labels.label(index)
    }

    /// Drops the regions that fail `keep` into the background, and labels the others from 1 again;
    /// those [`from_labels`](Self::from_labels) keep their labels.
    ///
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
        let reindex = |region| {
            let keep = u32::from(keep(region));
            kept += keep;
            kept * keep
        };
        let new_indexes: Vec<_> = [0].into_iter().chain(self.iter().map(reindex)).collect();
        if kept as usize != self.len() {
            self.reindex(&new_indexes, kept as usize);
        }
    }

    fn reindex(&mut self, new_indexes: &[u32], len: usize) {
        self.labelling.reindex(new_indexes, len);
        if let Some(measures) = self.measures.get_mut() {
            let mut new_indexes = new_indexes[1..].iter();
            measures.retain(|_| new_indexes.next() != Some(&0));
        }
        self.labels.retain(|index| new_indexes[index] != 0);
        self.segments.take();
        self.outlines.take();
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
        label_image::label_image(&self.labelling, &self.labels)
    }

    /// Overwrites every cell of `image` with what [`to_labels`](Self::to_labels) would give. A kept
    /// image saves the page faults of a new one. A view's padding is left alone. O(cells).
    ///
    /// # Errors
    ///
    /// [`GridError::ShapeMismatch`] if `image` has another shape; nothing is written then.
    ///
    /// ```
    /// use gridperm::{Grid, Mask, Topology};
    ///
    /// let stripes = Mask::from_fn(2, 3, |pos| pos.col != 1).regions(Topology::FOUR);
    /// let mut buffer = [9; 8];
    /// stripes.write_labels(&mut Grid::view_mut(2, 3, 4, &mut buffer)?)?;
    /// assert_eq!(buffer, [1, 0, 2, 9, 1, 0, 2, 9]);
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    pub fn write_labels(
        &self,
        image: &mut Grid<u32, impl DerefMut<Target = [u32]>>,
    ) -> Result<(), GridError> {
        self.shape().check_same(image.shape)?;
        label_image::overwrite(&self.labelling, &self.labels, &mut image.as_view_mut());
        Ok(())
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
    fn measures(&self) -> &[Measures<2>] {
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

//! [`Region`]: one region of a volume, and its measures.

use super::voxels::Voxels;
use crate::grid::geometry::voxel_at;
use crate::grid::regions::{self, Extent, LayeredRegions, Measures};
use std::ops::Range;
use std::{array, fmt};

/// One of the six faces of a volume's box.
///
/// ```
/// use gridperm::grid::volume::{Connectivity, Face, Voxels};
///
/// // Does a pore lead all the way through the rock?
/// let pores = Voxels::from_fn([4, 3, 3], |[_, row, col]| row * col == 1)?.regions(Connectivity::SIX);
/// assert!(pores.iter().any(|pore| pore.touches(Face::FirstLayer) && pore.touches(Face::LastLayer)));
/// # Ok::<(), gridperm::grid::volume::VolumeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Face {
    /// Before layer 0.
    FirstLayer,
    /// After the last layer.
    LastLayer,
    /// Before row 0 of every layer.
    FirstRow,
    /// After the last row of every layer.
    LastRow,
    /// Before column 0 of every layer.
    FirstCol,
    /// After the last column of every layer.
    LastCol,
}

/// One of the [`Regions`](super::Regions) of a volume. It has at least one cell.
///
/// The first measure asked of any region takes one pass over the runs of them all. After that,
/// every measure is O(1).
///
/// ```
/// use gridperm::grid::volume::{Connectivity, Voxels};
///
/// let voxels = Voxels::from_fn([4, 5, 6], |[layer, row, col]| layer > 1 && row < 3 && col == 4)?;
/// let regions = voxels.regions(Connectivity::SIX);
/// let slab = regions.get(1).unwrap();
/// assert_eq!((slab.label(), slab.first()), (1, [2, 0, 4]));
/// assert_eq!((slab.volume(), slab.surface()), (6, 22));
/// assert_eq!((slab.bounds(), slab.centroid()), ([2..4, 0..3, 4..5], [2.5, 1.0, 4.0]));
/// assert!(slab.touches_edge() && slab.to_voxels() == voxels && slab.cells().eq(voxels.iter()));
/// # Ok::<(), gridperm::grid::volume::VolumeError>(())
/// ```
#[derive(Clone, Copy)]
pub struct Region<'a> {
    regions: &'a LayeredRegions,
    /// The same region, in the grid of all rows.
    in_all_rows: regions::Region<'a>,
}

impl<'a> Region<'a> {
    #[inline]
    pub(super) fn new(regions: &'a LayeredRegions, in_all_rows: regions::Region<'a>) -> Self {
        Self { regions, in_all_rows }
    }

    #[inline]
    fn measures(&self) -> &'a Measures<3> {
        self.regions.measures(self.in_all_rows)
    }

    /// Its number: from 1, in the reading order of the regions' first cells, or the one that it had
    /// in the cells given to [`Regions::from_labels`](super::Regions::from_labels).
    #[inline]
    #[must_use]
    pub fn label(&self) -> u32 {
        self.in_all_rows.label()
    }

    /// Its first cell in reading order.
    #[inline]
    #[must_use]
    pub fn first(&self) -> [usize; 3] {
        self.regions.lattice().voxel(self.first_index())
    }

    /// The place of that cell in reading order. Index your slice with it to learn the region's value.
    #[inline]
    #[must_use]
    pub fn first_index(&self) -> usize {
        self.measures().first as usize
    }

    /// The number of its cells.
    #[inline]
    #[must_use]
    pub fn volume(&self) -> usize {
        self.measures().cells as usize
    }

    /// The number of its cells' faces that meet another region, the background or an edge that does
    /// not wrap. The faces of its holes count.
    #[inline]
    #[must_use]
    pub fn surface(&self) -> usize {
        self.measures().boundary as usize
    }

    /// The `[layers, rows, cols]` that it occupies: its bounding box.
    ///
    /// A region that lies across a wrapped edge is measured in one piece, as for
    /// [`grid::Region::bounds`](crate::grid::Region::bounds), so its range ends past the axis.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let ends = Voxels::from_positions([10, 1, 1], [[0, 0, 0], [8, 0, 0], [9, 0, 0]])?;
    /// let regions = ends.regions(Connectivity::SIX.wrapping_layers());
    /// let rod = regions.get(1).unwrap();
    /// assert_eq!((rod.bounds(), rod.centroid()), ([8..11, 0..1, 0..1], [9.0, 0.0, 0.0]));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[inline]
    #[must_use]
    #[doc(alias = "bounding_box", alias = "bbox")]
    pub fn bounds(&self) -> [Range<usize>; 3] {
        self.measures().extents.map(Extent::range)
    }

    /// The mean `[layer, row, col]` of its cells. Across a wrapped edge it is the mean of the region
    /// in one piece, as [`bounds`](Self::bounds) lays it out, brought back into the box.
    #[inline]
    #[must_use]
    pub fn centroid(&self) -> [f64; 3] {
        let Measures { cells, extents, .. } = *self.measures();
        array::from_fn(|axis| extents[axis].mean(cells, self.regions.lattice().axes[axis]))
    }

    /// Whether it has a cell on that [`Face`] of the box. An axis that wraps has no faces, so
    /// to test for percolation along an axis, wrap only the other two.
    #[inline]
    #[must_use]
    pub fn touches(&self, face: Face) -> bool {
        self.faces_touched()[face as usize / 2][face as usize % 2]
    }

    /// Whether it [`touches`](Self::touches) any of the six faces.
    #[inline]
    #[must_use]
    pub fn touches_edge(&self) -> bool {
        self.faces_touched() != [[false; 2]; 3]
    }

    /// In the order of [`Face`].
    #[inline]
    fn faces_touched(&self) -> [[bool; 2]; 3] {
        let extents = self.measures().extents;
        array::from_fn(|axis| extents[axis].touches_edges(self.regions.lattice().axes[axis]))
    }

    /// Its cells, in reading order. O(volume), once the first call for any region has sorted the
    /// runs of them all. That takes O(cells / 64 + runs), and keeps 8 bytes for each run, 4 for
    /// each region and at most a bit for each cell.
    #[inline]
    pub fn cells(&self) -> impl Iterator<Item = [usize; 3]> + Clone + use<'a> {
        let shape = self.regions.lattice().shape();
        self.in_all_rows.cells().map(move |pos| voxel_at(shape, pos))
    }

    /// Its cells, in a box of the whole volume's shape. O(cells / 64 + layers × rows), once the runs
    /// are sorted as for [`cells`](Self::cells).
    #[must_use]
    pub fn to_voxels(&self) -> Voxels {
        Voxels::from_all_rows(self.regions.lattice().shape(), self.in_all_rows.to_mask())
    }
}

impl fmt::Debug for Region<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Region")
            .field("label", &self.label())
            .field("volume", &self.volume())
            .field("bounds", &self.bounds())
            .finish_non_exhaustive()
    }
}

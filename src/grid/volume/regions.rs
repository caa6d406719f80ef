//! [`Regions`]: the connected components of a volume, or the labels of a segmentation.

use super::dense::Volume;
use super::error::{Sides, VolumeError};
use super::iter::RegionIter;
use super::labels::LabelVolume;
use super::region::Region;
use super::shape::{check_len, locate};
use super::voxels::Voxels;
use crate::grid::geometry::{Connectivity, VolumeLattice};
use crate::grid::regions::LayeredRegions;
use crate::{Grid, Pos};
use std::fmt;

impl Voxels {
    /// The connected regions of the set cells. About O(cells / 64 + runs).
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let stairs = Voxels::from_fn([3, 2, 3], |[layer, _, col]| layer == col)?;
    /// assert_eq!(stairs.regions(Connectivity::SIX).len(), 3);
    /// assert_eq!(stairs.regions(Connectivity::EIGHTEEN).len(), 1);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    #[doc(alias = "connected_components", alias = "label", alias = "islands", alias = "cc3d")]
    pub fn regions(&self, connectivity: Connectivity) -> Regions {
        Regions(LayeredRegions::of_mask(self.all_rows(), self.lattice(connectivity)))
    }
}

/// The regions of a volume, from [`Voxels::regions`], [`from_values`](Self::from_values) or
/// [`from_labels`](Self::from_labels).
///
/// Regions are labelled from 1, in the reading order of their first cells; 0 is the background.
/// Those `from_labels` keep the numbers and the background of their segmentation.
///
/// Costs are counted in runs: stretches of one region along a row. No label volume is made unless
/// you ask for one. This holds 4.5 bits for each cell and 4 bytes for each run, then 64 bytes for
/// each region once any is measured. Measuring a region that lies across a wrapped edge also sorts
/// the runs, as [`Region::cells`] does.
///
/// ```
/// use gridperm::grid::volume::{Connectivity, Face, Voxels};
///
/// let rock = Voxels::from_positions([3, 1, 3], [[0, 0, 0], [1, 0, 0], [2, 0, 2]])?;
/// let mut islands = rock.regions(Connectivity::SIX);
/// assert!(islands.iter().map(|island| island.volume()).eq([2, 1]));
///
/// islands.retain(|island| !island.touches(Face::FirstLayer));
/// assert!(islands.to_voxels().iter().eq([[2, 0, 2]]));
/// # Ok::<(), gridperm::grid::volume::VolumeError>(())
/// ```
#[derive(Clone)]
pub struct Regions(LayeredRegions);

/// Two regions that touch, from [`Regions::contacts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Contact {
    /// The labels of the two, the lower first.
    pub labels: (u32, u32),
    /// The number of cell faces that they share.
    pub area: usize,
}

impl Regions {
    /// The connected regions of equal `cells` other than `background`, as cc3d finds them. Two
    /// pieces of one value are two regions; [`Region::first_index`] leads to a region's value. A cell that
    /// equals nothing, as NaN does, is a region of its own. About O(cells).
    ///
    /// # Errors
    ///
    /// [`VolumeError::TooLarge`] or [`VolumeError::WrongLength`], before any allocation.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Regions};
    ///
    /// let segments = [7_u64, 7, 0, 7, 9, 9];
    /// let pieces = Regions::from_values([1, 1, 6], &segments, 0, Connectivity::SIX)?;
    /// assert_eq!(pieces.to_labels().into_u32().into_vec(), [1, 1, 0, 2, 3, 3]);
    /// assert!(pieces.iter().map(|piece| segments[piece.first_index()]).eq([7, 7, 9]));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[doc(alias = "connected_components", alias = "multilabel")]
    pub fn from_values<T: PartialEq>(
        shape: [usize; 3],
        cells: &[T],
        background: T,
        connectivity: Connectivity,
    ) -> Result<Self, VolumeError> {
        check_len(shape, cells.len())?;
        let lattice = VolumeLattice::new(shape, connectivity);
        Ok(Self(LayeredRegions::of_equal_cells(cells, &background, lattice)))
    }

    /// One region for each number in `cells` other than `background`, whether or not its cells are
    /// connected. About O(cells + regions log regions), however large the numbers.
    ///
    /// Every method keeps those numbers, and gives `background` for the background. One that is no
    /// `u32`, such as -1, is given as `u32::MAX`. `connectivity` says what wraps, and whether cells
    /// that meet at an edge or a corner count for [`contacts`](Self::contacts).
    ///
    /// # Errors
    ///
    /// [`VolumeError::TooLarge`] or [`VolumeError::WrongLength`], before any allocation.
    /// [`VolumeError::LabelOutOfRange`] for the first label that is no `u32`, or that is `u32::MAX`
    /// where that stands for the background; [`from_values`](Self::from_values) takes any.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Regions};
    ///
    /// let segments = [7_u64, 7, 0, 7, 9, 9];
    /// let organs = Regions::from_labels([1, 1, 6], &segments, 0, Connectivity::SIX)?;
    /// assert!(organs.iter().map(|organ| (organ.label(), organ.volume())).eq([(7, 3), (9, 2)]));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[doc(alias = "regionprops", alias = "statistics")]
    pub fn from_labels<T: Copy + PartialEq + TryInto<u32>>(
        shape: [usize; 3],
        cells: &[T],
        background: T,
        connectivity: Connectivity,
    ) -> Result<Self, VolumeError> {
        check_len(shape, cells.len())?;
        let lattice = VolumeLattice::new(shape, connectivity);
        LayeredRegions::of_labels(cells, background, lattice).map(Self).map_err(|bad| {
            VolumeError::LabelOutOfRange { pos: lattice.voxel(bad.cell), highest: bad.highest }
        })
    }

    /// The number of regions. Unless they are [`from_labels`](Self::from_labels), it is also the
    /// highest label. O(1).
    #[inline]
    #[must_use]
    pub fn len(&self) -> usize {
        self.0.all_rows().len()
    }

    /// Whether there is no region. O(1).
    #[inline]
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Every region, in the order of the labels.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let slabs = Voxels::from_fn([4, 2, 2], |[layer, _, _]| layer != 1)?.regions(Connectivity::SIX);
    /// assert!(slabs.iter().map(|slab| slab.volume()).eq([4, 8]));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[inline]
    pub fn iter(&self) -> RegionIter<'_> {
        RegionIter { regions: &self.0, in_all_rows: self.0.all_rows().iter() }
    }

    /// The region with the most cells, or the first if several have as many; `None` if there is no
    /// region. O(regions), once they are measured.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let slabs = Voxels::from_fn([4, 2, 2], |[layer, _, _]| layer != 1)?.regions(Connectivity::SIX);
    /// assert_eq!(slabs.largest().unwrap().to_voxels().count(), 8);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    pub fn largest(&self) -> Option<Region<'_>> {
        self.iter().rev().max_by_key(Region::volume)
    }

    /// The region with this label; `None` for the background, and for a label that no region has.
    /// O(1), or O(log regions) for those [`from_labels`](Self::from_labels).
    #[inline]
    #[must_use]
    pub fn get(&self, label: u32) -> Option<Region<'_>> {
        self.0.all_rows().get(label).map(|region| Region::new(&self.0, region))
    }

    /// The label of the region that holds `pos`. In the background and outside the box it is the
    /// background's: 0, unless [`from_labels`](Self::from_labels) was given another. O(1).
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let slabs = Voxels::from_fn([4, 2, 2], |[layer, _, _]| layer != 1)?.regions(Connectivity::SIX);
    /// let volume_at = |pos| slabs.get(slabs.label_at(pos)).map(|slab| slab.volume());
    /// assert_eq!((volume_at([1, 0, 0]), volume_at([2, 0, 0])), (None, Some(8)));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[inline]
    #[must_use]
    pub fn label_at(&self, pos: [usize; 3]) -> u32 {
        let off_grid = Pos::new(usize::MAX, 0);
        self.0.all_rows().label_at(locate(self.shape(), pos).unwrap_or(off_grid))
    }

    /// Drops the regions that fail `keep` into the background, and labels the others from 1 again;
    /// those [`from_labels`](Self::from_labels) keep their labels.
    ///
    /// `keep` is called once for each region, in order; if it panics, nothing is dropped.
    /// O(cells / 64 + runs).
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let mut beads = Voxels::from_fn([4, 1, 1], |[layer, _, _]| layer != 1)?.regions(Connectivity::SIX);
    /// beads.retain(|bead| bead.volume() > 1);
    /// assert_eq!(beads.to_labels().into_u32().into_vec(), [0, 0, 1, 1]);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[doc(alias = "dust", alias = "remove_small_objects", alias = "filter")]
    pub fn retain(&mut self, keep: impl FnMut(Region<'_>) -> bool) {
        let is_kept: Vec<_> = self.iter().map(keep).collect();
        self.0.retain(&is_kept);
    }

    /// The label of every cell, in the narrowest type that holds them all. O(cells).
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, LabelVolume, Voxels};
    ///
    /// let slabs = Voxels::from_fn([3, 1, 2], |[layer, _, _]| layer != 1)?.regions(Connectivity::SIX);
    /// let LabelVolume::U8(labels) = slabs.to_labels() else { panic!("two labels fit a byte") };
    /// assert_eq!(labels.into_vec(), [1, 1, 0, 0, 2, 2]);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    pub fn to_labels(&self) -> LabelVolume {
        match self.0.highest_label() {
            ..=0xff => LabelVolume::U8(Volume::new(self.shape(), self.0.to_labels())),
            0x100..=0xffff => LabelVolume::U16(Volume::new(self.shape(), self.0.to_labels())),
            _ => LabelVolume::U32(Volume::new(self.shape(), self.0.to_labels())),
        }
    }

    /// Overwrites `labels` with the label of every cell, in reading order. A kept buffer saves the
    /// page faults of a new one. O(cells).
    ///
    /// # Errors
    ///
    /// [`VolumeError::WrongLength`] unless it has an element for each cell; nothing is written then.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let slabs = Voxels::from_fn([3, 1, 2], |[layer, _, _]| layer != 1)?.regions(Connectivity::SIX);
    /// let mut labels = [9; 6];
    /// slabs.write_labels(&mut labels)?;
    /// assert_eq!(labels, [1, 1, 0, 0, 2, 2]);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    pub fn write_labels(&self, labels: &mut [u32]) -> Result<(), VolumeError> {
        let all_rows = check_len(self.shape(), labels.len())?;
        let written = self.0.all_rows().write_labels(&mut Grid::from_parts(all_rows, labels));
        written.expect("the shapes are the same");
        Ok(())
    }

    /// The cells that are in any region: what [`retain`](Self::retain) has left.
    /// O(cells / 64 + layers × rows).
    #[must_use]
    pub fn to_voxels(&self) -> Voxels {
        Voxels::from_all_rows(self.shape(), self.0.all_rows().to_mask())
    }

    /// Each pair of regions that touch, in the order of their labels. The background is in no pair,
    /// so the regions of [`Voxels`] have none. With 18 or 26 neighbours, a pair whose neighbouring
    /// cells share no face is listed with an area of 0.
    ///
    /// About O(cells / 64 + runs + pairs log pairs), and O(cells / 64 + runs log runs) at worst.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Regions};
    ///
    /// let layers = [[5, 5, 0], [7, 7, 0], [0, 0, 9]].concat();
    /// let organs = Regions::from_labels([3, 1, 3], &layers, 0, Connectivity::EIGHTEEN)?;
    /// assert!(organs.contacts().iter().map(|c| (c.labels, c.area)).eq([((5, 7), 2), ((7, 9), 0)]));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    #[doc(alias = "adjacency", alias = "region_graph")]
    pub fn contacts(&self) -> Vec<Contact> {
        let contacts = self.0.contacts().into_iter();
        contacts.map(|contact| Contact { labels: contact.labels, area: contact.length }).collect()
    }

    /// The volume's numbers of `[layers, rows, cols]`.
    #[inline]
    #[must_use]
    pub fn shape(&self) -> [usize; 3] {
        self.0.lattice().shape()
    }
}

impl fmt::Debug for Regions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Regions {} ", Sides(self.shape()))?;
        f.debug_list().entries(self.iter()).finish()
    }
}

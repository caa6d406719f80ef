//! The iterators over the cells of [`Voxels`], and over [`Regions`].

use super::region::Region;
use super::regions::Regions;
use super::voxels::Voxels;
use crate::grid::geometry::voxel_at;
use crate::grid::mask::MaskIter;
use crate::grid::regions::{self, LayeredRegions};
use std::fmt;
use std::iter::FusedIterator;

/// The positions of the set cells, in reading order, from [`Voxels::iter`].
#[derive(Clone, Debug)]
#[must_use = "iterators are lazy"]
pub struct VoxelIter<'a> {
    pub(super) shape: [usize; 3],
    pub(super) in_all_rows: MaskIter<'a>,
}

impl<'a> IntoIterator for &'a Voxels {
    type Item = [usize; 3];
    type IntoIter = VoxelIter<'a>;

    #[inline]
    fn into_iter(self) -> VoxelIter<'a> {
        self.iter()
    }
}

impl Iterator for VoxelIter<'_> {
    type Item = [usize; 3];

    #[inline]
    fn next(&mut self) -> Option<[usize; 3]> {
        self.in_all_rows.next().map(|pos| voxel_at(self.shape, pos))
    }
}

impl FusedIterator for VoxelIter<'_> {}

/// Each [`Region`] in the order of the labels, from [`Regions::iter`].
#[derive(Clone)]
#[must_use = "iterators are lazy"]
pub struct RegionIter<'a> {
    pub(super) regions: &'a LayeredRegions,
    pub(super) in_all_rows: regions::RegionIter<'a>,
}

impl<'a> IntoIterator for &'a Regions {
    type Item = Region<'a>;
    type IntoIter = RegionIter<'a>;

    #[inline]
    fn into_iter(self) -> RegionIter<'a> {
        self.iter()
    }
}

impl<'a> Iterator for RegionIter<'a> {
    type Item = Region<'a>;

    #[inline]
    fn next(&mut self) -> Option<Region<'a>> {
        self.in_all_rows.next().map(|region| Region::new(self.regions, region))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.in_all_rows.size_hint()
    }
}

impl DoubleEndedIterator for RegionIter<'_> {
    #[inline]
    fn next_back(&mut self) -> Option<Self::Item> {
        self.in_all_rows.next_back().map(|region| Region::new(self.regions, region))
    }
}

impl ExactSizeIterator for RegionIter<'_> {}

impl FusedIterator for RegionIter<'_> {}

impl fmt::Debug for RegionIter<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

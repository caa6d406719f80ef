//! [`Distances`]: the steps to each cell of a volume.

use super::error::{Sides, VolumeError};
use super::pocket::Pocket;
use super::shape::locate;
use super::voxels::Voxels;
use crate::grid::geometry::{Connectivity, VolumeLattice, axes_moved};
use crate::grid::paths::{VolumeDepths, search_volume};
use std::fmt;
use std::iter::successors;

/// For [`Pocket::limit`]: the cells that are marked in the time of one step.
const CELLS_PER_STEP: usize = 4;

impl Voxels {
    /// The distance in steps from the nearest seed to each cell, over the set cells. A seed is at
    /// distance 0, set or not. O(cells); the result keeps 4 bytes a cell.
    ///
    /// # Errors
    ///
    /// [`VolumeError::OutOfBounds`] for a seed that is not in the box.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let air = !Voxels::new([2, 3, 4])?;
    /// assert_eq!(air.distances([[0, 0, 0]], Connectivity::SIX)?.get([1, 2, 3]), Some(6));
    /// assert_eq!(air.distances([[0, 0, 0]], Connectivity::TWENTY_SIX)?.get([1, 2, 3]), Some(3));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[doc(alias = "bfs")]
    pub fn distances(
        &self,
        seeds: impl IntoIterator<Item = [usize; 3]>,
        connectivity: Connectivity,
    ) -> Result<Distances, VolumeError> {
        let lattice = self.lattice(connectivity);
        let index = |seed| locate(self.shape(), seed).map(|_| lattice.index(seed) as u32);
        let seeds = seeds.into_iter().map(index).collect::<Result<_, _>>()?;
        Ok(Distances { lattice, found: self.search(lattice, seeds) })
    }

    fn search(&self, lattice: VolumeLattice, seeds: Vec<u32>) -> VolumeDepths {
        let voxels = &mut seeds.iter().map(|&seed| lattice.voxel(seed as usize));
        let limit = Pocket::limit(lattice, CELLS_PER_STEP);
        let Some(Pocket { cells, .. }) = Pocket::find(self, lattice, voxels, limit) else {
            return search_volume(self.all_rows(), lattice, seeds);
        };
        // The table may end at the last cell reached.
        let indexes = cells.iter().map(|&(voxel, _)| lattice.index(voxel));
        let mut depths_plus_one = vec![0; indexes.clone().max().map_or(0, |last| last + 1)];
        indexes.zip(&cells).for_each(|(index, (_, depth))| depths_plus_one[index] = depth + 1);
        VolumeDepths { depths_plus_one, count: cells.len(), max: cells.last().map(|last| last.1) }
    }
}

/// How many steps each cell is from the nearest seed, from [`Voxels::distances`].
///
/// ```
/// use gridperm::grid::volume::{Connectivity, Voxels};
///
/// // A shaft, blocked in its third layer.
/// let shaft = Voxels::from_fn([4, 1, 1], |[layer, _, _]| layer != 2)?;
/// let steps = shaft.distances([[0, 0, 0]], Connectivity::SIX)?;
/// assert_eq!((steps.count(), steps.max(), steps.get([3, 0, 0])), (2, Some(1), None));
/// assert!(steps.iter().eq([([0, 0, 0], 0), ([1, 0, 0], 1)]));
/// # Ok::<(), gridperm::grid::volume::VolumeError>(())
/// ```
#[derive(Clone)]
pub struct Distances {
    lattice: VolumeLattice,
    found: VolumeDepths,
}

impl Distances {
    /// The distance to `pos`; `None` if it was not reached or is outside the box. O(1).
    #[inline]
    #[must_use]
    pub fn get(&self, pos: [usize; 3]) -> Option<u32> {
        locate(self.lattice.shape(), pos).ok()?;
        self.found.depths_plus_one.get(self.lattice.index(pos))?.checked_sub(1)
    }

    /// The number of cells reached, seeds included. O(1).
    #[inline]
    #[must_use]
    pub fn count(&self) -> usize {
        self.found.count
    }

    /// The greatest distance; `None` if there was no seed. O(1).
    #[inline]
    #[must_use]
    pub fn max(&self) -> Option<u32> {
        self.found.max
    }

    /// Each cell reached and its distance, in reading order. O(cells).
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = ([usize; 3], u32)> + Clone {
        let reached =
            self.found.depths_plus_one.iter().enumerate().filter(|&(_, &found)| found > 0);
        reached.map(|(index, &plus_one)| (self.lattice.voxel(index), plus_one - 1))
    }

    /// A shortest path from a seed to `pos`, both included; `None` if `pos` was not reached.
    /// O(its length).
    ///
    /// Of the steps that lead back from a cell, it takes one that moves along the fewest axes.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let stairs = Voxels::from_fn([2, 1, 2], |pos| pos != [1, 0, 0])?;
    /// let path = stairs.distances([[0, 0, 0]], Connectivity::SIX)?.path_to([1, 0, 1]);
    /// assert_eq!(path, Some(vec![[0, 0, 0], [0, 0, 1], [1, 0, 1]]));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    pub fn path_to(&self, pos: [usize; 3]) -> Option<Vec<[usize; 3]>> {
        self.get(pos)?;
        let mut steps: Vec<_> = self.lattice.steps().collect();
        steps.sort_by_key(|&step| axes_moved(step));
        let previous = |&from: &[usize; 3]| {
            let nearer = self.get(from)?.checked_sub(1)?;
            let mut around = steps.iter().filter_map(|&step| self.lattice.step(from, step));
            around.find(|&to| self.get(to) == Some(nearer))
        };
        let mut path: Vec<_> = successors(Some(pos), previous).collect();
        path.reverse();
        Some(path)
    }
}

impl fmt::Debug for Distances {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Distances {} ", Sides(self.lattice.shape()))?;
        f.debug_map().entries(self.iter()).finish()
    }
}

//! What the cells of a volume touch: their set neighbours, and the surface of them all.

use super::dense::Volume;
use super::voxels::Voxels;
use crate::grid::contacts::count_in_volume;
use crate::grid::geometry::{Connectivity, Edge};
use crate::grid::mask::Mask;
use crate::simd::level;
use fearless_simd::dispatch;

impl Voxels {
    /// For every cell, set or not, how many of its neighbours are **set**. The cell itself is not
    /// counted. [`Edge::Closed`] counts no neighbour that is outside the box, and [`Edge::Open`]
    /// counts every one as set. O(cells).
    ///
    /// ```
    /// use gridperm::Edge;
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let block = !Voxels::new([3; 3])?;
    /// let counts = block.contacts(Connectivity::TWENTY_SIX, Edge::Closed);
    /// assert_eq!((counts[[0, 0, 0]], counts[[1, 1, 1]]), (7, 26));
    ///
    /// // The cells that can be seen: those with fewer than six neighbours.
    /// let counts = block.contacts(Connectivity::SIX, Edge::Closed);
    /// let seen = Voxels::from_slice(block.shape(), counts.as_slice(), |&n| n < 6)? & &block;
    /// assert_eq!(seen.count(), 26);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    pub fn contacts(&self, connectivity: Connectivity, edge: Edge) -> Volume<u8> {
        Volume::new(
            self.shape(),
            count_in_volume(self.all_rows(), self.lattice(connectivity), edge),
        )
    }

    /// The number of faces of set cells that meet an unset cell or the edge of the box. Those of
    /// holes count, so the outer surface is that of [`fill_holes`](Self::fill_holes). Nothing wraps;
    /// for a box that does, add up each [`Region::surface`](super::Region::surface).
    /// O(cells / 64 + layers × rows).
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let shell = Voxels::from_fn([3; 3], |pos| pos != [1, 1, 1])?;
    /// assert_eq!((shell.surface(), shell.fill_holes(Connectivity::SIX).surface()), (60, 54));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    #[doc(alias = "surface_area")]
    pub fn surface(&self) -> usize {
        let mask = self.all_rows();
        let [_, rows, _] = self.shape();
        // Each two cells that share a face hide two.
        let mut pairs = 0;
        dispatch!(level(), _simd => for row in 0..mask.rows() {
            let mut carry = 0;
            for word in mask.row_words(row) {
                pairs += (word & (word << 1 | carry)).count_ones() as usize;
                carry = word >> 63;
            }
            if row % rows > 0 {
                pairs += count_in_both_rows(mask, row - 1, row);
            }
            if row >= rows {
                pairs += count_in_both_rows(mask, row - rows, row);
            }
        });
        6 * self.count() - 2 * pairs
    }
}

/// The columns in which two rows both have a set cell.
#[inline(always)]
fn count_in_both_rows(mask: &Mask, a: usize, b: usize) -> usize {
    let ((a, last_of_a), (b, last_of_b)) = (mask.row(a), mask.row(b));
    let leading: u32 = a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum();
    (leading + (last_of_a & last_of_b).count_ones()) as usize
}

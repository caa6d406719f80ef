//! [`Voxels`]: a set of the cells of a box, one bit each.

use super::dense::Volume;
use super::error::{Sides, VolumeError};
use super::iter::VoxelIter;
use super::shape::{check_len, check_shape, locate, locate_or_panic};
use crate::grid::geometry::{Connectivity, Pos, Shape, VolumeLattice, voxel_at};
use crate::grid::mask::{Mask, set_operators};
use std::fmt;
use std::ops::{Index, Not};

/// A set of the cells of a box, at one bit a cell. Rows are padded as those of a [`Mask`] are.
///
/// `&`, `|`, `^`, `-` (the difference) and `!` work on sets and on references to them, 64 cells at
/// a step. The binary operators panic if the shapes differ, as indexing one set by the other's
/// positions would.
///
/// Indexing reads a cell, and panics outside the box; [`contains`](Self::contains) does not. Cells
/// are written with [`set`](Self::set).
///
/// ```
/// use gridperm::grid::volume::Voxels;
///
/// let floor = Voxels::from_fn([2, 3, 4], |[layer, _, _]| layer == 0)?;
/// let wall = Voxels::from_fn([2, 3, 4], |[_, _, col]| col == 0)?;
/// assert_eq!((&floor | &wall).count(), 15);
/// assert!((wall - floor)[[1, 2, 0]]);
/// # Ok::<(), gridperm::grid::volume::VolumeError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct Voxels {
    shape: [usize; 3],
    all_rows: Mask,
}

impl Voxels {
    /// A box of `[layers, rows, cols]` with no cell set. O(cells / 64).
    ///
    /// # Errors
    ///
    /// [`VolumeError::TooLarge`], before any allocation.
    ///
    /// ```
    /// use gridperm::grid::volume::Voxels;
    ///
    /// assert_eq!(Voxels::new([2, 3, 4])?.count(), 0);
    /// assert!(Voxels::new([2000, 2000, 2000]).is_err());
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    pub fn new(shape: [usize; 3]) -> Result<Self, VolumeError> {
        Ok(Self { shape, all_rows: Mask::blank(check_shape(shape)?) })
    }

    /// The `cells` that pass `test`, which is called once for each, in reading order. O(cells).
    ///
    /// # Errors
    ///
    /// [`VolumeError::TooLarge`] or [`VolumeError::WrongLength`], before any allocation.
    ///
    /// ```
    /// use gridperm::grid::volume::Voxels;
    ///
    /// let scan = [0_u8, 90, 200, 30, 10, 250];
    /// let bone = Voxels::from_slice([2, 1, 3], &scan, |&density| density > 100)?;
    /// assert!(bone.iter().eq([[0, 0, 2], [1, 0, 2]]));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    pub fn from_slice<T>(
        shape: [usize; 3],
        cells: &[T],
        test: impl FnMut(&T) -> bool,
    ) -> Result<Self, VolumeError> {
        let all_rows = check_len(shape, cells.len())?;
        Ok(Self { shape, all_rows: crate::Grid::from_parts(all_rows, cells).mask(test) })
    }

    /// Asks `is_set` once about each position, in reading order. O(cells).
    ///
    /// # Errors
    ///
    /// [`VolumeError::TooLarge`], before any allocation.
    ///
    /// ```
    /// use gridperm::grid::volume::Voxels;
    ///
    /// let ball = Voxels::from_fn([5; 3], |pos| pos.map(|n| n.abs_diff(2).pow(2)).iter().sum::<usize>() <= 4)?;
    /// assert_eq!(ball.count(), 33);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    pub fn from_fn(
        shape: [usize; 3],
        mut is_set: impl FnMut([usize; 3]) -> bool,
    ) -> Result<Self, VolumeError> {
        let Shape { rows, cols } = check_shape(shape)?;
        Ok(Self { shape, all_rows: Mask::from_fn(rows, cols, |pos| is_set(voxel_at(shape, pos))) })
    }

    /// A box in which these positions are set. They may repeat. O(cells / 64 + positions).
    ///
    /// # Errors
    ///
    /// [`VolumeError::TooLarge`], before any allocation, or [`VolumeError::OutOfBounds`] for the
    /// first position that is not in the box.
    ///
    /// ```
    /// use gridperm::grid::volume::Voxels;
    ///
    /// assert_eq!(Voxels::from_positions([3; 3], [[1, 1, 1], [2, 1, 1]])?.surface(), 10);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    pub fn from_positions(
        shape: [usize; 3],
        positions: impl IntoIterator<Item = [usize; 3]>,
    ) -> Result<Self, VolumeError> {
        let mut voxels = Self::new(shape)?;
        for pos in positions {
            voxels.all_rows.set(locate(shape, pos)?, true);
        }
        Ok(voxels)
    }

    /// A stack of masks, which are its layers. With none, its shape is `[0, 0, 0]`.
    /// O(cells / 64 + layers × rows).
    ///
    /// # Errors
    ///
    /// [`VolumeError::UnevenLayers`] or [`VolumeError::TooLarge`], before any allocation.
    ///
    /// ```
    /// use gridperm::{Mask, grid::volume::Voxels};
    ///
    /// let layers: [Mask; 2] = ["#..\n...".parse()?, "...\n.##".parse()?];
    /// let voxels = Voxels::from_layers(&layers)?;
    /// assert!(voxels.iter().eq([[0, 0, 0], [1, 1, 1], [1, 1, 2]]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[doc(alias = "stack", alias = "from_masks")]
    pub fn from_layers(layers: &[Mask]) -> Result<Self, VolumeError> {
        let expected = layers.first().map_or((0, 0), Mask::shape);
        if let Some(layer) = layers.iter().position(|mask| mask.shape() != expected) {
            return Err(VolumeError::UnevenLayers {
                layer,
                expected,
                found: layers[layer].shape(),
            });
        }
        let (rows, cols) = expected;
        let mut voxels = Self::new([layers.len(), rows, cols])?;
        for (layer, mask) in layers.iter().enumerate().filter(|(_, mask)| !mask.shape.is_empty()) {
            voxels.all_rows.blit(Pos::new(layer * rows, 0), mask, Pos::new(0, 0), mask.shape);
        }
        Ok(voxels)
    }

    /// The numbers of `[layers, rows, cols]`.
    #[inline]
    #[must_use]
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// Whether the cell at `pos` is set. No cell outside the box is. O(1).
    ///
    /// ```
    /// let all = !gridperm::grid::volume::Voxels::new([2, 3, 4])?;
    /// assert!(all.contains([1, 2, 3]) && !all.contains([0, 3, 0]));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[inline]
    #[must_use]
    #[doc(alias = "get")]
    pub fn contains(&self, pos: [usize; 3]) -> bool {
        locate(self.shape, pos).is_ok_and(|pos| self.all_rows.is_set(pos))
    }

    /// Sets or clears the cell at `pos`, and returns what it was. O(1).
    ///
    /// # Panics
    ///
    /// If `pos` is outside the box, as indexing does.
    ///
    /// ```
    /// let mut seen = gridperm::grid::volume::Voxels::new([2, 3, 4])?;
    /// assert!(!seen.set([1, 2, 3], true));
    /// assert!(seen.set([1, 2, 3], true));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[inline]
    #[track_caller]
    pub fn set(&mut self, pos: [usize; 3], value: bool) -> bool {
        self.all_rows.set(locate_or_panic(self.shape, pos), value)
    }

    /// The number of set cells. O(cells / 64).
    #[must_use]
    #[doc(alias = "volume")]
    pub fn count(&self) -> usize {
        self.all_rows.count()
    }

    /// Whether no cell is set. O(cells / 64).
    #[must_use]
    pub fn is_empty(&self) -> bool {
        self.all_rows.is_empty()
    }

    /// The positions of the set cells, in reading order. O(cells / 64 + set cells).
    ///
    /// ```
    /// let pole = gridperm::grid::volume::Voxels::from_fn([2, 3, 4], |[_, row, col]| row * col == 6)?;
    /// assert!(pole.iter().eq([[0, 2, 3], [1, 2, 3]]));
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[inline]
    pub fn iter(&self) -> VoxelIter<'_> {
        VoxelIter { shape: self.shape, in_all_rows: self.all_rows.iter() }
    }

    /// A value for each cell, `true` where it is set. O(cells).
    ///
    /// ```
    /// let dot = gridperm::grid::volume::Voxels::from_positions([2, 1, 2], [[1, 0, 0]])?;
    /// assert_eq!(dot.to_volume().into_vec(), [false, false, true, false]);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    #[doc(alias = "to_vec", alias = "unpack")]
    pub fn to_volume(&self) -> Volume<bool> {
        Volume::new(self.shape, self.all_rows.to_grid().into_vec())
    }

    /// A copy of one layer; `None` past the last. O(its cells / 64 + rows).
    ///
    /// ```
    /// let slope = gridperm::grid::volume::Voxels::from_fn([2, 2, 3], |[layer, _, col]| col <= layer)?;
    /// assert_eq!(slope.layer(1).unwrap().to_string(), "##.\n##.");
    /// assert_eq!(slope.layer(2), None);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    #[doc(alias = "slice")]
    pub fn layer(&self, layer: usize) -> Option<Mask> {
        let [layers, rows, cols] = self.shape;
        (layer < layers).then(|| {
            let mut mask = Mask::blank(Shape { rows, cols });
            if !mask.shape.is_empty() {
                mask.blit(Pos::new(0, 0), &self.all_rows, Pos::new(layer * rows, 0), mask.shape);
            }
            mask
        })
    }

    #[inline]
    pub(in crate::grid) fn from_all_rows(shape: [usize; 3], all_rows: Mask) -> Self {
        debug_assert!(all_rows.shape == Shape::of_all_rows(shape));
        Self { shape, all_rows }
    }

    /// The rows of each layer, after those of the layer before.
    #[inline]
    pub(in crate::grid) fn all_rows(&self) -> &Mask {
        &self.all_rows
    }

    #[inline]
    pub(super) fn lattice(&self, connectivity: Connectivity) -> VolumeLattice {
        VolumeLattice::new(self.shape, connectivity)
    }

    #[track_caller]
    fn combine(&mut self, other: &Self, words: impl Fn(u64, u64) -> u64) {
        assert_eq!(self.shape, other.shape, "the volumes differ in shape");
        self.all_rows.combine(&other.all_rows, words);
    }
}

set_operators!(Voxels);

impl Not for Voxels {
    type Output = Voxels;

    fn not(self) -> Voxels {
        Self { shape: self.shape, all_rows: !self.all_rows }
    }
}

impl Not for &Voxels {
    type Output = Voxels;

    fn not(self) -> Voxels {
        !self.clone()
    }
}

impl Index<[usize; 3]> for Voxels {
    type Output = bool;

    #[inline]
    fn index(&self, pos: [usize; 3]) -> &bool {
        &self.all_rows[locate_or_panic(self.shape, pos)]
    }
}

impl fmt::Debug for Voxels {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Voxels {} ", Sides(self.shape))?;
        let layers = if self.all_rows.shape.is_empty() { 0 } else { self.shape[0] };
        f.debug_list().entries((0..layers).filter_map(|layer| self.layer(layer))).finish()
    }
}

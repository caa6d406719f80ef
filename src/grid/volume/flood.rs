//! Floods of a volume: from seeds, and from beyond its edges.

use super::error::VolumeError;
use super::pocket::Pocket;
use super::shape::locate;
use super::voxels::Voxels;
use crate::grid::flood::VolumeFlood;
use crate::grid::geometry::{Connectivity, Shape, Voxel};
use crate::grid::mask::Mask;
use std::borrow::Cow;

/// For [`Pocket::limit`]: the cells that go into tiles and back in the time of one step.
const CELLS_PER_STEP: usize = 32;

impl Voxels {
    /// The cells that `seeds` reach through set cells. A seed is always reached, set or not.
    /// O(cells) at most.
    ///
    /// # Errors
    ///
    /// [`VolumeError::OutOfBounds`] for a seed that is not in the box.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let rock = Voxels::from_positions([3; 3], [[0, 0, 0], [1, 0, 0], [2, 1, 0]])?;
    /// assert_eq!(rock.flood([[0, 0, 0]], Connectivity::SIX)?.count(), 2);
    /// assert_eq!(rock.flood([[0, 0, 0]], Connectivity::EIGHTEEN)?, rock);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    pub fn flood(
        &self,
        seeds: impl IntoIterator<Item = [usize; 3]>,
        connectivity: Connectivity,
    ) -> Result<Voxels, VolumeError> {
        let mut seeds =
            seeds.into_iter().map(|seed| locate(self.shape(), seed).map(|_| seed)).fuse();
        if self.all_rows().shape.is_empty() {
            return seeds.next().transpose().map(|_| self.clone());
        }
        let lattice = self.lattice(connectivity);
        let limit = Pocket::limit(lattice, CELLS_PER_STEP);
        let first_seeds: Vec<_> = seeds.by_ref().take(limit + 1).collect::<Result<_, _>>()?;
        if let Some(pocket) = Pocket::find(self, lattice, &mut first_seeds.iter().copied(), limit) {
            return Ok(Self::from_all_rows(self.shape(), pocket.all_rows));
        }
        let mut flood = TurnedFlood::new(self, true, connectivity);
        first_seeds.into_iter().for_each(|seed| flood.seed(seed));
        seeds.try_for_each(|seed| seed.map(|seed| flood.seed(seed)))?;
        Ok(flood.finish())
    }

    /// The unset cells that connect to the space beyond the box. Where all three axes wrap there is
    /// no such space, and so no outside. O(cells).
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// // Six cells round an empty middle.
    /// let cage = Voxels::from_fn([3; 3], |pos| pos.iter().filter(|&&n| n == 1).count() == 2)?;
    /// assert_eq!(cage.outside(Connectivity::SIX).count(), 20);
    /// assert_eq!(cage.outside(Connectivity::EIGHTEEN).count(), 21);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    pub fn outside(&self, connectivity: Connectivity) -> Voxels {
        if self.all_rows().shape.is_empty() {
            return self.clone();
        }
        let mut turned = TurnedFlood::new(self, false, connectivity);
        turned.flood.seed_beyond_edge();
        turned.finish()
    }

    /// The unset cells that are not [`outside`](Self::outside): cavities and sealed rooms. O(cells).
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let mut house = Voxels::from_fn([3; 3], |pos| pos != [1, 1, 1])?;
    /// assert_eq!(house.holes(Connectivity::SIX).count(), 1);
    /// house.set([1, 1, 0], false);
    /// assert!(house.holes(Connectivity::SIX).is_empty());
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    #[doc(alias = "voids", alias = "cavities")]
    pub fn holes(&self, connectivity: Connectivity) -> Voxels {
        self.fill_holes(connectivity) ^ self
    }

    /// This set with its [`holes`](Self::holes) set too. `connectivity` is that of the unset cells;
    /// scipy's `binary_fill_holes` uses six by default. O(cells).
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let shell = Voxels::from_fn([3; 3], |pos| pos != [1, 1, 1])?;
    /// assert_eq!(shell.fill_holes(Connectivity::SIX).count(), 27);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    #[doc(alias = "fill_voids", alias = "binary_fill_holes")]
    pub fn fill_holes(&self, connectivity: Connectivity) -> Voxels {
        !self.outside(connectivity)
    }

    /// A copy with the columns for layers, the layers for rows and the rows for columns.
    fn rotated(&self) -> Voxels {
        let [layers, rows, cols] = self.shape();
        // A row of the transpose is the cells of one column, which become one layer.
        let bits = self.all_rows().transpose().to_bits();
        let shape = [cols, layers, rows];
        Self::from_all_rows(
            shape,
            Mask::from_bits(Shape::of_all_rows(shape), &bits, |row| row * rows),
        )
    }
}

/// A flood of a volume that has been [`rotated`](Voxels::rotated) so many `turns`. Where the
/// columns are few, that brings a longer axis to them, which bounds the memory.
struct TurnedFlood {
    flood: VolumeFlood,
    /// After the turns.
    shape: [usize; 3],
    turns: usize,
}

impl TurnedFlood {
    /// It may enter the cells that have `value`.
    fn new(voxels: &Voxels, value: bool, connectivity: Connectivity) -> Self {
        let mut lattice = voxels.lattice(connectivity);
        let mut voxels = Cow::Borrowed(voxels);
        let mut turns = 0;
        while turns < 2 && !VolumeFlood::is_compact(lattice.shape()) {
            lattice = lattice.rotated();
            voxels = Cow::Owned(voxels.rotated());
            turns += 1;
        }
        let flood = VolumeFlood::new(lattice, voxels.all_rows(), value);
        Self { flood, shape: lattice.shape(), turns }
    }

    fn seed(&mut self, mut voxel: Voxel) {
        voxel.rotate_right(self.turns);
        self.flood.seed(voxel);
    }

    fn finish(self) -> Voxels {
        let reached = Voxels::from_all_rows(self.shape, self.flood.finish());
        (0..(3 - self.turns) % 3).fold(reached, |voxels, _| voxels.rotated())
    }
}

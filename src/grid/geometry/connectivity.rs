//! Which cells of a volume are neighbours.

/// Which cells of a volume are neighbours: 6, 18 or 26 of them, and which axes wrap around. It is to
/// a volume what a [`Topology`](crate::Topology) is to a grid.
///
/// On a wrapped axis of length 1 or 2 each direction still counts as a neighbour, even where two
/// lead to the same cell.
///
/// ```
/// use gridperm::grid::volume::{Connectivity, Voxels};
///
/// let corners = Voxels::from_positions([3, 3, 3], [[0, 0, 0], [1, 1, 1]])?;
/// assert_eq!(corners.regions(Connectivity::EIGHTEEN).len(), 2);
/// assert_eq!(corners.regions(Connectivity::TWENTY_SIX).len(), 1);
/// # Ok::<(), gridperm::grid::volume::VolumeError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Connectivity {
    /// The most axes along which one step moves.
    pub(super) most_axes: u8,
    /// For the layers, the rows and the columns.
    pub(super) wraps: [bool; 3],
}

impl Connectivity {
    /// Cells that share a face are neighbours. The default.
    pub const SIX: Self = Self { most_axes: 1, wraps: [false; 3] };

    /// Cells that share a face or an edge are neighbours.
    pub const EIGHTEEN: Self = Self { most_axes: 2, ..Self::SIX };

    /// Cells that share a face, an edge or a corner are neighbours.
    pub const TWENTY_SIX: Self = Self { most_axes: 3, ..Self::SIX };

    /// Wraps all three axes: a periodic box.
    ///
    /// ```
    /// use gridperm::grid::volume::Connectivity;
    ///
    /// let each = Connectivity::SIX.wrapping_layers().wrapping_rows().wrapping_cols();
    /// assert_eq!(Connectivity::SIX.wrapping(), each);
    /// ```
    #[must_use]
    #[doc(alias = "periodic")]
    pub const fn wrapping(self) -> Self {
        Self { wraps: [true; 3], ..self }
    }

    /// Joins the last layer to the first.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let ends = Voxels::from_fn([3, 2, 2], |[layer, _, _]| layer != 1)?;
    /// assert_eq!(ends.regions(Connectivity::SIX.wrapping_layers()).len(), 1);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    pub const fn wrapping_layers(self) -> Self {
        self.wrapping_axis(0)
    }

    /// Joins the last row of each layer to the first.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let ends = Voxels::from_fn([2, 3, 2], |[_, row, _]| row != 1)?;
    /// assert_eq!(ends.regions(Connectivity::SIX.wrapping_rows()).len(), 1);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    pub const fn wrapping_rows(self) -> Self {
        self.wrapping_axis(1)
    }

    /// Joins the last column of each layer to the first.
    ///
    /// ```
    /// use gridperm::grid::volume::{Connectivity, Voxels};
    ///
    /// let ends = Voxels::from_fn([2, 2, 3], |[_, _, col]| col != 1)?;
    /// assert_eq!(ends.regions(Connectivity::SIX.wrapping_cols()).len(), 1);
    /// # Ok::<(), gridperm::grid::volume::VolumeError>(())
    /// ```
    #[must_use]
    pub const fn wrapping_cols(self) -> Self {
        self.wrapping_axis(2)
    }

    const fn wrapping_axis(mut self, axis: usize) -> Self {
        self.wraps[axis] = true;
        self
    }
}

impl Default for Connectivity {
    fn default() -> Self {
        Self::SIX
    }
}

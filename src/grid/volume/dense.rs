//! [`Volume`]: a value for each cell of a box.

use super::shape::locate_or_panic;
use std::ops::Index;

/// A value for each cell of a box, such as a label or a count.
///
/// Indexing by `[layer, row, col]` panics outside the box. The values are in reading order, as
/// [`Voxels::from_slice`](super::Voxels::from_slice) and ndarray's `from_shape_vec` take them.
///
/// ```
/// use gridperm::Edge;
/// use gridperm::grid::volume::{Connectivity, Voxels};
///
/// let counts = (!Voxels::new([1, 1, 3])?).contacts(Connectivity::SIX, Edge::Closed);
/// assert_eq!((counts.shape(), counts[[0, 0, 1]]), ([1, 1, 3], 2));
/// assert_eq!(counts.into_vec(), [1, 2, 1]);
/// # Ok::<(), gridperm::grid::volume::VolumeError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Volume<T> {
    shape: [usize; 3],
    cells: Vec<T>,
}

impl<T> Volume<T> {
    pub(super) fn new(shape: [usize; 3], cells: Vec<T>) -> Self {
        Self { shape, cells }
    }

    /// The numbers of `[layers, rows, cols]`.
    #[inline]
    #[must_use]
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// The values, in reading order.
    #[inline]
    #[must_use]
    pub fn as_slice(&self) -> &[T] {
        &self.cells
    }

    /// The values, in reading order, without a copy.
    #[inline]
    #[must_use]
    pub fn into_vec(self) -> Vec<T> {
        self.cells
    }
}

impl<T> Index<[usize; 3]> for Volume<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: [usize; 3]) -> &T {
        let pos = locate_or_panic(self.shape, pos);
        &self.cells[pos.row * self.shape[2] + pos.col]
    }
}

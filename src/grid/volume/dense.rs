//! [`Volume`]: a value for each cell of a box.

use super::shape::{locate, locate_or_panic};
use crate::grid::dense::Grid;
use crate::grid::geometry::Shape;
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
    all_rows: Grid<T>,
}

impl<T> Volume<T> {
    pub(super) fn new(shape: [usize; 3], cells: Vec<T>) -> Self {
        Self { shape, all_rows: Grid::from_parts(Shape::of_all_rows(shape), cells) }
    }

    /// The numbers of `[layers, rows, cols]`.
    #[inline]
    #[must_use]
    pub fn shape(&self) -> [usize; 3] {
        self.shape
    }

    /// The value at `pos`; `None` outside the box. O(1).
    #[inline]
    #[must_use]
    pub fn get(&self, pos: [usize; 3]) -> Option<&T> {
        self.all_rows.get(locate(self.shape, pos).ok()?)
    }

    /// The values, in reading order.
    #[inline]
    #[must_use]
    pub fn as_slice(&self) -> &[T] {
        self.all_rows.as_slice()
    }

    /// The values, in reading order, without a copy.
    #[inline]
    #[must_use]
    pub fn into_vec(self) -> Vec<T> {
        self.all_rows.into_vec()
    }
}

impl<T> Index<[usize; 3]> for Volume<T> {
    type Output = T;

    #[inline]
    fn index(&self, pos: [usize; 3]) -> &T {
        &self.all_rows[locate_or_panic(self.shape, pos)]
    }
}

//! What can be wrong with a volume's shape or a position in it.

use crate::grid::geometry::{MAX_CELLS, Voxel};
use std::fmt;

/// A shape that cannot be, or a position that is not in the volume.
///
/// ```
/// use gridperm::grid::volume::Voxels;
///
/// let error = Voxels::from_slice([2, 3, 4], &[true; 5], |&set| set).unwrap_err();
/// assert_eq!(error.to_string(), "a 2 x 3 x 4 volume cannot be made of 5 cells");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum VolumeError {
    /// The volume would have more than [`MAX_CELLS`] cells.
    #[error("a {} volume is past the limit of {MAX_CELLS} cells", Sides(*shape))]
    TooLarge {
        /// The `[layers, rows, cols]` asked for.
        shape: [usize; 3],
    },
    /// A slice does not have one element for each cell.
    #[error("a {} volume cannot be made of {len} cells", Sides(*shape))]
    WrongLength {
        /// The volume's `[layers, rows, cols]`.
        shape: [usize; 3],
        /// The slice's length.
        len: usize,
    },
    /// A layer has another shape than the first.
    #[error("layer {layer} is {} x {}, but layer 0 is {} x {}", found.0, found.1, expected.0, expected.1)]
    UnevenLayers {
        /// The layer at fault, counted from 0.
        layer: usize,
        /// The `(rows, cols)` of the first layer.
        expected: (usize, usize),
        /// Its own `(rows, cols)`.
        found: (usize, usize),
    },
    /// A position is not in the volume.
    #[error("{pos:?} is outside the {} volume: there is no {}", Sides(*shape), missing(*pos, *shape))]
    OutOfBounds {
        /// The position at fault.
        pos: [usize; 3],
        /// The volume's `[layers, rows, cols]`.
        shape: [usize; 3],
    },
    /// A cell of a segmentation is neither the background nor a `u32` that a region can have.
    #[error(
        "the label at {pos:?} is out of range: it must be from 0 to {highest}, or the background"
    )]
    LabelOutOfRange {
        /// The first such cell, in reading order.
        pos: [usize; 3],
        /// The highest label allowed: `u32::MAX`, or one less where that stands for the background.
        highest: u32,
    },
}

/// Shows a shape as `2 x 3 x 4`.
pub(super) struct Sides(pub [usize; 3]);

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [layers, rows, cols] = self.0;
        write!(f, "{layers} x {rows} x {cols}")
    }
}

fn missing(pos: Voxel, shape: [usize; 3]) -> String {
    let axis = (0..2).find(|&axis| pos[axis] >= shape[axis]).unwrap_or(2);
    format!("{} {}", ["layer", "row", "column"][axis], pos[axis])
}

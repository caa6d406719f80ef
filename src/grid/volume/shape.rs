//! From the shapes and positions that callers give to those of the grid of all rows.

use super::error::VolumeError;
use crate::grid::geometry::{MAX_CELLS, Pos, Shape, Voxel};

/// The grid of all rows of a shape that is within the limit. Where one side is 0, the others may be
/// anything.
pub(in crate::grid) fn check_shape(shape: [usize; 3]) -> Result<Shape, VolumeError> {
    match shape.into_iter().fold(1, usize::saturating_mul) {
        ..=MAX_CELLS => Ok(Shape::of_all_rows(shape)),
        _ => Err(VolumeError::TooLarge { shape }),
    }
}

/// As [`check_shape`], for a slice of `len` cells.
pub(super) fn check_len(shape: [usize; 3], len: usize) -> Result<Shape, VolumeError> {
    let all_rows = check_shape(shape)?;
    if all_rows.len() == len { Ok(all_rows) } else { Err(VolumeError::WrongLength { shape, len }) }
}

/// Where a position lies in the grid of all rows.
#[inline]
pub(super) fn locate(shape: [usize; 3], pos: Voxel) -> Result<Pos, VolumeError> {
    if (0..3).all(|axis| pos[axis] < shape[axis]) {
        Ok(Pos::new(pos[0] * shape[1] + pos[1], pos[2]))
    } else {
        Err(VolumeError::OutOfBounds { pos, shape })
    }
}

/// As [`locate`], with the panic of indexing.
#[inline]
#[track_caller]
pub(super) fn locate_or_panic(shape: [usize; 3], pos: Voxel) -> Pos {
    match locate(shape, pos) {
        Ok(pos) => pos,
        Err(error) => panic!("{error}"),
    }
}

/// The inverse of [`locate`].
#[inline]
pub(super) fn voxel_at([_, rows, _]: [usize; 3], Pos { row, col }: Pos) -> Voxel {
    // Rows fit a `u32`, whose division is faster.
    let layer = (row as u32 / rows as u32) as usize;
    [layer, row - layer * rows, col]
}

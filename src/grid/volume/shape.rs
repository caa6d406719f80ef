//! From the shapes and positions that callers give to those of the grid of all rows.

use super::error::VolumeError;
use crate::grid::geometry::{MAX_CELLS, Pos, Shape, Voxel, in_all_rows};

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

/// As [`in_all_rows`], for a position that may be outside the box.
#[inline]
pub(super) fn locate(shape: [usize; 3], pos: Voxel) -> Result<Pos, VolumeError> {
    if (0..3).all(|axis| pos[axis] < shape[axis]) {
        Ok(in_all_rows(shape, pos))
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

//! The limit on the size of a grid.

use super::pos::Pos;

/// The most cells that a [`Grid`](crate::Grid), a [`Mask`](crate::Mask) or a
/// [volume](crate::grid::volume) may have: 2³¹, a little over 46,000² or 1,290³. Every label,
/// distance and hour therefore fits a `u32`.
///
/// Where `usize` has 32 bits, as on wasm32, it is 2²⁵: 5792 x 5792, or a frame of 8K video. That is
/// the largest power of two at which every result fits a `Vec`, even the measures of a grid with a
/// region for each cell.
///
/// ```
/// use gridperm::grid::{Grid, GridError, MAX_CELLS};
///
/// let refused = Grid::from_vec(2, MAX_CELLS, vec![0]);
/// std::assert_matches!(refused, Err(GridError::TooLarge { .. }));
/// ```
pub const MAX_CELLS: usize = if usize::BITS >= 64 { 1 << 31 } else { 1 << 25 };

/// Whether one allocation can hold a `T` for each cell of the largest grid.
pub(crate) const fn fits_for_each_cell<T>() -> bool {
    size_of::<T>() <= isize::MAX as usize / MAX_CELLS
}

// A list of positions, which may double as it grows, and a grid of distances.
const _: () = assert!(fits_for_each_cell::<[Pos; 2]>() && fits_for_each_cell::<Option<u32>>());

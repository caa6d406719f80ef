//! The boards of these benches, and what the rivals need to read them.

use crate::common::boards::Board;
use gridperm::Grid;
use image::GrayImage;

pub const SIDES: [usize; 3] = [16, 256, 4096];

pub fn image(grid: &Grid<bool>) -> GrayImage {
    let pixels = grid.map(|&set| u8::from(set)).into_vec();
    GrayImage::from_vec(grid.cols() as u32, grid.rows() as u32, pixels).unwrap()
}

/// Each board at the small sizes, and the first alone at the largest.
pub fn boards(kinds: &[Board]) -> impl Iterator<Item = (String, Grid<bool>)> {
    let sized = kinds.iter().flat_map(|&kind| [(kind, 16), (kind, 512)]).chain([(kinds[0], 4096)]);
    sized.map(|(kind, side)| (format!("{kind:?} {side}"), kind.grid(side, side)))
}

/// The boards, with the top row open, so that a search from `(0, 0)` gets going.
pub fn mazes() -> impl Iterator<Item = (String, Grid<bool>)> {
    boards(&[Board::Random(75), Board::Full, Board::Spiral]).map(|(name, mut grid)| {
        grid.row_mut(0).fill(true);
        (name, grid)
    })
}

/// The four neighbours of a cell; those off the grid are far off it.
pub fn sides((row, col): (usize, usize)) -> [(usize, usize); 4] {
    [(row.wrapping_sub(1), col), (row, col.wrapping_sub(1)), (row, col + 1), (row + 1, col)]
}

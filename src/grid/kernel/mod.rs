//! The bit-parallel engines. None of them is generic over a caller's types.
//!
//! Vector code must be inlined into its `dispatch!`, but not in a debug build, where every temporary
//! keeps a slot of its own and one frame would take 500 KB of stack.

pub(crate) mod census;
mod convert;
pub(crate) mod erode;
pub(crate) mod lazy;
pub(crate) mod lone;
pub(crate) mod pack;
pub(crate) mod plane;
mod queue;
mod seed;
mod soak;
pub(crate) mod spread;
pub(crate) mod tally;
mod thresholds;
mod tile;
pub(crate) mod tiling;

#[cfg(test)]
use crate::testing::{self as common, grid_oracle as oracle};

#[test]
fn every_vector_level_agrees_with_the_oracle() {
    use common::{Board, Space};
    crate::simd::at_every_level(|| {
        oracle::check_floods(&Board::Spiral.grid(32, 19), &[(0, 0).into()], Space::all()[0]);
        // Framed, stacked, and stacked after a transposition.
        for (board, rows, cols) in [
            (Board::Random(60), 62, 95),
            (Board::Blobs(70), 95, 62),
            (Board::Spiral, 45, 70),
            (Board::Random(70), 5, 100),
            (Board::Blobs(70), 100, 3),
        ] {
            let grid = board.grid(rows, cols);
            oracle::check_melt_hours(&grid);
            for space in Space::all() {
                oracle::check_floods(&grid, &[(rows - 5, 2).into()], space);
                oracle::check_contacts(&grid, space);
            }
            for rule in oracle::Rule::all().into_iter().step_by(3) {
                oracle::check_uniform_melt(&grid, 1, rule);
                let needed =
                    Board::Random(30).grid(rows, cols).map(|&hard| if hard { 3 } else { 1 });
                oracle::check_per_cell_melt(&grid, &needed, rule);
            }
        }
    });
}

#[test]
fn stacked_tiles_agree_with_the_oracle() {
    use common::{Board, Space, every_small_grid, noise};
    // Heights around whole tiles, with and without the ghost rows.
    let sizes = [1, 2, 3, 14, 29, 30, 31, 33, 62].map(|side| [(side, 65), (96, side)]);
    let strips =
        sizes.as_flattened().iter().map(|&(rows, cols)| Board::Random(80).grid(rows, cols));
    for grid in every_small_grid(6).chain(strips) {
        for space in Space::all() {
            oracle::check_floods(&grid, &[(0, grid.cols() - 1).into()], space);
        }
        for (rule, seed) in oracle::Rule::all().into_iter().zip(0..) {
            let mut keys = 0..;
            let most = rule.space.steps().count() + 1;
            let needed = grid.map(|_| (noise(seed, keys.next().unwrap()) % most) as u8 + 1);
            oracle::check_per_cell_melt(&grid, &needed, rule);
        }
    }
}

//! Flood fill and contact counting on grids; lexicographic permutations and backtracking.

#![forbid(unsafe_code)]

pub mod grid;
pub mod perm;
mod simd;
pub mod square;

pub use grid::{Edge, Grid, Mask, Pos, Topology};
pub use square::smallest_word_square;

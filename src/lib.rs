//! Flood fill and contact counting on grids; lexicographic permutations and backtracking.

#![forbid(unsafe_code)]

pub mod grid;
pub mod melt;
pub mod perm;
mod simd;
pub mod square;

pub use grid::{Edge, Grid, Mask, Pos, Topology};
pub use melt::melt_hours;
pub use square::smallest_word_square;

// The oracles of the integration tests also check each vector level, which only unit tests can set.
#[cfg(test)]
extern crate self as gridperm;

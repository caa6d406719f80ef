//! Flood fill, regions, morphology, distances and paths on grids; lexicographic permutations,
//! backtracking and word squares. Bit-parallel, with vector instructions chosen at run time, in safe
//! Rust.
//!
//! ```
//! use gridperm::{Grid, melt_hours, smallest_word_square};
//!
//! // Each hour, cheese melts where two of its sides touch outside air.
//! let cheese: Grid<bool> = "####\n#.##\n####".parse()?;
//! assert_eq!(melt_hours(&cheese), 3);
//!
//! // A word square reads the same across and down.
//! let words = ["TEN", "BIT", "ARE", "ICE", "BAT"];
//! assert_eq!(smallest_word_square(&words, 3).unwrap(), ["BAT", "ARE", "TEN"]);
//! # Ok::<(), gridperm::grid::ParseError>(())
//! ```
//!
//! The two puzzles stand on two toolkits:
//!
//! | Toolkit | For | Puzzle |
//! | --- | --- | --- |
//! | [`grid`] | Floods, holes, contacts, morphology, regions, distances and paths, on any cells; and [volumes](grid::volume) | [`melt`] |
//! | [`perm`] | Permutations, combinations, products, subsets, partitions and backtracking | [`square`] |
//!
//! # Features
//!
//! Both are off by default.
//!
//! - `rayon`: the `par_` methods of enumerations, searches and word squares.
//! - `serde`: [`Grid`], [`Mask`], [`Pos`], [`Voxels`](grid::volume::Voxels),
//!   [`Checkpoint`](perm::Checkpoint) and [`GridCheckpoint`](square::GridCheckpoint).
//!
//! # Debug builds and wasm
//!
//! Unoptimised vector code is very slow. For this crate's speed in your debug builds, add this to
//! your `Cargo.toml`:
//!
//! ```toml
//! [profile.dev.package.gridperm]
//! opt-level = 3
//! debug-assertions = false
//! ```
//!
//! On wasm, vectors cannot be chosen at run time. Build with `-C target-feature=+simd128`.

#![forbid(unsafe_code)]

mod bits;
pub mod grid;
pub mod melt;
pub mod perm;
mod simd;
pub mod square;
#[cfg(test)]
mod testing;
mod text;

pub use grid::{Edge, Grid, Mask, Pos, Topology};
pub use melt::melt_hours;
pub use perm::{Combinations, Permutations};
pub use square::smallest_word_square;

// `testing` names the crate as the tests in `tests/` do.
#[cfg(test)]
extern crate self as gridperm;

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/recipes.md")]
struct Manual;

//! Permutations and combinations.

mod iterator;
mod order;
#[cfg(feature = "rayon")]
mod parallel;
mod prune;
mod ranks;

//! The backtracking driver, against plain recursion.

mod best;
mod branch_and_bound;
mod closures;
mod limits;
mod order;
#[cfg(feature = "rayon")]
mod parallel;
mod problems;
mod resume;
mod seeds;
mod shards;
#[cfg(feature = "serde")]
mod stored;
mod wide;

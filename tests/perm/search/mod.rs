//! The backtracking driver, against plain recursion.

mod branch_and_bound;
mod limits;
mod order;
#[cfg(feature = "rayon")]
mod parallel;
mod problems;
mod shards;

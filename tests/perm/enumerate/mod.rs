//! Enumerations of every kind.

mod families;
mod huge;
mod iterator;
mod order;
#[cfg(feature = "rayon")]
mod parallel;
mod prune;
mod puzzles;
mod ranks;

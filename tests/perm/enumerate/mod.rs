//! Enumerations of every kind.

mod checkpoints;
mod families;
mod huge;
mod iterator;
mod order;
#[cfg(feature = "rayon")]
mod parallel;
mod prune;
mod puzzles;
mod ranks;

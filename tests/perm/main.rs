//! Enumeration, against itertools and naive recursion.

mod iterator;
mod oracle;
mod order;
#[cfg(feature = "rayon")]
mod parallel;
mod prune;
mod ranks;
mod step;

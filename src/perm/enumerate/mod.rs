//! Lists arrangements in lexicographic order.
//!
//! [`Arrangements`] is the public interface of every kind. It owns a `Pool` of sorted items and a
//! `Cursor`, which is all that a kind supplies: a step, a jump, a total and ranks. Each kind has a
//! folder. `parallel` and `prune` add threads and pruning for all kinds at once.

mod arrangements;
mod combinations;
mod counting;
mod cursor;
mod error;
#[cfg(feature = "rayon")]
mod parallel;
mod permutations;
mod pool;
mod prune;

pub use arrangements::Arrangements;
pub use combinations::{Combinations, Unordered};
pub use cursor::Kind;
pub use error::RankError;
pub use permutations::{Ordered, Permutations};
pub use prune::Pruned;

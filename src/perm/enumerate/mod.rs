//! Lists arrangements in lexicographic order.
//!
//! | Module | Job |
//! | --- | --- |
//! | `arrangements`, `fold`, `run`, `parallel`, `prune` | The public methods, written once for every kind |
//! | `blocks`, `threads` | Limits, progress, shards and threads, over blocks of ranks |
//! | `cursor` | What those ask of a kind |
//! | `multiset` | That cursor for `permutations` and `combinations`, which move their items in place |
//! | `tree` | That cursor for any kind that gives its prefixes' children and counts |
//! | `product`, `ascending`, `subsets`, `compositions`, `partitions`, `set_partitions` | Such kinds |
//! | `pool`, `counting`, `sample` | The items, exact arithmetic and random draws |

mod arrangements;
mod ascending;
mod blocks;
mod combinations;
mod compositions;
mod counting;
mod cursor;
mod error;
mod fold;
mod multiset;
#[cfg(feature = "rayon")]
mod parallel;
mod partitions;
mod permutations;
mod pool;
mod product;
mod prune;
mod run;
mod sample;
mod set_partitions;
mod subsets;
#[cfg(feature = "rayon")]
mod threads;
mod tree;

pub use arrangements::Arrangements;
pub use ascending::CombinationsWithReplacement;
pub use combinations::{Combinations, Unordered};
pub use compositions::Compositions;
pub use cursor::Family;
pub use error::RankError;
pub use multiset::Kind;
pub use partitions::Partitions;
pub use permutations::{Ordered, Permutations};
pub use product::Product;
pub use prune::{Pruned, Pruning, ResumablePruning};
pub use run::Run;
pub use set_partitions::SetPartitions;
pub use subsets::Subsets;

//! Lists arrangements in lexicographic order.
//!
//! [`Arrangements`] is the public interface of both kinds, and each kind has a folder. It owns a
//! `Pool` of sorted items and the kind's `Cursor`, which supplies:
//!
//! - movement: the first and last arrangements, a step, a jump and a loop over the rest;
//! - counting: the total, `rank` and `unrank`;
//! - `ORDER_MATTERS`: whether any unused item may come next, or only one later in the pool.
//!
//! The shared code assumes the rest: an arrangement is k items drawn from one pool without
//! replacement, and `ORDER_MATTERS` is the only rule on their order. A kind with replacement, or a
//! product of several pools, would need changes here too:
//!
//! | Where | What it assumes |
//! | --- | --- |
//! | `Pool::new`, `is_too_small` | Copies beyond k are of no use, and k > n leaves no arrangement |
//! | `Pool::locate` | No item is drawn twice |
//! | `Arrangements::next_rank`, `prune` | The first arrangement is the k smallest items |
//! | `Arrangements::after_prefix` | A prefix is completed by the same kind, from the items left |
//! | `Pruned` | It can list the next items from `ORDER_MATTERS` alone, and moves no cursor |
//!
//! `parallel` only jumps and loops, so it assumes nothing more.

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

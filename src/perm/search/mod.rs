//! Backtracking: a [`Problem`] describes a tree of choices, and a [`Search`] visits it depth first.
//!
//! | Module | Job |
//! | --- | --- |
//! | `driver`, `solutions`, `parallel` | The public methods, the iterator and threads |
//! | `worker` | The loop that one thread runs |
//! | `cut`, `division` | Which subtrees fall to a shard or a thread |
//! | `tree` | The path and the untried choices |
//! | `step_budget`, `monitor`, `alarm` | Limits and progress, for one thread and for all |
//! | `problem`, `limits`, `shard` | What a caller supplies |
//!
//! A module imports only from its own row and the rows below.

/// Hidden lines that give a doc example the problem `Bits(n)`.
macro_rules! example_problem {
    () => {
        "# #[derive(Clone)] struct Bits(usize);
# impl gridperm::perm::Problem for Bits {
#     type Choice = u8;
#     fn is_solution(&self, path: &[u8]) -> bool { path.len() == self.0 }
#     fn choices(&mut self, _: &[u8], next: &mut gridperm::perm::Choices<u8>) { next.extend([0, 1]) }
# }
// `Bits(n)` is a `Problem` whose solutions are all the rows of n bits."
    };
}

mod alarm;
mod cut;
mod division;
mod driver;
mod limits;
mod monitor;
#[cfg(feature = "rayon")]
mod parallel;
mod problem;
mod shard;
mod solutions;
mod step_budget;
mod tree;
mod worker;

pub use driver::Search;
pub use limits::{Bound, GaveUp, Limited, Limits, Unlimited};
pub(super) use problem::CrateOnly;
pub use problem::{Choices, Problem};
pub use shard::{Shard, ShardError};
pub use solutions::Solutions;

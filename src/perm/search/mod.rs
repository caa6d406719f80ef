//! Backtracking: a [`Problem`] describes a tree of choices, and a [`Search`] visits it depth first.
//!
//! | Module | Job |
//! | --- | --- |
//! | `driver`, `closures`, `solutions`, `parallel`, `resumable` | The public methods |
//! | `resumption`, `checkpoint`, `stored` | From one checkpoint to the next, and its stored form |
//! | `team`, `incumbent` | The workers of a search, and the best solution that they share |
//! | `worker` | The loop that one thread runs |
//! | `cut`, `division` | Which subtrees fall to a shard or a thread |
//! | `tree`, `dive` | The path and the untried choices, and bounded recursion for closures |
//! | `step_budget`, `monitor`, `alarm` | Limits and progress, for one thread and for all |
//! | `problem`, `limits`, `shard` | What a caller supplies |
//! | `groups` | Long lists of choices, split into batches |
//! | `trail`, `frontier`, `random` | Places of choices, the work that is left, and seeded orders |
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
mod checkpoint;
mod closures;
mod cut;
mod dive;
mod division;
mod driver;
mod frontier;
mod groups;
mod incumbent;
mod limits;
mod monitor;
#[cfg(feature = "rayon")]
mod parallel;
mod problem;
mod random;
mod resumable;
mod resumption;
mod shard;
mod solutions;
mod step_budget;
#[cfg(feature = "serde")]
mod stored;
mod team;
mod trail;
mod tree;
mod worker;

pub use checkpoint::{Checkpoint, CheckpointError};
pub use closures::FromFn;
pub(super) use dive::fits_on_stack;
pub use driver::Search;
pub(super) use groups::BATCH;
pub use limits::{Bound, GaveUp, Limited, Limits, Unlimited};
pub(super) use monitor::{Monitor, Options};
pub(super) use problem::CrateOnly;
pub use problem::{Choices, Problem};
pub(super) use random::extend_hash;
pub use resumable::Resumable;
pub use resumption::Outcome;
pub use shard::{Shard, ShardError};
pub use solutions::Solutions;
pub(super) use step_budget::StepBudget;

//! Lexicographic enumeration and backtracking.

mod search;

pub(crate) use search::Options;
pub use search::{
    Bound, Choices, GaveUp, Limited, Limits, Problem, Search, Shard, ShardError, Solutions,
    Unlimited,
};

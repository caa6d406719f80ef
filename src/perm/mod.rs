//! Lexicographic enumeration and backtracking.
//!
//! | To | Use |
//! | --- | --- |
//! | Step a slice in place | [`next_permutation`], [`prev_permutation`] |
//! | List the orders or choices of k items | [`Permutations`], [`Combinations`] |
//! | Count them | [`total`](Arrangements::total) |
//! | Number them | [`rank`](Arrangements::rank), [`unrank`](Arrangements::unrank) |
//! | Resume from a number | [`seek`](Arrangements::seek) |
//! | Skip all that begin a certain way | [`prune`](Arrangements::prune) |
//! | Search any other tree of choices | [`Search::from_fn`], or a [`Problem`] |
//! | Find the best solution, or a random one | [`Search::best`], [`Search::seed`] |
//! | Stop a search, and go on later | [`Search::resume`], [`Checkpoint`] |
//! | Bound a search, or split it over machines | [`Limits`], [`Shard`] |
//!
//! Arrangements go by value: the order in which the items came does not matter, and equal items
//! give no duplicates.
//!
//! ```
//! use gridperm::perm::Permutations;
//!
//! let mut anagrams = Vec::new();
//! Permutations::new("noon".chars(), 4).for_each(|word| anagrams.push(String::from_iter(word)));
//! assert_eq!(anagrams, ["nnoo", "nono", "noon", "onno", "onon", "oonn"]);
//! ```
//!
//! # Items that have no order
//!
//! Arrange their indices. This also serves to tell equal items apart, or to keep them in the order
//! given, as itertools does.
//!
//! ```
//! use gridperm::perm::Permutations;
//!
//! let stops = [(0.0, 0.0), (3.0, 4.0), (3.0, 0.0), (0.0, 4.0)];
//! let leg = |a: usize, b: usize| f64::hypot(stops[a].0 - stops[b].0, stops[a].1 - stops[b].1);
//!
//! let mut shortest = f64::INFINITY;
//! Permutations::new(0..stops.len(), stops.len()).for_each(|route| {
//!     shortest = shortest.min(route.windows(2).map(|pair| leg(pair[0], pair[1])).sum());
//! });
//! assert_eq!(shortest, 10.0);
//! ```
//!
//! # Threads
//!
//! The `rayon` feature adds `par_for_each` and `par_try_for_each` to both [`Arrangements`] and
//! [`Search`], `par_find` and `par_count_if` to the first, and `par_first`, `par_count` and
//! `par_best` to the second. Those five give the serial answers on any number of threads.

mod cutoff;
mod enumerate;
mod search;
mod step;

pub use enumerate::{
    Arrangements, Combinations, Kind, Ordered, Permutations, Pruned, RankError, Unordered,
};
pub use search::{
    Bound, Checkpoint, CheckpointError, Choices, FromFn, GaveUp, Limited, Limits, Outcome, Problem,
    Resumable, Search, Shard, ShardError, Solutions, Unlimited,
};
pub use step::{
    next_permutation, next_permutation_by, next_permutation_by_key, prev_permutation,
    prev_permutation_by, prev_permutation_by_key,
};

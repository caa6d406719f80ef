//! Lexicographic enumeration and backtracking.
//!
//! | To | Use |
//! | --- | --- |
//! | Step a slice in place | [`next_permutation`], [`prev_permutation`] |
//! | List the orders or choices of k items | [`Permutations`], [`Combinations`], [`CombinationsWithReplacement`] |
//! | List subsets, or an item from each list | [`Subsets`], [`Product`] |
//! | Split a number, or a set | [`Compositions`], [`Partitions`], [`SetPartitions`] |
//! | Add them up, or find the best | [`fold_slices`](Arrangements::fold_slices), [`minimum_by_key`](Arrangements::minimum_by_key), [`maximum_by_key`](Arrangements::maximum_by_key) |
//! | Draw one at random | [`sample`](Arrangements::sample) |
//! | Count them | [`total`](Arrangements::total) |
//! | Number them | [`rank`](Arrangements::rank), [`unrank`](Arrangements::unrank) |
//! | Resume from a number | [`next_rank`](Arrangements::next_rank), [`seek`](Arrangements::seek) |
//! | Bound, watch or split a listing | [`within`](Arrangements::within), [`on_progress`](Arrangements::on_progress), [`shard`](Arrangements::shard) |
//! | Skip all that begin a certain way | [`prune`](Arrangements::prune), [`prune_with`](Arrangements::prune_with) |
//! | Search any other tree of choices | [`Search::from_fn`], or a [`Problem`] |
//! | Find the best solution, or a random one | [`Search::best`], [`Search::seed`] |
//! | Stop a search, and go on later | [`Search::resume`], [`Checkpoint`] |
//! | Bound a search, or split it over machines | [`Limits`], [`Shard`] |
//!
//! # By value or by position
//!
//! `new` goes by value: the order in which the items came does not matter, and equal items give no
//! duplicates.
//!
//! ```
//! use gridperm::perm::Permutations;
//!
//! let mut anagrams = Vec::new();
//! Permutations::new("noon".chars(), 4).for_each(|word| anagrams.push(String::from_iter(word)));
//! assert_eq!(anagrams, ["nnoo", "nono", "noon", "onno", "onon", "oonn"]);
//! ```
//!
//! `by_position` tells equal items apart and keeps the order given, as itertools does. Items then
//! need no order of their own. A [`Product`] always goes by position.
//!
//! ```
//! use gridperm::perm::Permutations;
//!
//! let stops = [[0.0, 0.0], [3.0, 4.0], [3.0, 0.0], [0.0, 4.0]];
//! let leg = |[a, b]: &[[f64; 2]; 2]| f64::hypot(a[0] - b[0], a[1] - b[1]);
//!
//! let routes = Permutations::by_position(stops, stops.len());
//! let (_, length) = routes.minimum_by_key(|route| route.array_windows().map(leg).sum::<f64>()).unwrap();
//! assert_eq!(length, 10.0);
//! ```
//!
//! # Threads
//!
//! The `rayon` feature adds `par_for_each` and `par_try_for_each` to both [`Arrangements`] and
//! [`Search`]. The first also gains `par_find`, `par_count_if`, `par_fold_slices`,
//! `par_minimum_by_key` and `par_maximum_by_key`, and the second `par_first`, `par_count` and
//! `par_best`. Those give the serial answers on any number of threads.

mod cutoff;
mod enumerate;
mod search;
mod step;

pub use enumerate::{
    Arrangements, Combinations, CombinationsWithReplacement, Compositions, Family, Kind, Ordered,
    Partitions, Permutations, Product, Pruned, Pruning, RankError, ResumablePruning, Run,
    SetPartitions, Subsets, Unordered,
};
pub use search::{
    Bound, Checkpoint, CheckpointError, Choices, FromFn, GaveUp, Limited, Limits, Outcome, Problem,
    Resumable, Search, Shard, ShardError, Solutions, Unlimited,
};
pub use step::{
    next_permutation, next_permutation_by, next_permutation_by_key, prev_permutation,
    prev_permutation_by, prev_permutation_by_key,
};

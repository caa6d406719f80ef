//! The backtracking driver, against plain recursion.

mod branch_and_bound;
mod limits;
mod order;
#[cfg(feature = "rayon")]
mod parallel;
mod problems;
mod shards;

use proptest::test_runner::{Config, RngSeed};

fn cases(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

//! A seed changes the order of the solutions, and nothing else.

use super::problems::{Even, ragged};
use crate::testing::seeded;
use gridperm::perm::{Combinations, Search, Shard};
use proptest::prelude::*;
use std::collections::HashMap;

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn shards_and_threads_keep_the_seeded_order(problem in ragged(), seed in any::<u64>()) {
        let search = Search::new(problem.clone()).seed(seed);
        let mut listed = Vec::from_iter(search.clone());
        let half = Vec::from_iter(search.clone().shard(Shard::new(1, 2).unwrap()));
        let mut rest = listed.iter();
        prop_assert!(half.iter().all(|path| rest.any(|other| other == path)));
        #[cfg(feature = "rayon")]
        {
            let first = super::parallel::on_threads(3, || search.clone().par_first());
            prop_assert_eq!(first.as_ref(), listed.first());
        }
        prop_assert_eq!(search.count(), listed.len() as u64);
        listed.sort();
        prop_assert_eq!(listed, problem.recurse(&[]).0);
    }
}

#[test]
fn every_order_is_about_as_likely() {
    let mut times = HashMap::new();
    for seed in 0..21_600 {
        let search = Search::new(Even { forced: 1, levels: 2, width: 3 }).seed(seed);
        // These show the orders at the top and below its first two choices.
        *times.entry(Vec::from_iter(search.into_iter().take(6))).or_insert(0) += 1;
    }
    assert_eq!(times.len(), 216);
    assert!(times.values().all(|times| (60..140).contains(times)));
}

#[test]
fn pruned_arrangements_are_shuffled_whole() {
    for seed in 0..20 {
        let picks = Combinations::new([1, 1, 2, 3, 4], 3).prune(|prefix| prefix == [1, 3]);
        let mut listed = Vec::from_iter(picks.seed(seed));
        listed.sort();
        assert_eq!(listed, [[1, 1, 2], [1, 1, 3], [1, 1, 4], [1, 2, 3], [1, 2, 4], [2, 3, 4]]);
    }
}

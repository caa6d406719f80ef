//! Shards are disjoint, complete and roughly even.

use super::problems::{Even, Queens, ragged};
use crate::testing::seeded;
use gridperm::perm::{GaveUp, Limits, Problem, Search, Shard, ShardError};
use proptest::prelude::*;
use std::cell::Cell;

fn shards(count: u32) -> impl Iterator<Item = Shard> {
    (0..count).map(move |index| Shard::new(index, count).unwrap())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn shards_split_the_solutions(problem in ragged(), count in 1..5u32) {
        let mut all = Vec::new();
        for shard in shards(count) {
            let search = Search::new(problem.clone()).shard(shard);
            let part: Vec<_> = search.clone().into_iter().collect();
            prop_assert!(part.is_sorted());
            prop_assert_eq!(search.count(), part.len() as u64);
            all.extend(part);
        }
        all.sort();
        prop_assert_eq!(all, problem.recurse(&[]).0);
    }

    #[test]
    fn any_text_is_a_shard_or_an_error(text in r"[0-9 /+-]{0,5}|\PC*") {
        if let Ok(shard) = text.parse::<Shard>() {
            prop_assert_eq!(shard.to_string().parse(), Ok(shard));
        }
    }
}

fn assert_even(problem: impl Problem + Clone, count: u32, total: u64) {
    let counts: Vec<_> =
        shards(count).map(|shard| Search::new(problem.clone()).shard(shard).count()).collect();
    assert_eq!(counts.iter().sum::<u64>(), total);
    let fair = total / u64::from(count);
    assert!(counts.iter().all(|count| count.abs_diff(fair) <= fair / 5), "{counts:?}");
}

#[test]
fn shards_are_roughly_even() {
    assert_even(Queens(11), 4, 2680);
    assert_even(Even { forced: 300, levels: 14, width: 2 }, 7, 1 << 14);
    assert_even(Even { forced: 0, levels: 1, width: 30 }, 3, 30);
    assert_even(Even { forced: 0, levels: 11, width: 2 }, 100, 1 << 11);
}

#[test]
fn finding_where_to_cut_counts_against_the_limits() {
    let search =
        Search::new(Even { forced: 600, levels: 1, width: 30 }).within(Limits::new().steps(1000));
    assert_eq!(search.clone().count(), Ok(30));
    assert_eq!(search.shard(Shard::new(0, 2).unwrap()).count(), Err(GaveUp::Steps));
}

#[test]
fn a_long_chain_is_cut_without_following_it_to_its_end() {
    let search = Search::new(Even { forced: 100_000, levels: 1, width: 3 });
    let search = search.within(Limits::new().steps(130_000));
    let counts = shards(2).map(|shard| search.clone().shard(shard).count());
    assert_eq!(counts.sum::<Result<u64, _>>(), Ok(3));
}

#[test]
fn a_shard_makes_up_for_a_choice_that_its_solution_took_away() {
    // Five or six first choices give a cut at the same depth, so only their number shows the change.
    let fewest = Cell::new(0);
    let successors = |&(number, length): &(usize, u8), next: &mut dyn FnMut((usize, u8))| {
        let digits = if length == 0 { fewest.get()..6 } else { 0..2 };
        digits.for_each(|digit| next((2 * number + digit, length + 1)));
    };
    let search = Search::from_fn((0, 0), successors, |&(_, length)| length == 10);
    let mut is_seen = vec![false; 6 << 9];
    for shard in shards(2) {
        search.clone().shard(shard).for_each(|path| {
            is_seen[path[10].0] = true;
            fewest.set(1);
        });
    }
    assert!(!is_seen[1 << 9..].contains(&false));
}

#[test]
fn a_shard_does_not_get_one_last_choice() {
    let search = Search::new(Even { forced: 0, levels: 10, width: 2 });
    let ones = search.shard(Shard::new(0, 2).unwrap()).into_iter().filter(|bits| bits[9] == 1);
    assert!((200..312).contains(&ones.count()));
}

#[test]
fn bad_shards_are_errors() {
    assert_eq!(" 2 / 3 ".parse(), Shard::new(2, 3));
    assert_eq!(Shard::new(2, 3).unwrap().to_string(), "2/3");
    assert_eq!("3/3".parse::<Shard>(), Err(ShardError::OutOfRange { index: 3, count: 3 }));
    assert_eq!(Shard::new(0, 0), Err(ShardError::OutOfRange { index: 0, count: 0 }));
    for text in ["", "3", "1/2/3", "-1/2", "a/b"] {
        assert_eq!(text.parse::<Shard>(), Err(ShardError::Malformed));
    }
}

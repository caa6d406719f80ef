//! Pruning skips exactly what begins with a rejected prefix.

use crate::KEEP_ALL;
use crate::oracle::{Oracle, naive, on_small_inputs};
use gridperm::perm::{
    Arrangements, Checkpoint, Combinations, Limits, Ordered, Permutations, Shard, Unordered,
};
use std::collections::BTreeSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

fn is_rejected(prefix: &[u8]) -> bool {
    prefix.iter().fold(1, |hash, &item| (hash * 31 + u32::from(item)) % 1009) % 5 == 0
}

fn passes(arrangement: &[u8]) -> bool {
    !(1..=arrangement.len()).any(|length| is_rejected(&arrangement[..length]))
}

fn check<K: Oracle>(all: Arrangements<u8, K>, expected: &[Vec<u8>]) {
    let mut asked = Vec::new();
    let found = all.clone().prune(|prefix| {
        asked.push(prefix.to_vec());
        is_rejected(prefix)
    });
    assert!(found.into_iter().eq(expected.iter().filter(|a| passes(a)).cloned()));

    let prefixes = expected.iter().flat_map(|a| (1..=a.len()).map(|length| a[..length].to_vec()));
    let reachable: BTreeSet<_> = prefixes.filter(|p| passes(&p[..p.len() - 1])).collect();
    assert_eq!(asked, Vec::from_iter(reachable));

    let shards =
        (0..3).map(|index| all.clone().prune(is_rejected).shard(Shard::new(index, 3).unwrap()));
    let mut dealt: Vec<_> = shards.flatten().collect();
    dealt.sort();
    assert!(dealt.iter().eq(expected.iter().filter(|a| passes(a))));

    for done in [0, expected.len().min(1), expected.len() / 2, expected.len()] {
        let mut rest = all.clone();
        rest.seek(done as u128).unwrap();
        assert!(rest.prune(|_| false).into_iter().eq(expected[done..].iter().cloned()));
    }
}

#[test]
fn small_multisets() {
    on_small_inputs::<Ordered>(6, check);
    on_small_inputs::<Unordered>(8, check);
}

#[test]
fn more_values_than_bits_in_a_word() {
    let items: Vec<u8> = (0..140).chain(60..70).collect();
    check(Permutations::new(items.clone(), 2), &naive::<Ordered>(&items, 2));
    check(Combinations::new(items.clone(), 2), &naive::<Unordered>(&items, 2));
}

#[test]
fn permutations_by_position_are_pruned_from_where_they_stand() {
    let mut rest = Permutations::by_position([7, 5, 7, 6], 3);
    for _ in 0..=24 {
        assert_eq!(Vec::from_iter(rest.clone().prune(KEEP_ALL)), Vec::from_iter(rest.clone()));
        rest.advance();
    }
}

#[test]
fn shards_add_up_and_limits_hold() {
    let derangements = |n| Permutations::new(0..n, n).prune(|p| p[p.len() - 1] == p.len() - 1);
    let shards = (0..3).map(|index| derangements(8).shard(Shard::new(index, 3).unwrap()).count());
    assert_eq!(shards.sum::<u64>(), 14_833);
    assert!(derangements(30).within(Limits::new().steps(1000)).count().is_err());
}

#[test]
fn the_first_of_a_long_list_asks_only_about_its_own_prefixes() {
    let mut asked = 0;
    let search = Permutations::new(0..30_000, 30_000).prune(|_| (asked += 1, false).1);
    assert_eq!(search.first(), Some((0..30_000).collect()));
    assert_eq!(asked, 30_000);
}

#[test]
#[should_panic(expected = "an earlier step panicked")]
fn an_iterator_refuses_to_go_on_after_a_panic() {
    let mut orders = Permutations::new(0..3, 3).prune(|p| p == [0, 2] && panic!()).into_iter();
    assert_eq!(orders.next(), Some(vec![0, 1, 2]));
    assert!(catch_unwind(AssertUnwindSafe(|| orders.next())).is_err());
    orders.next();
}

/// The count after each short run, one shard, a seeded order, and the best.
type Searches = (Vec<u64>, Vec<Vec<u8>>, Vec<Vec<u8>>, Option<(Vec<u8>, u32)>);

/// The orders that a carried hash lets through, in every way of searching them. A value of many
/// `WORDS` is too large for recursion.
fn carried<const WORDS: usize>(items: &[u8], k: usize) -> Searches {
    let extend = |before: &[u32; WORDS], &item: &u8| {
        let hash = (before[0] * 31 + u32::from(item)) % 1009;
        (!hash.is_multiple_of(5)).then_some([hash; WORDS])
    };
    let orders = || Permutations::new(items.to_vec(), k).prune_with([1; WORDS], extend, |_| true);
    let listed = Vec::from_iter(orders());
    let expected = Permutations::new(items.to_vec(), k).filter(|order| passes(order));
    assert_eq!(listed, Vec::from_iter(expected));
    assert_eq!(orders().count(), listed.len() as u64);

    let mut checkpoint = Checkpoint::new();
    let mut counts = Vec::new();
    while !checkpoint.is_done() {
        let run = orders().within(Limits::new().steps(50)).resume(&mut checkpoint);
        counts.push(run.count().unwrap().so_far);
    }
    assert_eq!(counts.last(), Some(&(listed.len() as u64)));
    let shard = Vec::from_iter(orders().shard(Shard::new(1, 3).unwrap()));
    (counts, shard, Vec::from_iter(orders().seed(7)), orders().best(|hash| hash[0], |_| 0))
}

#[test]
fn recursion_and_the_walk_search_the_same_tree() {
    let deep = [[0; 19].as_slice(), &[1, 2]].concat();
    let wide = |n| (Vec::from_iter(0..n), 2);
    for (items, k) in [(vec![], 0), (vec![0, 1, 1, 2, 3, 3, 4], 6), (deep, 20), wide(64), wide(65)]
    {
        assert_eq!(carried::<1>(&items, k), carried::<80>(&items, k));
    }
}

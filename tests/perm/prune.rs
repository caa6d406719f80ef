//! Pruning skips exactly what begins with a rejected prefix.

use crate::oracle::{Oracle, naive, on_small_inputs};
use gridperm::perm::{Arrangements, Combinations, Limits, Ordered, Permutations, Shard, Unordered};
use std::collections::BTreeSet;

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
    asked.sort();
    assert_eq!(asked, Vec::from_iter(reachable));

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
fn shards_add_up_and_limits_hold() {
    let derangements = |n| Permutations::new(0..n, n).prune(|p| p[p.len() - 1] == p.len() - 1);
    let shards = (0..3).map(|index| derangements(8).shard(Shard::new(index, 3).unwrap()).count());
    assert_eq!(shards.sum::<u64>(), 14_833);
    assert!(derangements(30).within(Limits::new().steps(1000)).count().is_err());
}

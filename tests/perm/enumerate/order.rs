//! Every way of listing gives the same list.

use crate::oracle::{Oracle, naive, on_small_inputs, small_inputs};
use crate::testing::seeded;
use gridperm::perm::{Arrangements, Combinations, Ordered, Permutations, Unordered};
use itertools::Itertools;
use proptest::prelude::*;
use std::cell::Cell;
use std::fmt::Debug;

fn check_listing<T: Ord + Clone + Debug, K: Oracle>(all: Arrangements<T, K>, expected: &[Vec<T>]) {
    let mut lent = Vec::new();
    all.clone().for_each(|arrangement| lent.push(arrangement.to_vec()));
    assert_eq!(lent, expected);

    let mut stepped = all.clone();
    for arrangement in expected {
        assert_eq!(stepped.advance(), Some(&arrangement[..]));
    }
    assert_eq!((stepped.next(), stepped.next()), (None, None));

    // Stops after every few, and takes one plain step between.
    for stride in [1, 2, 7, 30] {
        let mut all = all.clone();
        let mut seen = Vec::new();
        let visit = |seen: &mut Vec<Vec<T>>, arrangement: &[T]| {
            seen.push(arrangement.to_vec());
            if seen.len().is_multiple_of(stride) { Err(()) } else { Ok(()) }
        };
        while all.try_for_each(|arrangement| visit(&mut seen, arrangement)).is_err() {
            seen.extend(all.next());
        }
        assert_eq!(seen, expected);
        assert_eq!(all.next(), None);
    }
}

#[test]
fn small_multisets_match_recursion() {
    on_small_inputs::<Ordered>(7, check_listing);
    on_small_inputs::<Unordered>(9, check_listing);
}

#[test]
fn small_multisets_of_strings_match_itertools() {
    for (items, k) in small_inputs(6) {
        let items = items.iter().map(u8::to_string).collect_vec();
        let sorted = || items.iter().cloned().sorted();
        let orders = sorted().permutations(k).sorted().dedup().collect_vec();
        check_listing(Permutations::new(items.clone(), k), &orders);
        let choices = sorted().combinations(k).sorted().dedup().collect_vec();
        check_listing(Combinations::new(items.clone(), k), &choices);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn shuffled_items(items in prop::collection::vec(0..12_u8, 0..16), k in 0..5_usize) {
        check_listing(Permutations::new(items.clone(), k), &naive::<Ordered>(&items, k));
        check_listing(Combinations::new(items.clone(), 2 * k), &naive::<Unordered>(&items, 2 * k));
    }
}

#[test]
fn a_huge_k_gives_nothing() {
    check_listing(Permutations::new([1, 2], usize::MAX), &[]);
    check_listing(Combinations::new([1, 2], usize::MAX), &[]);
}

thread_local! {
    static COMPARISONS: Cell<usize> = const { Cell::new(0) };
    static CLONES: Cell<usize> = const { Cell::new(0) };
}

/// Owns memory, and counts what is done to it.
#[derive(PartialEq, Eq)]
struct Counted(Box<usize>);

impl Clone for Counted {
    fn clone(&self) -> Self {
        CLONES.set(CLONES.get() + 1);
        Self(self.0.clone())
    }
}

impl Ord for Counted {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        COMPARISONS.set(COMPARISONS.get() + 1);
        self.0.cmp(&other.0)
    }
}

impl PartialOrd for Counted {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

#[test]
fn one_of_a_million_takes_linear_time() {
    let n = 1_000_000;
    let mut singles = Permutations::new((0..n).map(Box::new).map(Counted), 1);
    for expected in 0..n / 2 {
        assert_eq!(*singles.advance().unwrap()[0].0, expected);
    }
    let mut rest = 0;
    singles.for_each(|_| rest += 1);
    assert_eq!(rest, n / 2);
    assert!(COMPARISONS.get() < 4 * n);
}

#[test]
fn spare_copies_cost_nothing_for_each_step() {
    let items = (0..100_000).map(|i| i % 20).map(Box::new).map(Counted);
    let triples = Permutations::new(items, 3);
    COMPARISONS.set(0);
    let mut count = 0;
    triples.for_each(|_| count += 1);
    assert_eq!(count, 8000);
    assert!(COMPARISONS.get() < 10 * count);
}

#[test]
fn lending_clones_nothing() {
    fn check<K: Oracle>(k: usize) {
        let mut all = Arrangements::<_, K>::new((0..8).map(Box::new).map(Counted), k);
        CLONES.set(0);
        (0..20).for_each(|_| assert!(all.advance().is_some()));
        all.for_each(|arrangement| assert_eq!(arrangement.len(), k));
        assert_eq!(CLONES.get(), 0);
    }
    check::<Ordered>(8);
    check::<Ordered>(3);
    check::<Unordered>(4);
}

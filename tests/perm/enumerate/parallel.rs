//! Threads give the serial answers.

use crate::oracle::{Oracle, naive, on_small_inputs};
use gridperm::perm::{Arrangements, Combinations, Ordered, Permutations, Unordered};
use std::sync::Mutex;

fn on_pools(check: impl Fn() + Sync) {
    for threads in [1, 2, 5] {
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(&check);
    }
}

fn check<K: Oracle>(mut all: Arrangements<u8, K>, expected: &[Vec<u8>]) {
    let test = |items: &[u8]| items.len() > 2 && items[0] > 0 && items[1] + 1 == items[2];
    for expected in [expected, expected.get(1..).unwrap_or(&[])] {
        let seen = Mutex::new(Vec::new());
        all.clone().par_for_each(|items| seen.lock().unwrap().push(items.to_vec()));
        let mut seen = seen.into_inner().unwrap();
        seen.sort();
        assert_eq!(seen, expected);

        let passing: Vec<_> = expected.iter().filter(|items| test(items)).cloned().collect();
        assert_eq!(all.clone().par_count_if(test), passing.len() as u64);
        assert_eq!(all.clone().par_find(test).as_ref(), passing.first());
        let fail = |items: &[u8]| if test(items) { Err(items.to_vec()) } else { Ok(()) };
        assert_eq!(all.clone().par_try_for_each(fail).err().as_ref(), passing.first());
        all.advance();
    }
}

#[test]
fn small_multisets() {
    on_pools(|| {
        on_small_inputs::<Ordered>(5, check);
        on_small_inputs::<Unordered>(5, check);
    });
}

#[test]
fn blocks_long_enough_to_jump_to() {
    let repeated = [0, 1, 1, 2, 3, 4, 5, 6];
    let distinct = Vec::from_iter(0..22);
    let orders = naive::<Ordered>(&repeated, 7);
    let choices = naive::<Unordered>(&distinct, 5);
    on_pools(|| {
        check(Permutations::new(repeated, 7), &orders);
        check(Combinations::new(distinct.clone(), 5), &choices);
    });
}

#[test]
fn a_fold_starts_equally_often_on_any_number_of_threads() {
    let starts = Mutex::new(Vec::new());
    on_pools(|| {
        let count = Permutations::new(0..4_u8, 4).par_fold_slices(|| 1, |n, _| n, |a, b| a + b);
        starts.lock().unwrap().push(count);
    });
    let starts = starts.into_inner().unwrap();
    assert_eq!(starts, [starts[0]; 3]);
}

#[test]
fn the_first_is_found_where_the_total_overflows() {
    let orders = Permutations::new(0..50, 50);
    on_pools(|| assert_eq!(orders.clone().par_find(|o| o[40] != 40), orders.unrank(362_880).ok()));
}

#[test]
fn pruned_on_threads() {
    let derangements = Permutations::new(0..8, 8).prune(|p| p[p.len() - 1] == p.len() - 1);
    on_pools(|| {
        assert_eq!(derangements.clone().par_count(), 14_833);
        assert_eq!(derangements.clone().par_first(), Some(vec![1, 0, 3, 2, 5, 4, 7, 6]));
    });
}

#[test]
#[should_panic(expected = "at the start")]
fn a_panic_ends_an_endless_enumeration() {
    Permutations::new(0..50, 50).par_for_each(|order| assert!(!order.is_sorted(), "at the start"));
}

//! The overridden iterator methods agree with plain stepping, from the middle too.

use crate::oracle::{Oracle, naive, on_small_inputs};
use gridperm::perm::{Arrangements, Combinations, Ordered, Permutations, Unordered};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

fn check<K: Oracle>(mut all: Arrangements<u8, K>, expected: &[Vec<u8>]) {
    for done in 0..=expected.len() + 1 {
        let rest = expected.get(done..).unwrap_or(&[]);
        assert_eq!(all.size_hint(), (rest.len(), Some(rest.len())));
        assert_eq!(all.clone().count(), rest.len());
        assert_eq!(all.clone().last().as_ref(), rest.last());
        for n in [0, 3, 200, rest.len().saturating_sub(1), rest.len(), rest.len() + 1, usize::MAX] {
            let mut jumped = all.clone();
            assert_eq!(jumped.nth(n).as_ref(), rest.get(n));
            assert_eq!(jumped.next().as_ref(), rest.get(n.saturating_add(1)));
        }
        all.advance();
    }
}

#[test]
fn small_multisets() {
    on_small_inputs::<Ordered>(6, check);
    on_small_inputs::<Unordered>(7, check);
}

#[test]
fn long_jumps_among_combinations() {
    for items in [(0..11).collect(), vec![0, 0, 1, 2, 2, 2, 3, 4, 5, 5, 6, 7, 7]] {
        check(Combinations::new(items.clone(), 5), &naive::<Unordered>(&items, 5));
    }
}

#[test]
fn jumps_where_the_total_overflows() {
    let mut orders = Permutations::new(0..100, 100);
    assert_eq!(orders.size_hint(), (usize::MAX, None));
    assert_eq!(orders.nth(usize::MAX), orders.unrank(usize::MAX as u128).ok());
    assert_eq!(orders.clone().last(), Some((0..100).rev().collect()));
}

/// `all` has over 2¹²⁸ arrangements.
fn check_jumps_past_the_last_rank<K: Oracle>(mut all: Arrangements<u8, K>) {
    all.seek(u128::MAX - 100).unwrap();
    let mut stepped = all.clone();
    for n in [500, 0, 129, 3000, 20_000] {
        (0..n).for_each(|_| assert!(stepped.advance().is_some()));
        assert_eq!(all.nth(n), stepped.next());
    }
    // Stepping this far would take years.
    let mut in_parts = all.clone();
    (0..3).for_each(|_| _ = in_parts.nth(usize::MAX / 4));
    assert_eq!(all.nth(usize::MAX), in_parts.nth(usize::MAX / 4));
}

#[test]
fn jumps_past_the_last_rank() {
    check_jumps_past_the_last_rank(Permutations::new(0..35, 35));
    check_jumps_past_the_last_rank(Permutations::new(0..100, 21));
    check_jumps_past_the_last_rank(Permutations::new((0..60).map(|item| item / 6), 50));
    // At rank 2¹²⁸ every place changes.
    check_jumps_past_the_last_rank(Permutations::new([0, 1].repeat(129), 129));
    check_jumps_past_the_last_rank(Combinations::new(0..200, 50));
    check_jumps_past_the_last_rank(Combinations::new((0..240).map(|item| item / 2), 90));
}

fn check_after_panics<K: Oracle>(all: Arrangements<u8, K>, expected: &[Vec<u8>]) {
    for fatal in 0..expected.len().min(12) {
        let mut all = all.clone();
        let visit = |items: &[u8]| match items == expected[fatal] {
            true => resume_unwind(Box::new(())),
            false => Ok::<(), ()>(()),
        };
        assert!(catch_unwind(AssertUnwindSafe(|| all.try_for_each(visit))).is_err());
        assert_eq!(all.size_hint().0, expected.len() - fatal - 1);
        assert!(all.clone().eq(expected[fatal + 1..].iter().cloned()));
        all.seek(0).unwrap();
        assert!(all.eq(expected.iter().cloned()));
    }
}

#[test]
fn a_visitor_that_panics_leaves_the_position_just_after_its_arrangement() {
    on_small_inputs::<Ordered>(5, check_after_panics);
    on_small_inputs::<Unordered>(6, check_after_panics);

    // Items that own memory are lent, and must be given back.
    let mut words = Combinations::new(["a", "b", "c", "d"].map(String::from), 2);
    let visit = |pair: &[String]| if pair[0] == "b" { resume_unwind(Box::new(())) } else { Ok(()) };
    assert!(
        catch_unwind(AssertUnwindSafe(|| -> Result<(), ()> { words.try_for_each(visit) })).is_err()
    );
    assert_eq!(words.collect::<Vec<_>>(), [["b", "d"], ["c", "d"]]);
}

#[test]
fn the_size_is_exact_near_the_end_of_a_long_list() {
    let mut orders = Permutations::new(0..30, 30);
    assert_eq!(orders.size_hint(), (usize::MAX, None));
    orders.seek(orders.total().unwrap() - 5).unwrap();
    assert_eq!(orders.size_hint(), (5, Some(5)));
}

#[test]
#[should_panic(expected = "use `total`")]
fn a_count_that_does_not_fit_is_never_a_wrong_number() {
    Permutations::new(0..21, 21).count();
}

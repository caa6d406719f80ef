//! The overridden iterator methods agree with plain stepping, from the middle too.

use crate::oracle::{Oracle, naive, on_small_inputs};
use gridperm::perm::{Arrangements, Combinations, Ordered, Permutations, Unordered};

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

    orders.seek(u128::MAX).unwrap();
    let mut stepped = orders.clone();
    (0..500).for_each(|_| assert!(stepped.advance().is_some()));
    assert_eq!(orders.nth(500), stepped.next());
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

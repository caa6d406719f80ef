//! Single steps on slices.

use crate::oracle::{naive, small_inputs};
use gridperm::perm::*;
use std::cmp::Reverse;

/// Neither `Clone` nor `Ord`.
struct Token(u8);

fn check(forward: impl Fn(&mut [Token]) -> bool, back: impl Fn(&mut [Token]) -> bool) {
    let values = |tokens: &[Token]| tokens.iter().map(|token| token.0).collect::<Vec<_>>();
    // Few distinct items among many make long suffixes.
    let long =
        [[vec![0; 32], vec![1, 2]], [vec![0, 1], vec![2; 32]]].map(|parts| (parts.concat(), 34));
    for (items, k) in small_inputs(7).filter(|(items, k)| items.len() == *k).chain(long) {
        let all = naive::<Ordered>(&items, k);
        for (rank, order) in all.iter().enumerate() {
            let mut tokens: Vec<_> = order.iter().copied().map(Token).collect();
            let more = rank + 1 < all.len();
            assert_eq!(forward(&mut tokens), more);
            assert_eq!(values(&tokens), all[(rank + 1) % all.len()]);
            assert_eq!(back(&mut tokens), more);
            assert_eq!(values(&tokens), *order);
        }
    }
}

#[test]
fn natural_order() {
    let on_values = |step: fn(&mut [u8]) -> bool| {
        move |tokens: &mut [Token]| {
            let mut values: Vec<_> = tokens.iter().map(|token| token.0).collect();
            let more = step(&mut values);
            tokens.iter_mut().zip(values).for_each(|(token, value)| token.0 = value);
            more
        }
    };
    check(on_values(next_permutation), on_values(prev_permutation));
}

#[test]
fn by_comparator() {
    let compare = |a: &Token, b: &Token| a.0.cmp(&b.0);
    check(|t| next_permutation_by(t, compare), |t| prev_permutation_by(t, compare));
}

#[test]
fn by_a_reversed_key_the_directions_swap() {
    let key = |token: &Token| Reverse(token.0);
    check(|t| prev_permutation_by_key(t, key), |t| next_permutation_by_key(t, key));
}

#[test]
fn a_long_rise_before_a_fall_of_any_length() {
    for pivot in 0..59 {
        let mut items = Vec::from_iter((0..=pivot).chain((pivot + 1..60).rev()));
        let expected = Vec::from_iter((0..pivot).chain([pivot + 1, pivot]).chain(pivot + 2..60));
        assert!(next_permutation::<u8>(&mut items));
        assert_eq!(items, expected);
    }
}

#[test]
fn an_inconsistent_comparator_loses_no_item() {
    let mut items = [0, 1, 2, 3, 4, 5];
    let mut calls = 0_u32;
    for _ in 0..1000 {
        next_permutation_by(&mut items, |_, _| {
            calls += 1;
            (calls.count_ones() % 4).cmp(&1)
        });
    }
    items.sort_unstable();
    assert_eq!(items, [0, 1, 2, 3, 4, 5]);
}

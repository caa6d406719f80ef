//! Totals, ranks and seeking, up to and past 128 bits.

use crate::oracle::{Oracle, naive, on_small_inputs, small_inputs};
use crate::testing::seeded;
use gridperm::perm::{Arrangements, Combinations, Ordered, Permutations, RankError, Unordered};
use proptest::prelude::*;
use std::iter::repeat_n;

fn check<K: Oracle>(mut all: Arrangements<u8, K>, expected: &[Vec<u8>]) {
    let total = expected.len() as u128;
    assert_eq!(all.total(), Ok(total));
    for (rank, arrangement) in expected.iter().enumerate().rev() {
        assert_eq!(all.rank(arrangement), Ok(rank as u128));
        assert_eq!(all.unrank(rank as u128).as_ref(), Ok(arrangement));
        all.seek(rank as u128).unwrap();
        for expected in expected[rank..].iter().take(3) {
            assert_eq!(all.advance(), Some(&expected[..]));
        }
    }
    for rank in [total, total + 1, u128::MAX] {
        assert_eq!(all.unrank(rank), Err(RankError::OutOfRange { rank, total }));
    }
    all.seek(0).unwrap();
    assert_eq!(all.seek(total + 1), Err(RankError::OutOfRange { rank: total + 1, total }));
    assert_eq!(all.next().as_ref(), expected.first());
    all.seek(total).unwrap();
    assert_eq!(all.next(), None);
}

#[test]
fn small_multisets() {
    on_small_inputs::<Ordered>(7, check);
    on_small_inputs::<Unordered>(9, check);
}

#[test]
fn seeking_among_strings() {
    for (items, k) in small_inputs(6) {
        let mut all = Combinations::new(items.iter().map(u8::to_string), k);
        let to_strings = |choice: &Vec<u8>| Vec::from_iter(choice.iter().map(u8::to_string));
        let expected: Vec<_> = naive::<Unordered>(&items, k).iter().map(to_strings).collect();
        for rank in (0..expected.len()).rev() {
            all.seek(rank as u128).unwrap();
            assert_eq!(all.by_ref().collect::<Vec<_>>(), expected[rank..]);
        }
    }
}

#[test]
fn what_is_no_arrangement_has_no_rank() {
    fn check<K: Oracle>() {
        let unavailable = |index| Err(RankError::Unavailable { index });
        for n in [5, 100] {
            let set = Arrangements::<_, K>::new(0..n, 3);
            assert_eq!(set.rank(&[1, 2]), Err(RankError::WrongLength { expected: 3, found: 2 }));
            assert_eq!(set.rank(&[1, 2, n]), unavailable(2));
            assert_eq!(set.rank(&[1, -1, 2]), unavailable(1));
            assert_eq!(set.rank(&[0, 0, 2]), unavailable(1));
            assert_eq!(set.rank(&[3, 4, 4]), unavailable(2));
        }
        assert_eq!(Arrangements::<_, K>::new([1, 1, 2, 2], 3).rank(&[2, 2, 2]), unavailable(2));
        assert_eq!(Arrangements::<_, K>::new([1, 2], 3).rank(&[1, 2, 2]), unavailable(2));
    }
    check::<Ordered>();
    check::<Unordered>();
}

#[test]
fn a_combination_is_ranked_in_any_order() {
    assert_eq!(Combinations::new(0..5, 3).rank(&[4, 0, 2]), Ok(4));
}

#[test]
fn totals_at_the_edge_of_128_bits() {
    let central = 95_067_625_827_960_698_145_584_333_020_095_113_100;
    assert_eq!(Combinations::new(0..130, 65).total(), Ok(central));
    assert_eq!(Combinations::new(0..130, 65).unrank(central - 1), Ok((65..130).collect()));
    assert_eq!(Combinations::new(0..132, 66).total(), Err(RankError::Overflow));
    assert_eq!(Permutations::new((0..130).map(|i| i % 2), 130).total(), Ok(central));
    assert_eq!(Permutations::new(0..34, 34).total(), Ok((1..=34).product()));
    assert_eq!(Permutations::new(0..35, 35).total(), Err(RankError::Overflow));
    let bits = |k| Permutations::new((0..1000).map(|i| i % 2), k);
    assert_eq!(bits(127).total(), Ok(1 << 127));
    assert_eq!(bits(128).total(), Err(RankError::Overflow));
    assert_eq!(bits(128).rank(&[1; 128]), Ok(u128::MAX));
    assert_eq!(bits(129).rank(&[vec![1], vec![0; 128]].concat()), Err(RankError::Overflow));
}

#[test]
fn a_long_arrangement_of_one_common_item_has_a_small_total() {
    let items = repeat_n(0, 1000).chain([1, 2]);
    assert_eq!(Permutations::new(items, 500).total(), Ok(1 + 2 * 500 + 500 * 499));
}

#[test]
fn a_sample_has_the_first_rank_in_range_that_the_high_bits_give() {
    let sampled_rank = |n: usize, words: &[u64]| {
        let all = Permutations::new(0..n, n);
        let mut words = words.iter().copied();
        all.rank(&all.sample(|| words.next().unwrap()).unwrap())
    };
    for rank in 0..6 {
        assert_eq!(sampled_rank(3, &[7 << 61, 6 << 61, rank << 61]), Ok(rank.into()));
    }
    // 20! takes 62 bits, and 21! takes 66.
    assert_eq!(sampled_rank(20, &[5 << 2]), Ok(5));
    assert_eq!(sampled_rank(21, &[5, 3 << 62]), Ok(5 << 2 | 3));
}

#[test]
fn ranks_work_where_the_total_overflows() {
    let orders = Permutations::new(0..100, 100);
    assert_eq!(orders.unrank(0), Ok((0..100).collect()));
    assert_eq!(orders.rank(&(0..100).rev().collect::<Vec<_>>()), Err(RankError::Overflow));
    let choices = Combinations::new(0..200, 100);
    assert_eq!(choices.rank(&(100..200).collect::<Vec<_>>()), Err(RankError::Overflow));
}

/// A rank's arrangement has that rank, and is followed by the next rank's.
fn check_round_trip<K: Oracle>(items: impl IntoIterator<Item = usize>, k: usize, rank: u128) {
    let mut all = Arrangements::<_, K>::new(items, k);
    let rank = all.total().map_or(rank, |total| rank % total);
    all.seek(rank).unwrap();
    let arrangement = all.next().unwrap();
    assert_eq!(all.rank(&arrangement), Ok(rank));
    match rank.checked_add(1) {
        Some(next) => assert_eq!(all.next(), all.unrank(next).ok()),
        None => assert_eq!(all.next().map(|next| all.rank(&next)), Some(Err(RankError::Overflow))),
    }
}

#[test]
fn long_arrangements() {
    let n = 50_000;
    for k in [2, n / 2, n - 2, n] {
        for value in [|i| i, |i| i / 2, |i| i % 2, |i| usize::from(i > 2)] {
            check_round_trip::<Ordered>((0..n).map(value), k, u128::MAX);
            check_round_trip::<Unordered>((0..n).map(value), k, u128::MAX);
        }
    }
}

/// The total in floating point, from the generating function.
fn rough_total<K: Oracle>(copies: &[usize], k: usize) -> f64 {
    let weight = |n: usize| if K::IS_ORDERED { (1..=n).map(|i| i as f64).product() } else { 1.0 };
    let series = copies.iter().fold(vec![1.0], |series: Vec<f64>, &copies| {
        let term = |j: usize, i: usize| series.get(j - i).map_or(0.0, |ways| ways / weight(i));
        (0..=k).map(|j| (0..=copies.min(j)).map(|i| term(j, i)).sum()).collect()
    });
    series[k] * weight(k)
}

fn check_large<K: Oracle>(copies: &[usize], unused: usize, rank: u128) {
    let items = || copies.iter().enumerate().flat_map(|(value, &copies)| repeat_n(value, copies));
    let k = items().count().saturating_sub(unused).min(160);
    let rough = rough_total::<K>(copies, k);
    match Arrangements::<_, K>::new(items(), k).total() {
        Ok(total) => assert!((total as f64 / rough - 1.0).abs() < 1e-9),
        Err(_) => assert!(rough > u128::MAX as f64),
    }
    check_round_trip::<K>(items(), k, rank);
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn large_multisets(
        copies in prop_oneof![
            prop::collection::vec(1..50_usize, 1..5),
            prop::collection::vec(1..5_usize, 1..25),
            prop::collection::vec(1..3_usize, 90..140),
            prop::collection::vec(Just(1), 1..150),
        ],
        unused in prop_oneof![0..3_usize, 0..100_usize],
        rank in any::<u128>(),
        shift in 0..100_u32,
    ) {
        check_large::<Ordered>(&copies, unused, rank >> shift);
        check_large::<Unordered>(&copies, unused, rank >> shift);
    }
}

//! Totals beyond `u128`, and parameters beyond memory.

use gridperm::perm::{
    Arrangements, Combinations, CombinationsWithReplacement, Compositions, Family, GaveUp, Limits,
    Partitions, Permutations, Product, RankError, SetPartitions, Shard, Subsets,
};
use std::assert_matches;
use std::hash::{DefaultHasher, Hasher};

fn check_overflowing(mut all: Arrangements<usize, impl Family<usize>>) {
    assert_eq!(all.total(), Err(RankError::Overflow));
    for rank in [0, 1, 1 << 70, u128::MAX] {
        assert_eq!(all.rank(&all.unrank(rank).unwrap()), Ok(rank));
    }

    let mut hasher = DefaultHasher::new();
    let mut random = || (hasher.write_u8(1), hasher.finish()).1;
    let sample = all.sample(&mut random).unwrap();
    assert_matches!(all.rank(&sample), Ok(_) | Err(RankError::Overflow));
    assert_ne!(all.sample(&mut random), Some(sample));

    all.seek(u128::MAX - 100).unwrap();
    let mut stepped = all.clone();
    for n in [500, 0, 129, 3000] {
        (0..n).for_each(|_| assert!(stepped.advance().is_some()));
        assert_eq!(all.nth(n), stepped.next());
    }
    assert_eq!(all.next_rank(), Err(RankError::Overflow));
    let mut in_parts = all.clone();
    (0..3).for_each(|_| _ = in_parts.nth(usize::MAX / 4));
    assert_eq!(all.nth(usize::MAX), in_parts.nth(usize::MAX / 4));
}

#[test]
fn ranks_jumps_and_samples_where_the_total_overflows() {
    check_overflowing(Permutations::by_position(0..52, 52));
    check_overflowing(Permutations::new((0..60).map(|item| item / 6), 50));
    check_overflowing(Combinations::by_position(0..200, 50));
    check_overflowing(CombinationsWithReplacement::new(0..100, 100));
    check_overflowing(Product::repeat(0..3, 1000));
    check_overflowing(Product::new((1..60).map(|n| 0..n)));
    check_overflowing(Subsets::new(0..129));
    check_overflowing(Subsets::new((0..400).map(|item| item / 2)).sizes(30..60));
    check_overflowing(Compositions::new(usize::MAX, 4));
    check_overflowing(Compositions::new(100, 100));
    check_overflowing(Partitions::new(100_000));
    check_overflowing(SetPartitions::new(43));
}

#[test]
fn known_totals() {
    assert_eq!(Subsets::new(0..127).total(), Ok(1 << 127));
    assert_eq!(Subsets::new(0..128).sizes(1..).total(), Ok(u128::MAX));
    assert_eq!(Partitions::new(1000).total(), Ok(24_061_467_864_032_622_473_692_149_727_991));
    let most_that_fit = 336_988_065_393_447_621_514_574_974_879_775_699_372;
    assert_eq!(Partitions::new(1458).total(), Ok(most_that_fit));
    assert_eq!(Partitions::new(1459).total(), Err(RankError::Overflow));
    assert_eq!(SetPartitions::new(25).total(), Ok(4_638_590_332_229_999_353));
    assert_eq!(Compositions::new(usize::MAX, 2).total(), Ok(1 << usize::BITS));
    assert_eq!(Compositions::new(usize::MAX, 2).last(), Some(vec![usize::MAX, 0]));
}

#[test]
fn ranks_run_on_from_one_first_part_to_the_next_where_the_total_overflows() {
    let n = usize::MAX;
    let all = Compositions::new(n, 4);
    let with_a_first_of_0 = Compositions::new(n, 3).total().unwrap();
    assert_eq!(all.rank(&[0, n, 0, 0]), Ok(with_a_first_of_0 - 1));
    assert_eq!(all.rank(&[1, 0, 0, n - 1]), Ok(with_a_first_of_0));
}

#[test]
fn what_cannot_be_held_can_be_counted() {
    let length = usize::MAX;
    assert_eq!(Product::repeat([1], length).total(), Ok(1));
    assert_eq!(Product::repeat(0..0, length).next(), None);
    assert_eq!(Combinations::by_position([1], length).next(), None);
    assert_eq!(Permutations::by_position([1], length).next(), None);
    assert_eq!(CombinationsWithReplacement::new([1, 2], length).total(), Ok(1 << usize::BITS));
    assert_eq!(Compositions::new(length, length).total(), Err(RankError::Overflow));
    assert_eq!(SetPartitions::new(length).total(), Err(RankError::Overflow));
    assert_eq!(Partitions::new(length).total(), Err(RankError::Overflow));
    assert_eq!(Partitions::new(length).unrank(0), Err(RankError::TooLong { length }));
}

#[test]
fn limits_hold_on_endless_lists() {
    let limits = Limits::new().steps(1000);
    let mut visits = 0;
    let last_shard = Subsets::new(0..200).shard(Shard::new(u32::MAX - 1, u32::MAX).unwrap());
    assert_eq!(last_shard.within(limits).for_each(|_| visits += 1), Err(GaveUp::Steps));
    assert_eq!(visits, 1000);
    let hopeless = Compositions::new(usize::MAX, 2).prune_with((), |(), _| None, |()| true);
    assert_eq!(hopeless.clone().within(limits).count(), Err(GaveUp::Steps));
    assert_eq!(hopeless.seed(1).within(limits).count(), Err(GaveUp::Steps));
}

#[test]
fn limits_hold_on_a_long_list_after_a_short_one() {
    let only_the_first = |&length: &u8, _: &usize| (length == 0).then_some(1);
    let hopeless = Product::new([0..1, 0..100_000]).prune_with(0, only_the_first, |_| true);
    assert_eq!(hopeless.within(Limits::new().steps(100)).count(), Err(GaveUp::Steps));
}

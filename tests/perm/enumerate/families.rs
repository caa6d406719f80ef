//! Every kind, against filtered lists of all the sequences of numbers.

use crate::testing::seeded;
use gridperm::perm::{
    Arrangements, Checkpoint, Combinations, CombinationsWithReplacement, Compositions, Family,
    Limits, Partitions, Permutations, Product, SetPartitions, Shard, Subsets,
};
use itertools::Itertools;
use proptest::prelude::*;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

type List = Vec<Vec<usize>>;

/// The sequences that pass `is_whole`, of numbers below `end`, whose prefixes all pass `may_start`.
fn sequences(
    end: usize,
    may_start: &dyn Fn(&[usize]) -> bool,
    is_whole: &dyn Fn(&[usize]) -> bool,
) -> List {
    let mut all = Vec::new();
    let mut level = vec![vec![]];
    while !level.is_empty() {
        let longer = level.iter().cartesian_product(0..end).map(|(s, n)| [&s[..], &[n]].concat());
        let longer = longer.filter(|s| may_start(s)).collect();
        all.extend(std::mem::replace(&mut level, longer));
    }
    all.into_iter().filter(|s| is_whole(s)).sorted().collect()
}

fn of_length(end: usize, k: usize, may_start: &dyn Fn(&[usize]) -> bool) -> List {
    sequences(end, &|s| s.len() <= k && may_start(s), &|s| s.len() == k)
}

fn by_position(items: &[usize], indices: List) -> List {
    indices.iter().map(|indices| indices.iter().map(|&i| items[i]).collect()).collect()
}

fn by_value(items: &[usize], indices: List) -> List {
    let sorted = items.iter().copied().sorted().collect_vec();
    by_position(&sorted, indices).into_iter().sorted().dedup().collect()
}

fn rises(s: &[usize]) -> bool {
    s.is_sorted_by(|a, b| a < b)
}

fn sum(s: &[usize]) -> usize {
    s.iter().sum()
}

fn hash(before: usize, item: usize) -> usize {
    (before * 31 + item) % 1009
}

fn is_rejected(prefix: &[usize]) -> bool {
    prefix.iter().copied().fold(1, hash) % 7 == 0
}

fn passes(items: &[usize]) -> bool {
    !(1..=items.len()).any(|length| is_rejected(&items[..length]))
}

/// One type of visitor for all the checks, which keeps them quick to compile.
type Visitor<'v> = &'v mut dyn FnMut(&[usize]) -> Result<(), ()>;

fn listed(mut all: Arrangements<usize, impl Family<usize>>) -> List {
    let mut list = Vec::new();
    let visit: Visitor<'_> = &mut |items| {
        list.push(items.to_vec());
        Ok(())
    };
    all.try_for_each(visit).unwrap();
    list
}

fn check_ranks(all: &Arrangements<usize, impl Family<usize>>, expected: &List) {
    assert_eq!(all.total(), Ok(expected.len() as u128));
    for (rank, items) in expected.iter().enumerate().step_by(expected.len() / 40 + 1) {
        assert_eq!(all.unrank(rank as u128).as_ref(), Ok(items));
        let first = expected.iter().position(|other| other == items).unwrap();
        assert_eq!(all.rank(items), Ok(first as u128));
    }
    assert!(all.unrank(expected.len() as u128).is_err());
    assert!(all.rank(&[99]).is_err());
    assert_eq!(all.sample(|| 0).as_ref(), expected.first());
}

/// `all` stands before `rest`.
fn check_rest(all: &Arrangements<usize, impl Family<usize>>, rest: &[Vec<usize>]) {
    assert_eq!(listed(all.clone()), rest);
    assert_eq!(all.size_hint(), (rest.len(), Some(rest.len())));
    assert_eq!(all.clone().last().as_ref(), rest.last());
    for n in [0, 128, 200, rest.len().saturating_sub(1), rest.len(), usize::MAX] {
        let mut jumped = all.clone();
        assert_eq!(jumped.nth(n).as_ref(), rest.get(n));
        assert_eq!(jumped.next().as_ref(), rest.get(n.saturating_add(1)));
    }
}

/// Each kind compiles the whole driver, so only one of each sort of tree is checked.
fn check_with_carrying(all: Arrangements<usize, impl Family<usize>>, expected: &List) {
    let extend = |&before: &usize, &item: &usize| Some(hash(before, item)).filter(|h| h % 7 != 0);
    let is_kept = |s: &&Vec<usize>| passes(s) && s.iter().copied().fold(1, hash) % 3 != 0;
    for done in [0, expected.len().min(1), expected.len() / 2, expected.len()] {
        let mut rest = all.clone();
        rest.seek(done as u128).unwrap();
        let carried = rest.prune_with(1, extend, |hash| hash % 3 != 0);
        assert!(carried.into_iter().eq(expected[done..].iter().filter(is_kept).cloned()));
    }
    check(all, expected);
}

fn check_stops(all: &Arrangements<usize, impl Family<usize>>, expected: &List) {
    for stride in [1, 7, 300] {
        let mut all = all.clone();
        let mut seen = Vec::new();
        loop {
            let visit: Visitor<'_> = &mut |items| {
                seen.push(items.to_vec());
                match seen.len() {
                    n if n % stride != 0 => Ok(()),
                    14 => resume_unwind(Box::new(())),
                    _ => Err(()),
                }
            };
            if matches!(catch_unwind(AssertUnwindSafe(|| all.try_for_each(visit))), Ok(Ok(()))) {
                break;
            }
            assert_eq!(all.next_rank(), Ok(seen.len() as u128));
            seen.extend(all.next());
        }
        assert_eq!(seen, *expected);
        all.seek(0).unwrap();
        assert_eq!(listed(all), *expected);
    }
}

fn check_runs(all: &Arrangements<usize, impl Family<usize>>, expected: &List) {
    let key = |items: &[usize]| sum(items) % 5;
    let with_key = |items: &Vec<usize>| (items.clone(), key(items));
    let least = expected.iter().min_by_key(|items| key(items)).map(with_key);
    assert_eq!(all.clone().minimum_by_key(key), least);

    let mut dealt = Vec::new();
    for shard in (0..3).map(|index| Shard::new(index, 3).unwrap()) {
        all.clone().shard(shard).for_each(|items| dealt.push(items.to_vec()));
    }
    assert!(dealt.iter().sorted().eq(expected.iter().sorted()));

    #[cfg(feature = "rayon")]
    {
        let push = |list: List, items: &[usize]| [list, vec![items.to_vec()]].concat();
        let merge = |a: List, b: List| a.into_iter().chain(b).collect();
        assert_eq!(all.clone().par_fold_slices(Vec::new, push, merge), *expected);
    }
}

fn check(mut all: Arrangements<usize, impl Family<usize>>, expected: &List) {
    check_ranks(&all, expected);
    check_stops(&all, expected);
    let mut sought = all.clone();
    for done in 0..=expected.len() {
        if done < 3 || done % (expected.len() / 4 + 1) == 0 || done == expected.len() {
            check_rest(&all, &expected[done..]);
            sought.seek(done as u128).unwrap();
            check_rest(&sought, &expected[done..]);
        }
        assert_eq!(all.advance(), expected.get(done).map(Vec::as_slice));
    }
}

fn check_choices(items: &[usize], k: usize) {
    let n = items.len();
    let given = || items.iter().copied();
    let orders = of_length(n, k, &|s| s.iter().all_unique());
    check(Permutations::by_position(given(), k), &by_position(items, orders.clone()));
    check_with_carrying(Permutations::new(given(), k), &by_value(items, orders));
    let choices = of_length(n, k, &rises);
    check(Combinations::by_position(given(), k), &by_position(items, choices.clone()));
    check_with_carrying(Combinations::new(given(), k), &by_value(items, choices));
    let choices = of_length(n, k, &|s| s.is_sorted());
    let all = || CombinationsWithReplacement::by_position(given(), k);
    check(all(), &by_position(items, choices.clone()));
    check(CombinationsWithReplacement::new(given(), k), &by_value(items, choices));
}

fn check_subsets(items: &[usize], sizes: std::ops::Range<usize>) {
    let subsets = sequences(items.len(), &rises, &|s| sizes.contains(&s.len()));
    let all = || Subsets::by_position(items.to_vec()).sizes(sizes.clone());
    check(all(), &by_position(items, subsets.clone()));
    let distinct = Subsets::new(items.to_vec()).sizes(sizes.clone());
    let expected = by_value(items, subsets);
    check_runs(&distinct, &expected);
    let kept = expected.iter().filter(|items| passes(items)).cloned();
    assert!(distinct.clone().prune(is_rejected).into_iter().eq(kept));
    check_with_carrying(distinct, &expected);
}

fn check_product(lists: &List) {
    let indices = of_length(5, lists.len(), &|s| s[s.len() - 1] < lists[s.len() - 1].len());
    let pick = |indices: &Vec<usize>| indices.iter().zip(lists).map(|(&i, l)| l[i]).collect();
    check(Product::new(lists.clone()), &indices.iter().map(pick).collect::<List>());
}

fn small_lists(longest: usize) -> List {
    sequences(3, &|s| s.len() <= longest, &|_| true)
}

#[test]
fn choices_of_small_lists() {
    for items in small_lists(3) {
        (0..=items.len() + 1).for_each(|k| check_choices(&items, k));
    }
    check_choices(&[4, 1, 0, 3, 2, 5], 5);
    check(Combinations::new(0..12, 7), &of_length(12, 7, &rises));
    check(CombinationsWithReplacement::new(0..4, 8), &of_length(4, 8, &|s| s.is_sorted()));
}

#[test]
fn subsets_of_small_lists() {
    for items in small_lists(3) {
        let ends = (0..=items.len() + 1).cartesian_product(0..=items.len() + 1);
        ends.for_each(|(start, end)| check_subsets(&items, start..end));
    }
    check_subsets(&Vec::from_iter((0..11).rev()), 0..12);
}

#[test]
fn new_sizes_forget_the_counts_of_the_old() {
    let singles = Subsets::new(0..8_usize).sizes(1..=1);
    assert_eq!(singles.total(), Ok(8));
    check(singles.sizes(4..=4), &of_length(8, 4, &rises));
}

#[test]
fn small_products() {
    for lengths in small_lists(3) {
        check_product(&lengths.iter().map(|&length| (0..length).rev().collect()).collect());
    }
    for (n, k) in (0..4).cartesian_product(0..7) {
        check(Product::repeat(0..n, k), &of_length(n, k, &|_| true));
    }
}

#[test]
fn small_sums_and_splits() {
    for (n, k) in (0..6).cartesian_product(0..7) {
        let parts = sequences(n + 1, &|s| s.len() <= k && sum(s) <= n, &|s| s.len() == k);
        check(Compositions::new(n, k), &parts.into_iter().filter(|s| sum(s) == n).collect_vec());
    }
    for n in 0..19 {
        let may_start = |s: &[usize]| s[0] > 0 && s.is_sorted() && sum(s) <= n;
        check_with_carrying(Partitions::new(n), &sequences(n + 1, &may_start, &|s| sum(s) == n));
    }
    for n in 0..8 {
        let is_numbered = |s: &[usize]| s.iter().unique().enumerate().all(|(i, &block)| i == block);
        check(SetPartitions::new(n), &of_length(n, n, &is_numbered));
    }
}

#[test]
fn prunings_have_shards_seeds_checkpoints_and_a_best() {
    let items = [3, 1, 4, 1, 5, 9, 2, 6, 5, 3, 5, 8, 7];
    let subsets = by_position(&items, sequences(items.len(), &rises, &|_| true));
    let expected = subsets.into_iter().filter(|s| passes(s)).collect_vec();
    let sorted = expected.iter().cloned().sorted().collect_vec();
    let search = || Subsets::by_position(items).prune(is_rejected);

    let dealt = (0..3).flat_map(|index| search().shard(Shard::new(index, 3).unwrap()));
    assert_eq!(dealt.sorted().collect_vec(), sorted);
    assert_eq!(search().seed(1).into_iter().sorted().collect_vec(), sorted);

    let mut checkpoint = Checkpoint::new();
    let mut seen = Vec::new();
    while !checkpoint.is_done() {
        let brief = search().within(Limits::new().steps(500)).resume(&mut checkpoint);
        let _ = brief.for_each(|items| seen.push(items.to_vec())).unwrap();
    }
    assert_eq!(seen, expected);

    let cost = |items: &[usize]| sum(items).abs_diff(30);
    let bound = |items: &[usize]| sum(items).saturating_sub(30);
    let best = expected.iter().min_by_key(|s| cost(s)).map(|s| (s.clone(), cost(s)));
    assert_eq!(search().best(cost, bound), best);
    #[cfg(feature = "rayon")]
    assert_eq!(search().par_best(cost, bound), best);
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn random_lists(
        items in prop::collection::vec(0..5_usize, 4..10),
        lists in prop::collection::vec(prop::collection::vec(0..4_usize, 1..5), 4..7),
        start in 0..6_usize,
        sizes in 1..8_usize,
    ) {
        check_choices(&items, start / 2 + 1);
        check_subsets(&items, start..start + sizes);
        check_product(&lists);
    }
}

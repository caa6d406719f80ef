//! Enumeration beside itertools, superslice and permutohedron.

use crate::common;
use criterion::Criterion;
use gridperm::perm::{
    Arrangements, Combinations, CombinationsWithReplacement, Compositions, Family, Limits,
    Partitions, Permutations, Product, SetPartitions, Subsets, next_permutation,
};
use itertools::Itertools;
use std::hint::black_box;

/// Each way to do a job feeds its arrangements to a checksum.
type Way<'a> = (&'a str, &'a dyn Fn() -> Checksum);

/// Depends on the order of the whole sequence.
#[derive(Debug, Default, PartialEq)]
struct Checksum(u64);

impl Checksum {
    #[inline(always)]
    fn of(walk: impl FnOnce(&mut Self)) -> Self {
        let mut sum = Self::default();
        walk(&mut sum);
        sum
    }

    #[inline(always)]
    fn add<T: Item>(&mut self, items: &[T]) {
        let items = black_box(items);
        self.0 = self.0.rotate_left(5).wrapping_add(items[items.len() - 1].number());
    }
}

trait Item: Ord + Clone {
    fn number(&self) -> u64;
}

impl Item for u8 {
    fn number(&self) -> u64 {
        (*self).into()
    }
}

impl Item for u32 {
    fn number(&self) -> u64 {
        (*self).into()
    }
}

impl Item for String {
    fn number(&self) -> u64 {
        self.len() as u64
    }
}

fn compare(c: &mut Criterion, job: &str, ways: &[Way<'_>]) {
    let mut group = c.benchmark_group(job);
    let expected = ways[0].1();
    for (name, way) in ways {
        assert_eq!(way(), expected, "{job}: {name}");
        group.bench_function(*name, |b| b.iter(way));
    }
}

/// Walks the first `k` places of sorted items with a function that steps a slice.
#[inline(always)]
fn stepping<T: Item>(items: &[T], k: usize, step: impl Fn(&mut [T]) -> bool) -> Checksum {
    let mut items = black_box(items).to_vec();
    let mut sum = Checksum::default();
    loop {
        sum.add(&items[..k]);
        if k < items.len() {
            items[k..].reverse();
        }
        if !step(&mut items) {
            return sum;
        }
    }
}

fn lent<T: Item>(c: &mut Criterion, job: &str, items: &[T], k: usize) {
    let all = || Permutations::new(black_box(items).to_vec(), k);
    let advance = |sum: &mut Checksum| {
        let mut all = all();
        while let Some(order) = all.advance() {
            sum.add(order);
        }
    };
    let ways: [Way<'_>; 5] = [
        ("for_each", &|| Checksum::of(|sum| all().for_each(|order| sum.add(order)))),
        ("advance", &|| Checksum::of(advance)),
        ("next_permutation", &|| stepping(items, k, next_permutation)),
        ("superslice", &|| stepping(items, k, superslice::Ext::next_permutation)),
        ("permutohedron", &|| {
            stepping(items, k, permutohedron::LexicalPermutation::next_permutation)
        }),
    ];
    compare(c, job, &ways);
}

fn permutations(c: &mut Criterion) {
    lent(c, "permutations/9 of 9 u8", &(0..9_u8).collect_vec(), 9);
    lent(c, "permutations/9 of 9 u32", &(0..9_u32).collect_vec(), 9);
    lent(c, "permutations/9 of 9 String", &(1..10).map(|n| "a".repeat(n)).collect_vec(), 9);
    lent(c, "permutations/12 with repeats", &(0..12_u32).map(|n| n / 3).collect_vec(), 12);
    lent(c, "permutations/4 of 24", &(0..24_u32).collect_vec(), 4);

    let items = || 0..black_box(9_u32);
    let ways: [Way<'_>; 2] = [
        ("gridperm", &|| Checksum::of(|sum| owned(sum, Permutations::new(items(), 9)))),
        ("itertools", &|| Checksum::of(|sum| owned(sum, items().permutations(9)))),
    ];
    compare(c, "permutations/9 of 9 owned", &ways);
}

fn owned(sum: &mut Checksum, all: impl Iterator<Item = Vec<u32>>) {
    all.for_each(|arrangement| sum.add(&arrangement));
}

fn combinations(c: &mut Criterion) {
    let items = || 0..black_box(36_u32);
    let all = || Combinations::new(items(), 5);
    let arrays = || items().array_combinations::<5>();
    let ways: [Way<'_>; 4] = [
        ("for_each", &|| Checksum::of(|sum| all().for_each(|hand| sum.add(hand)))),
        ("itertools arrays", &|| Checksum::of(|sum| arrays().for_each(|hand| sum.add(&hand)))),
        ("owned", &|| Checksum::of(|sum| owned(sum, all()))),
        ("itertools owned", &|| Checksum::of(|sum| owned(sum, items().combinations(5)))),
    ];
    compare(c, "combinations/5 of 36", &ways);
}

fn lend(all: Arrangements<u32, impl Family<u32>>) -> Checksum {
    Checksum::of(|sum| all.for_each(|items| sum.add(items)))
}

fn other_kinds(c: &mut Criterion) {
    let items = |n: u32| 0..black_box(n);
    let theirs = || itertools::repeat_n(items(6), 7).multi_cartesian_product();
    let limited = || Product::repeat(items(6), 7).within(Limits::new().steps(u64::MAX));
    let advance = |sum: &mut Checksum| {
        let mut all = Product::repeat(items(6), 7);
        while let Some(roll) = all.advance() {
            sum.add(roll);
        }
    };
    let ways: [Way<'_>; 5] = [
        ("for_each", &|| lend(Product::repeat(items(6), 7))),
        ("advance", &|| Checksum::of(advance)),
        ("within", &|| Checksum::of(|sum| limited().for_each(|roll| sum.add(roll)).unwrap())),
        ("owned", &|| Checksum::of(|sum| owned(sum, Product::repeat(items(6), 7)))),
        ("itertools", &|| Checksum::of(|sum| owned(sum, theirs()))),
    ];
    compare(c, "product/6 to the power 7", &ways);

    let ways: [Way<'_>; 2] = [
        ("for_each", &|| lend(CombinationsWithReplacement::new(items(14), 8))),
        ("itertools", &|| {
            Checksum::of(|sum| owned(sum, items(14).combinations_with_replacement(8)))
        }),
    ];
    compare(c, "with replacement/8 of 14", &ways);

    let ways: [Way<'_>; 2] = [
        ("for_each", &|| lend(Permutations::by_position(items(9), 9))),
        ("itertools", &|| Checksum::of(|sum| owned(sum, items(9).permutations(9)))),
    ];
    compare(c, "permutations/9 of 9 by position", &ways);

    // itertools lists subsets by size, so this sum does not depend on the order.
    let add = |sum: u64, set: &[u32]| sum + black_box(set).last().map_or(0, Item::number);
    let ways: [Way<'_>; 2] = [
        ("for_each", &|| Checksum(Subsets::new(items(18)).fold_slices(0, add))),
        ("itertools", &|| Checksum(items(18).powerset().fold(0, |sum, set| add(sum, &set)))),
    ];
    compare(c, "subsets/of 18", &ways);

    fn count(all: Arrangements<usize, impl Family<usize>>) -> u64 {
        black_box(all)
            .fold_slices(0, |count, parts| count + u64::from(!black_box(parts).is_empty()))
    }
    c.bench_function("compositions/30 in 6", |b| b.iter(|| count(Compositions::new(30, 6))));
    c.bench_function("partitions/of 50", |b| b.iter(|| count(Partitions::new(50))));
    c.bench_function("set partitions/of 11", |b| b.iter(|| count(SetPartitions::new(11))));
}

/// The columns that the queens so far attack along each diagonal, after one more.
fn place_queen(&(left, right): &(u32, u32), &col: &u32) -> Option<(u32, u32)> {
    let queen = 1 << col;
    ((left | right) & queen == 0).then_some(((left | queen) << 1, (right | queen) >> 1))
}

fn queens(attacked: (u32, u32), used: &mut [bool], left: u32) -> u64 {
    let mut count = u64::from(left == 0);
    for col in 0..used.len() {
        if !used[col]
            && let Some(attacked) = place_queen(&attacked, &(col as u32))
        {
            used[col] = true;
            count += queens(attacked, used, left - 1);
            used[col] = false;
        }
    }
    count
}

fn fills(jars: &[u32], room: u32) -> u64 {
    let with = |(i, &jar): (usize, &u32)| Some(fills(&jars[i + 1..], room.checked_sub(jar)?));
    u64::from(room == 0) + jars.iter().enumerate().filter_map(with).sum::<u64>()
}

fn carrying(c: &mut Criterion) {
    let n = black_box(11);
    let orders = || Permutations::new(0..n, n as usize);
    let ways: [Way<'_>; 2] = [
        ("prune_with", &|| Checksum(orders().prune_with((0, 0), place_queen, |_| true).count())),
        ("recursion", &|| Checksum(queens((0, 0), &mut vec![false; n as usize], n))),
    ];
    compare(c, "carrying/11 queens", &ways);

    let jars = (0..24).map(|key| common::noise(1, key) as u32 % 50 + 1).collect_vec();
    let pour = |room: &u32, &jar: &u32| room.checked_sub(jar);
    let subsets = || Subsets::by_position(jars.clone());
    let ways: [Way<'_>; 2] = [
        ("prune_with", &|| Checksum(subsets().prune_with(200, pour, |&room| room == 0).count())),
        ("recursion", &|| Checksum(fills(black_box(&jars), 200))),
    ];
    compare(c, "carrying/sums of 24", &ways);
}

fn has_far_neighbours(prefix: &[u32]) -> bool {
    matches!(prefix, [.., a, b] if a.abs_diff(*b) > 3)
}

fn recurse(prefix: &mut Vec<u32>, used: &mut [bool], sum: &mut Checksum) {
    if prefix.len() == used.len() {
        return sum.add(prefix);
    }
    for item in 0..used.len() {
        if !used[item] {
            prefix.push(item as u32);
            if !has_far_neighbours(prefix) {
                used[item] = true;
                recurse(prefix, used, sum);
                used[item] = false;
            }
            prefix.pop();
        }
    }
}

fn pruning(c: &mut Criterion) {
    let pruned = || Permutations::new(0..12, 12).prune(has_far_neighbours);
    let ways: [Way<'_>; 2] = [
        ("prune", &|| Checksum::of(|sum| pruned().for_each(|order| sum.add(order)))),
        ("recursion", &|| {
            Checksum::of(|sum| recurse(&mut vec![], black_box(&mut [false; 12]), sum))
        }),
    ];
    compare(c, "pruning/12 with near neighbours", &ways);
}

fn ranks(c: &mut Criterion) {
    let all = Permutations::new(0..12_u8, 12);
    let ranks =
        (0..1000).map(|key| common::noise(1, key) as u128 % all.total().unwrap()).collect_vec();
    let unrank = || ranks.iter().map(|&rank| all.unrank(rank).unwrap()).collect_vec();
    let orders = unrank();
    let rank = || orders.iter().map(|order| all.rank(order).unwrap()).collect_vec();
    assert_eq!(rank(), ranks);
    c.bench_function("ranks/1000 of 12 items/rank", |b| b.iter(rank));
    c.bench_function("ranks/1000 of 12 items/unrank", |b| b.iter(unrank));
}

pub fn all(c: &mut Criterion) {
    permutations(c);
    combinations(c);
    other_kinds(c);
    pruning(c);
    carrying(c);
    ranks(c);
}

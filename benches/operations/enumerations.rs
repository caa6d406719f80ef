//! Enumerations. The loop for each kind is a recursion that fills one buffer.

use crate::inputs::noise;
use crate::table::{Size, Table};
use gridperm::perm::{
    Arrangements, Combinations, CombinationsWithReplacement, Compositions, Family, Limits,
    Partitions, Permutations, Product, SetPartitions, Shard, Subsets,
};
use std::hint::black_box;

/// A cheap visitor, whose sum depends on the order.
#[inline(always)]
fn add(sum: u64, items: &[usize]) -> u64 {
    sum.rotate_left(5) ^ black_box(items).last().map_or(0, |&last| last as u64)
}

fn fold(all: Arrangements<usize, impl Family<usize>>) -> u64 {
    all.fold_slices(0, add)
}

/// Folds the leaves of a tree, where `children(state)` gives each next item and its state.
fn recurse<S, I: Iterator<Item = (usize, S)>>(
    length: usize,
    start: S,
    children: impl Fn(S) -> I,
) -> u64 {
    fn fill<S, I: Iterator<Item = (usize, S)>>(
        items: &mut [usize],
        place: usize,
        state: S,
        mut sum: u64,
        children: &impl Fn(S) -> I,
    ) -> u64 {
        for (item, state) in children(state) {
            items[place] = item;
            let is_leaf = place + 1 == items.len();
            sum = if is_leaf {
                add(sum, items)
            } else {
                fill(items, place + 1, state, sum, children)
            };
        }
        sum
    }
    fill(&mut vec![0; length], 0, start, 0, &children)
}

pub fn rows(table: &mut Table, size: Size) {
    kinds(table, size);
    methods(table, size);
    samples(table, size);
}

fn kinds(table: &mut Table, size: Size) {
    let (n, k) = black_box(size.pick([(3, 2), (10, 5), (10, 6)]));
    table.input(format!("{k} of {n}"));
    let plain = || recurse(k, (), |()| (0..n).map(|item| (item, ())));
    table.compare("Product", || fold(Product::repeat(0..n, k)), plain);

    let (n, k) = black_box(size.pick([(3, 3), (9, 9), (10, 10)]));
    table.input(format!("{k} of {n}"));
    let unused = |free: u32| {
        let rest = std::iter::successors(Some(free), |rest| Some(rest & rest.wrapping_sub(1)));
        let items = rest.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize);
        items.map(move |item| (item, free ^ 1 << item))
    };
    let plain = || recurse(k, (1 << n) - 1, unused);
    table.compare("Permutations::by_position", || fold(Permutations::by_position(0..n, k)), plain);

    let (n, k) = black_box(size.pick([(4, 2), (23, 6), (33, 6)]));
    table.input(format!("{k} of {n}"));
    let later =
        |(from, left): (usize, usize)| (from..n + 1 - left).map(move |i| (i, (i + 1, left - 1)));
    let plain = || recurse(k, (0, k), later);
    table.compare("Combinations::by_position", || fold(Combinations::by_position(0..n, k)), plain);
    let plain = || recurse(k, 0, |from| (from..n).map(|item| (item, item)));
    let ours = || fold(CombinationsWithReplacement::new(0..n, k));
    table.compare("CombinationsWithReplacement", ours, plain);
    let parts = |(rest, left): (usize, usize)| {
        (if left == 1 { rest } else { 0 }..rest + 1)
            .map(move |part| (part, (rest - part, left - 1)))
    };
    table.compare("Compositions", || fold(Compositions::new(n, k)), || recurse(k, (n, k), parts));

    let n = black_box(size.pick([3, 17, 20]));
    table.input(n);
    let plain = || subsets(&mut Vec::with_capacity(n), 0, n, 0);
    table.compare("Subsets", || fold(Subsets::new(0..n)), plain);
    let n = black_box(size.pick([4, 46, 60]));
    table.input(n);
    let plain = || partitions(&mut Vec::with_capacity(n), 1, n, 0);
    table.compare("Partitions", || fold(Partitions::new(n)), plain);
    let n = black_box(size.pick([3, 10, 12]));
    table.input(n);
    let plain = || recurse(n, 0, |used: usize| (0..used + 1).map(move |b| (b, used.max(b + 1))));
    table.compare("SetPartitions", || fold(SetPartitions::new(n)), plain);
}

fn subsets(set: &mut Vec<usize>, from: usize, n: usize, mut sum: u64) -> u64 {
    sum = add(sum, set);
    for item in from..n {
        set.push(item);
        sum = subsets(set, item + 1, n, sum);
        set.pop();
    }
    sum
}

fn partitions(parts: &mut Vec<usize>, least: usize, rest: usize, mut sum: u64) -> u64 {
    for part in least..rest / 2 + 1 {
        parts.push(part);
        sum = partitions(parts, part, rest - part, sum);
        parts.pop();
    }
    parts.push(rest);
    sum = add(sum, parts);
    parts.pop();
    sum
}

/// Counts in base `n` with `k` digits.
fn odometer(n: usize, k: usize, mut visit: impl FnMut(&[usize])) {
    let mut digits = vec![0; k];
    loop {
        visit(&digits);
        let Some(place) = digits.iter().rposition(|&digit| digit + 1 < n) else { return };
        digits[place] += 1;
        digits[place + 1..].fill(0);
    }
}

fn methods(table: &mut Table, size: Size) {
    let (n, k) = black_box(size.pick([(3, 2), (10, 5), (10, 6)]));
    table.input(format!("{k} of {n}"));
    let all = || Product::repeat(0..n, k);
    let plain = || {
        let mut sum = 0;
        odometer(n, k, |digits| sum = add(sum, digits));
        sum
    };
    let advance = || {
        let mut all = all();
        let mut sum = 0;
        while let Some(digits) = all.advance() {
            sum = add(sum, digits);
        }
        sum
    };
    table.compare("advance", advance, plain);
    let limits = Limits::new().steps(u64::MAX);
    table.compare("within", || all().within(limits).fold_slices(0, add).unwrap(), plain);
    let watched = || all().on_progress(|done| _ = black_box(done)).fold_slices(0, add);
    table.compare("on_progress", watched, plain);
    table.time("shard, 1 of 3", || all().shard(Shard::new(1, 3).unwrap()).fold_slices(0, add));
    let key = |digits: &[usize]| digits.iter().fold(7, |key, digit| (key * 31 + digit) ^ key >> 3);
    let least = || {
        let mut least = (Vec::new(), usize::MAX);
        odometer(n, k, |digits| {
            if key(digits) < least.1 {
                least = (digits.to_vec(), key(digits));
            }
        });
        Some(least)
    };
    table.compare("minimum_by_key", || all().minimum_by_key(key), least);
    table.time("maximum_by_key", || all().maximum_by_key(key));
    #[cfg(feature = "rayon")]
    {
        table.compare("par_minimum_by_key", || all().par_minimum_by_key(key), least);
        let sum = || all().par_fold_slices(|| 0, add, |one, other| one.wrapping_add(other));
        table.time("par_fold_slices", sum);
    }
}

/// A loop would draw other samples, so only their lengths are compared.
fn samples(table: &mut Table, size: Size) {
    let n = black_box(size.pick([4, 100, 1000]));
    table.input(n);
    let random = || {
        let mut state = 1_u64;
        move || {
            state += 1;
            (noise(1, state as usize) as u64) << 32 | noise(2, state as usize) as u64
        }
    };
    let mut theirs = random();
    let shuffle = || {
        let mut items = Vec::from_iter(0..n);
        (1..n).rev().for_each(|last| items.swap(last, theirs() as usize % (last + 1)));
        black_box(items).len()
    };
    let mut ours = random();
    let orders = Permutations::new(0..n, n);
    table.compare("sample, Permutations", || orders.sample(&mut ours).unwrap().len(), shuffle);
    let rolls = Product::repeat(0..6, n);
    let roll = || black_box(Vec::from_iter((0..n).map(|_| theirs() % 6))).len();
    table.compare("sample, Product", || rolls.sample(&mut ours).unwrap().len(), roll);
    let hands = Combinations::new(0..n, n / 2);
    table.time("sample, Combinations", || hands.sample(&mut ours));
    let sums = Partitions::new(n);
    table.time("sample, Partitions", || sums.sample(&mut ours));
    let blocks = SetPartitions::new(n);
    table.time("sample, SetPartitions", || blocks.sample(&mut ours));
    let mut triples = CombinationsWithReplacement::new(0..n, 3);
    let half = triples.total().unwrap() / 2;
    table.time("seek, next_rank", || triples.seek(half).and_then(|()| triples.next_rank()));
}

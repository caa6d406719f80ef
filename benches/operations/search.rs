//! Pruned enumerations and searches, beside plain recursion.

use crate::inputs::noise;
use crate::table::{Size, Table};
use gridperm::perm::{Checkpoint, Choices, Permutations, Problem, Product, Search, Subsets};
use std::hint::black_box;

pub fn rows(table: &mut Table, size: Size) {
    subset_sums(table, size);
    sequences(table, size);
    knapsack(table, size);
    wide(table, size);
}

fn weights(seed: u64, n: usize) -> Vec<u32> {
    black_box((0..n).map(|key| noise(seed, key) as u32 % 90 + 10).collect())
}

/// Counts the subsets that fill a room exactly.
fn subset_sums(table: &mut Table, size: Size) {
    fn fills(jars: &[u32], room: u32) -> u64 {
        let with = |(i, &jar): (usize, &u32)| Some(fills(&jars[i + 1..], room.checked_sub(jar)?));
        u64::from(room == 0) + jars.iter().enumerate().filter_map(with).sum::<u64>()
    }

    let jars = weights(21, size.pick([4, 19, 23]));
    let room = jars.iter().sum::<u32>() / 3;
    table.input(jars.len());
    let plain = || fills(&jars, room);
    let pour = |room: &u32, &jar: &u32| room.checked_sub(jar);
    let subsets = || Subsets::by_position(jars.iter().copied());
    let pruned = || subsets().prune_with(room, pour, |&room| room == 0);
    table.compare("prune_with, subset sums", || pruned().count(), plain);
    let listed = || {
        let mut count = 0_u64;
        pruned().for_each(|jars| count += u64::from(!black_box(jars).is_empty()));
        count
    };
    table.compare("prune_with, subset sums, listed", listed, plain);
    let search = || {
        let successors = |&(from, room): &(usize, u32), next: &mut dyn FnMut(_)| {
            for (i, jar) in jars.iter().enumerate().skip(from) {
                pour(&room, jar).into_iter().for_each(|room| next((i + 1, room)));
            }
        };
        Search::from_fn((0, room), successors, |&(_, room)| room == 0)
    };
    table.compare("from_fn, subset sums", || search().count(), plain);
    table.compare("from_fn, seed", || search().seed(1).count(), plain);
    let resumable = || search().resume(&mut Checkpoint::new()).count().unwrap().so_far;
    table.compare("from_fn, resume", resumable, plain);
}

/// Counts sequences by a test of each item against the one before.
fn sequences(table: &mut Table, size: Size) {
    fn orders(
        last: usize,
        used: &mut [bool],
        left: usize,
        fits: impl Fn(usize, usize) -> bool + Copy,
    ) -> u64 {
        let mut count = u64::from(left == 0);
        for item in 0..used.len() {
            if !used[item] && fits(last, item) {
                used[item] = true;
                count += orders(item, used, left - 1, fits);
                used[item] = false;
            }
        }
        count
    }

    fn strings(last: usize, n: usize, left: usize) -> u64 {
        if left == 0 {
            return 1;
        }
        (0..n).filter(|&item| is_apart(last, item)).map(|item| strings(item, n, left - 1)).sum()
    }

    fn is_apart(a: usize, b: usize) -> bool {
        a.abs_diff(b) > 1
    }

    let n = black_box(size.pick([4, 9, 10]));
    table.input(n);
    let none = n + 1;
    let extend = |&last: &usize, &item: &usize| is_apart(last, item).then_some(item);
    let plain = || orders(none, &mut vec![false; n], n, is_apart);
    let all = || Permutations::new(0..n, n);
    let carried = || all().prune_with(none, extend, |_| true).count();
    table.compare("prune_with, permutations", carried, plain);
    let rejects = |prefix: &[usize]| matches!(*prefix, [.., a, b] if !is_apart(a, b));
    table.compare("prune, permutations", || all().prune(rejects).count(), plain);
    let k = black_box(size.pick([2, 6, 7]));
    let carried = || Product::repeat(0..n, k).prune_with(none, extend, |_| true).count();
    table.compare("prune_with, product", carried, || strings(none, n, k));
}

/// Takes or leaves each item, to leave the least value behind.
fn knapsack(table: &mut Table, size: Size) {
    fn recurse(items: &[(u32, u32)], room: u32, lost: u32, best: &mut u32) {
        if lost >= *best {
            return;
        }
        let [(weight, value), rest @ ..] = items else { return *best = lost };
        if *weight <= room {
            recurse(rest, room - weight, lost, best);
        }
        recurse(rest, room, lost + value, best);
    }

    let n = size.pick([4, 22, 26]);
    table.input(n);
    let items = Vec::from_iter(weights(22, n).into_iter().zip(weights(23, n)));
    let room = items.iter().map(|item| item.0).sum::<u32>() / 2;
    let ours = || {
        let search = Search::from_fn(
            (0, room, 0),
            |&(used, room, lost): &(usize, u32, u32), next| {
                let (weight, value) = items[used];
                if weight <= room {
                    next((used + 1, room - weight, lost));
                }
                next((used + 1, room, lost + value));
            },
            |state| state.0 == n,
        );
        let lost = |path: &[(usize, u32, u32)]| path[path.len() - 1].2;
        search.best(lost, lost).map(|(_, lost)| lost)
    };
    table.compare("best, knapsack", ours, || {
        let mut best = u32::MAX;
        recurse(&items, room, 0, &mut best);
        Some(best)
    });
}

/// One choice among very many numbers.
#[derive(Clone)]
struct Lucky(u64);

fn is_lucky(number: &u64) -> bool {
    noise(24, *number as usize).is_multiple_of(16)
}

impl Problem for Lucky {
    type Choice = u64;

    fn is_solution(&self, path: &[u64]) -> bool {
        path.len() == 1
    }

    fn choices(&mut self, _: &[u64], next: &mut Choices<u64>) {
        let numbers = next.batch(1..=self.0);
        next.extend(numbers.filter(is_lucky));
    }
}

fn wide(table: &mut Table, size: Size) {
    let n = black_box(size.pick([20, 200_000, 2_000_000]));
    table.input(n);
    let plain = || (1..=n).filter(is_lucky).count() as u64;
    table.compare("Choices::batch", || Search::new(Lucky(n)).count(), plain);
}

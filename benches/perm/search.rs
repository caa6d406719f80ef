//! Searches from closures and through the `Problem` trait, beside the same as plain recursion.

use crate::common::noise;
use criterion::Criterion;
use gridperm::perm::{Checkpoint, Choices, Limits, Problem, Search};
use std::cell::LazyCell;
use std::fmt::Debug;
use std::hint::black_box;
use std::sync::atomic::AtomicBool;

#[derive(Clone, Copy)]
struct Queens(usize);

/// The columns that are attacked from above and along each diagonal.
type Attacks = (u32, u32, u32);

impl Queens {
    #[inline(always)]
    fn each_move(self, (above, left, right): Attacks, mut visit: impl FnMut(Attacks)) {
        let mut safe = !(above | left | right) & ((1 << self.0) - 1);
        while safe != 0 {
            let queen = safe.isolate_lowest_one();
            safe ^= queen;
            visit((above | queen, (left | queen) << 1, (right | queen) >> 1));
        }
    }

    fn recurse(self, row: usize, attacks: Attacks) -> u64 {
        if row == self.0 {
            return 1;
        }
        let mut count = 0;
        self.each_move(attacks, |next| count += self.recurse(row + 1, next));
        count
    }
}

impl Problem for Queens {
    type Choice = Attacks;

    fn is_solution(&self, path: &[Attacks]) -> bool {
        path.len() == self.0
    }

    fn choices(&mut self, path: &[Attacks], next: &mut Choices<Attacks>) {
        self.each_move(path.last().copied().unwrap_or_default(), |attacks| next.push(attacks));
    }
}

/// A way to get an answer, and its name.
type Entrant<'a, T> = (&'a str, &'a dyn Fn() -> T);

/// Times each entrant, and checks that it gives the first one's answer.
fn race<T: PartialEq + Debug>(criterion: &mut Criterion, name: &str, entrants: &[Entrant<T>]) {
    let mut group = criterion.benchmark_group(name);
    let expected = LazyCell::new(entrants[0].1);
    for (name, answer) in entrants {
        group.bench_function(*name, |b| b.iter(|| assert_eq!(answer(), *expected)));
    }
}

pub fn all(criterion: &mut Criterion) {
    queens(criterion);
    knight(criterion);
    salesman(criterion);
    operators(criterion);
}

fn queens(criterion: &mut Criterion) {
    let queens = black_box(Queens(13));
    let full = (1 << queens.0) - 1;
    let flag = AtomicBool::new(false);
    let closures = Search::from_fn(
        Attacks::default(),
        |&attacks, next| queens.each_move(attacks, next),
        |&(above, ..)| above == full,
    );
    let search = Search::new(queens);
    let cancellable = search.clone().within(Limits::new().cancelled_by(&flag));
    let resumable = || search.clone().resume(&mut Checkpoint::new()).count().unwrap().so_far;
    race(
        criterion,
        "13 queens",
        &[
            ("plain recursion", &|| queens.recurse(0, Attacks::default())),
            ("closures", &|| closures.clone().count()),
            ("count", &|| search.clone().count()),
            ("count, cancellable", &|| cancellable.clone().count().unwrap()),
            ("count, resumable", &resumable),
            ("count, seeded", &|| search.clone().seed(1).count()),
            #[cfg(feature = "rayon")]
            ("par_count", &|| search.clone().par_count()),
        ],
    );
}

/// The places of the set bits.
fn ones(mut bits: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(lowest)
    })
}

/// Counts the tours of a 5 x 5 board from a corner.
fn knight(criterion: &mut Criterion) {
    fn recurse(moves: &[u32], at: usize, free: u32) -> u64 {
        if free == 0 {
            return 1;
        }
        ones(moves[at] & free).map(|to| recurse(moves, to, free ^ 1 << to)).sum()
    }

    let is_move = |a: usize, b: usize| (a / 5).abs_diff(b / 5) * (a % 5).abs_diff(b % 5) == 2;
    let moves_from = |at| (0..25).filter(|&to| is_move(at, to)).map(|to| 1 << to).sum();
    let moves: Vec<u32> = black_box((0..25).map(moves_from).collect());
    let free = (1 << 25) - 2;
    let closures = Search::from_fn(
        (0, free),
        |&(at, free), next| ones(moves[at] & free).for_each(|to| next((to, free ^ 1 << to))),
        |&(_, free)| free == 0,
    );
    race(
        criterion,
        "knight's tours",
        &[
            ("plain recursion", &|| recurse(&moves, 0, free)),
            ("closures", &|| closures.clone().count()),
        ],
    );
}

const CITIES: usize = 16;

/// Distances, less the shortest way out of each city, which every tour must pay. The length so far
/// is then a fair lower bound.
type Miles = [[u32; CITIES]; CITIES];

fn miles() -> Miles {
    let coordinates = Vec::from_iter((0..2 * CITIES).map(|key| (noise(1, key) % 1000) as f64));
    let (x, y) = coordinates.split_at(CITIES);
    std::array::from_fn(|from| {
        let row: [_; CITIES] =
            std::array::from_fn(|to| (x[from] - x[to]).hypot(y[from] - y[to]) as u32);
        let shortest = (0..CITIES).filter(|&to| to != from).map(|to| row[to]).min().unwrap();
        row.map(|miles| miles.saturating_sub(shortest))
    })
}

/// Finds the shortest tour by branch and bound.
fn salesman(criterion: &mut Criterion) {
    type Tour = (Vec<usize>, u32);

    fn recurse(miles: &Miles, route: &mut Vec<usize>, left: u32, length: u32, best: &mut Tour) {
        let at = route[route.len() - 1];
        if left == 0 && length + miles[at][0] < best.1 {
            *best = (route.clone(), length + miles[at][0]);
        }
        for to in ones(left) {
            if length + miles[at][to] < best.1 {
                route.push(to);
                recurse(miles, route, left ^ 1 << to, length + miles[at][to], best);
                route.pop();
            }
        }
    }

    let miles = black_box(miles());
    let left = (1 << CITIES) - 2;
    let recursion = || {
        let mut best = (Vec::new(), u32::MAX);
        recurse(&miles, &mut vec![0], left, 0, &mut best);
        best
    };
    type Stop = (usize, u32, u32);
    let closures = Search::from_fn(
        (0, left, 0),
        |&(at, left, length): &Stop, next| {
            for to in ones(left) {
                next((to, left ^ 1 << to, length + miles[at][to]));
            }
        },
        |&(_, left, _)| left == 0,
    );
    let so_far = |path: &[Stop]| path[path.len() - 1].2;
    let cost = |path: &[Stop]| so_far(path) + miles[path[path.len() - 1].0][0];
    let tour =
        |(path, length): (Vec<Stop>, u32)| (path.iter().map(|stop| stop.0).collect(), length);
    race(
        criterion,
        "salesman",
        &[
            ("plain recursion", &recursion),
            ("closures", &|| tour(closures.clone().best(cost, so_far).unwrap())),
            #[cfg(feature = "rayon")]
            ("par_best", &|| tour(closures.clone().par_best(cost, so_far).unwrap())),
        ],
    );
}

/// Counts the ways to reach a target by putting +, - or x between numbers, from left to right.
fn operators(criterion: &mut Criterion) {
    fn recurse(value: i64, rest: &[i64], target: i64) -> u64 {
        let [n, rest @ ..] = rest else { return u64::from(value == target) };
        [value + n, value - n, value * n]
            .into_iter()
            .map(|value| recurse(value, rest, target))
            .sum()
    }

    fn closures(first: i64, rest: &[i64], target: i64) -> u64 {
        let search = Search::from_fn(
            (first, 0),
            |&(value, used), next| {
                if let Some(n) = rest.get(used) {
                    for value in [value + n, value - n, value * n] {
                        next((value, used + 1));
                    }
                }
            },
            |&state| state == (target, rest.len()),
        );
        search.count()
    }

    let digits = Vec::from_iter((0..8000).map(|key| (noise(2, key) % 9) as i64 + 1));
    for (name, digits, length) in
        [("operators, 15 numbers", &digits[..15], 15), ("operators, 1000 x 8 numbers", &digits, 8)]
    {
        let sum = |count: fn(i64, &[i64], i64) -> u64| -> u64 {
            digits.chunks(length).map(|row| count(row[0], &row[1..], black_box(100))).sum()
        };
        race(
            criterion,
            name,
            &[("plain recursion", &|| sum(recurse)), ("closures", &|| sum(closures))],
        );
    }
}

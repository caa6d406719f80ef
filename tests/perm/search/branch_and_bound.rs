//! A bound that the visitor lowers gives the optimum, however the search is divided.

use crate::testing::seeded;
use gridperm::perm::{Choices, Combinations, Permutations, Problem, Search, Shard};
use itertools::Itertools;
use proptest::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

/// Tours from city 0 and back, and the shortest found so far.
struct Tours {
    miles: Vec<Vec<u32>>,
    best: AtomicU32,
}

impl Tours {
    fn new(miles: &[Vec<u32>]) -> Self {
        Self { miles: miles.to_vec(), best: AtomicU32::new(u32::MAX) }
    }

    fn length(&self, route: &[usize]) -> u32 {
        let home = (route.len() + 1 == self.miles.len()).then_some(&0);
        [0].iter().chain(route).chain(home).tuple_windows().map(|(&a, &b)| self.miles[a][b]).sum()
    }

    fn is_too_long(&self, route: &[usize]) -> bool {
        self.length(route) >= self.best.load(Relaxed)
    }

    fn by_brute_force(&self) -> u32 {
        let cities = self.miles.len();
        (1..cities).permutations(cities - 1).map(|route| self.length(&route)).min().unwrap()
    }
}

/// Where the bound is tested.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    Prune,
    Rejects,
    Choices,
}

const STYLES: [Style; 3] = [Style::Prune, Style::Rejects, Style::Choices];

#[derive(Clone)]
struct Salesman<'a>(&'a Tours, Style);

/// A choice that is not even `Clone`.
struct City(usize);

fn route(path: &[City]) -> Vec<usize> {
    path.iter().map(|city| city.0).collect()
}

impl Problem for Salesman<'_> {
    type Choice = City;

    fn is_solution(&self, path: &[City]) -> bool {
        path.len() + 1 == self.0.miles.len()
    }

    fn choices(&mut self, path: &[City], next: &mut Choices<City>) {
        let route = route(path);
        for city in (1..self.0.miles.len()).filter(|city| !route.contains(city)) {
            if self.1 != Style::Choices || !self.0.is_too_long(&[&route[..], &[city]].concat()) {
                next.push(City(city));
            }
        }
    }

    fn rejects(&mut self, path: &[City]) -> bool {
        self.1 == Style::Rejects && self.0.is_too_long(&route(path))
    }
}

/// Searches on this thread, or on so many others.
fn visit_all<P: Problem<Choice: Send> + Clone + Send>(
    search: Search<'_, P>,
    threads: usize,
    visit: impl Fn(&[P::Choice]) + Sync,
) {
    match threads {
        #[cfg(feature = "rayon")]
        1.. => super::parallel::on_threads(threads, || search.par_for_each(&visit)),
        _ => search.for_each(visit),
    }
}

/// Lowers the best of `tours`, and gives the routes visited.
fn solve(tours: &Tours, style: Style, shard: Shard, threads: usize) -> Vec<Vec<usize>> {
    let visited = Mutex::new(Vec::new());
    let visit = |route: &[usize]| {
        tours.best.fetch_min(tours.length(route), Relaxed);
        visited.lock().unwrap().push(route.to_vec());
    };
    if style == Style::Prune {
        let orders = Permutations::new(1..tours.miles.len(), tours.miles.len() - 1);
        visit_all(orders.prune(|route| tours.is_too_long(route)).shard(shard), threads, visit);
    } else {
        let search = Search::new(Salesman(tours, style)).shard(shard);
        visit_all(search, threads, |path| visit(&route(path)));
    }
    visited.into_inner().unwrap()
}

fn check(miles: &[Vec<u32>], count: u32, threads: usize, optimum: u32) {
    let shards = || (0..count).map(|index| Shard::new(index, count).unwrap());
    for style in STYLES {
        let apart = shards().map(|shard| {
            let tours = Tours::new(miles);
            (solve(&tours, style, shard, threads), tours.best.into_inner())
        });
        let (visited, bests): (Vec<_>, Vec<_>) = apart.unzip();
        assert_eq!(bests.into_iter().min(), Some(optimum), "{style:?}, each with its own bound");
        if style != Style::Choices || count == 1 {
            assert!(visited.concat().iter().all_unique(), "{style:?} visits a tour twice");
        }

        let tours = Tours::new(miles);
        shards().for_each(|shard| _ = solve(&tours, style, shard, threads));
        assert_eq!(tours.best.into_inner(), optimum, "{style:?}, one after another");

        let tours = &Tours::new(miles);
        std::thread::scope(|scope| {
            shards().for_each(|shard| _ = scope.spawn(move || solve(tours, style, shard, threads)));
        });
        assert_eq!(tours.best.load(Relaxed), optimum, "{style:?}, side by side");
    }
}

#[test]
fn four_cities() {
    let miles = [[0, 1, 9, 5], [4, 0, 8, 8], [3, 2, 0, 8], [4, 4, 3, 0]].map(Vec::from);
    for (count, threads) in (1..5).cartesian_product(0..3) {
        check(&miles, count, threads, 14);
    }
}

fn miles(cities: std::ops::Range<usize>) -> impl Strategy<Value = Vec<Vec<u32>>> {
    use prop::collection::vec;
    cities.prop_flat_map(|cities| vec(vec(1..100_u32, cities), cities))
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn trees_that_are_all_top(miles in miles(2..8), count in 1..5u32, threads in 0..4usize) {
        check(&miles, count, threads, Tours::new(&miles).by_brute_force());
    }

    /// Each visit beats the last, as it would in plain recursion, so a visitor need not compare.
    #[test]
    fn a_prefix_is_tested_against_the_latest_bound(costs in prop::collection::vec(0..50_u32, 3..9)) {
        let cost = |items: &[usize]| items.iter().map(|&item| costs[item]).sum::<u32>();
        let best = AtomicU32::new(u32::MAX);
        Combinations::new(0..costs.len(), 3)
            .prune(|items| cost(items) >= best.load(Relaxed))
            .for_each(|items| best.store(cost(items), Relaxed));
        prop_assert_eq!(best.into_inner(), costs.iter().sorted().take(3).sum::<u32>());
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn trees_that_go_on_below_the_cut(miles in miles(9..10), count in 1..4u32, threads in 0..3usize) {
        check(&miles, count, threads, Tours::new(&miles).by_brute_force());
    }
}

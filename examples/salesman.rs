//! Finds the shortest round trip through some cities, by branch and bound.

mod common;

use clap::Parser;
use gridperm::perm::{Checkpoint, Limits, Resumable, Search};
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// A set of cities is a `u64`.
const MOST_CITIES: usize = 64;

/// Finds the shortest round trip through cities on a plane, numbered from 0.
///
/// At the deadline it prints the best trip so far. Uses every core when built with
/// `--features rayon`.
#[derive(Parser)]
struct Args {
    /// The cities; put -- before them if any begins with a minus sign
    #[arg(value_name = "X,Y", value_parser = city)]
    cities: Vec<City>,
    /// Without any, scatter so many over a square of side 1000
    #[arg(long, value_name = "COUNT", default_value_t = 25, conflicts_with = "cities")]
    #[arg(value_parser = clap::value_parser!(u8).range(1..=MOST_CITIES as i64))]
    random: u8,
    /// Give up after this long
    #[arg(long, default_value_t = 10)]
    seconds: u32,
}

type City = (f64, f64);

fn city(text: &str) -> Result<City, &'static str> {
    let number = |text: &str| text.trim().parse().ok().filter(|n: &f64| n.abs() < 1e100);
    let city = text.split_once(',').and_then(|(x, y)| number(x).zip(number(y)));
    city.ok_or("a city is two numbers around a comma, such as 3,4.5")
}

fn scatter(count: u8) -> Vec<City> {
    let mut state = 1_u64;
    let mut coordinate = || {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        ((state >> 33) % 1000) as f64
    };
    (0..count).map(|_| (coordinate(), coordinate())).collect()
}

fn distance(from: City, to: City) -> f64 {
    (from.0 - to.0).hypot(from.1 - to.1)
}

/// A trip from city 0, as far as the city `at`.
#[derive(Clone, Copy)]
struct Trip {
    at: usize,
    unvisited: u64,
    length: u64,
}

struct Map {
    /// Whole numbers, so that rounding can never lift a bound above a cost.
    distances: Vec<Vec<u64>>,
    /// For each city, all cities from the nearest to the farthest.
    nearest: Vec<Vec<usize>>,
}

impl Map {
    fn new(cities: &[City]) -> Self {
        let radius = cities.iter().map(|&city| distance(cities[0], city)).fold(0.0, f64::max);
        let row = |&from| cities.iter().map(move |&to| (distance(from, to) / radius * 1e15) as u64);
        let distances: Vec<Vec<_>> = cities.iter().map(|from| row(from).collect()).collect();
        let nearest = distances.iter().map(|row| {
            let mut order = Vec::from_iter(0..row.len());
            order.sort_by_key(|&to| row[to]);
            order
        });
        Self { nearest: nearest.collect(), distances }
    }

    fn nearest_first(&self, from: usize, cities: u64) -> impl Iterator<Item = usize> {
        self.nearest[from].iter().copied().filter(move |&to| cities >> to & 1 == 1)
    }

    /// Near cities come first, as a good trip that is found early prunes the most.
    fn extend(&self, trip: &Trip, next: &mut dyn FnMut(Trip)) {
        for to in self.nearest_first(trip.at, trip.unvisited) {
            let length = trip.length + self.distances[trip.at][to];
            next(Trip { at: to, unvisited: trip.unvisited ^ 1 << to, length });
        }
    }

    fn round_trip(&self, trip: &Trip) -> u64 {
        trip.length + self.distances[trip.at][0]
    }

    /// The rest of a trip goes to an unvisited city, links them all, and comes home from one.
    fn lower_bound(&self, trip: &Trip) -> u64 {
        let link = |from: usize| {
            self.nearest_first(from, trip.unvisited).next().map_or(0, |to| self.distances[from][to])
        };
        trip.length + link(trip.at) + self.spanning_tree(trip.unvisited) + link(0)
    }

    /// The length of the minimum spanning tree of `cities`, by Prim's algorithm.
    fn spanning_tree(&self, cities: u64) -> u64 {
        // Each city outside the tree, with its distance from the tree.
        let mut outside = Vec::from_iter(self.nearest_first(0, cities).map(|to| (u64::MAX, to)));
        let mut length = 0;
        let mut joined = outside.pop();
        while let Some((_, newest)) = joined {
            for (gap, city) in &mut outside {
                *gap = self.distances[newest][*city].min(*gap);
            }
            let closest = (0..outside.len()).min_by_key(|&index| outside[index].0);
            joined = closest.map(|index| outside.swap_remove(index));
            length += joined.map_or(0, |(gap, _)| gap);
        }
        length
    }
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let cities = if args.cities.is_empty() { scatter(args.random) } else { args.cities };
        if cities.len() > MOST_CITIES {
            return Err(
                format!("{} cities are too many: the most is {MOST_CITIES}", cities.len()).into()
            );
        }
        let map = Map::new(&cities);
        let unvisited = u64::MAX >> (MOST_CITIES - cities.len()) & !1;
        let start = Trip { at: 0, unvisited, length: 0 };
        let deadline = Instant::now() + Duration::from_secs(args.seconds.into());
        let bar = common::progress_bar(1000);
        #[cfg(feature = "rayon")]
        let best = Resumable::par_best;
        #[cfg(not(feature = "rayon"))]
        let best = Resumable::best;

        // A search with a checkpoint keeps its best trip when it gives up.
        let mut checkpoint = Checkpoint::new();
        let search =
            Search::from_fn(start, |trip, next| map.extend(trip, next), |trip| trip.unvisited == 0)
                .within(Limits::new().deadline(deadline))
                .on_progress(|done| common::show_fraction(&bar, done))
                .resume(&mut checkpoint);
        let cost = |path: &[Trip]| map.round_trip(&path[path.len() - 1]);
        let outcome = best(search, cost, |path: &[Trip]| map.lower_bound(&path[path.len() - 1]))?;
        bar.finish_and_clear();

        let (path, _) = outcome.so_far.ok_or("no trip was found before the deadline")?;
        let route = Vec::from_iter(path.iter().map(|trip| trip.at).chain([0]));
        let length: f64 = route.array_windows().map(|&[a, b]| distance(cities[a], cities[b])).sum();
        let verdict = match outcome.gave_up {
            None => "the shortest",
            Some(_) => "the shortest found before the deadline",
        };
        let route = Vec::from_iter(route.iter().map(usize::to_string)).join(" ");
        Ok(writeln!(io::stdout(), "{route}\nlength {length:.3}, {verdict}")?)
    })
}

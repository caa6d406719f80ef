//! The best solution is the first of the cheapest that plain recursion lists.

use super::problems::{ENDLESS, Even, ragged};
use super::resume::{cheapest, cost};
use crate::testing::seeded;
use gridperm::perm::{GaveUp, Limits, Search, Shard};
use proptest::prelude::*;
use std::cmp::Reverse;

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_best_is_the_first_of_the_cheapest(problem in ragged(), shards in 2..5u32) {
        let expected = cheapest(&problem.recurse(&[]).0);
        let search = Search::new(problem);
        prop_assert_eq!(&search.clone().best(cost, cost), &expected);
        prop_assert_eq!(&search.clone().best(cost, |_| 0), &expected);
        let shard = |index| search.clone().shard(Shard::new(index, shards).unwrap());
        let costs = (0..shards).filter_map(|index| Some(shard(index).best(cost, cost)?.1));
        prop_assert_eq!(costs.min(), expected.map(|(_, cost)| cost));
    }

    #[cfg(feature = "rayon")]
    #[test]
    fn threads_give_the_very_same_solution(
        problem in ragged(),
        seed in any::<Option<u64>>(),
        threads in 1..6usize,
    ) {
        let search = seed.into_iter().fold(Search::new(problem), Search::seed);
        let expected = cheapest(&Vec::from_iter(search.clone()));
        let best = super::parallel::on_threads(threads, || search.par_best(cost, cost));
        prop_assert_eq!(best, expected);
    }
}

#[cfg(feature = "rayon")]
#[test]
fn an_earlier_solution_that_is_found_later_wins_a_tie_and_no_more() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    for (costs, winner) in [([5, 5, 5], 0), ([6, 5, 5], 1)] {
        // The first solution is held up until the other thread has offered two of its own.
        let is_overtaken = AtomicBool::new(false);
        let cost = |path: &[u8]| {
            is_overtaken.fetch_or(path == [2], Relaxed);
            while path == [0] && !is_overtaken.load(Relaxed) {
                std::thread::yield_now();
            }
            costs[usize::from(path[0])]
        };
        let search = Search::new(Even { forced: 0, levels: 1, width: 3 });
        let best = super::parallel::on_threads(2, || search.par_best(cost, |_| 0));
        assert_eq!(best, Some((vec![winner], 5)));
    }
}

#[test]
fn the_bound_prunes() {
    let ones = |bits: &[u8]| bits.iter().sum::<u8>();
    let within = |steps| Search::new(ENDLESS).within(Limits::new().steps(steps)).best(ones, ones);
    assert_eq!(within(201), Ok(Some((vec![0; 100], 0))));
    assert_eq!(within(200), Err(GaveUp::Steps));
}

#[test]
fn costs_may_be_floats_or_reversed() {
    let search = Search::new(Even { forced: 0, levels: 2, width: 2 });
    let costs = [[f64::NAN, 2.5], [f64::NAN, 1.5]];
    let cost = |path: &[u8]| costs[usize::from(path[0])][usize::from(path[1])];
    assert_eq!(search.clone().best(cost, |_| f64::NAN), Some((vec![1, 1], 1.5)));
    assert_eq!(search.clone().best(|_| f64::NAN, |_| 0.0), None);
    let most = search.best(|path| Reverse(path[0]), |path| Reverse(path[0]));
    assert_eq!(most, Some((vec![1, 0], Reverse(1))));
}

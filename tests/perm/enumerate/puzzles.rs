//! The API as a caller uses it, on puzzles with known answers.

use gridperm::perm::{
    Combinations, Compositions, Partitions, Permutations, Product, RankError, SetPartitions, Shard,
    Subsets,
};
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[test]
fn a_permutation_test_counts_equal_measurements_apart() {
    let heights = [1.5, 1.5, 2.0, 2.5, 3.0];
    let groups = Combinations::by_position(heights, 2);
    let as_low = groups.fold_slices(0, |n, group| n + u32::from(group.iter().sum::<f64>() <= 3.5));
    assert_eq!(as_low, 3);
}

#[test]
fn the_shortest_route_through_points_with_no_order() {
    let stops = [(0.0, 0.0), (3.0, 4.0), (3.0, 0.0), (0.0, 4.0)];
    let leg = |a: (f64, f64), b: (f64, f64)| f64::hypot(a.0 - b.0, a.1 - b.1);
    let length = |route: &[_]| route.windows(2).map(|pair| leg(pair[0], pair[1])).sum::<f64>();
    let routes = Permutations::by_position(stops, 4);
    let best = routes.clone().minimum_by_key(length).unwrap();
    assert_eq!(best, (vec![stops[0], stops[2], stops[1], stops[3]], 10.0));

    let go = |&(at, so_far): &(Option<_>, f64), &to: &_| {
        Some((Some(to), so_far + at.map_or(0.0, |at| leg(at, to))))
    };
    let routes = routes.prune_with((None, 0.0), go, |_| true);
    assert_eq!(routes.best(|state| state.1, |state| state.1), Some(best));
}

#[test]
fn signs_that_make_a_hundred() {
    let total = |signs: &[&str]| {
        let rest: String = signs.iter().zip(2..).map(|(sign, n)| format!("{sign}{n}")).collect();
        format!("1{rest}").split(' ').map(|term| term.parse::<i32>().unwrap()).sum::<i32>()
    };
    assert_eq!(Product::repeat([" +", " -", ""], 8).filter(|s| total(s) == 100).count(), 11);
}

#[test]
fn the_best_recipe_of_a_hundred_spoons() {
    let properties = [[-1, 2], [-2, 3], [6, -2], [3, -1]];
    let score = |spoons: &[usize]| {
        let amount = |p: &[i64; 2]| (p[0] * spoons[0] as i64 + p[1] * spoons[1] as i64).max(0);
        properties.iter().map(amount).product::<i64>()
    };
    assert_eq!(Compositions::new(100, 2).maximum_by_key(score), Some((vec![44, 56], 62_842_880)));
}

#[test]
fn odd_parts_are_as_many_as_distinct_ones() {
    let odd = Partitions::new(60).prune(|parts| parts[parts.len() - 1] % 2 == 0);
    let distinct = Partitions::new(60).prune(|parts| matches!(parts, [.., a, b] if a == b));
    assert_eq!([odd.count(), distinct.count()], [10_880; 2]);
}

#[test]
fn ways_to_seat_guests_at_three_tables() {
    let seat = |&tables: &usize, &table: &usize| (table < 3).then_some(tables.max(table + 1));
    assert_eq!(SetPartitions::new(10).prune_with(0, seat, |&tables| tables == 3).count(), 9330);
}

#[test]
fn keys_that_are_nan_lose_and_ties_go_to_the_first() {
    let singles = || Product::new([[f64::NAN, 2.0, -2.0, f64::NAN, 1.0, -1.0]]);
    assert_eq!(singles().minimum_by_key(|x| x[0].abs()), Some((vec![1.0], 1.0)));
    assert_eq!(singles().maximum_by_key(|x| x[0].abs()), Some((vec![2.0], 2.0)));
    assert_eq!(singles().maximum_by_key(|_| f64::NAN), None);
    #[cfg(feature = "rayon")]
    {
        assert_eq!(singles().par_minimum_by_key(|x| x[0].abs()), Some((vec![1.0], 1.0)));
        assert_eq!(singles().par_maximum_by_key(|x| x[0].abs()), Some((vec![2.0], 2.0)));
    }
}

#[test]
fn rank_says_what_is_wrong() {
    assert_eq!(Subsets::new(0..4).rank(&[2, 0]), Ok(6));
    assert_eq!(Subsets::new(0..4).rank(&[2, 2]), Err(RankError::Unavailable { index: 1 }));
    assert_eq!(Subsets::new(0..4).sizes(2..).rank(&[3]), Err(RankError::Incomplete));
    assert_eq!(Partitions::new(6).rank(&[1, 2]), Err(RankError::Incomplete));
    assert_eq!(SetPartitions::new(2).rank(&[0, 2]), Err(RankError::Unavailable { index: 1 }));
    let wrong_length = RankError::WrongLength { expected: 2, found: 1 };
    assert_eq!(Compositions::new(3, 2).rank(&[3]), Err(wrong_length));
}

#[test]
fn progress_is_the_fraction_visited() {
    let visits = AtomicU64::new(0);
    let reports = Mutex::new(Vec::new());
    let report = |done| reports.lock().unwrap().push((done, visits.load(Relaxed)));
    let part = Combinations::new(0..16, 8).shard(Shard::new(1, 3).unwrap());
    part.on_progress(report).for_each(|_| {
        // Long enough for a report to fall due.
        if visits.fetch_add(1, Relaxed) == 100 {
            std::thread::sleep(std::time::Duration::from_millis(30));
        }
    });
    let reports = reports.into_inner().unwrap();
    let total = visits.into_inner() as f64;
    assert!(reports.len() >= 2 && reports.iter().all(|&(done, n)| done == n as f64 / total));
}

#[test]
fn lending_allocates_nothing_for_each_arrangement() {
    let words = ["a", "bb", "ccc"].map(String::from);
    let allocations = allocation_counter::measure(|| {
        Product::repeat(words.clone(), 8).for_each(|_| ());
        Subsets::new(0..12).for_each(|_| ());
        Partitions::new(30).for_each(|_| ());
    });
    assert!(allocations.count_total < 100, "{allocations:?}");
}

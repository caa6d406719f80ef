//! Very many choices after one path: the answers stay right, and work and memory follow the steps.

use super::limits::check_progress;
use crate::{KEEP_ALL, Reject};
use gridperm::perm::*;
use std::ops::RangeInclusive;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// Each level has the choices in its range that are multiples of its stride.
#[derive(Clone)]
struct Multiples<'a> {
    levels: &'a [(RangeInclusive<u64>, u64)],
    numbers_tried: &'a AtomicU64,
}

impl Multiples<'_> {
    fn recurse(&self, path: &[u64]) -> Vec<Vec<u64>> {
        let Some((numbers, stride)) = self.levels.get(path.len()) else { return vec![path.into()] };
        let choices = numbers.clone().filter(|n| n % stride == 0);
        choices.flat_map(|n| self.recurse(&[path, &[n]].concat())).collect()
    }
}

impl Problem for Multiples<'_> {
    type Choice = u64;

    fn is_solution(&self, path: &[u64]) -> bool {
        path.len() == self.levels.len()
    }

    fn choices(&mut self, path: &[u64], next: &mut Choices<u64>) {
        let (numbers, stride) = &self.levels[path.len()];
        let batch = next.batch(numbers.clone());
        self.numbers_tried.fetch_add(batch.clone().count() as u64, Relaxed);
        next.extend(batch.filter(|n| n % stride == 0));
    }

    fn count_from(&mut self, path: &[u64]) -> Option<u64> {
        let is_small = self.levels.iter().all(|(numbers, _)| *numbers.end() < 10_000);
        (is_small && path.len() == 1 && path[0].is_multiple_of(3))
            .then(|| self.recurse(path).len() as u64)
    }
}

/// Checks a `Search` or a `Pruning` against its solutions, with each mix of seed, shard, checkpoint
/// and threads.
macro_rules! check_answers {
    ($search:expr, $expected:expr) => {{
        let (search, expected) = ($search, $expected);
        assert_eq!(Vec::from_iter(search.clone()), expected);
        for (search, shards) in [(search.clone(), 1), (search.clone(), 3), (search.seed(5), 2)] {
            let mut all = Vec::new();
            for index in 0..shards {
                let search = search.clone().shard(Shard::new(index, shards).unwrap());
                let unbroken = Vec::from_iter(search.clone());
                assert_eq!(search.clone().count(), unbroken.len() as u64);
                let brief = search.clone().within(Limits::new().steps(131));
                let mut checkpoint = Checkpoint::new();
                let mut listed = Vec::new();
                while !checkpoint.is_done() {
                    let run = brief.clone().resume(&mut checkpoint);
                    let _ = run.for_each(|path| listed.push(path.to_vec())).unwrap();
                }
                assert_eq!(listed, unbroken);
                #[cfg(feature = "rayon")]
                super::parallel::on_threads(3, || {
                    let mut checkpoint = Checkpoint::new();
                    while brief
                        .clone()
                        .resume(&mut checkpoint)
                        .par_count()
                        .unwrap()
                        .gave_up
                        .is_some()
                    {}
                    assert_eq!(checkpoint.count(), unbroken.len() as u64);
                });
                all.extend(unbroken);
            }
            all.sort();
            assert_eq!(all, expected);
        }
    }};
}

#[test]
fn batches_give_every_choice_once() {
    let numbers_tried = &AtomicU64::new(0);
    for levels in [
        &[(0..=63, 1), (0..=64, 30)][..],
        &[(5..=9000, 700), (0..=2, 1), (0..=200, 90)],
        &[(u64::MAX - 130..=u64::MAX, 5)],
        &[(0..=150_000, 5000)],
    ] {
        let problem = Multiples { levels, numbers_tried };
        check_answers!(Search::new(problem.clone()), problem.recurse(&[]));
    }
}

#[test]
fn progress_counts_the_groups_passed() {
    let numbers_tried = &AtomicU64::new(0);
    let search = Search::new(Multiples { levels: &[(0..=1, 1), (0..=255, 8)], numbers_tried });
    check_progress(0..64, |report, visit| search.on_progress(report).for_each(|_| visit()));
}

#[test]
fn wide_enumerations_give_every_arrangement_once() {
    let is_rejected: Reject = |prefix| prefix.iter().sum::<usize>() % 13 > 1;
    let passes = |all: &Vec<usize>| !(1..=all.len()).any(|length| is_rejected(&all[..length]));
    let mut orders = Permutations::new((0..70).chain(60..66), 2);
    orders.seek(40).unwrap();
    check_answers!(orders.clone().prune(is_rejected), Vec::from_iter(orders.filter(passes)));
    let subsets = Subsets::new(0..100).sizes(..=2);
    check_answers!(subsets.clone().prune(is_rejected), Vec::from_iter(subsets.filter(passes)));
}

#[test]
fn the_first_of_the_best_survives_groups_and_checkpoints() {
    let problem =
        Multiples { levels: &[(1..=200, 7), (1..=200, 31)], numbers_tried: &AtomicU64::new(0) };
    let cost = |path: &[u64]| path.iter().map(|n| (n + 1) % 4).sum::<u64>();
    let bound = |path: &[u64]| (path[0] + 1) % 4;
    for search in [Search::new(problem.clone()), Search::new(problem).seed(3)] {
        let scored = search.clone().into_iter().map(|path| (path.clone(), cost(&path)));
        let expected = scored.min_by_key(|&(_, cost)| cost);
        assert_eq!(search.clone().best(cost, bound), expected);
        #[cfg(feature = "rayon")]
        assert_eq!(search.clone().par_best(cost, bound), expected);
        let brief = search.within(Limits::new().steps(3));
        let mut checkpoint = Checkpoint::new();
        let mut run = || brief.clone().resume(&mut checkpoint).best(cost, bound).unwrap();
        while run().gave_up.is_some() {}
        assert_eq!(run().so_far, expected);
    }
}

/// Runs a `Search` or a `Pruning` for a few steps with each mix of seed, shard, checkpoint and
/// threads, and checks the memory that it takes on this thread.
macro_rules! check_limits {
    ($search:expr) => {{
        let search = $search.within(Limits::new().steps(500));
        let half = Shard::new(1, 2).unwrap();
        for search in [search.clone(), search.clone().seed(1), search.shard(half).seed(2)] {
            let copies = [(); 3].map(|()| search.clone());
            let usage = allocation_counter::measure(|| {
                let [plain, runs @ ..] = copies;
                assert_eq!(plain.count(), Err(GaveUp::Steps));
                let mut checkpoint = Checkpoint::new();
                for run in runs {
                    let outcome = run.resume(&mut checkpoint).count().unwrap();
                    assert_eq!(outcome.gave_up, Some(GaveUp::Steps));
                }
            });
            assert!(usage.bytes_max < 2 << 20, "{} bytes", usage.bytes_max);
            #[cfg(feature = "rayon")]
            {
                assert_eq!(search.clone().par_count(), Err(GaveUp::Steps));
                let outcome = search.resume(&mut Checkpoint::new()).par_count().unwrap();
                assert_eq!(outcome.gave_up, Some(GaveUp::Steps));
            }
        }
    }};
}

#[test]
fn limits_and_memory_hold_however_wide_the_tree() {
    check_limits!(Compositions::new(usize::MAX, 2).prune(KEEP_ALL));
    check_limits!(Permutations::new(0..100_000, 50).prune(KEEP_ALL));

    let numbers_tried = &AtomicU64::new(0);
    for stride in [1, u64::MAX] {
        let levels = &[(0..=u64::MAX, stride), (0..=u64::MAX, stride)];
        check_limits!(Search::new(Multiples { levels, numbers_tried }));
    }
    // At most a batch for each step of each run.
    assert!(numbers_tried.load(Relaxed) < 64 * 500 * 30);
}

#[test]
fn pruning_does_not_make_the_first_arrangement() {
    let usage = allocation_counter::measure(|| {
        let search = Partitions::new(200_000_000).prune(KEEP_ALL).within(Limits::new().steps(100));
        assert_eq!(search.count(), Err(GaveUp::Steps));
    });
    assert!(usage.bytes_max < 1 << 20, "{} bytes", usage.bytes_max);
}

#[test]
fn a_seed_reaches_all_of_a_wide_list() {
    let mut tenths = [0; 10];
    for seed in 0..1000 {
        let first = Compositions::new(999_999_999, 2).prune(KEEP_ALL).seed(seed).first().unwrap();
        tenths[first[0] / 100_000_000] += 1;
    }
    assert!(tenths.iter().all(|times| (60..140).contains(times)), "{tenths:?}");
}

#[test]
#[should_panic(expected = "not in the batch")]
fn a_choice_outside_the_batch_is_refused() {
    struct Careless;

    impl Problem for Careless {
        type Choice = u64;

        fn is_solution(&self, path: &[u64]) -> bool {
            path.len() == 1
        }

        fn choices(&mut self, _: &[u64], next: &mut Choices<u64>) {
            let numbers = next.batch(1..=100);
            next.extend(numbers.chain([0]));
        }
    }

    let _ = Search::new(Careless).count();
}

/// One choice, from those up to `highest` that are multiples of 50 and at least `lowest`.
#[derive(Clone)]
struct Bounded<'a> {
    lowest: u64,
    highest: &'a AtomicU64,
    batches: usize,
}

impl Problem for Bounded<'_> {
    type Choice = u64;

    fn is_solution(&self, path: &[u64]) -> bool {
        path.len() == 1
    }

    fn choices(&mut self, _: &[u64], next: &mut Choices<u64>) {
        for _ in 0..self.batches {
            let numbers = next.batch(0..=self.highest.load(Relaxed));
            next.extend(numbers.filter(|&n| n >= self.lowest && n % 50 == 0));
        }
    }
}

#[test]
fn shards_find_the_optimum_as_a_bound_narrows_the_numbers() {
    for lowest in (60_000..70_000).step_by(50) {
        let best = AtomicU64::new(70_000);
        for index in 0..2 {
            let search = Search::new(Bounded { lowest, highest: &best, batches: 1 });
            search
                .shard(Shard::new(index, 2).unwrap())
                .for_each(|path| _ = best.fetch_min(path[0], Relaxed));
        }
        assert_eq!(best.into_inner(), lowest);
    }
}

#[test]
fn a_checkpoint_refuses_as_many_groups_of_other_numbers() {
    let [before, after] = [999, 1020].map(AtomicU64::new);
    let search = |highest| Search::new(Bounded { lowest: 0, highest, batches: 1 });
    for steps in 2..30 {
        let mut checkpoint = Checkpoint::new();
        let brief = search(&before).within(Limits::new().steps(steps));
        assert!(brief.resume(&mut checkpoint).count().unwrap().gave_up.is_some());
        assert_eq!(
            search(&after).resume(&mut checkpoint).count(),
            Err(CheckpointError::OtherProblem)
        );
        assert_eq!(search(&before).resume(&mut checkpoint).count().unwrap().so_far, 20);
    }
}

#[test]
#[should_panic(expected = "called twice")]
fn a_second_batch_is_refused() {
    let _ = Search::new(Bounded { lowest: 0, highest: &AtomicU64::new(99), batches: 2 }).count();
}

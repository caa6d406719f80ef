//! A search that is stopped and resumed gives the answers of plain recursion.

use super::limits::check_progress;
use super::problems::{Even, Queens, Ragged, ragged, small_trees};
use crate::testing::seeded;
use gridperm::perm::{
    Checkpoint, CheckpointError, GaveUp, Limited, Limits, Outcome, Permutations, Resumable, Search,
    Shard,
};
use proptest::prelude::*;
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
#[cfg(feature = "rayon")]
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

/// Resumes `search` until it is done, with each of `steps` in turn as a run's limit.
pub fn in_runs<T>(
    search: &Search<'static, Ragged>,
    steps: &[u64],
    mut ask: impl FnMut(Resumable<'_, '_, Ragged>) -> Result<Outcome<T>, CheckpointError>,
) -> T {
    let mut checkpoint = Checkpoint::new();
    let mut limits = steps.iter().cycle().map(|&steps| Limits::new().steps(steps));
    loop {
        let limited = search.clone().within(limits.next().unwrap());
        let outcome = ask(limited.resume(&mut checkpoint)).unwrap();
        assert_eq!(outcome.gave_up.is_none(), checkpoint.is_done());
        #[cfg(feature = "serde")]
        {
            let stored = serde_json::to_string(&checkpoint).unwrap();
            checkpoint = serde_json::from_str(&stored).unwrap();
        }
        if checkpoint.is_done() {
            return outcome.so_far;
        }
    }
}

/// It never falls as a path grows, so it is its own lower bound. It has many ties.
pub fn cost(path: &[u8]) -> usize {
    path.iter().filter(|&&choice| choice % 3 == 0).count()
}

/// The first of the cheapest.
pub fn cheapest(solutions: &[Vec<u8>]) -> Option<(Vec<u8>, usize)> {
    solutions.iter().map(|path| (path.clone(), cost(path))).min_by_key(|&(_, cost)| cost)
}

fn check(search: &Search<'static, Ragged>, steps: &[u64], expected: &[Vec<u8>]) {
    let mut listed = Vec::new();
    let visited = in_runs(search, steps, |run| run.for_each(|path| listed.push(path.to_vec())));
    assert_eq!((&listed[..], visited), (expected, expected.len() as u64));
    assert_eq!(in_runs(search, steps, |run| run.count()), visited);
    assert_eq!(in_runs(search, steps, |run| run.first()).as_ref(), expected.first());
    assert_eq!(in_runs(search, steps, |run| run.best(cost, cost)), cheapest(expected));
}

#[test]
fn a_search_may_stop_after_any_number_of_steps() {
    for problem in small_trees() {
        let (expected, all_steps) = problem.recurse(&[]);
        let search = Search::new(problem);
        for steps in 0..=all_steps {
            check(&search, &[steps, u64::MAX], &expected);
            check(&search, &[steps + 1], &expected);
        }
    }
}

#[test]
fn no_step_is_taken_twice() {
    for problem in small_trees() {
        let mut runs = 0;
        in_runs(&Search::new(problem.clone()), &[1], |run| (runs += 1, run.for_each(|_| ())).1);
        assert_eq!(runs, problem.recurse(&[]).1);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn seeded_shards_resume(
        problem in ragged(),
        seed in any::<Option<u64>>(),
        shards in 1..4u32,
        steps in prop::collection::vec(1..400u64, 1..4),
    ) {
        let mut all = Vec::new();
        for index in 0..shards {
            let search = Search::new(problem.clone()).shard(Shard::new(index, shards).unwrap());
            let search = seed.into_iter().fold(search, Search::seed);
            let unbroken = Vec::from_iter(search.clone());
            check(&search, &steps, &unbroken);
            all.extend(unbroken);
        }
        all.sort();
        prop_assert_eq!(all, problem.recurse(&[]).0);
    }
}

#[test]
fn an_error_from_the_visitor_pauses_the_search() {
    let search = Permutations::new([1, 1, 2, 3], 3).prune(|prefix| prefix == [2, 1]);
    let mut checkpoint = Checkpoint::new();
    let one_by_one = std::iter::from_fn(|| {
        let run = search.clone().resume(&mut checkpoint);
        run.try_for_each(|path| Err(path.to_vec())).unwrap().so_far.err()
    });
    let expected = [112, 113, 121, 123, 131, 132, 231, 311, 312, 321];
    assert_eq!(Vec::from_iter(one_by_one.map(|p| p[0] * 100 + p[1] * 10 + p[2])), expected);
}

#[test]
fn a_cancelled_search_keeps_its_work() {
    let stop = AtomicBool::new(false);
    let search = Search::new(Queens(8)).within(Limits::new().cancelled_by(&stop));
    let mut checkpoint = Checkpoint::new();
    for _ in 0..2 {
        let run = search.clone().resume(&mut checkpoint);
        let outcome = run.for_each(|_| stop.store(true, Relaxed));
        assert_eq!(outcome, Ok(Outcome { so_far: 1, gave_up: Some(GaveUp::Cancelled) }));
    }
    let outcome = Search::new(Queens(8)).resume(&mut checkpoint).for_each(|_| ());
    assert_eq!(outcome, Ok(Outcome { so_far: 92, gave_up: None }));
}

fn brief(n: usize) -> Search<'static, Queens, Limited> {
    Search::new(Queens(n)).within(Limits::new().steps(500))
}

#[test]
fn another_search_is_refused_and_changes_nothing() {
    use CheckpointError::*;
    let mut checkpoint = Checkpoint::new();
    let _ = brief(8).resume(&mut checkpoint).count().unwrap();
    let before = checkpoint.clone();
    let half = Shard::new(0, 2).unwrap();
    assert_eq!(brief(9).resume(&mut checkpoint).count(), Err(OtherProblem));
    assert_eq!(brief(0).resume(&mut checkpoint).count(), Err(OtherProblem));
    assert_eq!(brief(8).resume(&mut checkpoint).fingerprint("").count(), Err(OtherProblem));
    assert_eq!(brief(8).seed(0).resume(&mut checkpoint).count(), Err(OtherSeed));
    assert_eq!(brief(8).shard(half).resume(&mut checkpoint).count(), Err(OtherShard));
    assert_eq!(brief(8).resume(&mut checkpoint).for_each(|_| ()), Err(OtherQuestion));
    assert_eq!(checkpoint, before);

    let mut finished = Checkpoint::new();
    assert!(brief(4).resume(&mut finished).first().is_ok() && finished.is_done());
    assert_eq!(brief(5).resume(&mut finished).first(), Err(OtherProblem));
    assert_eq!(brief(4).resume(&mut finished).first().unwrap().so_far, Some(vec![1, 3, 0, 2]));
}

#[test]
fn a_shard_whose_choices_change_keeps_a_checkpoint_only_if_it_finishes() {
    // The first solution takes a choice away, so the shard must search the whole tree again.
    let width = Cell::new(4);
    let search =
        Search::from_fn(0, |_, next| (1..=width.get()).for_each(next), |&choice| choice > 0);
    let search = search.shard(Shard::new(0, 2).unwrap());
    let run = |steps, failing_visit| {
        width.set(4);
        let mut checkpoint = Checkpoint::new();
        let mut visits = 0;
        let run = search.clone().within(Limits::new().steps(steps)).resume(&mut checkpoint);
        let outcome = run.try_for_each(|_| {
            width.set(3);
            visits += 1;
            if visits == failing_visit { Err(()) } else { Ok(()) }
        });
        (outcome.err(), checkpoint)
    };
    let refused = (Some(CheckpointError::OtherProblem), Checkpoint::new());
    assert_eq!(run(3, 0), refused);
    assert_eq!(run(u64::MAX, 3), refused);
    assert!(run(u64::MAX, 0).1.is_done());
}

#[test]
fn a_panic_leaves_the_checkpoint_as_it_was() {
    let mut checkpoint = Checkpoint::new();
    let _ = brief(8).resume(&mut checkpoint).for_each(|_| ()).unwrap();
    let before = checkpoint.clone();
    let panics = || brief(8).resume(&mut checkpoint).for_each(|_| panic!("expected"));
    assert!(catch_unwind(AssertUnwindSafe(panics)).is_err());
    assert_eq!(checkpoint, before);
}

#[test]
fn progress_carries_on_from_the_checkpoint() {
    let search = Search::new(Even { forced: 0, levels: 4, width: 3 });
    let mut checkpoint = Checkpoint::new();
    let _ = search.clone().within(Limits::new().steps(25)).resume(&mut checkpoint).for_each(|_| ());
    check_progress(checkpoint.count() as u32..81, |report, visit| {
        let _ = search.on_progress(report).resume(&mut checkpoint).for_each(|_| visit());
    });
}

#[test]
fn a_deep_search_resumes() {
    let search = Search::new(Even { forced: 100_000, levels: 3, width: 2 }).seed(1);
    let mut checkpoint = Checkpoint::new();
    let limited = search.clone().within(Limits::new().steps(100_006));
    assert!(limited.resume(&mut checkpoint).count().unwrap().gave_up.is_some());
    assert_eq!(search.resume(&mut checkpoint).count().unwrap().so_far, 8);
}

#[cfg(feature = "rayon")]
#[test]
fn an_error_on_one_thread_loses_no_solution_of_another() {
    use std::sync::Barrier;
    use std::sync::atomic::AtomicU32;

    // The other thread then stands at the end of its piece, or within it.
    for (levels, width, shards) in [(1, 30, 2), (13, 2, 1)] {
        let search = Search::new(Even { forced: 0, levels, width });
        let search = search.shard(Shard::new(0, shards).unwrap());
        let listed = Mutex::new(Vec::new());
        let visits = AtomicU32::new(0);
        let both_are_visiting = Barrier::new(2);
        let visit = |path: &[u8]| {
            listed.lock().unwrap().push(path.to_vec());
            let earlier = visits.fetch_add(1, Relaxed);
            if earlier < 2 && both_are_visiting.wait().is_leader() {
                return Err(());
            } else if earlier < 2 {
                std::thread::sleep(std::time::Duration::from_millis(20));
            }
            Ok(())
        };
        let mut checkpoint = Checkpoint::new();
        while !checkpoint.is_done() {
            let run = search.clone().resume(&mut checkpoint);
            let _ = super::parallel::on_threads(2, || run.par_try_for_each(visit)).unwrap();
        }
        let mut listed = listed.into_inner().unwrap();
        listed.sort();
        assert_eq!(checkpoint.count(), listed.len() as u64);
        assert_eq!(listed, Vec::from_iter(search));
    }
}

#[cfg(feature = "rayon")]
proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn runs_may_alternate_between_threads_and_none(
        problem in ragged(),
        seed in any::<Option<u64>>(),
        (threads, shards) in (2..5usize, 1..3u32),
        steps in prop::collection::vec(30..1500u64, 1..4),
    ) {
        let search = Search::new(problem).shard(Shard::new(0, shards).unwrap());
        let search = seed.into_iter().fold(search, Search::seed);
        let mut expected = Vec::from_iter(search.clone());
        super::parallel::on_threads(threads, || {
            let mut turns = [true, true, false].into_iter().cycle();
            let mut is_parallel = || turns.next().unwrap();
            let count = in_runs(&search, &steps, |run| match is_parallel() {
                true => run.par_count(),
                false => run.count(),
            });
            assert_eq!(count, expected.len() as u64);
            let best = in_runs(&search, &steps, |run| match is_parallel() {
                true => run.par_best(cost, cost),
                false => run.best(cost, cost),
            });
            assert_eq!(best, cheapest(&expected));
            assert_eq!(in_runs(&search, &steps, |run| run.par_first()).as_ref(), expected.first());

            // Errors stop the threads too.
            let listed = Mutex::new(Vec::new());
            let visit = |path: &[u8]| {
                let mut listed = listed.lock().unwrap();
                listed.push(path.to_vec());
                if listed.len().is_power_of_two() { Err(()) } else { Ok(()) }
            };
            let mut checkpoint = Checkpoint::new();
            while !checkpoint.is_done() {
                let limited = search.clone().within(Limits::new().steps(steps[0]));
                let _ = limited.resume(&mut checkpoint).par_try_for_each(visit).unwrap();
            }
            let mut listed = listed.into_inner().unwrap();
            listed.sort();
            expected.sort();
            assert_eq!((listed, checkpoint.count()), (expected, count));
        });
    }
}

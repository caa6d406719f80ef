//! Steps, deadlines, cancelling and progress.

use super::problems::{ENDLESS, Even, Queens, ragged};
use crate::KEEP_ALL;
use crate::testing::seeded;
use gridperm::perm::{GaveUp, Limits, Permutations, Product, Search, Shard};
use proptest::prelude::*;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn the_limit_on_steps_is_exact(problem in ragged()) {
        let (_, steps) = problem.recurse(&[]);
        let within = |most| Search::new(problem.clone()).within(Limits::new().steps(most));
        prop_assert_eq!(within(steps).for_each(|_| ()), Ok(()));
        prop_assert_eq!(within(steps - 1).for_each(|_| ()), Err(GaveUp::Steps));
    }
}

#[test]
fn a_check_outside_a_search_sees_the_flag_before_the_deadline() {
    let flag = AtomicBool::new(false);
    let limits = Limits::new().steps(0).cancelled_by(&flag);
    assert_eq!(limits.deadline(Instant::now() + Duration::from_secs(3600)).check(), Ok(()));
    assert_eq!(limits.deadline(Instant::now()).check(), Err(GaveUp::Deadline));
    flag.store(true, Relaxed);
    assert_eq!(limits.deadline(Instant::now()).check(), Err(GaveUp::Cancelled));
}

#[test]
fn none_is_not_giving_up() {
    assert_eq!(Search::new(Queens(3)).within(Limits::new().steps(99)).first(), Ok(None));
    assert_eq!(Search::new(Queens(3)).within(Limits::new().steps(2)).first(), Err(GaveUp::Steps));
}

#[test]
fn giving_up_ends_an_iteration() {
    let search = Search::new(Even { forced: 0, levels: 1, width: 9 });
    let items: Vec<_> = search.within(Limits::new().steps(3)).into_iter().collect();
    assert_eq!(items, [Ok(vec![0]), Ok(vec![1]), Err(GaveUp::Steps)]);
}

#[test]
fn a_deadline_ends_an_endless_search() {
    let deadline = Instant::now() + Duration::from_millis(20);
    let search = Search::new(ENDLESS).within(Limits::new().deadline(deadline));
    assert_eq!(search.clone().count(), Err(GaveUp::Deadline));
    assert!(Instant::now() >= deadline);
    assert_eq!(search.shard(Shard::new(0, u32::MAX).unwrap()).count(), Err(GaveUp::Deadline));
}

#[test]
fn another_thread_cancels() {
    let flag = AtomicBool::new(false);
    thread::scope(|scope| {
        let search = Search::new(ENDLESS).within(Limits::new().cancelled_by(&flag));
        let running = scope.spawn(|| search.count());
        thread::sleep(Duration::from_millis(5));
        flag.store(true, Relaxed);
        assert_eq!(running.join().unwrap(), Err(GaveUp::Cancelled));
    });
}

#[test]
fn a_flag_is_read_before_every_step() {
    for quick_visits in [1, 20, 10_000] {
        let flag = AtomicBool::new(false);
        let mut seen = 0;
        let outcome =
            Search::new(ENDLESS).within(Limits::new().cancelled_by(&flag)).for_each(|_| {
                seen += 1;
                flag.store(seen == quick_visits, Relaxed);
            });
        assert_eq!((outcome, seen), (Err(GaveUp::Cancelled), quick_visits));
    }
}

/// Counts the calls that start after the deadline. Calls are quick until the `quick`th, and each
/// from then on lasts until well after the deadline.
fn late_calls(quick: u32, search: impl FnOnce(Limits<'_>, &mut dyn FnMut()) -> bool) -> u32 {
    let deadline = Instant::now() + Duration::from_millis(100);
    let mut calls = 0;
    let mut late = 0;
    let gave_up = search(Limits::new().deadline(deadline), &mut || {
        calls += 1;
        if calls > quick {
            late += u32::from(Instant::now() > deadline);
            thread::sleep(deadline.duration_since(Instant::now()) + Duration::from_millis(100));
        }
    });
    assert!(gave_up);
    late
}

#[test]
fn a_deadline_holds_when_quick_calls_turn_slow() {
    let check = |quick| {
        let visits = late_calls(quick, |limits, call| {
            Search::new(ENDLESS).within(limits).for_each(|_| call()).is_err()
        });
        let tests = late_calls(quick, |limits, call| {
            let reject = |_: &[u32]| (call(), true).1;
            Permutations::new(0..30_000, 2).prune(reject).within(limits).count().is_err()
        });
        // One call may have been about to start.
        assert!(visits <= 1 && tests <= 1, "{visits} and {tests} late calls");
    };
    // They mostly sleep.
    thread::scope(|scope| [0, 300, 20_000].map(|quick| _ = scope.spawn(move || check(quick))));
}

/// Gives `search` a function to report to, and a slow one to call for each of the solutions in
/// `left`, which are the last of an even tree. Each report must be the share of the tree passed.
pub fn check_progress(left: Range<u32>, search: impl FnOnce(&(dyn Fn(f64) + Sync), &dyn Fn())) {
    let passed = AtomicU32::new(left.start);
    let reports = Mutex::new(Vec::new());
    let share = || f64::from(passed.load(Relaxed)) / f64::from(left.end);
    let start = Instant::now();
    search(&|done| reports.lock().unwrap().push((done, share())), &|| {
        passed.fetch_add(1, Relaxed);
        thread::sleep(Duration::from_millis(2));
    });
    let most = start.elapsed().as_millis() as usize / 25 + 1;
    let reports = reports.into_inner().unwrap();
    assert!((3..=most).contains(&reports.len()), "{} reports", reports.len());
    assert!(reports.is_sorted() && reports.ends_with(&[(1.0, 1.0)]));
    assert!(reports.iter().all(|(done, truth)| (done - truth).abs() < 1e-9), "{reports:?}");
}

#[test]
fn progress_is_the_share_of_an_even_tree() {
    let search = Search::new(Even { forced: 1, levels: 4, width: 3 });
    check_progress(0..81, |report, visit| search.on_progress(report).for_each(|_| visit()));
}

#[test]
fn progress_rises_within_one_piece_of_a_shard() {
    // The tree is cut into 1024 pieces of 8 solutions, so the 40 slow visits meet at most 6 pieces.
    // Cutting takes quick steps, after which the clock is seldom read. So the slow visits wait for
    // five more reports, each of which has made the search read it more often.
    let reports = AtomicU32::new(0);
    let mut before_visits = None;
    let mut slow_visits = 0;
    let _ = Search::new(Even { forced: 0, levels: 13, width: 2 })
        .shard(Shard::new(0, 2).unwrap())
        .on_progress(|_| _ = reports.fetch_add(1, Relaxed))
        .try_for_each(|_| {
            let so_far = reports.load(Relaxed);
            let is_slow = so_far >= *before_visits.get_or_insert(so_far) + 5;
            thread::sleep(Duration::from_millis(if is_slow { 30 } else { 1 }));
            slow_visits += u32::from(is_slow);
            if slow_visits < 40 { Ok(()) } else { Err(()) }
        });
    assert!(reports.load(Relaxed) > before_visits.unwrap() + 5 + 12, "{reports:?}");
}

#[test]
fn progress_is_the_share_of_the_permutations_passed() {
    let check = |all: Permutations<usize>, left| {
        check_progress(0..left, |report, visit| {
            all.prune(KEEP_ALL).on_progress(report).for_each(|_| visit());
        });
    };
    check(Permutations::new(0..5, 3), 60);
    let mut rest = Permutations::new(0..100, 1);
    rest.seek(30).unwrap();
    check(rest, 70);
}

#[test]
fn progress_is_the_share_of_a_product_passed() {
    let search = Product::new([0..3, 0..5, 0..4]).prune(KEEP_ALL);
    check_progress(0..60, |report, visit| search.on_progress(report).for_each(|_| visit()));
}

#[test]
fn a_search_that_gave_up_is_not_reported_done() {
    let search = Search::new(ENDLESS).on_progress(|done| assert!(done < 0.5));
    assert_eq!(search.within(Limits::new().steps(1000)).count(), Err(GaveUp::Steps));
}

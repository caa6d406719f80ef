//! Threads give the answers of plain recursion.

use super::problems::{ENDLESS, Even, Queens, ragged};
use crate::testing::seeded;
use gridperm::perm::{Choices, GaveUp, Limits, Permutations, Problem, Search, Shard};
use proptest::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::thread;
use std::time::Duration;

pub fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn threads_agree_with_recursion(problem in ragged(), threads in 1..6usize, shards in 1..3u32) {
        let (mut expected, _) = problem.recurse(&[]);
        let search = Search::new(problem).shard(Shard::new(0, shards).unwrap());
        if shards > 1 {
            // No oracle knows the deal, but threads must not change it.
            expected = search.clone().into_iter().collect();
        }
        let listed = Mutex::new(Vec::new());
        let (first, count) = on_threads(threads, || {
            search.clone().par_for_each(|path| listed.lock().unwrap().push(path.to_vec()));
            (search.clone().par_first(), search.par_count())
        });
        let mut listed = listed.into_inner().unwrap();
        listed.sort();
        prop_assert_eq!((first.as_ref(), count), (expected.first(), expected.len() as u64));
        prop_assert_eq!(listed, expected);
    }

    #[test]
    fn a_limited_first_is_the_first_or_gives_up(steps in 0..20_000u64, threads in 1..5usize) {
        let search = Search::new(Queens(14));
        let limited = search.clone().within(Limits::new().steps(steps));
        let outcome = on_threads(threads, || limited.par_first());
        prop_assert!(outcome == Err(GaveUp::Steps) || outcome == Ok(search.first()));
    }
}

#[test]
fn limits_stop_every_thread() {
    let search = Search::new(ENDLESS).within(Limits::new().steps(100_000));
    assert_eq!(on_threads(3, || search.clone().par_count()), Err(GaveUp::Steps));
    assert_eq!(on_threads(3, || search.par_for_each(|_| ())), Err(GaveUp::Steps));
}

/// Its one solution is `[0]`; every other branch goes on for ever.
#[derive(Clone)]
struct Needle;

impl Problem for Needle {
    type Choice = u32;

    fn is_solution(&self, path: &[u32]) -> bool {
        path == [0]
    }

    fn choices(&mut self, path: &[u32], next: &mut Choices<u32>) {
        next.extend(0..if path.len() < 20 { 600 } else { 0 });
    }
}

#[test]
fn an_answer_an_error_or_a_panic_stops_every_thread() {
    assert_eq!(on_threads(3, || Search::new(Needle).par_first()), Some(vec![0]));
    assert_eq!(on_threads(3, || Search::new(Needle).par_try_for_each(|_| Err(7))), Err(7));
    let panics = || on_threads(3, || Search::new(Needle).par_for_each(|_| panic!("expected")));
    assert!(std::panic::catch_unwind(panics).is_err());
}

#[test]
fn the_first_wins_though_it_is_found_later() {
    // The first order is held up until the other thread has passed one of its own.
    let is_overtaken = AtomicBool::new(false);
    let hold_up = |order: &[usize]| {
        if order.len() == 10 && order.is_sorted() {
            while !is_overtaken.load(Relaxed) {
                thread::yield_now();
            }
            thread::sleep(Duration::from_millis(20));
        }
        is_overtaken.fetch_or(order.len() == 10, Relaxed);
        false
    };
    let search = Permutations::new(0..10, 10).prune(hold_up);
    assert_eq!(on_threads(2, || search.par_first()), Some((0..10).collect()));
}

#[test]
fn progress_rises_to_one() {
    let reports = Mutex::new(Vec::new());
    let search = Search::new(Queens(11)).on_progress(|done| reports.lock().unwrap().push(done));
    assert_eq!(on_threads(3, || search.par_count()), 2680);
    let reports = reports.into_inner().unwrap();
    assert!(reports.is_sorted() && reports.ends_with(&[1.0]));
}

#[test]
fn a_search_in_a_destructor_is_whole_while_another_panic_unwinds() {
    struct CountsOnDrop<'a>(&'a Mutex<Vec<u64>>);

    impl Drop for CountsOnDrop<'_> {
        fn drop(&mut self) {
            let orders = Permutations::new(0..7, 7).par_count_if(|_| true);
            *self.0.lock().unwrap() = vec![Search::new(Queens(10)).par_count(), orders];
        }
    }

    for threads in 1..4 {
        let counts = Mutex::new(Vec::new());
        let unwind = || {
            let _counter = CountsOnDrop(&counts);
            panic!("expected")
        };
        assert!(on_threads(threads, || std::panic::catch_unwind(unwind).is_err()));
        assert_eq!(counts.into_inner().unwrap(), [724, 5040]);
    }
}

#[test]
fn a_report_may_wait_for_another_pool() {
    // While it waits, its thread runs other jobs of its own pool: here, another part of the search.
    let other = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let pause = || thread::sleep(Duration::from_millis(2));
    let reports = AtomicU32::new(0);
    let visits = AtomicU32::new(0);
    let search = Search::new(Even { forced: 0, levels: 1, width: 120 }).on_progress(|_| {
        reports.fetch_add(1, Relaxed);
        other.install(|| thread::sleep(Duration::from_millis(30)));
    });
    on_threads(2, || {
        // The second thread is kept busy, so its part is left for the first.
        rayon::spawn(|| thread::sleep(Duration::from_millis(150)));
        search.par_for_each(|_| _ = (pause(), visits.fetch_add(1, Relaxed)));
    });
    assert_eq!(visits.into_inner(), 120);
    assert!(reports.into_inner() > 1);
}

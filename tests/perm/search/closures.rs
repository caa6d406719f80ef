//! Searches from closures give the answers of the recursion that they replace.

use gridperm::perm::{Checkpoint, GaveUp, Limits, Search, Shard};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// The ways from the last of `path` to `goal`, by adding 1 or tripling, and the states passed.
fn recurse(path: &[u32], goal: u32) -> (Vec<Vec<u32>>, u64) {
    let n = path[path.len() - 1];
    if n >= goal {
        return (Vec::from_iter((n == goal).then(|| path.to_vec())), 1);
    }
    let (left, right) =
        (recurse(&[path, &[n + 1]].concat(), goal), recurse(&[path, &[3 * n]].concat(), goal));
    ([left.0, right.0].concat(), 1 + left.1 + right.1)
}

/// It has many ties, and never falls as a path grows.
fn even_stops(path: &[u32]) -> usize {
    path.iter().filter(|&&n| n % 2 == 0).count()
}

/// The states that branch and bound passes, from the last of `path`, as it lowers `best`.
fn states_within_bound(path: &[u32], goal: u32, best: &mut usize) -> u64 {
    let n = path[path.len() - 1];
    if n == goal {
        *best = even_stops(path).min(*best);
    }
    if n >= goal || even_stops(path) >= *best {
        return 1;
    }
    let below =
        [n + 1, 3 * n].map(|next| states_within_bound(&[path, &[next]].concat(), goal, best));
    1 + below[0] + below[1]
}

#[test]
fn closures_have_every_kind_of_answer() {
    for goal in [0, 1, 2, 9, 17, 18, 19, 40] {
        let (expected, states) = recurse(&[1], goal);
        let best = expected.iter().map(|path| (path.clone(), even_stops(path)));
        let best = best.min_by_key(|&(_, cost)| cost);
        let search = Search::from_fn(
            1,
            |&n, next| [n + 1, 3 * n].into_iter().filter(|_| n < goal).for_each(next),
            |&n| n == goal,
        );
        assert_eq!(Vec::from_iter(search.clone()), expected);
        assert_eq!(search.clone().best(even_stops, even_stops), best);
        assert_eq!(search.clone().best(even_stops, |_| 0), best);
        let never = AtomicBool::new(false);
        let watched = search.clone().within(Limits::new().cancelled_by(&never));
        assert_eq!(Result::from_iter(watched), Ok(expected.clone()));
        assert_eq!(search.clone().seed(1).count(), expected.len() as u64);
        let third = |index| search.clone().shard(Shard::new(index, 3).unwrap()).count();
        assert_eq!((0..3).map(third).sum::<u64>(), expected.len() as u64);
        #[cfg(feature = "rayon")]
        assert_eq!(search.clone().par_best(even_stops, even_stops), best);

        // The empty path takes a step too.
        let within = |steps| search.clone().within(Limits::new().steps(steps));
        assert_eq!(within(states).count(), Err(GaveUp::Steps));
        assert_eq!(within(states + 1).count(), Ok(expected.len() as u64));
        let passed = states_within_bound(&[1], goal, &mut { usize::MAX });
        assert_eq!(within(passed).best(even_stops, even_stops), Err(GaveUp::Steps));
        assert_eq!(within(passed + 1).best(even_stops, even_stops), Ok(best.clone()));

        for steps in 1..=states {
            let [mut counted, mut visited, mut bounded] = [(); 3].map(|()| Checkpoint::new());
            let mut listed = Vec::new();
            let mut best_so_far = None;
            while !visited.is_done() {
                let _ = within(steps).resume(&mut counted).count().unwrap();
                let run = within(steps).resume(&mut visited);
                let _ = run.for_each(|path| listed.push(path.to_vec())).unwrap();
                let run = within(steps).resume(&mut bounded);
                best_so_far = run.best(even_stops, even_stops).unwrap().so_far;
            }
            assert_eq!((counted.count(), &listed), (expected.len() as u64, &expected));
            assert_eq!(best_so_far, best);
        }
    }
}

#[test]
fn a_state_may_own_memory() {
    let search = Search::from_fn(
        String::new(),
        |word, next| ["a", "b"].iter().for_each(|letter| next(word.clone() + letter)),
        |word| word.len() == 3,
    );
    assert_eq!(search.clone().into_iter().nth(2).unwrap(), ["", "a", "ab", "aba"]);
    let cost = |path: &[String]| path[path.len() - 1].matches('a').count();
    assert_eq!(search.best(cost, cost).unwrap().0[3], "bbb");
}

#[test]
fn a_flag_is_read_before_every_state() {
    let stop = AtomicBool::new(false);
    let expanded = AtomicU32::new(0);
    let search = Search::from_fn(
        0,
        |&depth, next| {
            stop.store(expanded.fetch_add(1, Relaxed) == 1000, Relaxed);
            (0..2).filter(|_| depth < 12).for_each(|_| next(depth + 1));
        },
        |_| false,
    );
    assert_eq!(search.within(Limits::new().cancelled_by(&stop)).count(), Err(GaveUp::Cancelled));
    assert_eq!(expanded.into_inner(), 1001);
}

#[test]
fn a_flag_still_stops_a_search_whose_deadline_has_passed_too() {
    // A seed keeps the search from recursing, so the other loop is tested too.
    for is_seeded in [false, true] {
        let deadline = Instant::now() + Duration::from_millis(50);
        let stop = AtomicBool::new(false);
        let expanded = AtomicU32::new(0);
        let successors = |&depth: &u8, next: &mut dyn FnMut(u8)| {
            if expanded.fetch_add(1, Relaxed) == 3000 {
                std::thread::sleep(Duration::from_millis(100));
                stop.store(true, Relaxed);
            }
            (0..2).filter(|_| depth < 12).for_each(|_| next(depth + 1));
        };
        let search = Search::from_fn(0, successors, |_| false);
        let search = if is_seeded { search.seed(1) } else { search };
        let limits = Limits::new().deadline(deadline).cancelled_by(&stop);
        assert!(search.within(limits).count().is_err());
        assert!(expanded.load(Relaxed) <= 3001);
    }
}

#[test]
fn progress_is_the_share_of_the_leaves_passed() {
    let leaves = AtomicU32::new(0);
    let errors = Mutex::new(Vec::new());
    let is_done = |&depth: &u8| {
        if depth == 4 && leaves.fetch_add(1, Relaxed) < 81 {
            std::thread::sleep(Duration::from_millis(1));
        }
        false
    };
    let successors = |&depth: &u8, next: &mut dyn FnMut(u8)| {
        (0..3).filter(|_| depth < 4).for_each(|_| next(depth + 1));
    };
    let note = |done| errors.lock().unwrap().push(done * 81.0 - f64::from(leaves.load(Relaxed)));
    assert_eq!(Search::from_fn(0, successors, is_done).on_progress(note).count(), 0);
    let errors = errors.into_inner().unwrap();
    assert!(errors.len() > 1 && errors.iter().all(|error| error.abs() < 1e-9));
}

#[test]
fn a_million_levels_fit_a_small_stack() {
    let search =
        Search::from_fn(0, |&n, next| (1..3).for_each(|up| next(n + up)), |&n| n >= 1_000_000);
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    let length = thread.spawn(|| search.first().unwrap().len()).unwrap().join().unwrap();
    assert_eq!(length, 1_000_001);
}

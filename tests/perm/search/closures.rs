//! Searches from closures give the answers of the recursion that they replace.

use gridperm::perm::{Checkpoint, Limits, Search};

/// The ways from the last of `path` to `goal`, by doubling or adding 3.
fn recurse(path: &[u32], goal: u32) -> Vec<Vec<u32>> {
    match path[path.len() - 1] {
        n if n == goal => vec![path.to_vec()],
        n if n > goal => Vec::new(),
        n => [2 * n, n + 3].iter().flat_map(|&n| recurse(&[path, &[n]].concat(), goal)).collect(),
    }
}

#[test]
fn closures_have_every_kind_of_answer() {
    for goal in 0..60 {
        let expected = recurse(&[1], goal);
        let search = Search::from_fn(
            1,
            |&n, next| next.extend([2 * n, n + 3].into_iter().filter(|&n| n <= goal)),
            |&n| n == goal,
        );
        assert_eq!(Vec::from_iter(search.clone()), expected);
        let shortest = expected.iter().min_by_key(|path| path.len());
        let shortest = shortest.map(|path| (path.clone(), path.len()));
        assert_eq!(search.clone().best(<[_]>::len, <[_]>::len), shortest);
        #[cfg(feature = "rayon")]
        assert_eq!(search.clone().par_best(<[_]>::len, <[_]>::len), shortest);

        let brief = search.seed(goal.into()).within(Limits::new().steps(7));
        let mut checkpoint = Checkpoint::new();
        while brief.clone().resume(&mut checkpoint).count().unwrap().gave_up.is_some() {}
        assert_eq!(checkpoint.count(), expected.len() as u64);
    }
}

#[test]
fn a_million_levels_fit_a_small_stack() {
    let search = Search::from_fn(0, |&n, next| next.extend([n + 1, n + 2]), |&n| n >= 1_000_000);
    let thread = std::thread::Builder::new().stack_size(64 << 10);
    let length = thread.spawn(|| search.first().unwrap().len()).unwrap().join().unwrap();
    assert_eq!(length, 1_000_001);
}

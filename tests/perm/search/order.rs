//! Every way of asking gives the solutions in the order of plain recursion.

use super::problems::{ENDLESS, Even, Queens, ragged};
use crate::KEEP_ALL;
use crate::testing::seeded;
use gridperm::perm::{Choices, Permutations, Problem, Product, Search};
use proptest::prelude::*;

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn every_form_agrees_with_recursion(problem in ragged()) {
        let (expected, _) = problem.recurse(&[]);
        let search = Search::new(problem);
        prop_assert_eq!(search.clone().first(), expected.first().cloned());
        prop_assert_eq!(search.clone().count(), expected.len() as u64);

        let mut listed = Vec::new();
        search.clone().for_each(|path| listed.push(path.to_vec()));
        prop_assert_eq!(&listed, &expected);

        let mut lazy = search.clone().into_iter();
        prop_assert_eq!(&lazy.by_ref().collect::<Vec<_>>(), &expected);
        prop_assert_eq!(lazy.next(), None);

        let mut seen = 0;
        let third = search.try_for_each(|path| {
            seen += 1;
            if seen == 3 { Err(path.to_vec()) } else { Ok(()) }
        });
        prop_assert_eq!((third.err(), seen), (expected.get(2).cloned(), expected.len().min(3)));
    }
}

#[test]
fn known_queens_counts() {
    let counts: Vec<_> = (0..=10).map(|n| Search::new(Queens(n)).count()).collect();
    assert_eq!(counts, [1, 1, 0, 0, 2, 10, 4, 40, 92, 352, 724]);
}

#[test]
fn iteration_is_lazy() {
    let fourth = Search::new(ENDLESS).into_iter().nth(3).unwrap();
    assert_eq!(fourth[97..], [0, 1, 1]);
}

#[test]
fn a_million_levels_fit_a_small_stack() {
    let deep = || {
        let chain = Search::new(Even { forced: 1_000_000, levels: 2, width: 3 });
        let bushy = Search::new(Even { forced: 0, levels: 1_000_000, width: 2 });
        (chain.on_progress(|_| ()).count(), bushy.first().map(|path| path.len()))
    };
    let thread = std::thread::Builder::new().stack_size(64 << 10).spawn(deep).unwrap();
    assert_eq!(thread.join().unwrap(), (9, Some(1_000_000)));
}

#[test]
fn a_count_past_u64_saturates() {
    struct Vast;
    impl Problem for Vast {
        type Choice = ();
        fn is_solution(&self, _: &[()]) -> bool {
            false
        }
        fn choices(&mut self, _: &[()], next: &mut Choices<()>) {
            next.extend([(); 3]);
        }
        fn count_from(&mut self, path: &[()]) -> Option<u64> {
            (!path.is_empty()).then_some(1 << 63)
        }
    }
    assert_eq!(Search::new(Vast).count(), u64::MAX);
}

#[test]
fn debug_output_leaves_out_the_closures() {
    fn assert_shows(value: &dyn std::fmt::Debug, part: &str) {
        assert!(format!("{value:?}").contains(part), "{value:?}");
    }
    let search = Search::from_fn(41, |_, _| (), |_| true).seed(7);
    assert_shows(&search, "FromFn { start: 41, .. }");
    assert_shows(&search.into_iter(), "seed: Some(7)");
    assert_shows(&Permutations::new([4, 1], 2).prune(KEEP_ALL), "items: [1, 4]");
    assert_shows(&Product::repeat([4, 1], 2).prune(KEEP_ALL), "items: [4, 1]");
}

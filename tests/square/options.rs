//! Every mix of options gives what the oracle gives: listed, counted, seeded, ranked and resumed.

use crate::brute_force::any_case;
use crate::testing::seeded;
use crate::testing::word_oracle::{Case, Dice, letters};
use gridperm::perm::{Limits, Outcome, Shard};
use gridperm::square::{
    ConstraintError, Finder, GridCheckpoint, Rectangles, ResumableFinder, ResumeError, ScoredGrid,
    Squares, columns,
};
use itertools::Itertools;
use proptest::prelude::*;
use std::assert_matches;

type Grid = Vec<String>;

fn check(case: &Case, dice: &mut Dice) -> usize {
    let expected = case.solve();
    let outcome = if case.is_word_square {
        check_finder(Squares::new(&case.words, case.rows), case, &expected, dice)
    } else {
        let all = Rectangles::new(&case.words, case.rows, case.cols);
        check_finder(all.allow_transposes(case.transposes), case, &expected, dice)
    };
    assert!(outcome.is_ok() || expected.is_empty(), "{outcome:?} for {case:?}");
    expected.len()
}

fn check_finder<'a, GridKind: Clone>(
    finder: Finder<'a, GridKind>,
    case: &'a Case,
    expected: &[Grid],
    dice: &mut Dice,
) -> Result<(), ConstraintError> {
    let finder = case.featured.iter().try_fold(finder, |finder, word| finder.featuring(word))?;
    let finder = finder.allow_repeats(case.repeats).pattern(&case.pattern)?;
    let finder = case.required.iter().try_fold(finder, |finder, word| finder.containing(word))?;
    let finder = finder.excluding(&case.excluded)?;
    assert_eq!(Vec::from_iter(finder.clone()), expected, "{case:?}");

    // Few different scores make many ties, and tenths must add up exactly.
    let levels = [1, 2, 5, 100][dice.below(4)];
    let salt = dice.below(1000) as u64;
    let tenths = |word: &str| {
        let key =
            word.bytes().fold(salt, |key, byte| key.wrapping_mul(31).wrapping_add(byte.into()));
        Dice(key).below(levels) as i64 - 1
    };
    let score = |word: &str| tenths(word) as f64 / 10.0;
    let ranked = case.ranked(expected, tenths).into_iter();
    let ranked = ranked.map(|(rows, tenths)| (rows, tenths as f64 / 10.0)).collect_vec();
    let n = [0, 1, 1, 2, 7, usize::MAX][dice.below(6)];
    let steps = 1 + dice.below(3) as u64 + expected.len() as u64 / 2;
    check_answers(&finder, expected, &ranked, n, &score, steps);

    let seeded = finder.seed(dice.below(1000) as u64);
    let shuffled = Vec::from_iter(seeded.clone());
    itertools::assert_equal(shuffled.iter().sorted(), expected.iter().sorted());
    let reranked = pairs(seeded.clone().best(usize::MAX, score));
    assert!(reranked.is_sorted_by(|one, other| one.1 >= other.1));
    let by_rows = |grids: &[(Grid, f64)]| grids.iter().cloned().sorted_by_key(|g| g.0.clone());
    itertools::assert_equal(by_rows(&reranked), by_rows(&ranked));
    check_answers(&seeded, &shuffled, &reranked, n, &score, steps);

    let shards = [0, 1].map(|index| seeded.clone().shard(Shard::new(index, 2).unwrap()));
    assert_eq!(shards.clone().map(Finder::count).iter().sum::<u64>(), expected.len() as u64);
    let bests = shards.map(|shard| pairs(shard.best(n, score))).concat();
    assert!(reranked.iter().take(n.min(7)).all(|grid| bests.contains(grid)));
    Ok(())
}

fn pairs(grids: Vec<ScoredGrid>) -> Vec<(Grid, f64)> {
    grids.into_iter().map(|grid| (grid.rows, grid.score)).collect()
}

/// Checks every kind of answer, in one run and in runs of so many `steps`.
fn check_answers<GridKind: Clone>(
    finder: &Finder<'_, GridKind>,
    listed: &[Grid],
    ranked: &[(Grid, f64)],
    n: usize,
    score: &dyn Fn(&str) -> f64,
    steps: u64,
) {
    let count = listed.len() as u64;
    let best = &ranked[..n.min(ranked.len())];
    let owned = |rows: &[&str]| rows.iter().map(|&row| row.to_owned()).collect_vec();
    assert_eq!(finder.clone().count(), count);
    assert_eq!(finder.clone().first().as_ref(), listed.first());
    assert_eq!(pairs(finder.clone().best(n, score)), best);

    assert_eq!(in_runs(finder, steps, |run| run.count()), count);
    assert_eq!(pairs(in_runs(finder, steps, |run| run.best(n, score))), best);
    let mut seen = Vec::new();
    assert_eq!(in_runs(finder, steps, |run| run.for_each(|rows| seen.push(owned(rows)))), count);
    assert_eq!(seen, listed);

    #[cfg(feature = "rayon")]
    {
        assert_eq!(finder.clone().par_first().as_ref(), listed.first());
        assert_eq!(pairs(finder.clone().par_best(n, score)), best);
        assert_eq!(in_runs(finder, steps, |run| run.par_count()), count);
        assert_eq!(pairs(in_runs(finder, steps, |run| run.par_best(n, score))), best);
        let seen = std::sync::Mutex::new(Vec::new());
        in_runs(finder, steps, |run| {
            run.par_for_each(|rows| seen.lock().unwrap().push(owned(rows)))
        });
        itertools::assert_equal(seen.lock().unwrap().iter().sorted(), listed.iter().sorted());
    }
}

/// The final answer of as many runs as it takes.
fn in_runs<'a, GridKind: Clone, T>(
    finder: &Finder<'a, GridKind>,
    steps: u64,
    mut answer: impl FnMut(ResumableFinder<'a, '_>) -> Result<Outcome<T>, ResumeError>,
) -> T {
    let mut checkpoint = GridCheckpoint::new();
    for run in 0.. {
        // Later runs are longer, which keeps a large search with few results quick.
        let brief = finder.clone().within(Limits::new().steps(steps + run * run / 4));
        let outcome = answer(brief.resume(&mut checkpoint)).unwrap();
        if outcome.gave_up.is_none() {
            return outcome.so_far;
        }
    }
    unreachable!()
}

#[test]
fn dense_lists_where_transposes_and_scores_tie() {
    let mut dice = Dice(1);
    for (side, loose) in [(1, 2), (2, 4), (3, 5), (4, 4), (5, 2), (6, 1)] {
        let mut case = dice.case(&['a', 'b'], (side, side), false, 1, loose);
        for (transposes, repeats) in [(false, false), (false, true), (true, false)] {
            assert!(check(&Case { transposes, repeats, ..case.clone() }, &mut dice) > 0);
        }
        case.words = case.words.into_iter().unique().collect();
        check(&Case { transposes: false, ..case.clone() }, &mut dice);
        check(&Case { is_word_square: true, repeats: true, ..case }, &mut dice);
    }
}

#[test]
fn grids_too_large_for_shortlists_and_grids_with_no_cells() {
    let mut dice = Dice(2);
    for size in [(17, 17), (17, 2), (2, 33)] {
        let case = dice.case(&['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'], size, false, 2, 1);
        assert!(check(&Case { transposes: false, repeats: true, ..case }, &mut dice) > 1);
    }
    for n in [0, 1, 2] {
        assert_eq!(Squares::new(&["a"], 0).best(n, |_| 1.0).len(), n.min(1));
        assert!(Rectangles::new(&["a"], 0, 1).best(n, |_| 1.0).is_empty());
    }
}

proptest! {
    #![proptest_config(seeded(128))]

    /// Most options are drawn from a solution, so that many of them can hold at once.
    #[test]
    fn any_mix_of_options(mut case in any_case(), mix: [bool; 6], seed: u64) {
        let dice = &mut Dice(seed);
        let [repeats, transposes, has_pattern, requires, features, excludes] = mix;
        case.repeats = repeats;
        let grids = case.solve();
        case.transposes = transposes;
        if !grids.is_empty() {
            let grid = &grids[dice.below(grids.len())];
            let mut words = [grid.clone(), columns(grid)].concat();
            words.retain(|word| case.words.contains(word));
            for row in grid.iter().filter(|_| has_pattern) {
                let cells = letters(row).into_iter().map(|c| if dice.below(6) == 0 { c } else { "." });
                case.pattern.push(cells.collect());
            }
            let mut some = |words: &[String], odds| words.iter().filter(|_| dice.below(odds) == 0).cloned().collect_vec();
            if requires {
                case.required = some(&words, 5);
            }
            if excludes {
                case.excluded = some(&case.words, 8);
            }
            if features {
                case.featured = some(&words, 3);
                let unlisted = some(&case.featured, 2);
                case.words.retain(|word| !unlisted.contains(word));
            }
        }
        check(&case, dice);
    }
}

#[test]
fn a_word_cannot_be_both_required_and_excluded() {
    let squares = || Squares::new(&["on", "no"], 2);
    let errors = [
        squares().excluding(["on"]).unwrap().containing("on"),
        squares().excluding([" on "]).unwrap().featuring("on"),
        squares().containing("on").unwrap().excluding(["on"]),
        squares().featuring("on").unwrap().excluding(["on"]),
    ];
    for error in errors {
        assert_eq!(error.unwrap_err(), ConstraintError::Excluded { word: "on".to_owned() });
    }
    assert_matches!(squares().featuring("one"), Err(ConstraintError::WordLength { .. }));
}

#[test]
fn scores_of_any_size_give_every_grid() {
    let best = |bat, bit| {
        let score = |word: &str| {
            [("bat", bat), ("bit", bit)].iter().find(|own| own.0 == word).map_or(0.0, |own| own.1)
        };
        let best = Squares::new(&["bat", "are", "ten", "bit", "ice"], 3).best(9, score);
        best.into_iter().map(|grid| grid.score).collect_vec()
    };
    assert_eq!(best(f64::NAN, f64::INFINITY), [0.0, 0.0]);
    assert_eq!(best(1e-12, 2.5e-15), [1e-12, 2.5e-15]);
    assert_eq!(best(23_135_851_162.0, -1.5), [23_135_851_162.0, -1.5]);
    assert!(best(f64::MIN, f64::MAX).is_sorted_by(|one, other| one > other));
}

#[test]
fn seeds_give_varied_grids_whatever_the_order_of_the_list() {
    let words = Dice(3).case(&['a', 'b', 'c', 'd', 'e'], (4, 4), true, 0, 150).words;
    let first = |seed| Squares::new(&words, 4).seed(seed).first().unwrap();
    let best = |seed| Squares::new(&words, 4).seed(seed).best(1, |_| 1.0).remove(0).rows;
    for grids in [(0..40).map(first).collect_vec(), (0..40).map(best).collect_vec()] {
        assert!(grids.iter().map(|rows| &rows[0]).unique().count() > 30);
        assert_eq!(grids.iter().map(|rows| &rows[0][..1]).unique().count(), 5);
    }
    assert_eq!(Squares::new(words.iter().rev(), 4).seed(1).first().unwrap(), first(1));
}

#[test]
fn columns_are_made_of_whole_letters() {
    assert_eq!(columns(&["e\u{301}a", "가🇦🇧"]), ["e\u{301}가", "a🇦🇧"]);
    assert_eq!(columns(&["a", "bcd", "ef"]), ["abe", "cf", "d"]);
    assert!(columns::<&str>(&[]).is_empty());
}

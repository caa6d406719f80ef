//! Every way of asking gives what the oracle gives.

use crate::testing::seeded;
use crate::testing::word_oracle::{Case, Dice, count_ascii_rectangles, letters, widen};
use gridperm::perm::Shard;
use gridperm::smallest_word_square;
use gridperm::square::{ConstraintError, Finder, Rectangles, Squares};
use itertools::Itertools;
use proptest::prelude::*;

fn check(case: &Case) -> usize {
    let expected = case.solve();
    let outcome = match case.is_word_square {
        true => check_finder(Squares::new(&case.words, case.rows), case, &expected),
        false => check_finder(Rectangles::new(&case.words, case.rows, case.cols), case, &expected),
    };
    assert!(outcome.is_ok() || expected.is_empty(), "{outcome:?} for {case:?}");
    expected.len()
}

fn check_finder<Shape: Clone>(
    finder: Finder<'_, Shape>,
    case: &Case,
    expected: &[Vec<String>],
) -> Result<(), ConstraintError> {
    let finder = finder.allow_repeats(case.repeats).pattern(&case.pattern)?;
    let finder = case.required.iter().try_fold(finder, |finder, word| finder.containing(word))?;
    assert_eq!(finder.clone().into_iter().collect_vec(), expected, "{case:?}");
    assert_eq!(finder.clone().count(), expected.len() as u64, "{case:?}");
    assert_eq!(finder.clone().first().as_ref(), expected.first());

    assert_eq!(sorted_from_shards(&finder), expected);
    if case.rows > case.cols {
        let finder = finder.clone().any_order();
        assert_eq!(sorted_from_shards(&finder), expected, "{case:?}");
        let mut listed = finder.clone().into_iter().collect_vec();
        assert_eq!(
            (finder.clone().first().as_ref(), finder.count()),
            (listed.first(), listed.len() as u64)
        );
        listed.sort_by_cached_key(|rows| letters_of(rows));
        assert_eq!(listed, expected);
    }

    #[cfg(feature = "rayon")]
    {
        assert_eq!(finder.clone().par_first().as_ref(), expected.first());
        let listed = std::sync::Mutex::new(Vec::new());
        finder.clone().par_for_each(|rows| listed.lock().unwrap().push(rows.join(" ")));
        let listed = listed.into_inner().unwrap().into_iter().sorted();
        itertools::assert_equal(listed, expected.iter().map(|rows| rows.join(" ")).sorted());
        assert_eq!(finder.par_count(), expected.len() as u64, "{case:?}");
    }
    Ok(())
}

fn letters_of(rows: &[String]) -> Vec<String> {
    rows.iter().flat_map(|row| letters(row)).map(String::from).collect()
}

/// The grids of two shards, each of which must count what it lists.
fn sorted_from_shards<Shape: Clone>(finder: &Finder<'_, Shape>) -> Vec<Vec<String>> {
    let mut grids = Vec::new();
    for index in 0..2 {
        let shard = finder.clone().shard(Shard::new(index, 2).unwrap());
        let before = grids.len();
        shard
            .clone()
            .for_each(|rows| grids.push(rows.iter().map(|&row| row.to_owned()).collect_vec()));
        assert_eq!(shard.count(), (grids.len() - before) as u64);
    }
    grids.sort_by_cached_key(|rows| letters_of(rows));
    grids
}

fn check_both_rules(case: Case) -> usize {
    check(&case);
    check(&Case { repeats: true, ..case })
}

fn all_words(len: usize) -> Vec<String> {
    (0..len).map(|_| "ab".chars()).multi_cartesian_product().map(String::from_iter).collect()
}

#[test]
fn the_smallest_square_is_the_best_ordered_choice_of_entries() {
    for (len, entries) in [1, 2, 3].into_iter().cartesian_product(0..=5) {
        for mut words in all_words(len).into_iter().combinations_with_replacement(entries) {
            words.reverse();
            let is_square = |rows: &Vec<String>| {
                (0..len).all(|r| (0..len).all(|c| rows[r].as_bytes()[c] == rows[c].as_bytes()[r]))
            };
            let expected = words.iter().cloned().permutations(len).filter(is_square).min();
            assert_eq!(smallest_word_square(&words, len), expected, "{words:?}");
        }
    }
}

#[test]
fn every_list_over_two_letters() {
    for words in all_words(3).into_iter().powerset() {
        check_both_rules(Case::new(words.clone(), (3, 3), true));
        check_both_rules(Case::new(words, (3, 3), false));
    }
    for words in (0..=6).flat_map(|n| all_words(2).into_iter().combinations_with_replacement(n)) {
        check_both_rules(Case::new(words, (2, 2), false));
    }
}

#[test]
fn dense_lists_where_repeats_abound() {
    let mut dice = Dice(1);
    for doubled in [0, 3, 10] {
        let mut words = all_words(4);
        words.retain(|_| dice.below(4) > 0);
        words.extend_from_within(..doubled.min(words.len()));
        assert!(check_both_rules(Case::new(words.clone(), (4, 4), true)) > 50);
        assert!(check_both_rules(Case::new(words, (4, 4), false)) > 500);
    }
}

#[test]
fn more_rows_than_fit_the_stack() {
    let case = Dice(3).case(&['a', 'b', 'c'], (11, 2), false, 2, 12);
    assert!(check_both_rules(case) > 1);
}

#[test]
fn lists_longer_than_a_vector() {
    let mut dice = Dice(2);
    let letters = ('a'..='f').collect_vec();
    let mut flat = dice.case(&letters, (2, 5), false, 0, 600);
    flat.words.retain(|word| word.len() == 5);
    flat.words
        .extend(["aa", "ab", "ac", "ba", "bf", "cc", "de", "ea", "fb", "fb"].map(String::from));
    assert!(check_both_rules(flat) > 50);
    assert!(check_both_rules(dice.case(&letters[..5], (4, 4), true, 0, 50)) > 100);
    assert!(check_both_rules(dice.case(&letters[..2], (9, 9), true, 2, 15)) > 1);
}

/// Large enough that the last rows' shortlists span several vectors.
#[test]
fn counting_in_bulk() {
    let mut dice = Dice(4);
    let letters = ('a'..='z').chain('A'..='H').collect_vec();
    for (size, alphabet, loose) in
        [((3, 3), 34, 650), ((4, 4), 8, 120), ((4, 3), 12, 160), ((5, 5), 3, 25)]
    {
        let mut words = dice.case(&letters[..alphabet], size, false, 2, loose).words;
        for (repeats, distinct) in [(true, false), (false, false), (false, true)] {
            if distinct {
                words = words.into_iter().unique().collect();
            }
            let expected = count_ascii_rectangles(&words, size, repeats);
            assert!(expected > 100, "{size:?}");
            let grids = Rectangles::new(&words, size.0, size.1).allow_repeats(repeats);
            let mut listed = 0;
            grids.clone().for_each(|_| listed += 1);
            assert_eq!((grids.count(), listed), (expected, expected), "{size:?}");
        }
    }
}

/// With two rows, the shortlists hold nearly every word, so they fill more than a chunk of 512.
#[test]
fn counting_without_repeats_across_chunks() {
    let mut dice = Dice(6);
    let letters = ('a'..='z').chain('A'..='H').collect_vec();
    for (size, alphabet, loose) in [((2, 2), 34, 500), ((2, 5), 4, 1000)] {
        let words = dice.case(&letters[..alphabet], size, false, 0, loose).words;
        let words = words.into_iter().unique().collect_vec();
        assert!(words.len() > 576);
        let expected = count_ascii_rectangles(&words, size, false);
        assert_eq!(Rectangles::new(&words, size.0, size.1).count(), expected, "{size:?}");
    }
}

/// Here some nodes have a set of the whole alphabet, and others search their children's letters.
#[test]
fn hundreds_of_letters() {
    let mut dice = Dice(5);
    for (size, is_word_square) in [((3, 3), true), ((4, 4), true), ((2, 3), false), ((4, 4), false)]
    {
        let mut case = dice.case(&['a', 'b', 'c', 'd', '가', '힣'], size, is_word_square, 3, 20);
        widen(&mut case, 300);
        assert!(check_both_rules(case) > 2);
    }
}

#[test]
fn sizes_on_both_sides_of_each_threshold() {
    let mut dice = Dice(3);
    let letters = ('a'..='h').collect_vec();
    let sizes =
        [(8, 3), (3, 8), (3, 9), (9, 3), (10, 10), (16, 2), (17, 2), (2, 32), (2, 33), (13, 13)];
    for size in sizes {
        assert!(check_both_rules(dice.case(&letters, size, false, 2, 3)) > 1);
    }
    for side in 6..=14 {
        assert!(check_both_rules(dice.case(&letters, (side, side), true, 3, 9)) > 2);
    }
}

#[test]
fn every_list_of_letters_that_start_alike() {
    let alphabet = ["e", "e\u{301}", "가"];
    let words = alphabet.iter().cartesian_product(alphabet).map(|(a, b)| format!("{a}{b}"));
    for words in words.powerset() {
        check_both_rules(Case::new(words.clone(), (2, 2), true));
        check_both_rules(Case::new(words, (2, 2), false));
    }
}

#[test]
fn words_that_differ_only_far_from_their_start() {
    for start in ["a", "я", "मा"].map(|letter| letter.repeat(70)) {
        let mut words = ["ba", "ab", "bb", "ab", "aa"].map(|end| format!("{start}{end}")).to_vec();
        words.extend([letters(&start)[0], "a", "b"].map(String::from));
        assert_eq!(check_both_rules(Case::new(words, (1, 72), false)), 4);
    }
}

pub fn any_case() -> impl Strategy<Value = Case> {
    let alphabets = ["ab", "abc", "0123", "@\u{7f}\u{80}", "eéèz", "аея", "a가🂡"];
    // Letters that start with another letter, and letters that join when side by side.
    let clusters = ["ee\u{301}가", "ममालाभ", "क्षकक्", "🇦🇧🇦a", "👩👩‍🚀\u{1112}\u{1161}"];
    let alphabet = proptest::sample::select([&alphabets[..], &clusters].concat());
    let widths = proptest::sample::select(vec![0, 0, 0, 64, 65, 90]);
    let shape = (1..=5usize, 1..=4usize, 0..3);
    (alphabet, widths, shape, 0..4usize, 0..7usize, any::<u64>()).prop_map(
        |(alphabet, width, (rows, cols, kind), planted, loose, seed)| {
            let size = if kind == 0 { (rows, cols) } else { (rows, rows) };
            let letters = letters(alphabet);
            let mut case =
                Dice(seed).case(&letters, size, kind == 1, planted, loose.min(14 - 2 * rows));
            widen(&mut case, width);
            case
        },
    )
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_list(case in any_case()) {
        check_both_rules(case);
    }

    /// The constraints are drawn from a solution, so that many of them can hold at once.
    #[test]
    fn constraints_that_a_grid_meets(mut case in any_case(), blanks in 1..6usize, seed: u64) {
        let mut dice = Dice(seed);
        case.repeats = true;
        let grids = case.solve();
        prop_assume!(!grids.is_empty());
        let grid = grids[dice.below(grids.len())].iter().map(|row| letters(row)).collect_vec();
        for row in &grid {
            let cells = row.iter().map(|&letter| if dice.below(blanks) == 0 { letter } else { "." });
            case.pattern.push(cells.collect());
        }
        let columns = (0..case.cols).map(|col| grid.iter().map(|row| row[col]).collect());
        let lines = grid.iter().map(|row| row.concat()).chain(columns);
        case.required = lines.filter(|line| dice.below(2) == 0 && case.words.contains(line)).collect();
        check_both_rules(case);
    }

    #[test]
    fn any_constraints(mut case in any_case(), fixed in 0..4usize, required in 0..3, seed: u64) {
        prop_assume!(!case.words.is_empty());
        let mut dice = Dice(seed);
        let mut cells = vec![vec!["."; case.cols]; case.rows];
        for _ in 0..fixed {
            let letter = letters(&case.words[dice.below(case.words.len())])[0];
            cells[dice.below(case.rows)][dice.below(case.cols)] = letter;
        }
        case.pattern = cells.iter().map(|row| row.concat()).collect();
        case.required = (0..required).map(|_| case.words[dice.below(case.words.len())].clone()).collect();
        check_both_rules(case);
    }
}

//! What only a unit test can reach: each vector level, and the lowered thresholds of test builds.

use super::{Finder, Rectangles, Squares};
use crate::testing::word_oracle::{Case, Dice, widen};

/// Checks the count and the list against `expected`.
fn check(case: &Case, expected: &[Vec<String>]) {
    fn check_finder<GridKind: Clone>(
        all: Finder<'_, GridKind>,
        case: &Case,
        expected: &[Vec<String>],
    ) {
        let all = all.allow_repeats(case.repeats);
        let finder = case.required.iter().try_fold(all, |all, word| all.containing(word)).unwrap();
        assert_eq!(finder.clone().count(), expected.len() as u64, "{case:?}");
        assert_eq!(finder.clone().first().as_ref(), expected.first(), "{case:?}");
        assert_eq!(Vec::from_iter(finder), expected, "{case:?}");
    }
    match case.is_word_square {
        true => check_finder(Squares::new(&case.words, case.rows), case, expected),
        false => check_finder(Rectangles::new(&case.words, case.rows, case.cols), case, expected),
    }
}

#[test]
fn every_vector_level_agrees_with_the_oracle() {
    let mut dice = Dice(1);
    let letters = ['!', '0', '9', 'A', 'Z', '`'];
    let shapes = [(4, 4, true, 90), (7, 7, true, 9), (4, 4, false, 40), (2, 9, false, 10)];
    for (rows, cols, is_word_square, loose) in shapes {
        for (alphabet, repeats) in [(0, false), (0, true), (64, true), (65, false)] {
            let mut case = dice.case(&letters, (rows, cols), is_word_square, 2, loose);
            widen(&mut case, alphabet);
            case.repeats = repeats;
            let expected = case.solve();
            crate::simd::at_every_level(|| check(&case, &expected));
        }
    }
}

/// Test builds test the letters of only one required word, so the others rely on counting.
#[test]
fn required_words_whose_letters_are_not_tested() {
    let mut dice = Dice(2);
    let shapes = [(3, 3, true), (3, 3, false), (2, 4, false), (4, 2, false)];
    for (rows, cols, is_word_square) in shapes {
        for repeats in [false, true].repeat(20) {
            let mut case = dice.case(&['a', 'b', 'c'], (rows, cols), is_word_square, 2, 6);
            case.repeats = repeats;
            case.required = case.words[case.words.len() - rows - 1..].to_vec();
            case.required.remove(dice.below(rows + 1));
            check(&case, &case.solve());
        }
    }
}

/// Test builds decline all but small counts of two rows, so these cases fall on both sides.
#[test]
fn counting_one_upper_word_at_a_time() {
    let mut dice = Dice(3);
    for (rows, cols) in [(2, 2), (2, 4), (3, 3), (3, 4), (4, 4)].repeat(5) {
        let mut case = dice.case(&['a', 'b', 'c'], (rows, cols), false, 1, 14);
        for (repeats, distinct) in [(true, false), (false, false), (false, true)] {
            if distinct {
                case.words.sort();
                case.words.dedup();
            }
            case.repeats = repeats;
            let expected = case.solve();
            crate::simd::at_every_level(|| check(&case, &expected));
        }
    }
}

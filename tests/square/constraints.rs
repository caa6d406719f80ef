//! A constraint that cannot fit says why.

use crate::testing::seeded;
use crate::testing::word_oracle::{Case, Dice, letters};
use gridperm::square::{ConstraintError, Finder, Rectangles, Squares};
use itertools::Itertools;
use proptest::prelude::*;

const WORDS: [&str; 7] = ["bat", "are", "ten", "bit", "ice", "at", "be"];

fn why<Shape>(outcome: Result<Finder<'_, Shape>, ConstraintError>) -> String {
    outcome.err().expect("it cannot fit").to_string()
}

#[test]
fn patterns_that_cannot_fit() {
    let with = |rows: &[&str]| why(Squares::new(&WORDS, 3).pattern(rows));
    assert_eq!(with(&["..."; 4]), "the pattern has more rows than the grid's 3");
    assert_eq!(with(&["...", ".."]), "row 2 of the pattern is 2 wide, but the grid is 3");
    assert!(with(&[".a.", "i.."]).ends_with("row 2, column 1 and row 1, column 2"));
    assert_eq!(with(&["B??"]), "no word of the list matches \"B..\", which the pattern asks for");
    assert!(with(&["\u{1b}.."]).contains("\"\\u{1b}..\""));
    assert!(why(Rectangles::new(&WORDS, 2, 3).pattern(["t.."])).contains("\"t.\""));
}

#[test]
fn words_that_cannot_fit() {
    let squares = Squares::new(&WORDS, 3);
    let with = |word| why(squares.clone().containing(word));
    assert_eq!(with("at"), "\"at\" has 2 letters, so it cannot fit a 3 x 3 grid");
    assert_eq!(with("BAT"), "\"BAT\" is not in the list, but \"bat\" is");
    assert_eq!(with("cat"), "\"cat\" is not in the list");
    assert_eq!(
        why(Rectangles::new(&WORDS, 4, 3).containing("bat")),
        "the list has no word of length 4"
    );

    let no_place = "\"ice\" disagrees with the pattern wherever it is put";
    assert_eq!(why(squares.clone().pattern(["bat"]).unwrap().containing("ice")), no_place);
    assert_eq!(why(squares.clone().containing("ice").unwrap().pattern(["bat"])), no_place);

    let four = WORDS[..4].iter().try_fold(squares, |squares, word| squares.containing(word));
    assert_eq!(why(four), "the grid has room for only 3 words of 3 letters");
}

#[test]
fn messages_count_and_show_whole_letters() {
    let words = ["माला", "लाभ"];
    let squares = Squares::new(&words, 2);
    let with = |rows: &[&str]| why(squares.clone().pattern(rows));
    assert_eq!(with(&["मा"]), "row 1 of the pattern is 1 wide, but the grid is 2");
    assert!(with(&["म."]).contains("\"म.\""));
    assert!(with(&[".भा"]).contains("\".भा\""));
    assert!(with(&[".ला", "ल."]).starts_with("a square reads the same"));
    assert!(why(squares.clone().containing("मालामा")).contains("has 3 letters"));
    assert_eq!(squares.pattern(["मा."]).unwrap().containing("लाभ").unwrap().count(), 1);
}

#[test]
fn a_longer_word_does_not_pass_for_one_that_fits() {
    let words = ["at", "e\u{301}te\u{301}"];
    let no_match = ConstraintError::NoMatch { pattern: "e\u{301}.".to_owned() };
    assert_eq!(Squares::new(&words, 2).pattern(["e\u{301}."]).err(), Some(no_match));
    let no_words = ConstraintError::NoWords { letters: 4 };
    assert_eq!(Rectangles::new(&words, 4, 2).containing("at").err(), Some(no_words));
}

#[test]
fn only_the_grid_with_no_rows_and_no_columns_needs_no_word() {
    assert_eq!(Squares::new(&WORDS, 0).pattern([""; 0]).unwrap().count(), 1);
    let no_words = ConstraintError::NoWords { letters: 0 };
    assert_eq!(Rectangles::new(&["", "at"], 0, 2).containing("at").err(), Some(no_words));
}

#[test]
fn a_later_pattern_replaces_an_earlier_one() {
    let squares = Squares::new(&WORDS, 3).pattern(["bat"]).unwrap().pattern([" _i_\r"]).unwrap();
    assert_eq!(squares.first().unwrap(), ["bit", "ice", "ten"]);
}

/// A list that has a word for some rows of each generated pattern, and none for others.
const SMALL_WORDS: [&str; 9] = ["aab", "aba", "abb", "baa", "bab", "bba", "bbb", "ata", "tab"];

/// Why the docs say that a pattern for a 3 x 3 rectangle is refused, if they do.
fn expected_error(pattern: &[String]) -> Option<ConstraintError> {
    let mut cells = pattern.iter().map(|row| letters(row)).collect_vec();
    if cells.len() > 3 {
        return Some(ConstraintError::TooManyRows { rows: 3 });
    }
    if let Some(row) = cells.iter().position(|row| row.len() != 3) {
        return Some(ConstraintError::RowLength { row, found: cells[row].len(), cols: 3 });
    }
    cells.resize(3, vec!["."; 3]);
    let columns = (0..3).map(|col| cells.iter().map(|row| row[col]).collect_vec());
    let is_matched = |slot: &Vec<&str>| {
        let agrees = |(fixed, letter): (&&str, &str)| *fixed == "." || *fixed == letter;
        SMALL_WORDS.iter().any(|word| slot.iter().zip(letters(word)).all(agrees))
    };
    let unmatched = cells.iter().cloned().chain(columns).find(|slot| !is_matched(slot))?;
    Some(ConstraintError::NoMatch { pattern: unmatched.concat() })
}

#[test]
fn any_pattern_is_obeyed_or_refused_for_its_reason() {
    let mut case = Case::new(SMALL_WORDS.map(String::from).to_vec(), (3, 3), false);
    case.repeats = true;
    let mut dice = Dice(1);
    let mut outcomes = Vec::new();
    let cells = [".", ".", ".", "?", "?", "_", "_", "a", "a", "b", "b", "t", "e\u{301}"];
    for _ in 0..600 {
        let height = dice.below(5);
        let row = |_| {
            let width = [3, dice.below(5)][usize::from(dice.below(10) == 0)];
            (0..width).map(|_| cells[dice.below(cells.len())]).collect::<String>()
        };
        let pattern = (0..height).map(row).collect_vec();
        case.pattern = pattern.iter().map(|row| row.replace(['?', '_'], ".")).collect();
        let expected = expected_error(&case.pattern).map_or_else(|| Ok(case.solve()), Err);
        let finder = Rectangles::new(&SMALL_WORDS, 3, 3).allow_repeats(true).pattern(&pattern);
        assert_eq!(finder.map(Vec::from_iter), expected, "{pattern:?}");
        outcomes.push(match expected {
            Ok(grids) if grids.is_empty() || height == 0 => continue,
            Ok(_) => None,
            Err(error) => Some(std::mem::discriminant(&error)),
        });
    }
    // Patterns that leave some grids, and each of the three reasons, are all common.
    let counts = outcomes.into_iter().counts();
    assert!(counts.len() == 4 && counts.values().all(|&count| count >= 30), "{counts:?}");
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn any_text_is_a_pattern_or_an_error(rows in prop::collection::vec(r"[^\s\p{C}]{0,4}", 0..5)) {
        let dotted = rows.iter().map(|row| row.replace(['?', '_'], ".")).collect_vec();
        let error = Rectangles::new(&SMALL_WORDS, 3, 3).pattern(&dotted).err();
        prop_assert_eq!(error, expected_error(&dotted));
    }
}

//! A constraint that cannot fit says why.

use crate::testing::seeded;
use crate::testing::word_oracle::letters;
use gridperm::square::{ConstraintError, Finder, Rectangles, Squares};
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
fn a_later_pattern_replaces_an_earlier_one() {
    let squares = Squares::new(&WORDS, 3).pattern(["bat"]).unwrap().pattern([" _i_\r"]).unwrap();
    assert_eq!(squares.first().unwrap(), ["bit", "ice", "ten"]);
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn any_pattern_is_obeyed_or_refused(rows in prop::collection::vec(r"[.?bate]{3}|\PC{0,4}", 0..5)) {
        if let Ok(finder) = Rectangles::new(&WORDS, 3, 3).allow_repeats(true).pattern(&rows) {
            for grid in finder {
                let mut cells = rows.iter().zip(&grid).flat_map(|(p, row)| letters(p.trim()).into_iter().zip(letters(row)));
                prop_assert!(cells.all(|(fixed, letter)| fixed == letter || ".?_".contains(fixed)));
            }
        }
    }
}

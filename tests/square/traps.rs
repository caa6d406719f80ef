//! Inputs that defeat a careless solver.

use crate::testing::on_a_small_stack;
use crate::testing::word_oracle::{Case, Dice};
use gridperm::perm::{GaveUp, Limits};
use gridperm::smallest_word_square;
use gridperm::square::{Rectangles, Squares};
use std::sync::Mutex;

#[test]
fn copies_of_a_word_are_not_searched_apart() {
    let mut words = vec!["a".repeat(30); 29];
    assert_eq!(smallest_word_square(&words, 30), None);
    words.push("b".repeat(30));
    assert_eq!(smallest_word_square(&words, 30), None);
    words.push("a".repeat(30));
    assert_eq!(Squares::new(&words, 30).count(), 1);
}

#[test]
fn a_very_long_word_needs_no_stack() {
    let words = ["a".repeat(2000)];
    on_a_small_stack(|| {
        let squares = Squares::new(&words, 2000).allow_repeats(true);
        assert_eq!(squares.clone().first(), Some(vec![words[0].clone(); 2000]));
        assert_eq!(squares.count(), 1);
        assert_eq!(Rectangles::new(&words, 2000, 2000).allow_repeats(true).count(), 1);
    });
}

#[test]
fn the_vector_kernels_fit_a_small_stack() {
    let case = Dice(1).case(&['a', 'b', 'c'], (4, 4), false, 1, 20);
    let words = &case.words;
    let counts = || [Squares::new(words, 4).count(), Rectangles::new(words, 4, 4).count()];
    let expected = [true, false]
        .map(|is_word_square| Case { is_word_square, ..case.clone() }.solve().len() as u64);
    assert_eq!(on_a_small_stack(counts), expected);
}

#[test]
fn impossible_and_empty_sizes() {
    let words = ["ab", "", "a", "b"];
    let max = usize::MAX;
    assert_eq!(smallest_word_square(&words, max), None);
    assert_eq!(smallest_word_square(&words, 0), Some(vec![]));
    assert_eq!(smallest_word_square::<&str>(&[], 0), Some(vec![]));
    assert_eq!(Rectangles::new(&words, 0, 0).count(), 1);
    for (rows, cols) in [(0, 2), (2, 0), (0, max), (max, 0), (max, 2), (2, max), (max, max)] {
        let rectangles = Rectangles::new(&words, rows, cols).allow_repeats(true);
        assert_eq!((rectangles.clone().first(), rectangles.count()), (None, 0));
    }
    assert!(Rectangles::new(&words, max, 2).pattern(["a."]).is_err());
}

#[test]
fn the_first_row_may_spell_none() {
    let words = ["ZZZZ", "OXXX", "NONE", "EXXX", "NXXX"];
    assert_eq!(smallest_word_square(&words, 4).unwrap(), ["NONE", "OXXX", "NXXX", "EXXX"]);
}

#[test]
fn words_are_trimmed_and_measured_in_letters() {
    let words = ["\u{feff}où\r", " ùa\u{a0}", "oùa", "o", "é"];
    assert_eq!(smallest_word_square(&words, 2).unwrap(), ["où", "ùa"]);
}

#[test]
fn a_vowel_sign_shares_the_cell_of_its_consonant() {
    let words = ["लाभ", "माला"];
    assert_eq!(Vec::from_iter(Squares::new(&words, 2)), [["माला", "लाभ"]]);
    assert_eq!(smallest_word_square(&words, 3), None);
}

#[test]
fn ascii_characters_may_be_part_of_a_letter() {
    for letter in ["e\u{301}", "e\u{301}\u{302}\u{303}", "\r\n"] {
        let words = [format!("a{letter}a"), format!("aa{letter}")];
        let list = [&words[0], &words[1], "a", letter];
        let row = |cols| Rectangles::new(&list, 1, cols).pattern([&words[0]]).is_ok();
        // White space is trimmed from a word of one letter.
        assert_eq!(row(3), letter != "\r\n");
        assert!(Squares::new(&list, 3).containing(&words[0]).is_ok());
        assert!(Squares::new(&list, 4).containing(&words[0]).is_err());
    }
    let words = ["a\r\na", "aaaa"];
    assert_eq!(Squares::new(&words, 4).allow_repeats(true).count(), 1);
}

#[test]
fn the_order_is_by_letter_and_not_by_byte() {
    let words = ["e\u{301}가", "e가", "가가"];
    assert!(words[0] < words[1]);
    assert_eq!(smallest_word_square(&words, 2).unwrap(), ["e가", "가가"]);
}

/// A table of letters times nodes would take tens of gigabytes here.
#[test]
fn thousands_of_letters() {
    let syllables: Vec<_> = ('가'..='힣').collect();
    let case = Dice(1).case(&syllables, (4, 4), true, 1, 50_000);
    let planted = &case.words[100_000..];
    assert!(Squares::new(&case.words, 4).into_iter().any(|square| square == planted));
}

#[test]
fn limits_and_progress_reach_the_driver() {
    let words = Dice(1).case(&['a', 'b', 'c'], (7, 7), false, 0, 1000).words;
    let limited = Rectangles::new(&words, 7, 7).within(Limits::new().steps(100));
    assert_eq!(limited.clone().count(), Err(GaveUp::Steps));
    assert_eq!(limited.into_iter().last(), Some(Err(GaveUp::Steps)));

    let done = Mutex::new(0.0);
    let squares = Squares::new(&["on", "no"], 2);
    assert_eq!(squares.on_progress(|fraction| *done.lock().unwrap() = fraction).count(), 2);
    assert_eq!(done.into_inner().unwrap(), 1.0);
}

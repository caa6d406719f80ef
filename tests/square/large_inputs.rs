//! Sizes that only linear code finishes, and limits that hold on large lists.

use crate::testing::word_oracle::Dice;
use gridperm::perm::{GaveUp, Limits, Shard};
use gridperm::square::{ConstraintError, Rectangles, Squares};
use itertools::Itertools;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

const LONG: usize = 100_000;

/// This many different letters.
fn ideographs(count: usize) -> Vec<String> {
    ('\u{20000}'..).take(count).map(String::from).collect()
}

#[test]
fn a_full_pattern_on_a_large_grid() {
    let side = 700;
    let row = |at| format!("{}b{}", "a".repeat(at), "a".repeat(side - 1 - at));
    let rows = (0..side).map(row).collect_vec();
    assert_eq!(Squares::new(&rows, side).pattern(&rows).unwrap().count(), 1);
    let grids = Rectangles::new(&rows, side, side).allow_repeats(true).pattern(&rows).unwrap();
    let grids = rows.iter().try_fold(grids, |grids, row| grids.containing(row)).unwrap();
    assert_eq!(grids.first().as_ref(), Some(&rows));
}

#[test]
fn one_long_line_with_every_letter_fixed_and_every_word_required() {
    let cells = ideographs(LONG / 2);
    let line = [cells.concat()];
    let words = [&cells[..], &line].concat();
    for (rows, cols, grid) in [(1, cells.len(), &line[..]), (cells.len(), 1, &cells)] {
        let grids = Rectangles::new(&words, rows, cols).pattern(grid).unwrap();
        let grids = words.iter().try_fold(grids, |grids, word| grids.containing(word)).unwrap();
        assert_eq!(Vec::from_iter(grids), [grid]);
    }
}

#[test]
fn a_long_line_that_no_word_matches() {
    let words = ["a".repeat(LONG), "a".into(), "b".into()];
    let pattern = format!("{}.b", "a".repeat(LONG - 2));
    let error = Rectangles::new(&words, 1, LONG).pattern([&pattern]).unwrap_err();
    assert_eq!(error, ConstraintError::NoMatch { pattern });
}

#[test]
fn tall_grids() {
    for row in ["a", "ab"] {
        let columns = row.chars().map(|letter| letter.to_string().repeat(3 * LONG)).collect_vec();
        let rows = vec![row; 3 * LONG];
        let words = columns.iter().map(String::as_str).chain(rows.clone()).collect_vec();
        for repeats in [false, true] {
            let grids = Rectangles::new(&words, rows.len(), row.len()).allow_repeats(repeats);
            let required = grids.clone().containing(&columns[0]).unwrap().containing(row).unwrap();
            for grids in [grids, required] {
                let mut listed = 0;
                grids.for_each(|grid| listed += usize::from(grid == rows));
                assert_eq!(listed, 1);
            }
        }
    }
}

/// The first square of so many short words is sought without an index, unless a setting forbids it.
#[test]
fn the_first_of_a_long_list_keeps_to_the_settings() {
    let alphabet = ('a'..='h').collect_vec();
    let words = Dice(1).case(&alphabet, (4, 4), true, 0, 1000).words;
    let squares = Squares::new(&words, 4);
    let [even, odd] = [0, 1].map(|index| squares.clone().shard(Shard::new(index, 2).unwrap()));
    for squares in [squares.clone(), squares.clone().seed(1), even, odd] {
        assert_eq!(squares.clone().first().unwrap(), squares.into_iter().next().unwrap());
    }
    assert_eq!(squares.within(Limits::new().steps(1)).first(), Err(GaveUp::Steps));
}

/// Below each `b` of the first row, the last may have either letter. So the last row's list doubles
/// with each `b`, and its table must grow again and again.
#[test]
fn a_list_of_candidates_outgrows_its_table() {
    let across =
        itertools::repeat_n(['a', 'b'], 11).multi_cartesian_product().map(String::from_iter);
    let words = across.chain(["aaa", "baa", "bab"].map(String::from)).collect_vec();
    assert_eq!(Rectangles::new(&words, 3, 11).allow_repeats(true).count(), 3_u64.pow(11));
}

#[test]
fn a_huge_count_is_not_one_step() {
    let alphabet = ('a'..='z').collect_vec();
    let words = Dice(1).case(&alphabet, (2, 8), false, 0, 100_000).words;
    let words = words.into_iter().unique().collect_vec();
    let limits = Limits::new().steps(10);
    for repeats in [false, true] {
        let grids = Rectangles::new(&words, 2, 8).allow_repeats(repeats);
        assert_eq!(grids.within(limits).count(), Err(GaveUp::Steps));
    }
}

/// Every column matches most of the list, so the whole index would take tens of gigabytes.
#[test]
fn indexing_notices_the_deadline_and_the_flag() {
    let rows = 40;
    let cols = 1500;
    let mut dice = Dice(1);
    let mut words = dice.case(&['a', 'b'], (rows, rows), false, 0, 25_000).words;
    words.push("a".repeat(cols));
    let mut cells = vec![vec!['.'; cols]; rows];
    for col in (0..cols).flat_map(|col| [col; 2]) {
        cells[dice.below(rows)][col] = 'a';
    }
    let grids = Rectangles::new(&words, rows, cols).allow_repeats(true);
    let grids = grids.pattern(cells.iter().map(String::from_iter)).unwrap();

    let stop = AtomicBool::new(true);
    let cancelled = (Limits::new().cancelled_by(&stop), GaveUp::Cancelled);
    for (limits, reason) in [cancelled, (Limits::new().deadline(Instant::now()), GaveUp::Deadline)]
    {
        let grids = grids.clone().within(limits);
        assert_eq!(grids.clone().count(), Err(reason));
        assert_eq!(grids.clone().first(), Err(reason));
        assert_eq!(Vec::from_iter(grids), [Err(reason)]);
    }
}

#[test]
fn a_pattern_that_was_not_checked_in_time_still_finds_nothing() {
    let words = Dice(1).case(&['a', 'b'], (20, 20), false, 0, 25_000).words;
    let pattern = [format!("{}c", "a".repeat(19))];
    let stop = AtomicBool::new(true);
    let stopped = Squares::new(&words, 20).within(Limits::new().cancelled_by(&stop));
    let unchecked = stopped.pattern(pattern).unwrap();
    assert_eq!(unchecked.within(Limits::new()).count(), Ok(0));
}

#[test]
fn constraints_check_against_the_whole_list_even_past_the_limits() {
    let words = Dice(1).case(&['a', 'b'], (20, 20), false, 0, 25_000).words;
    let stop = AtomicBool::new(true);
    let stopped = Squares::new(&words, 20).within(Limits::new().cancelled_by(&stop));
    let word = "c".repeat(20);
    let error = stopped.clone().containing(&word).unwrap_err();
    assert_eq!(error, ConstraintError::NotInList { word, other_case: None });
    let required = stopped.clone().containing(&words[0]).unwrap();
    assert_eq!(required.count(), Err(GaveUp::Cancelled));
    assert_eq!(stopped.pattern([&words[0]]).unwrap().count(), Err(GaveUp::Cancelled));
}

/// Sorting or indexing the list would take memory for each of its words.
#[test]
fn constraints_leave_the_list_for_the_answer_to_index() {
    let stop = AtomicBool::new(true);
    let limits = Limits::new().cancelled_by(&stop);
    for alphabet in [['a', 'b', 'c', 'd'], ['ı', 'i', 'ş', 'ğ']] {
        let words = Dice(1).case(&alphabet, (10, 10), false, 0, 2 * LONG).words;
        let word = &words[words.len() - 2];
        for limits_come_first in [false, true] {
            let squares = Squares::new(&words, 10);
            let squares = squares.within(if limits_come_first { limits } else { Limits::new() });
            let mut constrained = None;
            let memory = allocation_counter::measure(|| {
                constrained = Some(squares.containing(word).unwrap().pattern([word]).unwrap());
            });
            assert!(memory.bytes_max < 2 * words.len() as u64, "{memory:?}");
            assert_eq!(constrained.unwrap().within(limits).count(), Err(GaveUp::Cancelled));
        }
    }
}

/// Each column has its own blanks and no match, so a full check tries most words on most columns.
#[test]
fn a_pattern_too_costly_to_check_is_left_to_the_search() {
    let rows = 60;
    let cols = 1500;
    let mut dice = Dice(1);
    let mut words = dice.case(&['a', 'b'], (rows, rows), false, 0, 25_000).words;
    words.extend(["a", "c"].map(|letter| letter.repeat(cols)));
    let mut cells = vec![vec!['.'; cols]; rows - 1];
    for col in (0..cols).flat_map(|col| [col; 6]) {
        cells[dice.below(rows - 1)][col] = 'a';
    }
    cells.push(vec!['c'; cols]);
    let grids = Rectangles::new(&words, rows, cols).allow_repeats(true);
    let grids = grids.pattern(cells.iter().map(String::from_iter)).unwrap();
    let stop = AtomicBool::new(true);
    let stopped = grids.clone().within(Limits::new().cancelled_by(&stop));
    assert_eq!(stopped.count(), Err(GaveUp::Cancelled));
    assert_eq!(grids.count(), 0);
}

#[test]
fn an_ordinary_pattern_is_checked_against_all_of_a_long_list() {
    let alphabet = ('a'..='z').collect_vec();
    let words = Dice(1).case(&alphabet, (8, 8), false, 0, 4 * LONG).words;
    let rows = (0..8).map(|row| format!("{}{}", ".".repeat(row), "0".repeat(8 - row)));
    let error = Rectangles::new(&words, 8, 8).pattern(rows).unwrap_err();
    assert_eq!(error, ConstraintError::NoMatch { pattern: "0".repeat(8) });
}

use crate::testing::*;
use gridperm::grid::{ParseErrorKind, TextCell};
use gridperm::{Grid, Mask};
use proptest::{prelude::*, sample::select};
use std::assert_matches;
use std::fmt::Debug;

fn error<T: TextCell + Debug>(text: &str) -> String {
    text.parse::<Grid<T>>().unwrap_err().to_string()
}

fn assert_round_trip<T: TextCell + PartialEq + Debug>(grid: &Grid<T>) {
    assert_eq!(grid.to_string().parse::<Grid<T>>().as_ref(), Ok(grid), "{grid}");
}

#[test]
fn files_as_people_save_them() {
    let clean = Grid::from_rows([[false, true, true], [true, false, false]]).unwrap();
    for text in [
        "011\n100",
        "2 3\n.##\n#..\n",
        "2x3\n0 1 1\n1 0 0",
        "\u{feff}2 3\r\n0\t1\t1\r\n1\t0\t0\r\n",
        "2 3\r011\r100\r",
        "\n  \n  011  \n\n  100\u{a0}\n\n",
        "Cheese, 2 days old\n====\n\n2 3\n0, 1, 1\n1, 0, 0",
        "# my map\n2 3\n.##\n#..",
        "Title;;\n2;3;\n;;\n0;1;1\n1;0;0;;\n",
        "\"2\",\"3\"\n\"0\",\"1\",\"1\"\n\"1\",\"0\",\"0\"",
        "0.0,1.0,1.0\n1.00e+00 0E+00 0.0",
        "FALSE,True,true\nTRUE,false,False",
    ] {
        assert_eq!(text.parse(), Ok(clean.clone()), "{text:?}");
        assert_eq!(text.parse(), Ok(clean.mask(|&set| set)), "{text:?}");
    }
}

#[test]
fn a_first_line_of_zeros_and_ones_is_told_from_a_header() {
    let shape = |text: &str| text.parse().map(|mask: Mask| (mask.rows(), mask.cols()));
    assert_eq!(shape("1 1\n0"), Ok((1, 1)));
    assert_eq!(shape("1 1\n0 1"), Ok((2, 2)));
    assert_eq!(shape("1 1"), Ok((1, 2)));
    assert_eq!(shape("1 10\n0000011111"), Ok((1, 10)));
    assert_eq!(shape(&format!("10 1\n{}", "1\n".repeat(10))), Ok((10, 1)));
    assert_eq!(shape("1.0\n0.0"), Ok((2, 1)));
    assert_eq!(shape("1.0,0.0\n0.0,1.0"), Ok((2, 2)));
    assert_eq!(shape(""), Ok((0, 0)));
    assert_eq!(shape("0 5"), Ok((0, 5)));
}

#[test]
fn errors_give_the_line_the_column_and_what_was_expected() {
    let title = "if this line is a title, put the size below it or state `skip_lines`";
    let pad = "to fill short rows, state `pad`";
    let cell = "expected 0, 1, '.' or '#', found";
    for (text, expected) in [
        ("0 1 1\n\n1 2 0", format!("line 3, column 3: {cell} \"2\"")),
        ("é\n01", format!("line 1, column 1: {cell} \"é\"; {title}")),
        ("011\n01\u{1b}", format!("line 2, column 3: {cell} \"\\u{{1b}}\"")),
        ("0,1,1\n0,,1", format!("line 2, column 3: {cell} an empty cell; state `pad` to fill it")),
        ("0,1,1\n,0,1", format!("line 2, column 1: {cell} an empty cell; state `pad` to fill it")),
        ("011\n0 10 1", format!("line 2, column 3: {cell} \"10\"")),
        ("011\n01", format!("line 2, column 3: expected a row of 3 cells, found 2; {pad}")),
        ("0 1 1\n0 1 1 0", format!("line 2, column 7: expected a row of 3 cells, found 4; {pad}")),
        ("2 3\n0111\n011", format!("line 2, column 4: expected a row of 3 cells, found 4; {pad}")),
    ] {
        assert_eq!(error::<bool>(text), expected);
    }
}

#[test]
fn a_header_that_disagrees_is_an_error() {
    let says = "cells, as the header says, found";
    assert_eq!(
        error::<bool>("3 3\n011\n100"),
        format!("line 1, column 1: expected 3 rows of 3 {says} 2 rows of 3")
    );
    assert_eq!(
        error::<bool>("2 3\n011\n100\n111\n000"),
        format!("line 1, column 1: expected 2 rows of 3 {says} 4 rows of 3")
    );
    assert_eq!(
        error::<bool>("2 3"),
        format!("line 1, column 1: expected 2 rows of 3 {says} 0 rows of 0")
    );
    assert!(error::<bool>("3 2\n011\n100").contains("looks swapped"));
    assert!(error::<u8>("3 2\n1 2 3\n4 5 6").contains("looks swapped"));
    for header in ["1000000000 1000000000", "99999999999999999999999 2"] {
        let kind = format!("{header}\n01").parse::<Mask>().unwrap_err().kind;
        assert_matches!(kind, ParseErrorKind::TooLarge(_));
    }
}

#[test]
fn numbers() {
    let clean = Grid::from_rows([[1, -20, 3], [4, 5, 600]]).unwrap();
    for text in ["1 -20 3\n4 5 600", "Heights\n2 3\n  1, -20,   3\n 4, +5, 600,\n"] {
        assert_eq!(text.parse(), Ok(clean.clone()));
    }
    assert_eq!(
        error::<u8>("1 2 3\n1 300 2"),
        "line 2, column 3: expected a number in the range of u8, found \"300\""
    );
    assert!(error::<f64>("1,5;2,5").starts_with("line 1, column 1: expected ';' between cells"));
}

#[test]
fn two_columns_of_numbers_that_could_start_with_a_header() {
    assert!(error::<u8>("2 2\n1 2\n3 4").contains("could be a size header"));
    assert_eq!("2 x 2\n1 2\n3 4".parse::<Grid<u8>>().unwrap().rows(), 2);
    assert_eq!("3 x 2\n2 2\n1 2\n3 4".parse::<Grid<u8>>().unwrap().rows(), 3);
    assert_eq!("3 2\n1 2\n3 4".parse::<Grid<u8>>().unwrap().rows(), 3);
}

#[test]
fn packed_digits_are_not_taken_for_a_column_of_numbers() {
    assert!(error::<u32>("0110\n\n1111 \n").contains("one number or a row of digits"));
    assert_eq!("2 x 1\n11\n10".parse::<Grid<u8>>().unwrap().into_vec(), [11, 10]);
    assert_eq!("11\n7".parse::<Grid<u8>>().unwrap().into_vec(), [11, 7]);
    assert_round_trip(&Grid::from_rows([[11], [10]]).unwrap());
}

#[test]
fn the_closure_says_whether_a_space_is_a_cell() {
    let maze = Grid::parse_with(" # \r\n   \r\n", |c| matches!(c, ' ' | '#').then_some(c)).unwrap();
    assert_eq!(maze, Grid::from_rows([" # ", "   "].map(str::chars)).unwrap());
    for text in ["52 \n34", " 5 2\n 3 4", "Sand\n2 x 2\n5,2\n3,4"] {
        assert_eq!(Grid::parse_with(text, |c| c.to_digit(10)).unwrap().into_vec(), [5, 2, 3, 4]);
    }
}

#[test]
fn the_written_forms_are_pinned() {
    let grid = Grid::from_rows([[2, 2], [0, 1], [30, 4]]).unwrap();
    assert_eq!(grid.to_string(), "3 x 2\n2 2\n0 1\n30 4");
    assert_eq!(grid.mask(|&n| n > 1).to_string(), "##\n..\n##");
    assert_eq!(Mask::new(0, 5).to_string(), "0 x 5");
    for (rows, cols) in EMPTY_SHAPES {
        assert_round_trip(&Grid::from_fn(rows, cols, |_| true));
        assert_round_trip(&Grid::from_fn(rows, cols, |_| 'x'));
        assert_round_trip(&Grid::from_fn(rows, cols, |_| 1.5));
    }
}

fn grids_of<T: Clone + Debug>(cell: impl Strategy<Value = T>) -> impl Strategy<Value = Grid<T>> {
    (1..4_usize, 1..6_usize, proptest::collection::vec(cell, 15)).prop_map(|(rows, cols, cells)| {
        Grid::from_vec(rows, cols, cells[..rows * cols].to_vec()).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn what_is_written_parses_back(numbers in grids_of(0..4_u8), letters in grids_of(select(&['1', '2', '3', ' ', 'x', 'é', '\u{a0}', '、'][..]))) {
        assert_round_trip(&numbers);
        assert_round_trip(&numbers.map(|&n| f64::from(n) / 2.0));
        assert_round_trip(&numbers.map(|&n| n > 1));
        assert_round_trip(&letters);
        let mask = numbers.mask(|&n| n > 1);
        prop_assert_eq!(mask.to_string().parse(), Ok(mask));
    }

    #[test]
    fn any_text_gives_a_grid_or_a_place_within_it(text in "[012.#x é,;\t\"\n\n\u{feff}]{0,24}") {
        match text.parse::<Grid<bool>>() {
            Ok(grid) => assert_round_trip(&grid),
            Err(error) => {
                let line = text.split('\n').nth(error.line - 1).unwrap();
                prop_assert!(error.column <= line.chars().count() + 1);
            }
        }
        text.parse::<Grid<u8>>().iter().for_each(assert_round_trip);
    }
}

//! Sizes, headings and padding, by the default rules and as the caller states them.

use gridperm::Grid;
use gridperm::grid::{GridFormat, Header, ParseErrorKind as Kind, TextCell};
use itertools::Itertools;
use std::assert_matches;
use std::fmt::Debug;

/// The rows as `Display` writes them, with `/` between.
#[track_caller]
fn stated<T: TextCell>(format: GridFormat<T>, text: &str) -> String {
    let grid = format.parse(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let written = grid.to_string();
    written.lines().skip(written.lines().count() - grid.rows()).join("/")
}

#[track_caller]
fn read<T: TextCell>(text: &str) -> String {
    stated(GridFormat::<T>::new(), text)
}

#[track_caller]
fn refusal<T: TextCell + Debug>(text: &str) -> (usize, usize, Kind) {
    let error = text.parse::<Grid<T>>().unwrap_err();
    (error.line, error.column, error.kind)
}

#[test]
fn a_size_in_any_form() {
    assert_eq!(read::<char>("3 3\nabc\ndef\nghi"), "abc/def/ghi");
    assert_eq!(read::<char>("2\nab\ncd"), "ab/cd");
    assert_eq!(read::<u8>("3\n1 2 3\n4 5 6\n7 8 9"), "1 2 3/4 5 6/7 8 9");
    assert_eq!(read::<u8>("2 3\n219\n398"), "2 1 9/3 9 8");
    assert_eq!(read::<char>("type octile\nheight 2\nwidth 3\nmap\nT..\n.@."), "T../.@.");
    assert_eq!(read::<char>("height 1\nwidth 3\nmap\nmap"), "map");
    let raster =
        "NCOLS 2\nNROWS 2\nxllcenter 5.5\nyllcenter 0\ncellsize 30\nNODATA_value -1\n7 -1\n8 9";
    assert_eq!(read::<i16>(raster), "7 -1/8 9");
    for bitmap in ["P1\n3 2\n0 0 1\n1 1 0", "P1\n# a note\n3 2\n0011\n10\n", "P1 3 2\n001110"] {
        assert_eq!(read::<bool>(bitmap), "..#/##.");
    }
}

#[test]
fn a_size_that_the_rows_do_not_bear_out() {
    let wrong = |kind| matches!(kind, Kind::WrongHeader { .. });
    assert!(wrong(refusal::<char>("3 3\nabc\ndef").2));
    // Among characters, two numbers are a size if either is the width.
    assert!(wrong(refusal::<char>("3 4\nabc\ndef").2));
    assert!(wrong(refusal::<char>("4 3\nabc\ndef").2));
    assert_eq!(read::<char>("4 4\nabc\ndef"), "4 4/abc/def");
    assert!(wrong(refusal::<u8>("3\n1 2 3\n4 5 6").2));
    assert!(wrong(refusal::<char>("height 1\nwidth 3\nmap\n...\n...").2));
    assert_matches!(refusal::<bool>("2 3\n011\n100\nEnd"), (4, 1, Kind::Unexpected { .. }));
    assert_matches!(refusal::<bool>("Title\n110\n011"), (1, 1, Kind::FirstLine(_)));
    let miscounted = |header, cells| Kind::WrongHeader { header, found: (1, cells) };
    assert_eq!(refusal::<bool>("P1\n3 2\n00111").2, miscounted((2, 3), 5));
    assert_eq!(refusal::<bool>("P1\n0 0\n01\n1").2, miscounted((0, 0), 3));
}

#[test]
fn what_has_two_readings_is_settled_by_the_header() {
    fn check<T: TextCell + Debug>(text: &str, header: Header, expected: &str) {
        let message = text.parse::<Grid<T>>().unwrap_err().to_string();
        assert!(message.contains("state the `header`"), "{message}");
        assert_eq!(stated(GridFormat::<T>::new().header(header), text), expected);
    }
    check::<char>("3 2\n#@#\n...", Header::WidthFirst, "#@#/...");
    check::<i8>("2 3\n5 0\n0 0\n0 7", Header::WidthFirst, "5 0/0 0/0 7");
    check::<i8>("2 3\n5 0\n0 0\n0 7", Header::None, "2 3/5 0/0 0/0 7");
    check::<i8>("2 2\n1 -1\n0 1", Header::RowsFirst, "1 -1/0 1");
    check::<i8>("3 2\n5 0\n0 0\n0 7", Header::RowsFirst, "5 0/0 0/0 7");
    check::<u8>("1\n5", Header::Side, "5");
    check::<u16>("2199\n3987", Header::None, "2199/3987");
}

#[test]
fn with_a_stated_header_nothing_is_guessed() {
    let format = |header| GridFormat::<u8>::new().header(header);
    assert!(format(Header::None).parse("# a note\n1 2").is_err());
    assert!(format(Header::RowsFirst).parse("A title\n1 2\n3 4").is_err());
    assert!(format(Header::RowsFirst).parse("").is_err());
    assert!(format(Header::Side).parse("1 1\n3").is_err());
    assert_eq!(stated(format(Header::RowsFirst).skip_lines(1), "A title\n1 2\n3 4"), "3 4");
}

#[test]
fn comments_are_passed_over_but_damaged_rows_are_not() {
    assert_eq!(read::<bool>("# a mask\n# of two rows\n0 255\n255 0"), ".#/#.");
    assert_eq!(read::<u8>("# x y z\n1 2 3"), "1 2 3");
    assert_eq!(read::<u8>("# Note:\n1 2 3"), "1 2 3");
    assert_matches!(refusal::<u8>("# 5 6\n1 2 3"), (1, _, Kind::FirstLine(_)));
    assert_eq!(read::<char>("# a b\n#####"), "# a b/#####");
    for text in ["#SE#\n#..#", "# S #\n# . #"] {
        assert_matches!(refusal::<bool>(text), (1, _, Kind::FirstLine(_)));
    }
}

#[test]
fn numpys_names_of_columns_are_a_comment() {
    for names in ["x,y", "x, y", "x\ty", "x1,x2"] {
        let grid: Grid<i32> = format!("# {names}\n5,6\n7,8").parse().unwrap();
        assert_eq!(grid.into_vec(), [5, 6, 7, 8]);
    }
}

#[test]
fn the_search_for_a_size_is_linear() {
    let text = format!("Title{}0 1 1", "\n".repeat(300_000));
    assert_matches!(refusal::<bool>(&text), (1, 1, Kind::FirstLine(_)));
}

#[test]
fn tables_with_headings() {
    for text in [",0,1\n0,5,6\n1,7,8", "\"\",\"V1\",\"V2\"\n\"1\",5,6\n\"2\",7,8"] {
        assert_eq!(read::<u8>(text), "5 6/7 8");
    }
    assert_eq!(read::<u8>("0,1,2\n5,6,7"), "0 1 2/5 6 7");
    assert_eq!(stated(GridFormat::<u8>::new().skip_lines(1), "0,1,2\n5,6,7"), "5 6 7");
    assert_eq!(stated(GridFormat::<u8>::new().skip_cols(1), "\"a, b\",5,6\n,7,8"), "5 6/7 8");
    assert_eq!(stated(GridFormat::<char>::new().skip_cols(2), "1 ab\n2 cd"), "ab/cd");
    let all_skipped = GridFormat::<u8>::new().skip_cols(2).parse("1,2\n3,4");
    assert_matches!(all_skipped.unwrap_err().kind, Kind::Ragged { found: 0, .. });
    for no_names in [",nan,inf\n0,5,6", ",?,?\n0,5,6"] {
        assert!(no_names.parse::<Grid<f32>>().is_err(), "{no_names}");
    }
    assert!(",0,1\n1,0,1".parse::<Grid<bool>>().is_err());
}

#[test]
fn tables_with_headings_and_missing_values() {
    let padded = |text| stated(GridFormat::new().pad(9), text);
    assert_eq!(padded(",0,1\n0,,6\n1,7,8"), "9 6/7 8");
    assert_eq!(padded("\n\tearly may\tjune\n0\t5\t6"), "5 6");
    let no_last_column = ",a,b\n0,5,\n1,7,";
    assert_eq!(padded(no_last_column), "5 9/7 9");
    assert_eq!(refusal::<u8>(no_last_column).2, Kind::Ragged { expected: 2, found: 1 });

    let no_first_cell = ",TRUE\nFALSE,TRUE";
    assert_matches!(refusal::<bool>(no_first_cell), (1, 1, Kind::FirstLine(_)));
    assert_eq!(stated(GridFormat::new().pad(false), no_first_cell), ".#/.#");
    assert_eq!(stated(GridFormat::new().pad(' '), ",ab\nc"), ",ab/c  ");
}

#[test]
fn a_quoted_separator_is_part_of_its_cell() {
    let (line, _, kind) = refusal::<u32>("1,2\n3,\"1,200\"");
    assert!(line == 2 && matches!(kind, Kind::Unexpected { found, .. } if found == "1,200"));
}

#[test]
fn an_empty_field_keeps_its_column() {
    for text in ["\t1\t2\n3\t4\t", "\t1\n2\t", ";1;2\n3;4;5"] {
        let message = text.parse::<Grid<f32>>().unwrap_err().to_string();
        assert!(message.starts_with("line 1, column 1") && message.contains("an empty cell"));
    }
    assert_eq!(refusal::<f32>("1,2,3\n4,5,").2, Kind::Ragged { expected: 3, found: 2 });
    assert_eq!(refusal::<f32>("1,2,3\n,,\n4,5,6"), (2, 1, Kind::EmptyRow));
    assert_eq!(read::<f32>("2,3,\n1,2,3\n,,\n4,5,6"), "1 2 3/4 5 6");
    assert_eq!(read::<f32>(",,\n1,2,3\n4,5,6\n,,"), "1 2 3/4 5 6");
    assert_eq!(stated(GridFormat::new().pad(9), ",1,2\n,,\n3,4,"), "9 1 2/9 9 9/3 4 9");
}

#[test]
fn padding() {
    assert_eq!(stated(GridFormat::new().pad(' '), " ###\n##@\n####\n"), " ###/##@ /####");
    assert_eq!(stated(GridFormat::new().pad(false), "2 x 3\n#\n.#"), "#../.#.");
    assert!(GridFormat::new().pad(false).parse("2 x 2\n#\n.#.").is_err());
    let life = "!Name: two dots\n.O\n\nO\n\n";
    let cell = |c| ".O".find(c);
    let padded = GridFormat::new().pad(0).parse_with(life, cell).unwrap();
    assert_eq!(padded, Grid::from_rows([[0, 1], [0, 0], [1, 0]]).unwrap());
    assert!(Grid::parse_with(life, cell).unwrap_err().to_string().contains("`pad`"));
    assert_eq!(read::<char>("ab\n\ncd"), "ab/cd");

    let vast = "#".repeat(70_000) + &"\n#".repeat(70_000);
    let error = GridFormat::new().pad('.').parse(&vast).unwrap_err();
    assert_matches!(error.kind, Kind::TooLarge(_));
}

#[test]
fn a_mask_has_one_sign_for_set_and_one_for_unset() {
    for (text, column) in [("000\n0.1", 2), ("##.\n.#1", 3), ("0 1 0\n0 255 0", 3)] {
        assert_matches!(refusal::<bool>(text), (2, at, Kind::Unexpected { .. }) if at == column);
    }
    assert_eq!(read::<bool>("1.0 0.0 TRUE\n1 0 false"), "#.#/#..");
    assert_eq!(read::<bool>("1 10\n.#.#.#.#.#"), ".#.#.#.#.#");
    assert_eq!(refusal::<bool>(" #.\n## "), (2, 1, Kind::UnevenIndent));
}

#[test]
fn every_short_packed_row_is_read_if_its_signs_agree() {
    for row in (1..=4).flat_map(|len| (0..len).map(|_| "0.1#3".chars()).multi_cartesian_product()) {
        let has_both = |signs: &str| signs.chars().all(|sign| row.contains(&sign));
        let is_valid = !row.contains(&'3') && !has_both("0.") && !has_both("1#");
        let expected = is_valid.then(|| row.iter().map(|&sign| "1#".contains(sign)).collect_vec());
        let text = String::from_iter(&row);
        // `1.0` is one cell.
        if !text.contains(".0") {
            let found = GridFormat::<bool>::new().header(Header::None).parse(&text);
            assert_eq!(found.ok().map(Grid::into_vec), expected, "{text}");
        }
    }
}

#[test]
fn packed_rows_may_be_quoted() {
    assert_eq!(read::<bool>("\"#..\"\n\".#.\""), "#../.#.");
}

#[test]
fn characters_have_no_title() {
    assert!("Title\nheight 1\nwidth 3\nabc".parse::<Grid<char>>().is_err());
}

#[test]
fn display_writes_no_needless_header() {
    let text = "#.\n.#";
    assert!(text.parse::<Grid<bool>>().unwrap().to_string().lines().eq(text.lines()));
    assert!(text.parse::<Grid<char>>().unwrap().to_string().lines().eq(text.lines()));
}

#[test]
fn numbers_are_exact_and_in_range() {
    assert_eq!(read::<u8>("3.000000000000000000e+00 0.0 2.55e2"), "3 0 255");
    // From 2^53 on, two integers share a float.
    assert_eq!(read::<u64>("0 9007199254740991.0"), "0 9007199254740991");
    for text in ["0 1.5", "0 -1.0", "0 1e30", "0 nan", "0 9007199254740993.0"] {
        assert!(text.parse::<Grid<u64>>().is_err(), "{text}");
    }
    assert!("1e39 1\n2 3".parse::<Grid<f32>>().unwrap_err().to_string().contains("range of f32"));
    assert_eq!(read::<f32>("inf -inf NaN"), "inf -inf NaN");
    assert_eq!(refusal::<u8>("2199\n3987").2, Kind::PackedDigits { rows: 2 });
}

/// The first release wrote a header only above a lone column of numbers, a first row of numbers
/// that is the size of the rest, and a first row of characters that is two numbers.
#[test]
fn what_the_first_release_wrote_opens() {
    for (first, rows) in (0..5).cartesian_product(0..5).cartesian_product(1..6) {
        let grid = Grid::from_fn(rows, 2, |pos| if pos.col == 0 { first.0 } else { first.1 });
        let header = if first == (rows - 1, 2) { format!("{rows} x 2\n") } else { String::new() };
        let text = header.clone() + &grid.iter_rows().map(|row| row.iter().join(" ")).join("\n");
        if header.is_empty() && first == (2, rows - 1) && rows > 1 {
            assert_eq!(GridFormat::new().header(Header::None).parse(&text), Ok(grid));
        } else {
            assert_eq!(text.parse(), Ok(grid), "{text:?}");
        }
    }
    for text in [
        "1\na",
        "2 \nab\ncd",
        "P1 \n3 1\n101",
        "height 1\nwidth  8\n12345678",
        "# ab\n,0,1",
        ",,\n  ",
    ] {
        assert_eq!(text.parse(), Ok(Grid::from_rows(text.lines().map(str::chars)).unwrap()));
    }
}

//! Label images that keep their numbers, and the table of pairs that touch.

use super::*;

/// The first three fields of each row of the table.
fn table(bytes: &[u8], flags: &[&str]) -> Vec<[u64; 3]> {
    let mut out = Vec::new();
    run(bytes, &[flags, &["--numbered", "--min-area", "1"]].concat(), &mut out).unwrap();
    let row = |line: &str| {
        let mut fields = line.split_whitespace();
        [(); 3].map(|()| fields.next().unwrap().parse().unwrap())
    };
    String::from_utf8(out).unwrap().lines().skip(1).map(row).collect()
}

#[test]
fn a_number_is_one_region_even_in_pieces() {
    let picture = draw("1102 1101", &[0_u16, 40_000, 7].map(|value| Luma([value])));
    assert_eq!(table(&png(&picture), &[]), [[7, 1, 4], [40_000, 5, 12]]);
    assert_eq!(table(&png(&picture), &["--background", "7"]), [[0, 2, 6], [40_000, 5, 12]]);
    assert_eq!(saved("numbered", &picture, &["--numbered", "--min-area", "1"]), picture);
}

#[test]
fn text_may_have_a_negative_background() {
    let text = b"0,0,-1\n70000,-1,-1\n";
    assert_eq!(table(text, &["--background", "-1"]), [[0, 2, 6], [70_000, 1, 4]]);
    assert_refused(text, &["--numbered"], &["input", "(0, 2)", "--background"]);
    let save = ["--numbered", "--background", "-1", "--output", "no/such/folder.png"];
    assert_refused(text, &save, &["65535, not -1"]);
}

#[test]
fn pairs_that_touch_are_listed_with_their_borders() {
    let picture = png(&grey("110 220 003", &[0, 5, 7, 9]));
    assert_eq!(table(&picture, &["--contacts"]), [[5, 7, 2]]);
    assert_eq!(table(&picture, &["--contacts", "--diagonals"]), [[5, 7, 2], [7, 9, 0]]);
}

#[test]
fn colours_are_no_numbers() {
    let greys = [BLACK, [1; 3], [2; 3]];
    for picture in [png(&coloured(TOUCHING, &VIRIDIS)), indexed_png(TOUCHING, &greys)] {
        assert_refused(&picture, &["--numbered"], &["grey", "--labels"]);
    }
}

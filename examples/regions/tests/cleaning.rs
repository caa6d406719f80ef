//! Opening and closing, and the picture in colours.

use super::*;
use itertools::Itertools;

#[test]
fn opening_cuts_a_bridge_and_closing_mends_a_crack() {
    let bridged = grey("000000000 011101110 011111110 011101110 000000000", &[0, 255]);
    assert_eq!(areas(&bridged, &[]), [19]);
    assert_eq!(areas(&bridged, &["--open", "1", "--footprint", "square"]), [9, 9]);
    assert_eq!(areas(&bridged, &["--open", "1000000000"]), [0; 0]);

    let cracked = b"##.##\n##.##";
    assert_eq!(areas_in(cracked, &[]).unwrap(), [4, 4]);
    assert_eq!(areas_in(cracked, &["--close", "1"]).unwrap(), [10]);
}

#[test]
fn holes_are_filled_before_opening() {
    let ring = b".....\n.###.\n.#.#.\n.###.\n.....";
    assert_eq!(areas_in(ring, &["--open", "1", "--footprint", "square"]).unwrap(), [9]);
}

#[test]
fn labels_are_not_opened() {
    assert_refused(&png(&numbered(TWO_LABELS)), &["--open", "1"], &["input", "--threshold 0"]);
    assert_refused(b"", &["--numbered", "--close", "1"], &["cannot be used with"]);
}

#[test]
fn each_region_has_its_own_colour() {
    let dots = grey(&"10".repeat(500), &[0, 255]);
    let picture = saved_by("--colours", "colours", &dots, &["--min-area", "1"]).into_rgb8();
    assert!(picture.pixels().step_by(2).all_unique());
    assert!(picture.pixels().enumerate().all(|(col, pixel)| (pixel.0 == BLACK) == (col % 2 == 1)));
}

//! Whole runs, from the flags and the input's bytes to the table and the saved picture.

mod cleaning;
mod numbered_images;

use super::*;
use image::{DynamicImage, ImageBuffer, Luma, LumaA, Pixel, Rgb, Rgba};
use std::io::Cursor;

const TWO_SQUARES: &str = "00000000 01101110 01101110 00001110 00000000";
const TWO_LABELS: &str = "00000000 01102220 01102220 00002220 00000000";
const TOUCHING: &str = "00000000 01112220 01112220 01112220 00000000";
const FLAT: &str = "000 000 000";

const BLACK: [u8; 3] = [0; 3];
const WHITE: [u8; 3] = [255; 3];
const VIRIDIS: [[u8; 3]; 3] = [[68, 1, 84], [253, 231, 37], [33, 145, 140]];

/// A picture from rows of digits, each of which indexes `palette`.
fn draw<P: Pixel>(rows: &str, palette: &[P]) -> DynamicImage
where
    DynamicImage: From<ImageBuffer<P, Vec<P::Subpixel>>>,
{
    let rows: Vec<_> = rows.split(' ').map(str::as_bytes).collect();
    let pixel = |x, y| palette[usize::from(rows[y as usize][x as usize] - b'0')];
    ImageBuffer::from_fn(rows[0].len() as u32, rows.len() as u32, pixel).into()
}

fn grey(rows: &str, palette: &[u8]) -> DynamicImage {
    draw(rows, &Vec::from_iter(palette.iter().map(|&value| Luma([value]))))
}

/// Each digit is its own value, in 16 bits.
fn numbered(rows: &str) -> DynamicImage {
    draw(rows, &[0_u16, 1, 2, 3, 4].map(|value| Luma([value])))
}

fn coloured(rows: &str, palette: &[[u8; 3]]) -> DynamicImage {
    draw(rows, &Vec::from_iter(palette.iter().copied().map(Rgb)))
}

fn png(picture: &DynamicImage) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    picture.write_to(&mut png, ImageFormat::Png).unwrap();
    png.into_inner()
}

/// A PNG with a palette. `image` writes none, so this changes a grey one's type and adds the chunk.
fn indexed_png(rows: &str, palette: &[[u8; 3]]) -> Vec<u8> {
    let chunk = |kind_and_data: &[u8]| {
        let shift = |crc: u32, _| (crc >> 1) ^ (0xedb8_8320 * (crc & 1));
        let add = |crc: u32, &byte: &u8| (0..8).fold(crc ^ u32::from(byte), shift);
        let crc = !kind_and_data.iter().fold(!0, add);
        let length = kind_and_data.len() as u32 - 4;
        [&length.to_be_bytes(), kind_and_data, &crc.to_be_bytes()].concat()
    };
    let mut png = png(&grey(rows, &[0, 1, 2]));
    // The header chunk is bytes 8..33, and byte 25 is the colour type.
    png[25] = 3;
    let chunks = [chunk(&png[12..29]), chunk(&[b"PLTE", palette.as_flattened()].concat())];
    png.splice(8..33, chunks.concat());
    png
}

fn run(bytes: &[u8], flags: &[&str], out: impl Write) -> Result<String> {
    let args = Args::try_parse_from(["regions"].iter().chain(flags))?;
    report(&args, "input".to_owned(), bytes, out)
}

fn areas_in(bytes: &[u8], flags: &[&str]) -> Result<Vec<usize>> {
    let mut table = Vec::new();
    run(bytes, flags, &mut table)?;
    let area = |line: &str| line.split_whitespace().nth(1).unwrap().parse().unwrap();
    Ok(String::from_utf8(table)?.lines().skip(1).map(area).collect())
}

#[track_caller]
fn areas(picture: &DynamicImage, flags: &[&str]) -> Vec<usize> {
    areas_in(&png(picture), flags).unwrap()
}

#[track_caller]
fn assert_refused(bytes: &[u8], flags: &[&str], words: &[&str]) {
    let message = areas_in(bytes, flags).unwrap_err().to_string();
    assert!(words.iter().all(|word| message.contains(word)), "{message}");
}

fn saved(name: &str, picture: &DynamicImage, flags: &[&str]) -> DynamicImage {
    saved_by("--output", name, picture, flags)
}

fn saved_by(flag: &str, name: &str, picture: &DynamicImage, flags: &[&str]) -> DynamicImage {
    let path = std::env::temp_dir().join(format!("regions-{}-{name}.png", std::process::id()));
    areas(picture, &[flags, &[flag, path.to_str().unwrap()]].concat());
    let saved = image::open(&path).unwrap();
    std::fs::remove_file(path).unwrap();
    saved
}

#[test]
fn binary_masks_of_every_kind_need_no_flag() {
    let masks = [
        grey(TWO_SQUARES, &[0, 1]),
        grey(TWO_SQUARES, &[0, 255]),
        grey(TWO_SQUARES, &[1, 2]),
        numbered(TWO_SQUARES),
        draw(TWO_SQUARES, &[Luma([0]), Luma([256_u16])]),
        draw(TWO_SQUARES, &[Rgb([0; 3]), Rgb([0, 0, 1_u16])]),
        draw(TWO_SQUARES, &[LumaA([255_u8, 0]), LumaA([0, 255])]),
        draw(TWO_SQUARES, &[Rgba([0; 4]), Rgba([255_u8, 0, 0, 90])]),
        draw(TWO_SQUARES, &[Rgba([0, 0, 0, 255]), Rgba([255_u8; 4])]),
        // Transparent pixels may hide different colours.
        draw("00000000 01121110 01121110 00001110", &[[0_u8; 4], [9; 4], [7, 7, 7, 0]].map(Rgba)),
        coloured(TWO_SQUARES, &VIRIDIS),
        // The two ends of the jet colour map are equally bright.
        coloured(TWO_SQUARES, &[[0, 0, 127], [127, 0, 0]]),
    ];
    for (index, mask) in masks.iter().enumerate() {
        assert_eq!(areas(mask, &[]), [4, 9], "mask {index}");
    }
}

#[test]
fn black_is_the_background_however_little_of_it_there_is() {
    assert_eq!(areas(&grey("11011 11011", &[0, 255]), &[]), [4, 4]);
}

#[test]
fn a_background_in_doubt_must_be_stated() {
    let on_white = coloured(TWO_SQUARES, &[WHITE, [8, 48, 107]]);
    assert_refused(&png(&on_white), &[], &["--shapes light", "--shapes dark"]);
    assert_eq!(areas(&on_white, &["--shapes", "dark"]), [4, 9]);

    let crowded = coloured("11011 11011", &VIRIDIS);
    assert_refused(&png(&crowded), &[], &["--shapes light"]);
    assert_eq!(areas(&crowded, &["--shapes", "light"]), [4, 4]);
}

#[test]
fn labels_that_do_not_touch_need_no_flag() {
    let four = numbered("11022033044 11022033044");
    assert_eq!(areas(&four, &[]), [4; 4]);
    assert_eq!(areas(&coloured(TWO_LABELS, &VIRIDIS), &[]), [4, 9]);
    assert_eq!(areas(&grey(TWO_LABELS, &[255, 0, 254]), &["--shapes", "dark"]), [4, 9]);
}

#[test]
fn a_palette_is_read_by_its_colours() {
    let classes = [BLACK, [64, 0, 0], [192, 128, 128]];
    for rows in [TWO_SQUARES, TWO_LABELS] {
        assert_eq!(areas_in(&indexed_png(rows, &classes), &[]).unwrap(), [4, 9]);
    }
    assert_eq!(areas_in(&indexed_png(TOUCHING, &classes), &["--labels"]).unwrap(), [9, 9]);
}

#[test]
fn labels_that_touch_must_be_stated() {
    let cut_out = draw(TOUCHING, &[[0_u8; 4], [0, 0, 0, 255], [255; 4]].map(Rgba));
    for picture in [numbered(TOUCHING), coloured(TOUCHING, &VIRIDIS), cut_out] {
        assert_refused(&png(&picture), &[], &["--labels", "--threshold"]);
        assert_eq!(areas(&picture, &["--labels"]), [9, 9]);
        assert_eq!(areas(&picture, &["--threshold", "0"]), [18]);
    }
    assert_refused(b"", &["--labels", "--threshold", "0"], &["cannot be used with"]);
}

#[test]
fn labels_touch_at_a_corner_only_with_diagonals() {
    let picture = numbered("1100 1100 0022 0022");
    assert_eq!(areas(&picture, &[]), [4, 4]);
    assert_refused(&png(&picture), &["--diagonals"], &["--labels"]);
    assert_eq!(areas(&picture, &["--diagonals", "--labels"]), [4, 4]);
}

#[test]
fn hexagons_connect_along_one_diagonal_and_so_does_their_background() {
    let shapes = |rows| areas(&grey(rows, &[0, 255]), &["--hexagons", "--min-area", "1"]);
    assert_eq!(shapes("00000 00100 01000 00000 00000"), [2]);
    assert_eq!(shapes("00000 01000 00100 00000 00000"), [1, 1]);
    assert_eq!(shapes("00000 00110 01010 01100 00000"), [7]);
    assert_eq!(shapes("00000 01100 01010 01110 00000"), [7]);
    assert_refused(b"", &["--hexagons", "--open", "1"], &["cannot be used with"]);
}

#[test]
fn labels_need_no_background() {
    assert_eq!(areas(&numbered("11122 11122"), &["--labels"]), [6, 4]);
    assert_eq!(areas(&coloured("001122 001122", &VIRIDIS), &["--labels"]), [4, 4, 4]);
}

#[test]
fn smoothed_edges_and_photographs_need_a_threshold() {
    let disc = "0000000 0012100 0123210 0233320 0123210 0012100 0000000";
    let smoothed = grey(disc, &[0, 60, 190, 255]);
    let photograph = grey(disc, &[30, 60, 190, 220]);
    let cut_out = draw(disc, &[0_u8, 60, 190, 255].map(|alpha| LumaA([0, alpha])));
    for picture in [&smoothed, &photograph, &cut_out] {
        assert_refused(&png(picture), &[], &["--threshold"]);
        assert_eq!(areas(picture, &["--threshold", "50"]), [13]);
        assert_eq!(areas(picture, &["--threshold", "90"]), [5]);
    }
    assert_eq!(areas(&cut_out, &["--shapes", "opaque"]), [13]);
}

#[test]
fn one_colour_is_empty_or_full_only_if_black_transparent_or_white() {
    assert_eq!(areas(&grey(FLAT, &[0]), &[]), [0; 0]);
    assert_eq!(areas(&draw(FLAT, &[LumaA([255_u8, 0])]), &[]), [0; 0]);
    assert_eq!(areas(&grey(FLAT, &[255]), &[]), [9]);
    assert_eq!(areas(&grey(FLAT, &[255]), &["--shapes", "dark"]), [0; 0]);
    assert_eq!(areas(&grey(FLAT, &[0]), &["--shapes", "dark"]), [9]);
    for (colour, expected) in [(VIRIDIS[0], &[][..]), (VIRIDIS[1], &[9])] {
        let flat = coloured(FLAT, &[colour]);
        assert_refused(&png(&flat), &[], &["one colour", "--threshold"]);
        assert_eq!(areas(&flat, &["--threshold", "50"]), expected);
    }
}

#[test]
fn a_hole_is_filled_only_by_the_one_label_around_it() {
    let rings = numbered("1110222 1010202 1110222");
    assert_eq!(areas(&rings, &[]), [9, 9]);
    assert_eq!(areas(&rings, &["--keep-holes"]), [8, 8]);
    assert_eq!(areas(&numbered("1122 1002 1122"), &["--labels"]), [5, 5]);

    let nested = "111111 100001 102201 102201 100001 111111";
    assert_eq!(areas(&numbered(nested), &[]), [20, 4]);
    assert_eq!(areas(&grey(nested, &[0, 255, 255]), &[]), [36]);
}

#[test]
fn small_labels_are_dropped_and_counted() {
    let picture = numbered("1102 1100");
    let summary = run(&png(&picture), &[], io::sink()).unwrap();
    assert_eq!(summary, "regions: 1 kept, 1 under 4 pixels");
    assert_eq!(areas(&picture, &["--min-area", "1"]), [4, 1]);
}

#[test]
fn a_mask_is_saved_white_on_black() {
    let cleaned = saved("mask", &coloured("000000 011100 010101 011100", &VIRIDIS), &[]);
    assert_eq!(cleaned, grey("000000 011100 011100 011100", &[0, 255]));
}

#[test]
fn labels_are_saved_with_their_own_values() {
    let pictures: [fn(&str) -> DynamicImage; 4] = [
        numbered,
        |rows| coloured(rows, &[BLACK, WHITE, [1, 2, 3]]),
        |rows| draw(rows, &[[0_u8, 0], [0, 255], [9, 128]].map(LumaA)),
        |rows| draw(rows, &[[0_u16; 4], [1, 2, 3, 400], [500, 6, 7, 8]].map(Rgba)),
    ];
    for picture in pictures {
        let cleaned = saved("labels", &picture("1112201 1012200 1112200"), &["--labels"]);
        assert_eq!(cleaned, picture("1112200 1112200 1112200"));
    }
}

#[test]
fn text_may_start_with_the_signature_of_a_picture() {
    for title in ["BMP", "BMP résumé", "GIF89a résumé", "RIFF résumé"] {
        let text = format!("{title}\n2 3\n##.\n##.\n");
        assert_eq!(areas_in(text.as_bytes(), &[]).unwrap(), [4], "{title}");
    }
}

#[test]
fn what_is_neither_a_png_nor_a_mask_is_refused() {
    assert_refused(b"BM\x46\0\0\0\xff", &[], &["input", "PNG"]);
    assert_refused(&png(&numbered(TOUCHING))[..40], &[], &["input"]);
    assert_refused(b"", &[], &["input"]);
}

#[test]
fn flags_for_pictures_are_not_ignored_on_text() {
    assert_eq!(areas_in(b"##.\n##.", &[]).unwrap(), [4]);
    assert_refused(b"##.\n##.", &["--shapes", "dark"], &["--shapes", "PNG"]);
}

#[test]
fn a_table_that_cannot_be_written_is_an_error() {
    let too_short = &mut [0; 100][..];
    let error = run(b"##\n##", &[], too_short).unwrap_err();
    assert_eq!(error.downcast_ref::<io::Error>().unwrap().kind(), io::ErrorKind::WriteZero);
}

#[test]
fn a_picture_in_a_missing_folder_is_an_error() {
    assert_refused(b"##\n##", &["--output", "no/such/folder.png"], &["no/such/folder.png"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_picture_on_a_full_disk_is_an_error() {
    assert_refused(b"##\n##", &["--output", "/dev/full"], &["/dev/full"]);
}

//! What a finder takes, and how long its answers live.

use gridperm::square::{ListFormat, Rectangles, Squares, WordList};
use std::collections::{BTreeSet, HashSet};

const TEXT: &str = "TEN\nBIT\nARE\nICE\nBAT";
const SQUARES: [[&str; 3]; 2] = [["BAT", "ARE", "TEN"], ["BIT", "ICE", "TEN"]];

#[test]
fn words_come_from_any_collection_or_iterator() {
    let owned: HashSet<String> = TEXT.lines().map(String::from).collect();
    let borrowed: BTreeSet<&str> = TEXT.lines().collect();
    let list: WordList = TEXT.parse().unwrap();
    for squares in [
        Squares::new(&owned, 3),
        Squares::new(&borrowed, 3),
        Squares::new(&list, 3),
        Squares::new(&list[..], 3),
        Squares::new(TEXT.lines(), 3),
    ] {
        assert_eq!(Vec::from_iter(squares), SQUARES);
    }
    let without_bat = Rectangles::new(list.iter().filter(|word| *word != "BAT"), 3, 3);
    assert_eq!(Vec::from_iter(without_bat.allow_repeats(true)), [SQUARES[1]]);
}

#[test]
fn debug_shows_the_settings() {
    let squares = Squares::new(TEXT.lines(), 3).seed(77);
    assert!(format!("{squares:?}").contains("seed: Some(77)"));
    assert_eq!(format!("{:?}", squares.into_iter()), "Grids { .. }");
    assert_eq!(format!("{:?}", ListFormat::new()), "ListFormat { layout: None, .. }");
}

#[cfg(feature = "rayon")]
#[test]
fn rows_lent_to_threads_outlive_the_search() {
    let kept = std::sync::Mutex::new(BTreeSet::new());
    Squares::new(TEXT.lines(), 3)
        .par_for_each(|rows| _ = kept.lock().unwrap().insert(rows.to_vec()));
    assert_eq!(Vec::from_iter(kept.into_inner().unwrap()), SQUARES);
}

//! Which checkpoints are refused, and their stored form.

use gridperm::perm::{CheckpointError, GaveUp, Limits, Outcome, Shard};
use gridperm::square::{GridCheckpoint, Rectangles, ResumeError, Squares};
use itertools::iproduct;
use std::sync::atomic::AtomicBool;

const WORDS: [&str; 7] = ["at", "no", "an", "to", "on", "so", "as"];

fn grids() -> Rectangles<'static> {
    Rectangles::new(&WORDS, 2, 2)
}

fn score(word: &str) -> f64 {
    f64::from(word.as_bytes()[1]) / 10.0
}

/// A search for the best three that has found two.
fn half_ranked() -> GridCheckpoint {
    let mut checkpoint = GridCheckpoint::new();
    let brief = grids().within(Limits::new().steps(3));
    let outcome = brief.resume(&mut checkpoint).best(3, score).unwrap();
    assert_eq!((outcome.so_far.len(), outcome.gave_up), (2, Some(GaveUp::Steps)));
    checkpoint
}

#[test]
fn another_request_is_refused_and_changes_nothing() {
    let mut checkpoint = half_ranked();
    let others = [
        (Rectangles::new(&WORDS[1..], 2, 2), ResumeError::OtherWords),
        (Rectangles::new(WORDS.iter().chain(&["at"]), 2, 2), ResumeError::OtherWords),
        (grids().excluding(["so"]).unwrap(), ResumeError::OtherWords),
        (Rectangles::new(&WORDS, 2, 1), ResumeError::OtherOptions),
        (grids().allow_repeats(true), ResumeError::OtherOptions),
        (grids().allow_transposes(false), ResumeError::OtherOptions),
        (grids().pattern(["a."]).unwrap(), ResumeError::OtherOptions),
        (grids().containing("at").unwrap(), ResumeError::OtherOptions),
        (grids().featuring("go").unwrap(), ResumeError::OtherOptions),
        (grids().seed(0), ResumeError::OtherOptions),
        (grids().shard(Shard::new(0, 2).unwrap()), CheckpointError::OtherShard.into()),
    ];
    for (other, error) in others {
        assert_eq!(other.resume(&mut checkpoint).best(3, score), Err(error));
    }
    let squares = Squares::new(&WORDS, 2).resume(&mut checkpoint);
    assert_eq!(squares.best(3, score), Err(ResumeError::OtherOptions));
    assert_eq!(grids().resume(&mut checkpoint).best(4, score), Err(ResumeError::OtherScores));
    assert_eq!(grids().resume(&mut checkpoint).best(3, |_| 1.0), Err(ResumeError::OtherScores));
    assert_eq!(grids().resume(&mut checkpoint).count(), Err(CheckpointError::OtherQuestion.into()));
    assert_eq!(checkpoint, half_ranked());

    let reordered = Rectangles::new(WORDS.iter().rev().chain(&["longer"]), 2, 2);
    assert_eq!(
        reordered.resume(&mut checkpoint).best(3, score).unwrap().so_far,
        grids().best(3, score)
    );
}

#[test]
fn patterns_that_differ_in_any_letter_or_place_are_other_options() {
    let letters = ["a", "b", "a\u{301}", "b\u{301}"];
    let words = Vec::from_iter(iproduct!(letters, letters).map(|(one, two)| [one, two].concat()));
    let diagonals = letters.map(|letter| [format!("{letter}."), format!(".{letter}")]);
    let patterns = diagonals.iter().flat_map(|[left, right]| [[left, right], [right, left]]);
    for (first, second) in iproduct!(patterns.clone(), patterns) {
        let mut checkpoint = GridCheckpoint::new();
        let mut count = |pattern| {
            Rectangles::new(&words, 2, 2).pattern(pattern).unwrap().resume(&mut checkpoint).count()
        };
        let outcome = count(first).unwrap();
        let expected = if first == second { Ok(outcome) } else { Err(ResumeError::OtherOptions) };
        assert_eq!(count(second), expected, "{first:?} and then {second:?}");
    }
}

#[test]
fn a_count_cannot_go_on_as_a_listing() {
    let mut checkpoint = GridCheckpoint::new();
    assert!(grids().resume(&mut checkpoint).count().is_ok());
    let listing = grids().resume(&mut checkpoint).for_each(|_| ());
    assert_eq!(listing, Err(CheckpointError::OtherQuestion.into()));
}

#[test]
fn giving_up_while_indexing_keeps_the_answer_so_far() {
    let words = Vec::from_iter((0..10_000).map(|number| format!("{number:04}")));
    let squares = Squares::new(&words, 4);
    let mut checkpoint = GridCheckpoint::new();
    let brief = squares.clone().within(Limits::new().steps(50));
    let so_far = brief.resume(&mut checkpoint).best(3, score).unwrap().so_far;
    assert_eq!(so_far.len(), 3);

    let stop = AtomicBool::new(true);
    let stopped = squares.within(Limits::new().cancelled_by(&stop)).resume(&mut checkpoint);
    let outcome = stopped.best(3, |_| unreachable!());
    assert_eq!(outcome, Ok(Outcome { so_far, gave_up: Some(GaveUp::Cancelled) }));
}

#[cfg(feature = "serde")]
#[test]
fn the_stored_form_opens_unless_it_is_damaged() {
    const STORED: &str = r#"{"version":1,"request":{"options":5273064471756095,"words":713233393647975,"scores":4373741708984547},"best":[{"score":"45.3","rows":["as","to"],"ranks":[1,6]},{"score":"45.3","rows":["at","so"],"ranks":[2,5]}],"checksum":5241601340088964,"search":{"version":1,"search":{"question":"best","fingerprint":[0,0],"seed":null,"shard":[0,1]},"count":0,"best":[[0,7,0],[0,2,0]],"left":[[0,0,1,7,0],[1,1,2,2,0],[0,1,7,7,0]],"checksum":1522452312}}"#;
    assert_eq!(serde_json::to_string(&half_ranked()).unwrap(), STORED);
    let open = |json: &str| serde_json::from_str::<GridCheckpoint>(json);
    let outcome = grids().resume(&mut open(STORED).unwrap()).best(3, score).unwrap();
    assert_eq!(outcome.so_far, grids().best(3, score));

    let error = |from, to| open(&STORED.replacen(from, to, 1)).unwrap_err().to_string();
    assert!(error(r#""version":1"#, r#""version":2"#).contains("version 2"));
    for (from, to) in [(r#""rows":[""#, r#""rows":["x"#), (r#""score":""#, r#""score":"1"#)] {
        assert!(error(from, to).contains("damaged"));
    }
}

#[test]
fn a_tall_listing_cannot_go_on_in_another_order() {
    let tall = || Rectangles::new(&["ate", "ton", "at", "to", "en"], 3, 2);
    let mut checkpoint = GridCheckpoint::new();
    assert_eq!(tall().any_order().resume(&mut checkpoint).for_each(|_| ()).unwrap().so_far, 1);
    assert_eq!(tall().resume(&mut checkpoint).for_each(|_| ()), Err(ResumeError::OtherOptions));
}

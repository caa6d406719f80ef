//! Generated lists.

use crate::testing::seeded;
use gridperm::square::WordList;
use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;

fn text_of(pieces: &'static [&str], most: usize) -> impl Strategy<Value = String> {
    prop::collection::vec(select(pieces), 1..most).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn any_style_gives_the_same_words(
        entries in prop::collection::vec((text_of(&["a", "B", "é", "я", "한"], 4), 0..100_u32), 1..12),
        separator in select(&[",", ";", "\t", " , "][..]),
        ending in select(&["\n", "\r\n", "\r", " \n\n"][..]),
        quote in select(&["", "\""][..]),
        has_header in any::<bool>(),
    ) {
        let row = |word: &str, score: &str| {
            format!("{quote}{word}{quote}{separator}{quote}{score}{quote}{ending}")
        };
        let mut text = if has_header { row("word", "score") } else { String::new() };
        text.extend(entries.iter().map(|(word, score)| row(word, &score.to_string())));
        for min_score in [0, 50] {
            let kept = entries.iter().filter(|(_, score)| *score >= min_score);
            let expected = kept.map(|(word, _)| word.to_uppercase()).unique().collect_vec();
            let found = WordList::parse_scored(&text, min_score).map_or(vec![], Vec::from_iter);
            prop_assert_eq!(found, expected);
        }
    }

    #[test]
    fn whatever_is_read_reads_back(
        text in text_of(
            &["a", "ß", "ΐ", "7", "\u{301}", "\u{345}", ",", "、", ";", "\t", "\"", " ", "\n", "\r", "#", "."],
            30,
        ),
    ) {
        for list in [text.parse(), WordList::parse_scored(&text, 7)].into_iter().flatten() {
            let again: WordList = list.join("\n").parse().unwrap();
            prop_assert_eq!(&again[..], &list[..]);
        }
    }
}

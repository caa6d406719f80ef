//! Baekjoon 24891: the smallest word square of a list.

mod common;

use clap::Parser;
use gridperm::smallest_word_square;
use gridperm::square::{Entry, ListFormat, WordListError};
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use unicode_segmentation::UnicodeSegmentation;

/// Prints the rows of the smallest word square, or NONE (Baekjoon 24891).
///
/// The input is a header `L N`, then N words of L letters. A word listed twice may be used twice.
/// Letters are folded to upper case, text above the header is a title, and without a header the
/// first word gives L. For a whole dictionary, use the `dictionary` example.
#[derive(Parser)]
struct Args {
    /// The input; standard input if left out
    file: Option<PathBuf>,
}

fn main() -> ExitCode {
    common::run(|args: Args| {
        let input = common::Input::read(args.file.as_deref())?;
        let (l, words) = parse(&input.text).map_err(|error| input.blame(error))?;
        let rows = smallest_word_square(&words, l).unwrap_or_else(|| vec!["NONE".to_owned()]);
        let mut out = io::stdout().lock();
        Ok(rows.iter().try_for_each(|row| writeln!(out, "{row}"))?)
    })
}

/// The side of the square, and the words.
fn parse(text: &str) -> Result<(usize, Vec<String>), String> {
    let mut entries =
        ListFormat::new().every_word().entries(text).map_err(|error| match error {
            WordListError::NoPlainWords { line, first, .. } => no_word(line, &first),
            _ => "the input is empty; expected `L N`, then N words".to_owned(),
        })?;
    entries.retain(|entry| !entry.text.starts_with('#'));
    let Some(header) = find_header(&entries) else {
        let l = length(&entries[0]);
        let line = entries[0].line;
        let reason = format!("there is no `L N` header and the first word, on line {line}, has");
        return Ok((l, words(&entries, l, &reason)?));
    };
    let line = entries[header].line;
    let body = &entries[header + 2..];
    let number = |Entry { text, .. }: &Entry| {
        text.parse::<usize>().map_err(|_| format!("line {line}: {text:.40} is too large"))
    };
    let l = number(&entries[header])?;
    let n = number(&entries[header + 1])?;
    if l != n && body.len() == l && words(body, n, "").is_ok() && !body.is_empty() {
        return Err(format!("line {line}: the header looks swapped; L comes first: `{n} {l}`"));
    }
    let words = words(body, l, "the header says")?;
    if words.len() != n {
        return Err(format!("line {line}: the header says {n} words, but {} follow", words.len()));
    }
    Ok((l, words))
}

/// The first line that is two numbers, or else two numbers at the very start.
fn find_header(entries: &[Entry]) -> Option<usize> {
    let is_number = |entry: &Entry| entry.text.bytes().all(|byte| byte.is_ascii_digit());
    let mut start = 0;
    for line in entries.chunk_by(|a, b| a.line == b.line) {
        if line.len() == 2 && line.iter().all(is_number) {
            return Some(start);
        }
        start += line.len();
    }
    // If numbers go on, they are words.
    (entries.iter().take(3).map(is_number).eq([true, true, false])).then_some(0)
}

fn length(entry: &Entry) -> usize {
    entry.text.graphemes(true).count()
}

fn no_word(line: usize, text: &str) -> String {
    format!("line {line}: \"{text:.40}\" is not a plain word of letters or digits")
}

/// `reason` tells where `l` came from.
fn words(entries: &[Entry], l: usize, reason: &str) -> Result<Vec<String>, String> {
    let word = |entry @ Entry { line, text, .. }: &Entry| match length(entry) {
        _ if !entry.is_word => Err(no_word(*line, text)),
        len if len == l => Ok(text.clone()),
        len => Err(format!("line {line}: \"{text:.40}\" has length {len}, but {reason} {l}")),
    };
    entries.iter().map(word).collect()
}

#[cfg(test)]
mod tests {
    use super::parse;
    use proptest::prelude::*;
    use proptest::sample::select;
    use proptest::test_runner::{Config, RngSeed};

    #[test]
    fn errors_name_their_line_and_cause() {
        for (text, start) in [
            ("\n", "the input is empty"),
            ("2 3\nab\nba", "line 1: the header says 3 words, but 2 follow"),
            ("2 2\r\nab\r\n\r\nabc", "line 4: \"ABC\" has length 3, but the header says 2"),
            ("title\n3 2\nab\nba\naa", "line 2: the header looks swapped"),
            ("2 2\nab\na!", "line 3: \"a!\" is not a plain word"),
            ("ab\nabc", "line 2: \"ABC\" has length 3, but there is no `L N` header"),
            ("2 1000000000000000000\nab", "line 1: the header says 1000000000000000000 words"),
        ] {
            let error = parse(text).unwrap_err();
            assert!(error.starts_with(start), "{error}");
        }
    }

    #[test]
    fn a_vowel_sign_shares_the_cell_of_its_consonant() {
        assert_eq!(parse("माला\nलाभ"), Ok((2, vec!["माला".to_owned(), "लाभ".to_owned()])));
    }

    proptest! {
        #![proptest_config(Config {
            rng_seed: RngSeed::Fixed(7),
            failure_persistence: None,
            ..Config::default()
        })]

        #[test]
        fn any_style_gives_the_same_words(
            words in prop::collection::vec(select(&["ab", "BA", "éя", "12"][..]), 1..6),
            title in select(&["", "\u{feff}", "My words\n\n"][..]),
            gap in select(&[" ", "\t", ",", " ; "][..]),
            end in select(&["\n", "\r\n", "\r", ",\n\n"][..]),
        ) {
            let text = format!("{title}2{gap}{}{end}{}", words.len(), words.join(end));
            let expected = words.iter().map(|word| word.to_uppercase()).collect();
            prop_assert_eq!(parse(&text), Ok((2, expected)));
        }
    }
}

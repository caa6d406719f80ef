//! Word lists and the options of word grids. `benches/square` has the rivals of the search itself.

use crate::inputs::noise;
use crate::table::{Size, Table};
use gridperm::square::{GridCheckpoint, ListFormat, Rectangles, Squares, WordList, columns};
use itertools::Itertools;
use std::collections::HashSet;

pub fn rows(table: &mut Table, size: Size) {
    lists(table, size);
    grids(table, size);
}

/// Distinct words, in which the earlier letters of the alphabet are the more common.
fn words(len: usize, count: usize) -> Vec<String> {
    let letter = |key| char::from(b'a' + (noise(31, key) % 26).min(noise(32, key) % 26) as u8);
    let word = |word: usize| (word * len..(word + 1) * len).map(letter).collect::<String>();
    (0..).map(word).unique().take(count).collect()
}

fn score(word: &str) -> f64 {
    (noise(33, word.bytes().fold(0, |key, byte| key * 31 + usize::from(byte))) % 100) as f64
}

fn lists(table: &mut Table, size: Size) {
    let words = words(6, size.pick([8, 10_000, 100_000]));
    table.input(format!("{} words", words.len()));
    let read = |format: ListFormat<'_>, text| Vec::from_iter(format.parse(text).unwrap());
    let distinct = |words: &mut dyn Iterator<Item = &str>| {
        let mut seen = HashSet::new();
        words.map(str::to_uppercase).filter(|word| seen.insert(word.clone())).collect()
    };
    let lines = words.join("\n");
    let plain = || distinct(&mut lines.lines());
    table.compare("ListFormat, lines", || read(ListFormat::new(), &lines), plain);
    let scored = words.iter().map(|word| format!("{word};{}", score(word))).join("\n");
    let good = |line| {
        let (word, score) = str::split_once(line, ';')?;
        (score.parse::<f64>().ok()? >= 30.0).then_some(word)
    };
    let stated = || read(ListFormat::new().columns(0, Some(1)).min_score(30), &scored);
    table.compare("ListFormat::columns", stated, || distinct(&mut scored.lines().filter_map(good)));
    let json = serde_json::to_string(&words).unwrap();
    let plain = || distinct(&mut serde_json::from_str::<Vec<&str>>(&json).unwrap().into_iter());
    table.compare("ListFormat, JSON", || read(ListFormat::new(), &json), plain);
    let accented = lines.replace('e', "é");
    table.time("without_accents", || ListFormat::new().without_accents().parse(&accented));
    table.time("fold_with", || {
        ListFormat::new().fold_with(str::to_lowercase).parse(&lines).unwrap()
    });
    let hunspell = format!("{}\n{}/AB", words.len(), words.join("/AB\n"));
    let plain =
        || distinct(&mut hunspell.lines().skip(1).filter_map(|line| line.split('/').next()));
    table.compare("ListFormat, Hunspell", || read(ListFormat::new(), &hunspell), plain);
    let list: WordList = scored.parse().unwrap();
    table.time("WordList::scores", || list.scores());
    let column = |col| words.iter().map(|word| char::from(word.as_bytes()[col])).collect();
    table.compare("columns", || columns(&words), || (0..6).map(column).collect());
}

/// The sizes are of the list. The grids grow far faster.
fn grids(table: &mut Table, size: Size) {
    let words = words(4, size.pick([20, 130, 1300]));
    table.input(format!("{} words", words.len()));
    let squares = || Squares::new(&words, 4);
    table.time("Squares::count", || squares().count());
    table.time("Squares::seed, first", || squares().seed(1).first());
    table.time("Squares::best", || squares().best(10, score));
    table.time("Squares::featuring", || squares().featuring("face").map(Squares::count));
    table.time("Squares::excluding", || squares().excluding(&words[..10]).map(Squares::count));
    table.time("Squares::resume", || squares().resume(&mut GridCheckpoint::new()).count());
    let rectangles = || Rectangles::new(&words, 4, 4);
    table.time("Rectangles::count", || rectangles().count());
    table.time("Rectangles::allow_transposes", || rectangles().allow_transposes(false).count());
}

//! Word squares and rectangles, beside the methods that other solvers use.
//!
//! The lists are generated. If `GRIDPERM_WORDS` names a folder, its `enable1.txt` and
//! `korean-nouns.txt`, one word a line, are used instead.

#[path = "../common/mod.rs"]
mod common;
mod rivals;

use common::noise;
use criterion::{Criterion, criterion_group, criterion_main};
use gridperm::smallest_word_square;
use gridperm::square::{GridCheckpoint, Rectangles, ScoredGrid, Squares};
use itertools::Itertools;
use rivals::{CellSearch, count_by_sorted_prefixes, scan_permutations};
use std::cell::LazyCell;
use std::fmt::Debug;
use std::hint::black_box;
use std::ops::RangeBounds;
use std::path::Path;

/// The words of these `lengths` in a real list, if a folder of them is named.
fn real_words(file: &str, lengths: impl RangeBounds<usize>) -> Option<Vec<String>> {
    let path = Path::new(&std::env::var_os("GRIDPERM_WORDS")?).join(file);
    let text = std::fs::read_to_string(&path).unwrap_or_else(|e| panic!("{}: {e}", path.display()));
    Some(
        text.lines()
            .filter(|word| lengths.contains(&word.chars().count()))
            .map(str::to_owned)
            .collect(),
    )
}

/// A number below `bound`; the higher the `power`, the more often it is small.
fn skewed(seed: u64, key: usize, bound: usize, power: i32) -> usize {
    ((noise(seed, key) as f64 / 2f64.powi(32)).powi(power) * bound as f64) as usize
}

/// Words in which vowels and consonants mostly take turns.
fn english(len: usize, count: usize) -> Vec<String> {
    let word = |word: usize| {
        let mut vowel = noise(1, word).is_multiple_of(2);
        let letter = |key| {
            vowel ^= !noise(2, key).is_multiple_of(5);
            let letters: &[u8] = if vowel { b"eaiouy" } else { b"srtnldcpmgbhfkwvzxjq" };
            char::from(letters[skewed(3, key, letters.len(), 2)])
        };
        (word * len..(word + 1) * len).map(letter).collect::<String>()
    };
    real_words("enable1.txt", len..=len)
        .unwrap_or_else(|| (0..).map(word).unique().take(count).collect())
}

fn korean(len: usize, count: usize) -> Vec<String> {
    let syllables = ('가'..='힣').step_by(6).collect_vec();
    let syllable = |key| syllables[skewed(4, key, syllables.len(), 4) * 991 % syllables.len()];
    let word = |word: usize| (word * len..(word + 1) * len).map(syllable).collect::<String>();
    real_words("korean-nouns.txt", len..=len)
        .unwrap_or_else(|| (0..count).map(word).unique().collect())
}

type Runner<'r, T> = (&'r str, &'r dyn Fn() -> T);

/// Times each runner, and checks it against the first.
fn race<T: PartialEq + Debug>(criterion: &mut Criterion, name: &str, runners: &[Runner<'_, T>]) {
    let mut group = criterion.benchmark_group(name);
    let expected = LazyCell::new(runners[0].1);
    group.sampling_mode(criterion::SamplingMode::Flat);
    for (name, run) in runners {
        group.bench_function(*name, |b| {
            let expected = &*expected;
            b.iter(|| assert_eq!(&run(), expected));
        });
    }
}

macro_rules! listed {
    ($finder:expr) => {{
        let mut count = 0u64;
        $finder.for_each(|rows| count += u64::from(!black_box(rows).is_empty()));
        count
    }};
}

fn smallest(criterion: &mut Criterion) {
    let letter = |key| char::from(b'a' + (noise(5, key) % 8) as u8);
    let planted = |w: usize, c: usize| if w < 5 { w.min(c) * 5 + w.max(c) } else { w * 5 + c };
    let words = (0..20).map(|w| (0..5).map(|c| letter(planted(w, c))).collect()).collect_vec();
    race(
        criterion,
        "smallest of 20 words",
        &[
            ("gridperm", &|| smallest_word_square(&words, 5)),
            ("scan of permutations", &|| scan_permutations(&words, 5)),
        ],
    );
    let counts = [900, 3000, 5000, 9000, 12_000];
    let whole = real_words("enable1.txt", 0..).unwrap_or_else(|| {
        (3..).zip(counts).flat_map(|(len, count)| english(len, count)).sorted().collect()
    });
    for side in 3..=7 {
        let one_length = whole.iter().filter(|word| word.len() == side).cloned().collect_vec();
        for (name, words) in [("the words of that length", &one_length), ("all words", &whole)] {
            race(
                criterion,
                &format!("smallest {side} x {side} of {name}"),
                &[
                    ("gridperm", &|| smallest_word_square(words, side).is_some()),
                    ("trie search", &|| CellSearch::squares(words, side as u8).exists()),
                ],
            );
        }
    }
}

fn squares(criterion: &mut Criterion) {
    for (side, count) in [(5, 2000), (6, 3000)] {
        let words = english(side, count);
        let squares = |repeats| Squares::new(&words, side).allow_repeats(repeats);
        race(
            criterion,
            &format!("{side} x {side} squares"),
            &[
                ("count", &|| squares(true).count()),
                ("for_each", &|| listed!(squares(true))),
                #[cfg(feature = "rayon")]
                ("par_count", &|| squares(true).par_count()),
                ("trie search", &|| CellSearch::squares(&words, side as u8).count()),
            ],
        );
        race(
            criterion,
            &format!("{side} x {side} squares, no repeats"),
            &[("count", &|| squares(false).count()), ("for_each", &|| listed!(squares(false)))],
        );
        let word = &squares(false).first().expect("the list is large enough")[2];
        race(
            criterion,
            &format!("{side} x {side} squares containing a word"),
            &[
                ("count", &|| squares(false).containing(word).unwrap().count()),
                ("for_each", &|| listed!(squares(false).containing(word).unwrap())),
            ],
        );
    }
    for (side, count) in [(3, 15_000), (4, 10_000)] {
        let words = korean(side, count);
        race(
            criterion,
            &format!("{side} x {side} Korean squares"),
            &[
                ("count", &|| Squares::new(&words, side).allow_repeats(true).count()),
                ("sorted prefixes", &|| count_by_sorted_prefixes(&words, side)),
            ],
        );
    }
}

/// One list in several scripts, where set-up is most of the time.
fn scripts(criterion: &mut Criterion) {
    let latin = english(5, 5000);
    let respelled = |first: char, sign: &str| {
        let letter = |c| format!("{}{sign}", (first..).nth(usize::from(c - b'a')).unwrap());
        latin.iter().map(|word| word.bytes().map(letter).collect::<String>()).collect_vec()
    };
    let cyrillic = respelled('а', "");
    let devanagari = respelled('क', "ा");
    race(
        criterion,
        "smallest 5 x 5 by script",
        &[
            ("ASCII", &|| smallest_word_square(&latin, 5).is_some()),
            ("Cyrillic", &|| smallest_word_square(&cyrillic, 5).is_some()),
            ("Devanagari", &|| smallest_word_square(&devanagari, 5).is_some()),
        ],
    );
}

fn rectangles(criterion: &mut Criterion) {
    for (rows, cols, count) in [(4, 4, 500), (5, 5, 700), (3, 7, 1500), (7, 3, 1500)] {
        // The trie search takes minutes on a whole dictionary.
        let thinned = |len| {
            let words = english(len, if len == 3 { 400 } else { count });
            let step = words.len().div_ceil(4 * count);
            words.into_iter().step_by(step)
        };
        let words = [rows, cols].into_iter().dedup().flat_map(thinned).collect_vec();
        let grids = |repeats| Rectangles::new(&words, rows, cols).allow_repeats(repeats);
        race(
            criterion,
            &format!("{rows} x {cols} rectangles"),
            &[
                ("count", &|| grids(true).count()),
                ("for_each", &|| listed!(grids(true))),
                ("for_each in any order", &|| listed!(grids(true).any_order())),
                #[cfg(feature = "rayon")]
                ("par_count", &|| grids(true).par_count()),
                ("trie search", &|| CellSearch::rectangles(&words, rows as u8, cols as u8).count()),
            ],
        );
        race(
            criterion,
            &format!("{rows} x {cols} rectangles, no repeats"),
            &[("count", &|| grids(false).count()), ("for_each", &|| listed!(grids(false)))],
        );
    }
}

/// The options of a setter, on whole lists with made-up scores.
fn setting(criterion: &mut Criterion) {
    let key =
        |word: &str| word.bytes().fold(0, |key, byte| (key * 31 + usize::from(byte)) % (1 << 24));
    let score = |word: &str| (1 + noise(6, key(word)) % 100) as f64;
    let total = |words: &[&str]| words.iter().map(|word| score(word)).sum::<f64>();
    let top = |grids: Vec<ScoredGrid>| grids[0].score;
    for (side, count) in [(5, 2000), (6, 3000)] {
        let words = english(side, count);
        let squares = || Squares::new(&words, side);
        let by_listing = || {
            let mut best = 0.0;
            squares().for_each(|rows| best = total(rows).max(best));
            best
        };
        race(
            criterion,
            &format!("best 10 of the {side} x {side} squares"),
            &[
                ("best", &|| top(squares().best(10, score))),
                #[cfg(feature = "rayon")]
                ("par_best", &|| top(squares().par_best(10, score))),
                ("scoring every grid", &by_listing),
            ],
        );
        race(
            criterion,
            &format!("first {side} x {side} square"),
            &[
                ("in order", &|| squares().first().is_some()),
                ("seeded", &|| squares().seed(1).first().is_some()),
            ],
        );
    }
    let words = english(4, 500);
    let grids = || Rectangles::new(&words, 4, 4);
    race(
        criterion,
        "best 10 of the 4 x 4 rectangles",
        &[
            ("best", &|| top(grids().best(10, score))),
            #[cfg(feature = "rayon")]
            ("par_best", &|| top(grids().par_best(10, score))),
        ],
    );
    race(
        criterion,
        "count of all 4 x 4 rectangles",
        &[
            ("count", &|| grids().count()),
            ("resumable", &|| grids().resume(&mut GridCheckpoint::new()).count().unwrap().so_far),
            ("no transposes", &|| 2 * grids().allow_transposes(false).count()),
        ],
    );
}

criterion_group!(name = benches; config = common::quick(); targets = smallest, scripts, squares, rectangles, setting);
criterion_main!(benches);

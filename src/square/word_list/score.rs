//! Scores as spreadsheets write them.

use super::{Entry, WordListError};
use crate::text::excerpt;
use unicode_normalization::UnicodeNormalization;

const MARKS: [char; 2] = ['.', ','];

/// The field without a plus sign, full-width forms, or spaces and apostrophes between thousands.
fn plain(field: &str) -> String {
    let signs = field.trim_start_matches('+').nfkc().filter(|c| !matches!(c, ' ' | '\'' | '’'));
    signs.map(|c| if c == '−' { '-' } else { c }).collect()
}

/// Unlike parsing a float, this leaves out the words `nan`, `inf` and `1e5`.
pub(super) fn is_number(field: &str) -> bool {
    let is_plain = |field: &str| {
        let digits = field.strip_prefix('-').unwrap_or(field);
        digits.chars().all(|c| c.is_ascii_digit() || MARKS.contains(&c))
            || (digits.contains(['.', '-', '+']) && digits.parse::<f64>().is_ok())
    };
    field.contains(char::is_numeric) && (is_plain(field) || is_plain(&plain(field)))
}

/// Whether the marks in `score` could separate thousands, as in `1,234`.
fn may_group_thousands(score: &str) -> bool {
    score.trim_start_matches('-').split_once(MARKS).is_some_and(|(first, rest)| {
        (1..=3).contains(&first.len())
            && !first.starts_with('0')
            && rest.split(MARKS).all(|group| group.len() == 3)
    })
}

/// The mark of a score that can only be a fraction, or a point that all have, as with a fixed
/// number of decimals.
fn decimal_mark(scores: &[&str]) -> Option<char> {
    match scores.iter().find(|score| score.contains(MARKS) && !may_group_thousands(&plain(score))) {
        Some(fraction) => fraction.chars().rfind(|c| MARKS.contains(c)),
        None => scores.iter().all(|score| score.contains('.')).then_some('.'),
    }
}

/// `entries` without the words that score less than `min_score`. Each has an item in `scores`.
pub(super) fn at_least(
    min_score: f64,
    entries: Vec<Entry>,
    scores: &[Option<&str>],
) -> Result<Vec<Entry>, WordListError> {
    let numbers: Vec<_> =
        scores.iter().flatten().copied().filter(|score| is_number(score)).collect();
    if numbers.is_empty() {
        return Err(WordListError::NoScores);
    }
    let decimal_mark = decimal_mark(&numbers);
    let mut best = f64::NEG_INFINITY;
    let mut kept = Vec::new();
    for (entry, score) in entries.into_iter().zip(scores) {
        let Some(score) = score.filter(|_| entry.is_word).map(plain) else {
            kept.push(entry);
            continue;
        };
        let is_clear =
            decimal_mark.is_some_and(|mark| score.contains(mark)) || !may_group_thousands(&score);
        let unclear = || WordListError::UnclearScore { line: entry.line, score: excerpt(&score) };
        let value =
            score.replace(',', ".").parse().ok().filter(|_| is_clear).ok_or_else(unclear)?;
        best = best.max(value);
        kept.extend((value >= min_score).then_some(entry));
    }
    let has_words = kept.iter().any(|entry| entry.is_word);
    if has_words { Ok(kept) } else { Err(WordListError::ScoresTooLow { min_score, best }) }
}

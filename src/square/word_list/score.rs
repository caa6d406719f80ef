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

/// The score of each entry that is a word and has one, or why the list's scores cannot be used.
pub(super) type Scores = Result<Vec<Option<f64>>, WordListError>;

/// Reads `fields`, which has an item for each of `entries`.
pub(super) fn parse(entries: &[Entry], fields: &[Option<&str>]) -> Scores {
    let numbers: Vec<_> =
        fields.iter().flatten().copied().filter(|field| is_number(field)).collect();
    if numbers.is_empty() {
        return Err(WordListError::NoScores);
    }
    let decimal_mark = decimal_mark(&numbers);
    let value = |line, score: String| {
        let is_clear =
            decimal_mark.is_some_and(|mark| score.contains(mark)) || !may_group_thousands(&score);
        let value = score.replace(',', ".").parse().ok().filter(|_| is_clear);
        value.ok_or_else(|| WordListError::UnclearScore { line, score: excerpt(&score) })
    };
    let score = |(entry, field): (&Entry, &Option<&str>)| {
        field.filter(|_| entry.is_word).map(|field| value(entry.line, plain(field))).transpose()
    };
    entries.iter().zip(fields).map(score).collect()
}

/// `entries` and their `scores`, without the words that score less than `min_score`.
pub(super) fn at_least(
    min_score: f64,
    entries: Vec<Entry>,
    scores: Vec<Option<f64>>,
) -> Result<(Vec<Entry>, Scores), WordListError> {
    let best = scores.iter().flatten().copied().fold(f64::NEG_INFINITY, f64::max);
    let (kept, scores): (Vec<_>, _) = (entries.into_iter().zip(scores))
        .filter(|(_, score)| score.is_none_or(|score| score >= min_score))
        .unzip();
    match kept.iter().any(|entry| entry.is_word) {
        true => Ok((kept, Ok(scores))),
        false => Err(WordListError::ScoresTooLow { min_score, best }),
    }
}

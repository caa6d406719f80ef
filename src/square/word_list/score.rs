//! Scores as spreadsheets write them.

use super::entry::Entry;
use super::error::WordListError;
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

/// Drops the words that score less than `min_score`. `scores` has an item for each entry.
pub(super) fn keep_at_least<'a>(
    min_score: f64,
    entries: &mut Vec<Entry>,
    scores: impl Iterator<Item = Option<&'a str>> + Clone,
) -> Result<(), WordListError> {
    let numbers: Vec<_> = scores.clone().flatten().filter(|score| is_number(score)).collect();
    let decimal_mark = decimal_mark(&numbers);
    let mut best = f64::NEG_INFINITY;
    for (entry, score) in std::mem::take(entries).into_iter().zip(scores) {
        let Some(score) = score.filter(|_| entry.is_word).map(plain) else {
            entries.push(entry);
            continue;
        };
        let is_clear =
            decimal_mark.is_some_and(|mark| score.contains(mark)) || !may_group_thousands(&score);
        let unclear = || WordListError::UnclearScore { line: entry.line, score: excerpt(&score) };
        let value: f64 =
            score.replace(',', ".").parse().ok().filter(|_| is_clear).ok_or_else(unclear)?;
        best = best.max(value);
        entries.extend((value >= min_score).then_some(entry));
    }
    match entries.iter().any(|entry| entry.is_word) {
        true if numbers.is_empty() => Err(WordListError::NoScores),
        true => Ok(()),
        false => Err(WordListError::ScoresTooLow { min_score, best }),
    }
}

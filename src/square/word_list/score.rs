//! Scores as spreadsheets write them.

use std::borrow::Cow;
use unicode_normalization::UnicodeNormalization;

const MARKS: [char; 2] = ['.', ','];

/// Without a sign of plus, full-width forms, or spaces and apostrophes between thousands.
fn plain(cell: &str) -> Cow<'_, str> {
    let is_spacer = |c: char| matches!(c, ' ' | '\'' | '’');
    let cell = cell.strip_prefix('+').unwrap_or(cell);
    if cell.is_ascii() && !cell.contains(is_spacer) {
        return cell.into();
    }
    cell.nfkc().filter(|&c| !is_spacer(c)).map(|c| if c == '−' { '-' } else { c }).collect()
}

/// Unlike parsing a float, this leaves out the words `nan`, `inf` and `1e5`.
pub(super) fn is_number(cell: &str) -> bool {
    if !cell.contains(char::is_numeric) {
        return false;
    }
    let cell = plain(cell);
    let digits = cell.strip_prefix('-').unwrap_or(&cell);
    digits.chars().all(|c| c.is_ascii_digit() || MARKS.contains(&c))
        || (digits.contains(['.', '-', '+']) && digits.parse::<f64>().is_ok())
}

fn may_group_thousands(score: &str) -> bool {
    let mut groups = score.trim_start_matches('-').split(MARKS);
    let first = groups.next().unwrap_or("");
    first.len() < score.trim_start_matches('-').len()
        && (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && groups.all(|group| group.len() == 3)
}

/// The mark of a score that can only be a fraction, or a point that all have, as with a fixed
/// number of decimals.
pub(super) fn decimal_mark<'a>(mut scores: impl Iterator<Item = &'a str> + Clone) -> Option<char> {
    let fraction = scores.clone().find(|s| s.contains(MARKS) && !may_group_thousands(&plain(s)));
    match fraction {
        Some(fraction) => fraction.chars().rfind(|c| MARKS.contains(c)),
        None => scores.all(|score| score.contains('.')).then_some('.'),
    }
}

/// The value of a number, if it has just one.
pub(super) fn value(score: &str, decimal_mark: Option<char>) -> Option<f64> {
    let score = plain(score);
    let is_clear =
        decimal_mark.is_some_and(|mark| score.contains(mark)) || !may_group_thousands(&score);
    score.replace(',', ".").parse().ok().filter(|_| is_clear)
}

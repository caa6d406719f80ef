//! Where a list has its words, and the rules that find out.

use super::row::{Row, is_comment};
use super::{WordListError, fold::is_word, score::is_number};
use crate::text::{Line, SEPARATORS};
use std::collections::BTreeMap;

/// Where the words of a line are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum ListLayout {
    FirstWord,
    EveryWord,
    Columns {
        word: usize,
        score: Option<usize>,
    },
    /// Between separators other than spaces.
    EveryField,
    /// Before Hunspell's flags.
    Stem,
}

impl ListLayout {
    /// Appends the texts that stand where words should: none, if the row does not fit.
    pub fn push_texts<'a>(self, row: &Row<'a>, texts: &mut Vec<&'a str>) {
        let line = row.line;
        let stem = |text: &'a str| text.split(['/', '\t']).next();
        match self {
            Self::Columns { score: Some(col), .. } if !row.allows_score(col) => {}
            Self::Columns { word, .. } => texts.extend(row.get(word)),
            Self::EveryWord => texts.extend(line.words()),
            Self::EveryField if row.separator == Some(' ') && line.text.starts_with('"') => {
                texts.extend(row.fields())
            }
            // The escape is JSON's.
            Self::EveryField => texts.extend(line.fields(|c| SEPARATORS.contains(&c), Some('\\'))),
            Self::FirstWord if line.text.starts_with(';') => {}
            // Hunspell's notes on grammar are like `po:noun`.
            Self::Stem if stem(line.text).is_none_or(|stem| !stem.contains(':')) => {
                texts.extend(stem(line.content()))
            }
            Self::FirstWord | Self::Stem => texts.extend(line.words().next().and_then(stem)),
        }
        texts.retain(|text| !text.is_empty());
    }

    /// The layout of `rows`, and the line of their header or count of words, or else 0.
    pub fn find(rows: &[Row], needs_scores: bool) -> Result<(Self, usize), WordListError> {
        let count_line = hunspell_count(rows).map_or(0, |line| line.number);
        if count_line > 0 && rows.iter().any(Row::has_flags) {
            return Ok((Self::Stem, count_line));
        }
        // A table starts at the first row with both text and a number. Digits are letters too, so
        // rows that are all pairs of numbers are a table as well.
        let is_text = |field: &str| is_word(field) && !is_number(field);
        let is_scored = |row: &Row| row.fields().any(is_number) && row.fields().any(is_text);
        let rows: Vec<_> = rows.iter().filter(|row| row.separator.is_some()).collect();
        let only_pairs = rows.iter().all(|row| row.fields().map(is_number).eq([true, true]));
        let Some(start) = rows.iter().position(|row| only_pairs || is_scored(row)) else {
            return Ok((Self::EveryField, count_line));
        };
        let (above, body) = rows.split_at(start);
        let first = body[0];
        let width = first.fields().count();

        // Unless scores were asked for, `11,13` or `cat,101,dog` alone is a list of words. Several
        // rows like `11,13` could be either.
        let is_unclear = !needs_scores && only_pairs && first.separator == Some(',');
        if rows.len() == 1 && (is_unclear || !needs_scores && width > 2) {
            return Ok((Self::EveryField, count_line));
        }

        // Rows with no score may stand between the header and `first`. So a row that names the
        // columns is preferred, then one with no field missing, and then the nearest.
        let names = |row: &Row| ["word", "score"].iter().flat_map(|n| row.column_named(n)).count();
        let header = (above.iter())
            .filter(|row| row.separator == first.separator && !row.fields().any(is_number))
            .max_by_key(|row| (names(row), row.fields().count() >= width));
        let named = |name| header?.column_named(name);
        let word = named("word").or(first.fields().position(is_text)).unwrap_or(0);
        // Files that were joined repeat their header.
        let is_data = |row: &&Row| header.is_none_or(|header| header.line.text != row.line.text);
        let numeric = numeric_columns(body.iter().copied().filter(is_data));
        let mut nearest = named("score").into_iter().chain(word + 1..width).chain((0..word).rev());
        let score = nearest.find(|col| numeric.get(col) == Some(&true));
        if score.is_none() || is_unclear {
            let col = first.fields().position(is_number).unwrap_or(0);
            let misfit = body.iter().find(|row| !row.allows_score(col)).unwrap_or(&first);
            return Err(WordListError::WordsOrScores { line: misfit.line.number });
        }
        Ok((Self::Columns { word, score }, header.map_or(count_line, |row| row.line.number)))
    }
}

/// For each column that is not empty, whether it has only numbers.
fn numeric_columns<'a>(rows: impl Iterator<Item = &'a Row<'a>>) -> BTreeMap<usize, bool> {
    let mut numeric = BTreeMap::new();
    for (col, field) in rows.flat_map(|row| row.fields().enumerate()) {
        if !field.is_empty() {
            *numeric.entry(col).or_insert(true) &= is_number(field);
        }
    }
    numeric
}

/// The first line, if it counts the words: exactly or, as in Hunspell's lists with flags, roughly.
fn hunspell_count<'a>(rows: &[Row<'a>]) -> Option<Line<'a>> {
    let mut rows = rows.iter().filter(|row| !is_comment(row.line.text));
    let first = rows.next()?.line;
    let count: usize = first.content().parse().ok()?;
    let is_count = rows.clone().any(Row::has_flags) || count == rows.clone().count();
    (is_count && !is_number(rows.next()?.line.content())).then_some(first)
}

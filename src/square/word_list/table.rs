//! Tells a table from a plain list, and finds its columns.

use super::error::WordListError;
use super::fold::is_word;
use super::layout::ListLayout;
use super::score::is_number;
use crate::text::{Line, SEPARATORS, Splitter};

/// A line, cut into fields.
pub(super) struct TableRow<'a> {
    line: Line<'a>,
    /// `None` if the line is one word and nothing else. Not cutting those reads a plain list 1.4 to
    /// 1.7 times as fast.
    fields: Option<Vec<&'a str>>,
}

impl<'a> TableRow<'a> {
    pub fn line(&self) -> Line<'a> {
        self.line
    }

    pub fn is_one_word(&self) -> bool {
        self.fields.is_none()
    }

    pub fn fields(&self) -> &[&'a str] {
        self.fields.as_deref().unwrap_or(std::slice::from_ref(&self.line.text))
    }

    /// The field in this column, unless it is empty.
    pub fn get(&self, col: usize) -> Option<&'a str> {
        self.fields().get(col).copied().filter(|field| !field.is_empty())
    }

    fn has_number(&self) -> bool {
        self.fields().iter().any(|field| is_number(field))
    }

    fn is_two_numbers(&self) -> bool {
        matches!(self.fields(), [one, other] if is_number(one) && is_number(other))
    }

    /// The first column that has a word other than a number.
    fn first_text(&self) -> Option<usize> {
        self.fields().iter().position(|field| is_word(field) && !is_number(field))
    }

    /// The column to which this header gives `name`.
    fn column_named(&self, name: &str) -> Option<usize> {
        self.fields().iter().position(|field| field.eq_ignore_ascii_case(name))
    }
}

/// Cuts `lines` at the separator that most of them have. A space is one only if over half have it.
pub(super) fn rows(lines: Vec<Line<'_>>) -> Vec<TableRow<'_>> {
    let uncut = |line| TableRow { line, fields: (!is_word(line.text)).then(Vec::new) };
    let mut rows: Vec<_> = lines.into_iter().map(uncut).collect();
    let to_cut: Vec<_> = rows.iter().filter(|row| !row.is_one_word()).map(TableRow::line).collect();
    let uses = |separator| to_cut.iter().filter(|line| line.has(separator)).count();
    let candidates = SEPARATORS.into_iter().chain((2 * uses(' ') > rows.len()).then_some(' '));
    let usual = candidates.rev().max_by_key(|&separator| uses(separator)).unwrap_or('\t');
    let mut splitter = Splitter::default();
    for TableRow { line, fields } in &mut rows {
        if let Some(fields) = fields {
            let own = (!line.has(usual)).then(|| line.separator());
            fields.extend(splitter.fields(*line, own.filter(|&own| own != ' ').unwrap_or(usual)));
        }
    }
    rows
}

pub(super) struct LayoutGuess {
    pub layout: ListLayout,
    /// The line that names a table's columns.
    pub header_line: Option<usize>,
}

/// Whether `rows` are a table of words with scores, and its columns, or else a plain list.
///
/// Only rows of several fields count. A table's *body* starts at the first that has both text and a
/// number. Digits are letters too, so rows that are all pairs of numbers are a body as well.
pub(super) fn guess_layout(
    rows: &[TableRow],
    needs_scores: bool,
) -> Result<LayoutGuess, WordListError> {
    const PLAIN: LayoutGuess = LayoutGuess { layout: ListLayout::EveryField, header_line: None };
    let rows: Vec<_> = rows.iter().filter(|row| row.fields().len() > 1).collect();
    let only_pairs = rows.iter().all(|row| row.is_two_numbers());
    let starts_body =
        |row: &&TableRow| only_pairs || row.has_number() && row.first_text().is_some();
    let Some(start) = rows.iter().position(starts_body) else { return Ok(PLAIN) };
    let (above, body) = rows.split_at(start);
    let first = body[0];
    let separator = first.line.separator();

    // Unless scores were asked for, `11,13` or `cat,101,dog` alone is a list of words. Several rows
    // like `11,13` could be either.
    let is_comma_pairs = only_pairs && separator == ',';
    if !needs_scores && rows.len() == 1 && (is_comma_pairs || first.fields().len() > 2) {
        return Ok(PLAIN);
    }
    let is_ambiguous = !needs_scores && is_comma_pairs;

    let header = above.iter().copied().rfind(|row| !row.has_number() && row.line.has(separator));
    let word = header.and_then(|row| row.column_named("word")).or(first.first_text()).unwrap_or(0);
    let score = score_column(header, body, word);
    if score.is_none() || is_ambiguous {
        return Err(WordListError::WordsOrScores { line: line_to_blame(body) });
    }
    let header_line = header.map(|row| row.line.number);
    Ok(LayoutGuess { layout: ListLayout::Columns { word, score }, header_line })
}

/// A column that has numbers and nothing else: the one named `score`, or else the nearest to the
/// right of `word`, or else to its left.
fn score_column(header: Option<&TableRow>, body: &[&TableRow], word: usize) -> Option<usize> {
    let named = header.and_then(|row| row.column_named("score"));
    let right = word + 1..body[0].fields().len();
    let left = (0..word).rev();
    named.into_iter().chain(right).chain(left).find(|&col| {
        first_non_number(body, col).is_none() && body.iter().any(|row| row.get(col).is_some())
    })
}

/// The first line of `body` that has text below the first row's first number, or else that row's.
fn line_to_blame(body: &[&TableRow]) -> usize {
    let col = body[0].fields().iter().position(|field| is_number(field));
    col.and_then(|col| first_non_number(body, col)).unwrap_or(body[0].line).number
}

/// The first line of `body` whose field in `col` is neither empty nor a number.
fn first_non_number<'a>(body: &[&TableRow<'a>], col: usize) -> Option<Line<'a>> {
    let row = body.iter().find(|row| row.get(col).is_some_and(|field| !is_number(field)))?;
    Some(row.line)
}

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

/// The layout of a list with these rows, and the line of its header, or 0.
pub(super) fn layout(
    rows: &[TableRow],
    needs_scores: bool,
) -> Result<(ListLayout, usize), WordListError> {
    let rows: Vec<_> = rows.iter().filter(|row| row.fields().len() > 1).collect();
    let is_text = |field: &&str| is_word(field) && !is_number(field);
    // Digits are letters too, so pairs of numbers may be words with scores.
    let is_pair =
        |row: &&TableRow| row.fields().len() == 2 && row.fields().iter().all(|f| is_number(f));
    let start = rows.iter().position(|row| row.has_number() && row.fields().iter().any(is_text));
    let body = &rows[start.unwrap_or(if rows.iter().all(is_pair) { 0 } else { rows.len() })..];
    let Some(first) = body.first() else { return Ok((ListLayout::EveryField, 0)) };
    let could_be_words = !needs_scores
        && (start.is_none() && first.line.separator() == ',' || first.fields().len() > 2);
    if could_be_words && rows.len() == 1 {
        return Ok((ListLayout::EveryField, 0));
    }

    let is_header = |row: &&&TableRow| !row.has_number() && row.line.has(first.line.separator());
    let header = rows[..rows.len() - body.len()].iter().rfind(is_header);
    let named = |name| header?.fields().iter().position(|field| field.eq_ignore_ascii_case(name));
    let word = named("word").or(first.fields().iter().position(is_text)).unwrap_or(0);
    let misfit = |col| body.iter().find(|row| row.get(col).is_some_and(|field| !is_number(field)));
    let is_numbers =
        |&col: &usize| misfit(col).is_none() && body.iter().any(|row| row.get(col).is_some());
    let later = word + 1..first.fields().len();
    let score = named("score").into_iter().chain(later).chain((0..word).rev()).find(is_numbers);
    if score.is_none() || (could_be_words && start.is_none()) {
        let row = first.fields().iter().position(|field| is_number(field)).and_then(misfit);
        return Err(WordListError::WordsOrScores { line: row.unwrap_or(first).line.number });
    }
    Ok((ListLayout::Columns { word, score }, header.map_or(0, |row| row.line.number)))
}

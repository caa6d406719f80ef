//! Telling a scored list from a plain one, and finding its title.
//!
//! Digits are letters too, so `7,11` could be two words or a scored one. No single row decides: the
//! rows vote, and where the vote says nothing the list is refused.

use super::row::{COMMAS, Row};
use super::score::{decimal_mark, is_number};
use super::{WordListError, is_plain_word};

/// Scored rows that outnumber others by this much show those to be no entries.
const CLEAR_MAJORITY: usize = 5;

#[derive(Default)]
pub(super) struct Layout {
    /// Whether a number in a row's second cell is a score.
    pub is_scored: bool,
    /// What tells whether a score such as `1.500` is a fraction.
    pub decimal_mark: Option<char>,
    /// How many rows at the top are a title or header.
    title_rows: usize,
    /// Whether commas part words from scores only, never from other words.
    commas_mark_scores: bool,
}

impl Layout {
    pub fn of(rows: &[Row<'_>], expect_scores: bool) -> Result<Self, WordListError> {
        let tabular: Vec<_> = rows.iter().filter(|r| r.width > 1 && !r.is_comment()).collect();
        if !has_scores(&tabular, expect_scores)? {
            return Ok(Self::default());
        }
        let scores = tabular.iter().filter(|row| row.has_score).map(|row| row.second);
        let scored = scores.clone().count();
        let start = rows.iter().position(|row| row.has_score && is_plain_word(row.first));
        let (above, body) = rows.split_at(start.unwrap_or(0));
        let above = &above[..above.iter().rposition(|row| !row.has_score).map_or(0, |i| i + 1)];
        let unscored = || body.iter().filter(|row| !row.has_score && !row.is_comment());
        let several_words = unscored().filter(|row| row.width > 1).count();
        let has_header = above.len() <= scored + 2
            && several_words * CLEAR_MAJORITY <= scored
            && above
                .last()
                .is_some_and(|row| row.width > 1 && row.separators == body[0].separators);
        let has_title = above.len() * CLEAR_MAJORITY <= scored && unscored().next().is_none();
        Ok(Self {
            is_scored: true,
            decimal_mark: if expect_scores { decimal_mark(scores) } else { None },
            title_rows: if has_header || has_title { above.len() } else { 0 },
            commas_mark_scores: (tabular.len() - scored) * CLEAR_MAJORITY <= scored,
        })
    }

    /// Whether a row is a title, a header, or has something else where its score should be.
    pub fn is_stray(&self, index: usize, row: &Row<'_>) -> bool {
        let lacks_score = self.is_scored && row.width > 1 && !row.has_score;
        index < self.title_rows
            || (lacks_score && (row.separators != COMMAS || self.commas_mark_scores))
    }
}

/// Takes the rows of two or more cells.
fn has_scores(rows: &[&Row<'_>], expected: bool) -> Result<bool, WordListError> {
    let (mut pairs, mut longer, mut number_pairs, mut number_first, mut others) = (0, 0, 0, 0, 0);
    for row in rows {
        *match (is_number(row.first), row.has_score, row.width == 2) {
            (false, true, true) => &mut pairs,
            (false, true, false) if row.separators != COMMAS => &mut pairs,
            (false, true, false) => &mut longer,
            (true, true, true) if row.separators != COMMAS || expected => &mut pairs,
            (true, true, true) => &mut number_pairs,
            (true, false, _) => &mut number_first,
            _ => &mut others,
        } += 1;
    }
    // `cat,101,dog` is three words, unless most rows look like it.
    let scored = pairs + if expected || (longer >= others && rows.len() > 1) { longer } else { 0 };
    let is_most = |count: usize| count > 1 && 2 * count > rows.len();
    let first = |has_score| {
        let row = rows.iter().find(|row| is_number(row.first) && row.has_score == has_score);
        row.map_or(0, |row| row.line)
    };
    if is_most(number_first) {
        Err(WordListError::NumberFirst { line: first(false) })
    } else if is_most(number_pairs) && scored == 0 {
        Err(WordListError::WordsOrScores { line: first(true) })
    } else {
        // One number among many rows of words is a word too. The two spare rows are for headers.
        Ok(scored > 0 && (expected || others <= scored + 2))
    }
}

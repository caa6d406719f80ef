//! The lines of a list as the rows of a table.

use super::{fold::is_word, score::is_number};
use crate::text::{Line, SEPARATORS_OR_SPACE};

pub(super) struct Row<'a> {
    pub line: Line<'a>,
    /// Whether the line is one word and nothing else. Most are, and need no cutting.
    pub is_word: bool,
    /// `None` if it has only one column, or is a comment.
    pub separator: Option<char>,
}

impl<'a> Row<'a> {
    /// Gives each line the separator that is the strongest in most lines or, if it lacks that, its
    /// own strongest. Only the former can be a space.
    pub fn all(lines: impl Iterator<Item = Line<'a>>) -> Vec<Self> {
        let row = |line: Line<'a>| {
            let is_word = is_word(line.text);
            let may_split = !is_word && !is_comment(line.text);
            Self { line, is_word, separator: may_split.then(|| own_separator(line)).flatten() }
        };
        let mut rows: Vec<_> = lines.map(row).collect();
        let total = rows.iter().filter(|row| row.is_word || !is_comment(row.line.text)).count();
        let uses = |c| rows.iter().filter(|row| row.separator == Some(c)).count();
        let usual = SEPARATORS_OR_SPACE.into_iter().find(|&c| 2 * uses(c) > total);
        for row in rows.iter_mut().filter(|row| row.separator.is_some() && row.separator != usual) {
            let shared = row.line.separators().find(|&c| Some(c) == usual);
            row.separator = shared.or(row.separator.filter(|&c| c != ' '));
        }
        rows
    }

    /// A lone field may still follow a tab.
    pub fn fields(&self) -> impl Iterator<Item = &'a str> {
        let separator = self.separator.unwrap_or('\t');
        self.line.fields(move |c| c == separator, None)
    }

    /// The field in this column, unless it is empty.
    pub fn get(&self, col: usize) -> Option<&'a str> {
        self.fields().nth(col).filter(|field| !field.is_empty())
    }

    /// The first column that holds `name`, in any case.
    pub fn column_named(&self, name: &str) -> Option<usize> {
        self.fields().position(|field| field.eq_ignore_ascii_case(name))
    }

    /// Whether it could be a word with Hunspell's flags.
    pub fn has_flags(&self) -> bool {
        self.line.text.contains('/') && !is_comment(self.line.text)
    }

    /// Whether the field in this column is a number or empty.
    pub fn allows_score(&self, col: usize) -> bool {
        self.get(col).is_none_or(is_number)
    }
}

/// The strongest, unless that is a comma within a number, as in `bat 1,200`.
fn own_separator(line: Line) -> Option<char> {
    let is_score = |part: &str| is_number(part) && !part.starts_with(',') && !part.ends_with(',');
    let only_in_scores = || line.text.split(' ').filter(|part| part.contains(',')).all(is_score);
    line.separators().find(|&c| c != ',' || !only_in_scores()).or_else(|| line.separators().next())
}

pub(super) fn is_comment(text: &str) -> bool {
    text.trim_start().starts_with('#')
}

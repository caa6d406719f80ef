//! From the lines of a list to its entries.

use super::row::{Row, is_comment};
use super::score::{self, Scores};
use super::{Entry, ListFormat, WordListError, fold::is_word, json, layout::ListLayout};
use crate::text::{self, excerpt};

impl ListFormat<'_> {
    /// Like [`parse`](Self::parse), but gives every entry in order with its line, duplicates too.
    ///
    /// # Errors
    ///
    /// Those of `parse`.
    ///
    /// ```
    /// let entries = gridperm::square::ListFormat::new().entries("on, no\non")?;
    /// assert!(entries.iter().map(|entry| entry.line).eq([1, 1, 2]));
    /// # Ok::<(), gridperm::square::WordListError>(())
    /// ```
    pub fn entries(&self, text: &str) -> Result<Vec<Entry>, WordListError> {
        Ok(self.read(text)?.0)
    }

    /// The entries and their scores. Unclear scores refuse the list only if there is a minimum.
    pub(super) fn read(&self, text: &str) -> Result<(Vec<Entry>, Scores), WordListError> {
        let is_json = self.layout.is_none() && json::is_array(text);
        let lines = text::lines(text).skip(self.skip_lines);
        let lines = lines.map(|line| if is_json { json::without_brackets(line) } else { line });
        let rows = Row::all(lines.filter(|line| !line.is_blank()));
        let (layout, header_line) = match self.layout {
            Some(layout) => (layout, 0),
            None if is_json => (ListLayout::EveryField, 0),
            None => ListLayout::find(&rows, self.min_score.is_some())?,
        };
        let mut entries = Vec::with_capacity(rows.len());
        let mut texts = Vec::new();
        for row in &rows {
            let line = row.line.number;
            if row.is_word && layout == ListLayout::EveryField && line > header_line {
                entries.push(Entry { line, text: self.fold(row.line.text), is_word: true });
                continue;
            }
            let set_aside = |text: &str| Entry { line, text: text.to_owned(), is_word: false };
            if line > header_line && !is_comment(row.line.text) {
                layout.push_texts(row, &mut texts);
            }
            if texts.is_empty() {
                entries.push(set_aside(row.line.content()));
            }
            for text in texts.drain(..) {
                let decoded = if is_json { json::unescape(text) } else { None };
                entries.push(match decoded.as_deref().unwrap_or(text) {
                    word if is_word(word) => Entry { line, text: self.fold(word), is_word: true },
                    _ => set_aside(text),
                });
            }
        }
        check(&entries, self.layout.is_none())?;
        let fields = match layout {
            ListLayout::Columns { score: Some(col), .. } => {
                rows.iter().map(|row| row.get(col)).collect()
            }
            _ => Vec::new(),
        };
        let scores = score::parse(&entries, &fields);
        match self.min_score {
            Some(min_score) => score::at_least(min_score, entries, scores?),
            None => Ok((entries, scores)),
        }
    }
}

/// Refuses a list that gave no words or, if its layout was guessed, mostly other text.
fn check(entries: &[Entry], is_guessed: bool) -> Result<(), WordListError> {
    let is_odd = |entry: &&Entry| !entry.is_word && !is_comment(&entry.text);
    let words = entries.iter().filter(|entry| entry.is_word).count();
    let Some(first) = entries.iter().find(is_odd) else {
        return if words == 0 { Err(WordListError::Empty) } else { Ok(()) };
    };
    let odd = entries.iter().filter(is_odd).count();
    // Definitions have commas too, so lines count as well as entries.
    let lines = entries.chunk_by(|a, b| a.line == b.line).filter(|line| !is_comment(&line[0].text));
    let (odd_lines, good_lines): (Vec<_>, Vec<_>) = lines
        .partition(|line| !line[0].is_word || 2 * line.iter().filter(is_odd).count() >= line.len());
    // One more is allowed, for a title.
    let is_mostly_odd = odd > words + 1 || odd_lines.len() > good_lines.len() + 1;
    if words > 0 && !(is_guessed && is_mostly_odd) {
        return Ok(());
    }
    Err(WordListError::NoPlainWords { entries: odd, line: first.line, first: excerpt(&first.text) })
}

//! The letters that a pattern fixes, first cell by cell as text, then line by line as codes.

use super::error::ConstraintError;
use super::letters::letters;
use super::lexicon::Lexicon;
use super::matches::Matches;
use super::poller::Poller;
use crate::perm::GaveUp;
use std::ops::Range;

const BLANKS: [&str; 3] = [".", "?", "_"];

/// The size and kind of a grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Frame {
    pub rows: usize,
    pub cols: usize,
    /// Whether row `i` and column `i` are one word.
    pub symmetric: bool,
}

impl Frame {
    /// How many words the grid holds. Its lines are the rows, then any columns that are other words.
    pub fn lines(self) -> usize {
        self.column(self.cols)
    }

    /// The line that column `col` is.
    fn column(self, col: usize) -> usize {
        if self.symmetric { col } else { self.rows + col }
    }

    fn length(self, line: usize) -> usize {
        if line < self.rows { self.cols } else { self.rows }
    }

    /// How many lines have `len` letters, which is the length of a row or a column.
    pub fn places(self, len: usize) -> usize {
        match (len == self.cols, len == self.rows) {
            (true, true) => self.lines(),
            (true, false) => self.rows,
            (false, _) => self.cols,
        }
    }
}

/// The rows of a pattern as given, with `None` for a blank.
pub(super) struct Cells<'t> {
    frame: Frame,
    rows: Vec<Vec<Option<&'t str>>>,
}

impl<'t> Cells<'t> {
    pub fn parse(
        frame: Frame,
        texts: impl ExactSizeIterator<Item = &'t str>,
    ) -> Result<Self, ConstraintError> {
        if texts.len() > frame.rows {
            return Err(ConstraintError::TooManyRows { rows: frame.rows });
        }
        let mut rows: Vec<Vec<_>> = Vec::new();
        for (row, text) in texts.enumerate() {
            let cells: Vec<_> =
                letters(text).map(|c| (!BLANKS.contains(&c)).then_some(c)).collect();
            if cells.len() != frame.cols {
                return Err(ConstraintError::RowLength {
                    row,
                    found: cells.len(),
                    cols: frame.cols,
                });
            }
            let differs =
                |&col: &usize| cells[col].zip(rows[col][row]).is_some_and(|(a, b)| a != b);
            if let Some(col) = (0..if frame.symmetric { row } else { 0 }).find(differs) {
                return Err(ConstraintError::NotSymmetric { row, col });
            }
            rows.push(cells);
        }
        Ok(Self { frame, rows })
    }

    /// Calls `visit` with each fixed letter, and the line and position that it has across and down.
    fn for_each(&self, mut visit: impl FnMut(&'t str, [(usize, usize); 2])) {
        for (row, cells) in self.rows.iter().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                if let Some(letter) = cell {
                    visit(letter, [(row, col), (self.frame.column(col), row)]);
                }
            }
        }
    }

    /// One line as text, with `.` for a blank.
    pub fn text(&self, wanted: usize) -> String {
        let mut text = vec![BLANKS[0]; self.frame.length(wanted)];
        self.for_each(|letter, places| {
            for (_, position) in places.into_iter().filter(|&(line, _)| line == wanted) {
                text[position] = letter;
            }
        });
        text.concat()
    }

    /// `None` if every cell is blank. `lexicon` must have words of both lengths.
    pub fn encode(&self, lexicon: &Lexicon<'_>) -> Option<Pattern> {
        self.rows.iter().flatten().find(|cell| cell.is_some())?;
        let blank = |line| Line { len: self.frame.length(line), fixed: Vec::new() };
        let mut lines: Vec<_> = (0..self.frame.lines()).map(blank).collect();
        self.for_each(|letter, places| {
            // A letter that no word has gets a code that no word has.
            let code = lexicon.code(letter).unwrap_or(lexicon.letters());
            for (line, position) in places {
                lines[line].fixed.push((position as u32, code));
            }
        });
        if self.frame.symmetric {
            // A cell may be given by itself and by its mirror image.
            for line in &mut lines {
                line.fixed.sort();
                line.fixed.dedup();
            }
        }
        Some(Pattern::of(lines))
    }
}

/// A row or a column: its length, and the position and code of each fixed letter, in order.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Line {
    pub len: usize,
    pub fixed: Vec<(u32, u32)>,
}

#[derive(Clone, Debug)]
pub(super) struct Pattern {
    /// The different lines, in order.
    pub distinct: Vec<Line>,
    /// For each line of the grid, its place in `distinct`.
    pub places: Vec<usize>,
}

impl Pattern {
    fn of(lines: Vec<Line>) -> Self {
        let mut places = vec![0; lines.len()];
        let mut numbered: Vec<_> = lines.into_iter().enumerate().collect();
        numbered.sort_unstable_by(|one, other| one.1.cmp(&other.1));
        let mut distinct = Vec::new();
        for (number, line) in numbered {
            if distinct.last() != Some(&line) {
                distinct.push(line);
            }
            places[number] = distinct.len() - 1;
        }
        Self { distinct, places }
    }

    /// The part of `distinct` that has `len` letters.
    pub fn of_length(&self, len: usize) -> Range<usize> {
        let end = self.distinct.partition_point(|line| line.len <= len);
        self.distinct[..end].partition_point(|line| line.len < len)..end
    }

    /// Whether `entry` matches some line.
    pub fn admits(&self, lexicon: &Lexicon<'_>, entry: u32) -> bool {
        let lines = &self.distinct[self.of_length(lexicon.length(entry))];
        Matches::new(lexicon, lines, vec![entry]).next(&mut Poller::default()) != Ok(None)
    }

    /// The first line of the grid that no word matches.
    pub fn first_unmatched(
        &self,
        lexicon: &Lexicon<'_>,
        poller: &mut Poller<'_>,
    ) -> Result<Option<usize>, GaveUp> {
        let mut matched = vec![false; self.distinct.len()];
        for alike in self.distinct.chunk_by(|one, other| one.len == other.len) {
            let len = alike[0].len;
            let entries: Vec<_> = lexicon.of_length(len).collect();
            // A line that many words match is settled by a sample of them. For 4,000 lines and
            // 300,000 words that is over 30 times as fast.
            for stride in [4096, 256, 16, 1] {
                let open: Vec<_> = self.of_length(len).filter(|&place| !matched[place]).collect();
                let lines: Vec<_> = open.iter().map(|&place| &self.distinct[place]).collect();
                let sample = entries.iter().copied().step_by(stride).collect();
                let mut matches = Matches::new(lexicon, &lines, sample);
                while let Some((line, _)) = matches.next(poller)? {
                    matched[open[line]] = true;
                }
            }
        }
        Ok(self.places.iter().position(|&place| !matched[place]))
    }
}

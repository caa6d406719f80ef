//! A pattern as the caller wrote it, cell by cell.

use super::dimensions::Dimensions;
use super::error::ConstraintError;
use super::letter_keys::LetterKeys;
use super::matches::{SlotPattern, byte_set};
use super::pattern::Pattern;
use crate::square::lexicon::letters::letters;

const BLANKS: [&str; 3] = [".", "?", "_"];

pub(super) struct PatternText<'t> {
    size: Dimensions,
    /// The letters of each row that was given, with `None` for a blank.
    rows: Vec<Vec<Option<&'t str>>>,
}

impl<'t> PatternText<'t> {
    /// Checks the pattern's shape and, for a word square, that it agrees with its mirror image.
    pub fn parse(
        size: Dimensions,
        texts: impl ExactSizeIterator<Item = &'t str>,
    ) -> Result<Self, ConstraintError> {
        if texts.len() > size.rows {
            return Err(ConstraintError::TooManyRows { rows: size.rows });
        }
        let mut rows: Vec<Vec<_>> = Vec::new();
        for (row, text) in texts.enumerate() {
            let cells: Vec<_> =
                letters(text).map(|c| (!BLANKS.contains(&c)).then_some(c)).collect();
            if cells.len() != size.cols {
                return Err(ConstraintError::RowLength {
                    row,
                    found: cells.len(),
                    cols: size.cols,
                });
            }
            let differs =
                |&col: &usize| cells[col].zip(rows[col][row]).is_some_and(|(a, b)| a != b);
            if size.is_word_square
                && let Some(col) = (0..row).find(differs)
            {
                return Err(ConstraintError::NotSymmetric { row, col });
            }
            rows.push(cells);
        }
        Ok(Self { size, rows })
    }

    /// Calls `visit(letter, slot, position)` twice for each fixed letter: across, then down.
    fn for_each_fixed(&self, mut visit: impl FnMut(&'t str, usize, usize)) {
        for (row, cells) in self.rows.iter().enumerate() {
            for (col, &cell) in cells.iter().enumerate() {
                if let Some(letter) = cell {
                    visit(letter, row, col);
                    visit(letter, self.size.slot_of_column(col), row);
                }
            }
        }
    }

    /// One slot as text, with `.` for a blank.
    pub fn text_of(&self, wanted: usize) -> String {
        let mut text = vec![BLANKS[0]; self.size.length_of(wanted)];
        self.for_each_fixed(|letter, slot, position| {
            if slot == wanted {
                text[position] = letter;
            }
        });
        text.concat()
    }

    /// `None` if every cell is blank. The list must have words of both lengths, as memory is
    /// allocated for each slot.
    pub fn encode(&self) -> Option<Pattern> {
        self.rows.iter().flatten().find(|cell| cell.is_some())?;
        let blank =
            |slot| SlotPattern { len: self.size.length_of(slot), fixed: Vec::new(), bytes: 0 };
        let mut by_slot: Vec<_> = (0..self.size.slots()).map(blank).collect();
        let mut keys = LetterKeys::default();
        self.for_each_fixed(|letter, slot, position| {
            by_slot[slot].fixed.push((position as u32, keys.add(letter)));
            by_slot[slot].bytes |= byte_set(letter);
        });
        if self.size.is_word_square {
            // A cell may be given by itself and by its mirror image.
            for pattern in &mut by_slot {
                pattern.fixed.sort_unstable();
                pattern.fixed.dedup();
            }
        }
        Some(Pattern::new(by_slot, keys))
    }
}

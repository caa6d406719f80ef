//! The size and kind of a grid, and how its slots are numbered.

/// A *slot* is a place for one word. The rows are slots `0..rows`. In a rectangle the columns
/// follow them, while in a word square column `i` is the same slot as row `i`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dimensions {
    pub rows: usize,
    pub cols: usize,
    /// Whether row `i` and column `i` are one word. A rectangle may have equal sides too.
    pub is_word_square: bool,
}

impl Dimensions {
    pub fn word_square(side: usize) -> Self {
        Self { rows: side, cols: side, is_word_square: true }
    }

    pub fn rectangle(rows: usize, cols: usize) -> Self {
        Self { rows, cols, is_word_square: false }
    }

    /// How many words the grid holds.
    pub fn slots(self) -> usize {
        self.slot_of_column(self.cols)
    }

    pub fn slot_of_column(self, col: usize) -> usize {
        if self.is_word_square { col } else { self.rows + col }
    }

    /// How many letters the word in `slot` has.
    pub fn length_of(self, slot: usize) -> usize {
        if slot < self.rows { self.cols } else { self.rows }
    }

    /// How many slots have `len` letters, which is the length of a row or a column.
    pub fn slots_of_length(self, len: usize) -> usize {
        match (len == self.cols, len == self.rows) {
            (true, true) => self.slots(),
            (true, false) => self.rows,
            (false, _) => self.cols,
        }
    }
}

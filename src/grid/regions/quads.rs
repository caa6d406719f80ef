//! [`Quads`]: the blocks of 2 x 2 cells, 64 at a time.
//!
//! Any two neighbours lie in one such block, or *quad*. A quad has the bit of its bottom right
//! cell, and its other cells are named from there. Runs are as long as they can be, so their bits
//! say whether two cells of a row or a column are in one region. That settles the diagonals too,
//! unless all four cells are *apart*:
//!
//! ```text
//! up left   up        a a      a b      a b
//! left      cell      b a      b b      b a
//!
//! left is with up     no       yes      apart: only the indexes of their runs can tell
//! ```

use super::flat::{self, behind};
use super::runs::{Runs, Starts};

/// The quads of one word of [`flat`] bits. A cell that is off the grid counts as background.
#[derive(Clone, Copy)]
pub(super) struct Quads<'a> {
    runs: &'a Runs,
    pub word: usize,
    row: Starts,
    above: Starts,
    past_first_col: u64,
}

impl<'a> Quads<'a> {
    /// For each word, in order.
    #[inline(always)]
    pub fn of(runs: &'a Runs) -> impl Iterator<Item = Self> {
        let cols = runs.shape().cols;
        let words = runs.starts_and_earlier(cols).zip(flat::past_first_col(cols));
        words.enumerate().map(
            #[inline(always)]
            move |(word, ((row, above), past_first_col))| Self {
                runs,
                word,
                row,
                above,
                past_first_col,
            },
        )
    }

    /// Where the cell is in a region.
    #[inline(always)]
    pub fn has_cell(self) -> u64 {
        self.runs.cells()[self.word]
    }

    #[inline(always)]
    pub fn has_left(self) -> u64 {
        behind(self.runs.cells(), self.word, 1) & self.past_first_col
    }

    #[inline(always)]
    pub fn has_up(self) -> u64 {
        behind(self.runs.cells(), self.word, self.runs.shape().cols)
    }

    #[inline(always)]
    pub fn has_up_left(self) -> u64 {
        behind(self.runs.cells(), self.word, self.runs.shape().cols + 1) & self.past_first_col
    }

    /// Where the cell starts a run.
    #[inline(always)]
    pub fn starts(self) -> u64 {
        self.row.bits
    }

    /// Where the cell above starts a run.
    #[inline(always)]
    pub fn starts_up(self) -> u64 {
        self.above.bits
    }

    /// The starts of the cell's row, and of the row above.
    #[inline(always)]
    pub fn rows(self) -> (Starts, Starts) {
        (self.row, self.above)
    }

    /// Where both cells start a run, past the first column.
    #[inline(always)]
    pub fn both_start(self) -> u64 {
        self.starts() & self.starts_up() & self.past_first_col
    }

    /// Where the cell is in one region with the cell above.
    #[inline(always)]
    pub fn joined_up(self) -> u64 {
        self.runs.joined_up()[self.word]
    }

    /// Where the cell and the one above are in different regions.
    #[inline(always)]
    pub fn border_above(self) -> u64 {
        self.has_cell() & self.has_up() & !self.joined_up()
    }

    /// Where the two cells on the left are in one region.
    #[inline(always)]
    fn left_joined_up(self) -> u64 {
        behind(self.runs.joined_up(), self.word, 1) & self.past_first_col
    }

    /// Where no two cells of a row or a column are in one region.
    #[inline(always)]
    pub fn apart(self) -> u64 {
        let rows_apart = (self.starts() | !self.has_cell()) & (self.starts_up() | !self.has_up());
        rows_apart & !(self.joined_up() | self.left_joined_up())
    }

    /// Where the cells on the left and above are in one region with a third cell of the quad.
    #[inline(always)]
    pub fn left_with_up(self) -> u64 {
        let by_cell = self.joined_up() & !self.starts();
        let by_up_left = self.left_joined_up() & self.has_up() & !self.starts_up();
        by_cell | by_up_left
    }

    /// The run of the cell at `place`, which must be in a region. So must those of the next three.
    #[inline(always)]
    pub fn run(self, place: u32) -> u32 {
        self.row.run_at(place)
    }

    #[inline(always)]
    pub fn run_left(self, place: u32) -> u32 {
        self.row.run_before(place)
    }

    #[inline(always)]
    pub fn run_up(self, place: u32) -> u32 {
        self.above.run_at(place)
    }

    #[inline(always)]
    pub fn run_up_left(self, place: u32) -> u32 {
        self.above.run_before(place)
    }
}

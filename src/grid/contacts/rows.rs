//! Counting the set neighbours of every cell of a mask, 64 cells to a word.
//!
//! Each row is shifted left and right once, and serves the rows above and below it too. What is
//! shifted in at either end is the edge's value, or the far end of a row that wraps:
//!
//! ```text
//! row       # . . # #
//! to_left   # # . . #      wrapped: the first cell's left neighbour is the last cell
//! to_right  . . # # #
//! ```

use super::adder::{Digits, count_neighbours};
use crate::grid::geometry::{Edge, Lattice, Step, Topology, Window};
use crate::grid::mask::Mask;

/// 64 cells, and the neighbour of each on either side.
#[derive(Clone, Copy)]
struct Shifts {
    to_left: u64,
    cells: u64,
    to_right: u64,
}

impl Shifts {
    fn all(word: u64) -> Self {
        Self { to_left: word, cells: word, to_right: word }
    }
}

/// The same columns of three rows.
impl Window for [&Shifts; 3] {
    type Word = u64;

    #[inline(always)]
    fn at(&self, (down, right): Step) -> u64 {
        let row = self[(down + 1) as usize];
        match right {
            ..0 => row.to_left,
            0 => row.cells,
            1.. => row.to_right,
        }
    }
}

/// Gives the counts of a mask's rows, from the top.
pub(super) struct RowCounter<'a> {
    mask: &'a Mask,
    lattice: Lattice,
    /// A word of the cells beyond an edge.
    beyond: u64,
    /// The rows above, at and below the last one counted.
    rows: [Vec<Shifts>; 3],
    next_row: usize,
}

impl<'a> RowCounter<'a> {
    pub fn new(mask: &'a Mask, topology: Topology, edge: Edge) -> Self {
        debug_assert!(!mask.shape.is_empty());
        let lattice = Lattice::new(mask.shape, topology);
        let beyond = if edge == Edge::Open { u64::MAX } else { 0 };
        let rows = std::array::from_fn(|_| vec![Shifts::all(0); mask.words_per_row()]);
        let mut counter = Self { mask, lattice, beyond, rows, next_row: 0 };
        counter.load(lattice.rows.offset(0, -1));
        counter.load(Some(0));
        counter
    }

    /// The counts of the next row, by word. Those past the last column mean nothing.
    #[inline(always)]
    pub fn next_row(&mut self) -> impl Iterator<Item = Digits<u64>> {
        self.load(self.lattice.rows.offset(self.next_row, 1));
        self.next_row += 1;
        let [above, at, below] = &self.rows;
        let neighbourhood = self.lattice.neighbourhood;
        let words = above.iter().zip(at).zip(below);
        words.map(move |((above, at), below)| {
            count_neighbours(&[above, at, below], neighbourhood, 0)
        })
    }

    /// Drops the top row, and adds `row` at the bottom. `None` is the row beyond an edge.
    #[inline(always)]
    fn load(&mut self, row: Option<usize>) {
        self.rows.swap(0, 1);
        self.rows.swap(1, 2);
        let words = &mut self.rows[2][..];
        let Some(row) = row else { return words.fill(Shifts::all(self.beyond)) };
        let (leading, last) = self.mask.row(row);
        let word_at = |index: usize| leading.get(index).copied().unwrap_or(last);
        let beside = |col, right| match self.lattice.cols.offset(col, right) {
            Some(col) => word_at(col / 64) >> (col % 64) & 1,
            None => self.beyond & 1,
        };
        let last_col = self.mask.cols() - 1;
        let mut carry = beside(0, -1);
        for (index, (word, &cells)) in words.iter_mut().zip(leading).enumerate() {
            let to_right = cells >> 1 | word_at(index + 1) << 63;
            *word = Shifts { to_left: cells << 1 | carry, cells, to_right };
            carry = cells >> 63;
        }
        let to_right = last >> 1 | beside(last_col, 1) << (last_col % 64);
        words[leading.len()] = Shifts { to_left: last << 1 | carry, cells: last, to_right };
    }
}

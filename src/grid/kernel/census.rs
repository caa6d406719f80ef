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

use super::tally::{self, Digits};
use crate::grid::{Edge, Mask, Topology};

/// 64 cells, and the neighbour of each on either side.
#[derive(Clone, Copy)]
struct Word {
    to_left: u64,
    cells: u64,
    to_right: u64,
}

/// Gives the counts of a mask's rows, from the top.
pub(crate) struct Census<'a> {
    mask: &'a Mask,
    topology: Topology,
    beyond: u64,
    /// The rows above, at and below the last one counted.
    window: [Vec<Word>; 3],
    next_row: usize,
}

impl<'a> Census<'a> {
    /// `mask` must have a cell.
    pub fn new(mask: &'a Mask, topology: Topology, edge: Edge) -> Self {
        let beyond = if edge == Edge::Open { u64::MAX } else { 0 };
        let blank = Word { to_left: 0, cells: 0, to_right: 0 };
        let window = std::array::from_fn(|_| vec![blank; mask.words_per_row()]);
        let mut census = Self { mask, topology, beyond, window, next_row: 0 };
        census.slide_to(topology.wraps_rows.then_some(mask.rows() - 1));
        census.slide_to(Some(0));
        census
    }

    /// The counts of the next row, by word. Those past the last column mean nothing.
    #[inline(always)]
    pub fn next_row(&mut self) -> impl Iterator<Item = Digits<u64>> {
        self.next_row += 1;
        let past_the_end = self.topology.wraps_rows.then_some(0);
        self.slide_to(if self.next_row < self.mask.rows() {
            Some(self.next_row)
        } else {
            past_the_end
        });
        let ([above, at, below], diagonals) = (&self.window, self.topology.diagonals);
        above.iter().zip(at).zip(below).map(move |((above, at), below)| {
            let sides =
                tally::add_four([0; 4], [above.cells, at.to_left, at.to_right, below.cells]);
            let corners = [above.to_left, above.to_right, below.to_left, below.to_right];
            if diagonals { tally::add_four(sides, corners) } else { sides }
        })
    }

    /// Moves the window down, to end at `row`, or beyond the edge.
    #[inline(always)]
    fn slide_to(&mut self, row: Option<usize>) {
        self.window.swap(0, 1);
        self.window.swap(1, 2);
        let (words, beyond) = (&mut self.window[2][..], self.beyond);
        let Some(row) = row else {
            return words.fill(Word { to_left: beyond, cells: beyond, to_right: beyond });
        };
        let (leading, last) = self.mask.row(row);
        let last_bit = (self.mask.cols() - 1) % 64;
        let word_at = |index: usize| leading.get(index).copied().unwrap_or(last);
        let wraps = self.topology.wraps_cols;
        let after = if wraps { word_at(0) } else { beyond };
        let mut carry = if wraps { last >> last_bit } else { beyond & 1 };
        for (index, (word, &cells)) in words.iter_mut().zip(leading).enumerate() {
            let to_right = cells >> 1 | word_at(index + 1) << 63;
            *word = Word { to_left: cells << 1 | carry, cells, to_right };
            carry = cells >> 63;
        }
        let to_right = last >> 1 | (after & 1) << last_bit;
        words[leading.len()] = Word { to_left: last << 1 | carry, cells: last, to_right };
    }
}

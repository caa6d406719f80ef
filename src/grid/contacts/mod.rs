//! Contacts: how many of a cell's neighbours are set.

pub(super) mod adder;
mod rows;

use super::dense::Grid;
use super::geometry::{Edge, Topology};
use super::mask::{Mask, Unpacker};
use crate::simd::level;
use fearless_simd::dispatch;
use rows::RowCounter;

impl Mask {
    /// For every cell, set or not, how many of its neighbours are **set**. The cell itself is not
    /// counted. O(cells).
    ///
    /// `edge` says what to make of neighbours that are off the grid. [`Edge::Closed`] counts none of
    /// them, which is what Minesweeper, Life and image filters want. [`Edge::Open`] counts every one
    /// as set.
    ///
    /// ```
    /// use gridperm::{Edge, Mask, Topology};
    ///
    /// let mines: Mask = "#..\n..#".parse()?;
    /// let clues = mines.contacts(Topology::EIGHT, Edge::Closed);
    /// assert_eq!(clues.to_string(), "0 2 1\n1 2 0");
    ///
    /// // How many sides of each cell are on air, with air all round the grid.
    /// let air: Mask = "#..\n...".parse()?;
    /// assert_eq!(air.contacts(Topology::FOUR, Edge::Open).to_string(), "2 2 2\n3 1 2");
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn contacts(&self, topology: Topology, edge: Edge) -> Grid<u8> {
        let mut counts = Unpacker::new(self.shape);
        if !self.shape.is_empty() {
            let mut counter = RowCounter::new(self, topology, edge);
            dispatch!(level(), simd => for _ in 0..self.rows() {
                counts.push_row(simd, counter.next_row());
            });
        }
        Grid::from_parts(self.shape, counts.finish())
    }

    /// The cells, set or not, that have `at_least` so many [`contacts`](Self::contacts): all of
    /// them for 0, and none for more than a cell has neighbours. `edge` means what it does there.
    /// O(cells / 64).
    ///
    /// ```
    /// use gridperm::{Edge, Mask, Topology};
    ///
    /// // One generation of Conway's Life.
    /// let alive: Mask = "...\n###\n...".parse()?;
    /// let [two, three, four] = [2, 3, 4].map(|n| alive.with_contacts(n, Topology::EIGHT, Edge::Closed));
    /// assert_eq!((alive & two | three) & !four, ".#.\n.#.\n.#.".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn with_contacts(&self, at_least: u8, topology: Topology, edge: Edge) -> Mask {
        let mut enough = Mask::blank(self.shape);
        if !self.shape.is_empty() {
            let mut counter = RowCounter::new(self, topology, edge);
            let needed = std::array::from_fn(|place| {
                u64::from(adder::digit(at_least, place)).wrapping_neg()
            });
            for row in 0..self.rows() {
                let words = counter.next_row().map(|count| adder::at_least(count, needed));
                enough.write_row(row, words);
            }
        }
        enough
    }
}

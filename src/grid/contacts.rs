//! Contacts: how many of a cell's neighbours are set.

use super::kernel::{census::Census, pack, tally};
use super::{Edge, Grid, Mask, Topology};
use crate::simd::level;
use fearless_simd::dispatch;

impl Mask {
    /// For every cell, set or not, how many of its neighbours are set. With [`Edge::Open`], each
    /// neighbour beyond an edge that does not wrap counts as set. O(cells).
    ///
    /// ```
    /// use gridperm::{Edge, Mask, Topology};
    ///
    /// let mines: Mask = "#..\n..#".parse()?;
    /// let clues = mines.contacts(Topology::EIGHT, Edge::Closed);
    /// assert_eq!(clues.to_string(), "0 2 1\n1 2 0");
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn contacts(&self, topology: Topology, edge: Edge) -> Grid<u8> {
        let mut counts = pack::Unpacker::new(self.shape);
        if !self.shape.is_empty() {
            let mut census = Census::new(self, topology, edge);
            dispatch!(level(), simd => for _ in 0..self.rows() {
                counts.push_row(simd, census.next_row());
            });
        }
        Grid::from_parts(self.shape, counts.finish())
    }

    /// The cells, set or not, that have `at_least` so many [`contacts`](Self::contacts): all of
    /// them for 0, and none for more than a cell has neighbours. O(cells / 64).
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
            let mut census = Census::new(self, topology, edge);
            let needed = std::array::from_fn(|place| {
                u64::from(tally::digit(at_least, place)).wrapping_neg()
            });
            for row in 0..self.rows() {
                enough
                    .write_row(row, census.next_row().map(|count| tally::at_least(count, needed)));
            }
        }
        enough
    }
}

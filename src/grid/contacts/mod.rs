//! Contacts: how many of a cell's neighbours are set.
//!
//! [`bands`] counts them with the [`adder`], and applies one of the [`rules`] to each count.
//! [`layers`] adds up the counts of three bands, for a volume.

pub(super) mod adder;
mod bands;
mod layers;
mod rules;

pub(super) use layers::count_in_volume;

use super::dense::Grid;
use super::geometry::{Edge, Topology};
use super::mask::{Mask, Unpacker};
use crate::simd::level;
use bands::{Rule, for_each_band};
use fearless_simd::dispatch;
use rules::{AtLeast, BornOrSurvives, Count};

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
        let per_row = self.words_per_row();
        dispatch!(level(), simd => for_each_band(
            simd, self, topology, edge, &Count,
            #[inline(always)]
            |rows, [ones, twos, fours, eights]| {
                for row in 0..rows.len() {
                    let words = row * per_row..(row + 1) * per_row;
                    counts.push_row(simd, words.map(|at| [ones[at], twos[at], fours[at], eights[at]]));
                }
            },
        ));
        Grid::from_parts(self.shape, counts.finish())
    }

    /// The cells, set or not, that have `at_least` so many [`contacts`](Self::contacts): all of
    /// them for 0, and none for more than a cell has neighbours. `edge` means what it does there.
    /// O(cells / 64).
    ///
    /// ```
    /// use gridperm::{Edge, Mask, Topology};
    ///
    /// // The floor with walls on three sides: the dead ends.
    /// let walls: Mask = "..#.\n#...".parse()?;
    /// let dead_ends = walls.with_contacts(3, Topology::FOUR, Edge::Open) - &walls;
    /// assert_eq!(dead_ends, "#..#\n....".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    pub fn with_contacts(&self, at_least: u8, topology: Topology, edge: Edge) -> Mask {
        self.apply(&AtLeast::new(at_least), topology, edge)
    }

    /// The next generation of a cellular automaton. An unset cell becomes set if its number of
    /// [`contacts`](Self::contacts) is in `born`, and a set one stays so if its number is in
    /// `survives`. Numbers that no cell can have make no difference. O(cells / 64 + rows).
    ///
    /// `edge` is as for `contacts`: [`Edge::Closed`] has unset cells all round the grid.
    ///
    /// ```
    /// use gridperm::{Edge, Mask, Topology};
    ///
    /// // Conway's Life is B3/S23.
    /// let blinker: Mask = "...\n###\n...".parse()?;
    /// let next = blinker.evolve(&[3], &[2, 3], Topology::EIGHT, Edge::Closed);
    /// assert_eq!(next, ".#.\n.#.\n.#.".parse()?);
    ///
    /// // Caves are smoothed by B5678/S45678, with rock all round.
    /// let rock: Mask = ".....\n..#..\n.....".parse()?;
    /// let cave = rock.evolve(&[5, 6, 7, 8], &[4, 5, 6, 7, 8], Topology::EIGHT, Edge::Open);
    /// assert_eq!(cave, "#...#\n.....\n#...#".parse()?);
    /// # Ok::<(), gridperm::grid::ParseError>(())
    /// ```
    #[must_use]
    #[doc(alias = "life", alias = "cellular_automaton")]
    pub fn evolve(&self, born: &[u8], survives: &[u8], topology: Topology, edge: Edge) -> Mask {
        self.apply(&BornOrSurvives::new(born, survives), topology, edge)
    }

    fn apply(&self, rule: &impl Rule<1>, topology: Topology, edge: Edge) -> Mask {
        let mut result = Mask::blank(self.shape);
        dispatch!(level(), simd => {
            for_each_band(simd, self, topology, edge, rule, |rows, [words]| result.write_rows(rows, words));
        });
        result
    }
}

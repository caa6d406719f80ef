//! [`Contact`]: which regions touch, and along how many sides.
//!
//! No cell is looked at. In a row, two regions meet where a run starts right after another. Between
//! two rows, the border is the cells that are not joined to the one above, and the pair of regions
//! changes only where either row starts a run. So each piece of border is added in one step:
//!
//! ```text
//! above    a a a b b b b .
//! row      a c c c c b b b
//! border   . 1 1 1 1 . . .      in a region, below a region, and not joined to it
//! pieces   . 1 . 1 . . . .      a and c for 2 sides, then b and c for 2
//! beside   . 1 . . . 1 . .      a and c for 1 side, then c and b for 1
//! ```

use super::Regions;
use super::flat::{self, behind};
use super::key_cache::{Entry, KeyCache};
use super::labelling::{Labelling, Source};
use crate::bits::ones;
use crate::grid::geometry::{Lattice, Neighbourhood};
use crate::simd::level;
use fearless_simd::dispatch;

/// Two regions that touch, from [`Regions::contacts`].
///
/// ```
/// use gridperm::{Grid, Topology, grid::Contact};
///
/// let fields: Grid<char> = "ab\nab".parse()?;
/// assert_eq!(fields.regions(Topology::FOUR).contacts(), [Contact { labels: (1, 2), length: 2 }]);
/// # Ok::<(), gridperm::grid::ParseError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Contact {
    /// The labels of the two, the lower first.
    pub labels: (u32, u32),
    /// The length of their border: the number of cell sides that they share.
    pub length: usize,
}

impl Regions {
    /// Each pair of regions that touch, in the order of their labels. The background is in no pair,
    /// so the regions of a mask have none. With eight neighbours, a pair that meets only at corners
    /// is listed with a length of 0.
    ///
    /// About O(cells / 64 + runs + pairs log pairs), and O(cells / 64 + runs log runs) at worst.
    ///
    /// ```
    /// use gridperm::{Grid, Topology, grid::Regions};
    ///
    /// let image = Grid::from_rows([[5, 5, 0], [7, 7, 0], [0, 0, 9]])?;
    /// let contacts = Regions::from_labels(&image, 0, Topology::EIGHT)?.contacts();
    /// assert!(contacts.iter().map(|c| (c.labels, c.length)).eq([((5, 7), 2), ((7, 9), 0)]));
    /// # Ok::<(), gridperm::grid::GridError>(())
    /// ```
    #[must_use]
    #[doc(alias = "adjacency", alias = "region_graph", alias = "rag")]
    pub fn contacts(&self) -> Vec<Contact> {
        let runs = self.labelling.runs();
        let mut borders =
            Borders { pairs: KeyCache::new(runs.shape(), runs.count()), lengths: Vec::new() };
        if self.len() > 1 && self.labelling.source() != Source::Mask {
            dispatch!(level(), _simd => {
                borders.add_sides(&self.labelling);
                if self.labelling.lattice().neighbourhood.has_diagonals() {
                    borders.add_corners(&self.labelling);
                }
                borders.add_seams(&self.labelling);
            });
        }
        borders.into_contacts(|index| self.labels.label(index))
    }
}

struct Borders {
    /// Each key is two indexes, the lower in its high half.
    pairs: KeyCache,
    /// For each id of a pair.
    lengths: Vec<usize>,
}

impl Borders {
    #[inline(always)]
    fn add(&mut self, a: u32, b: u32, length: u32) {
        debug_assert!(a != b && a != 0 && b != 0);
        let id = self.pairs.id(u64::from(a.min(b)) << 32 | u64::from(a.max(b)));
        match self.lengths.get_mut(id) {
            Some(total) => *total += length as usize,
            None => self.lengths.push(length as usize),
        }
    }

    #[inline(always)]
    fn add_sides(&mut self, labelling: &Labelling) {
        let runs = labelling.runs();
        let cells = runs.cells();
        let cols = runs.shape().cols;
        let index = |run: u32| labelling.indexes()[run as usize];
        let words = runs.starts_and_above().zip(flat::past_first_col(cols));
        for (word, ((row, above), inner)) in words.enumerate() {
            for place in ones(row.bits & behind(cells, word, 1) & inner) {
                let run = row.run_at(place);
                self.add(index(run - 1), index(run), 1);
            }
            let border = cells[word] & behind(cells, word, cols) & !runs.joined_up()[word];
            let pieces = border & (row.bits | above.bits | 1);
            let goes_on = (border & !pieces) >> 1;
            for place in ones(pieces) {
                let length = (goes_on >> place).trailing_ones() + 1;
                self.add(index(above.run_at(place)), index(row.run_at(place)), length);
            }
        }
    }

    /// Adds the diagonal pairs around each point where no two of the four cells are joined. Any
    /// other diagonal pair shares a side too.
    #[inline(always)]
    fn add_corners(&mut self, labelling: &Labelling) {
        let runs = labelling.runs();
        let cells = runs.cells();
        let cols = runs.shape().cols;
        let index = |run: u32| labelling.indexes()[run as usize];
        let words = runs.starts_and_above().zip(flat::past_first_col(cols));
        for (word, ((row, above), inner)) in words.enumerate() {
            let cells_above = behind(cells, word, cols);
            let joined = runs.joined_up()[word] | behind(runs.joined_up(), word, 1);
            let points = (row.bits | !cells[word]) & (above.bits | !cells_above) & !joined & inner;
            for place in ones(points & cells[word] & behind(cells, word, cols + 1)) {
                self.add_if_two(index(above.run_before(place)), index(row.run_at(place)), 0);
            }
            for place in ones(points & cells_above & behind(cells, word, 1)) {
                self.add_if_two(index(above.run_at(place)), index(row.run_before(place)), 0);
            }
        }
    }

    #[inline(always)]
    fn add_seams(&mut self, labelling: &Labelling) {
        let lattice = labelling.lattice();
        let sides = Lattice { neighbourhood: Neighbourhood::Four, ..lattice };
        let diagonals = lattice.neighbourhood.has_diagonals().then_some((lattice, 0));
        for (lattice, length) in [(sides, 1)].into_iter().chain(diagonals) {
            lattice.for_each_seam_pair(|a, b| {
                self.add_if_two(labelling.index_at(a), labelling.index_at(b), length);
            });
        }
    }

    /// Like [`add`](Self::add), for indexes that may be equal or the background's.
    #[inline(always)]
    fn add_if_two(&mut self, a: u32, b: u32, length: u32) {
        if a != b && a != 0 && b != 0 {
            self.add(a, b, length);
        }
    }

    fn into_contacts(self, label: impl Fn(u32) -> u32) -> Vec<Contact> {
        let contact = |same_pair: &[Entry]| {
            let key = same_pair[0].key;
            let length = same_pair.iter().map(|entry| self.lengths[entry.id]).sum();
            Contact { labels: (label((key >> 32) as u32), label(key as u32)), length }
        };
        self.pairs.into_sorted().chunk_by(|a, b| a.key == b.key).map(contact).collect()
    }
}

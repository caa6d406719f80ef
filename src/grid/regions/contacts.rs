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
//!
//! A hexagon also shares a side with the cell up and to the right. All along a piece, that is a side
//! between the same two regions, so a piece of n cells has 2n - 1 sides. Only the diagonals where
//! a run starts or ends are added one by one.

use super::Regions;
use super::key_cache::{Entry, KeyCache};
use super::labelling::{Labelling, Source};
use super::quads::Quads;
use super::runs::Starts;
use crate::bits::ones;
use crate::grid::geometry::Neighbourhood;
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
    /// is listed with a length of 0. Hexagons that are neighbours always share a side.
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
        let mut borders = Borders::new(&self.labelling, self.shape().cols);
        if self.len() > 1 && self.labelling.source() != Source::Mask {
            dispatch!(level(), _simd => borders.add_all());
        }
        borders.into_contacts(|index| self.labels.label(index))
    }
}

/// The length of the border of each pair of regions, so far.
pub(super) struct Borders<'a> {
    labelling: &'a Labelling,
    /// Each key is two indexes, the lower in its high half.
    pairs: KeyCache,
    /// For each id of a pair.
    lengths: Vec<usize>,
}

impl<'a> Borders<'a> {
    /// A pair comes up again within so many `cells`: a row of a grid, or a layer of a volume.
    pub fn new(labelling: &'a Labelling, cells: usize) -> Self {
        let pairs = KeyCache::new(cells, labelling.runs().count());
        Self { labelling, pairs, lengths: Vec::new() }
    }

    #[inline(always)]
    fn add_all(&mut self) {
        let neighbourhood = self.labelling.lattice().neighbourhood;
        for quads in Quads::of(self.labelling.runs()) {
            self.add_within_rows(quads);
            self.add_pieces(quads.border_above(), quads.rows(), neighbourhood.is_hexagonal());
            match neighbourhood {
                Neighbourhood::Four => {}
                Neighbourhood::Six => self.add_diagonal_sides(quads),
                Neighbourhood::Eight => self.add_corners(quads),
            }
        }
        self.add_seams();
    }

    #[inline(always)]
    pub fn add_within_rows(&mut self, quads: Quads<'_>) {
        for place in ones(quads.starts() & quads.has_left()) {
            let run = quads.run(place);
            self.add_runs(run - 1, run, 1);
        }
    }

    /// Adds the `border` between a word of a row and the same columns of an earlier row.
    #[inline(always)]
    pub fn add_pieces(
        &mut self,
        border: u64,
        (row, earlier): (Starts, Starts),
        is_hexagonal: bool,
    ) {
        let pieces = border & piece_starts((row, earlier));
        let goes_on = (border & !pieces) >> 1;
        for place in ones(pieces) {
            let further_cells = (goes_on >> place).trailing_ones();
            let length = 1 + (further_cells << u32::from(is_hexagonal));
            self.add_runs(earlier.run_at(place), row.run_at(place), length);
        }
    }

    /// Adds the diagonal sides of hexagons that are not inside a piece of border.
    #[inline(always)]
    fn add_diagonal_sides(&mut self, quads: Quads<'_>) {
        let outside_pieces = piece_starts(quads.rows()) | !quads.has_cell();
        for place in
            ones(outside_pieces & quads.has_left() & quads.has_up() & !quads.left_with_up())
        {
            self.add_runs(quads.run_up(place), quads.run_left(place), 1);
        }
    }

    /// Adds the pairs of squares that meet at a corner, where the four cells are apart. Any other
    /// diagonal pair shares a side too.
    #[inline(always)]
    fn add_corners(&mut self, quads: Quads<'_>) {
        let apart = quads.apart();
        for place in ones(apart & quads.has_cell() & quads.has_up_left()) {
            self.add_runs(quads.run_up_left(place), quads.run(place), 0);
        }
        for place in ones(apart & quads.has_up() & quads.has_left()) {
            self.add_runs(quads.run_up(place), quads.run_left(place), 0);
        }
    }

    #[inline(always)]
    fn add_seams(&mut self) {
        let labelling = self.labelling;
        let lattice = labelling.lattice();
        let sides = lattice.sides_only();
        let corners = (lattice.neighbourhood != sides.neighbourhood).then_some((lattice, 0));
        for (lattice, length) in [(sides, 1)].into_iter().chain(corners) {
            lattice.for_each_seam_pair(|a, b| {
                let [a, b] = [a, b].map(|pos| labelling.index_at(pos));
                if a != 0 && b != 0 {
                    self.add(a, b, length);
                }
            });
        }
    }

    #[inline(always)]
    pub fn add_runs(&mut self, a: u32, b: u32, length: u32) {
        self.add(self.labelling.index_of(a), self.labelling.index_of(b), length);
    }

    /// Lengthens the border of the regions with these indexes, unless they are the same.
    #[inline(always)]
    pub fn add(&mut self, a: u32, b: u32, length: u32) {
        debug_assert!(a != 0 && b != 0);
        if a == b {
            return;
        }
        let id = self.pairs.id(u64::from(a.min(b)) << 32 | u64::from(a.max(b)));
        match self.lengths.get_mut(id) {
            Some(total) => *total += length as usize,
            None => self.lengths.push(length as usize),
        }
    }

    pub fn into_contacts(self, label: impl Fn(u32) -> u32) -> Vec<Contact> {
        let contact = |same_pair: &[Entry]| {
            let key = same_pair[0].key;
            let length = same_pair.iter().map(|entry| self.lengths[entry.id]).sum();
            Contact { labels: (label((key >> 32) as u32), label(key as u32)), length }
        };
        self.pairs.into_sorted().chunk_by(|a, b| a.key == b.key).map(contact).collect()
    }
}

/// Where a piece of border may start: where either row starts a run, and at the start of the word.
#[inline(always)]
fn piece_starts((row, earlier): (Starts, Starts)) -> u64 {
    row.bits | earlier.bits | 1
}

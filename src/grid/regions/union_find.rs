//! Joins runs into regions, by union-find.
//!
//! Two runs of adjacent rows first meet where the later of them starts, so a few word operations
//! find one link for each pair that touches, and nothing is done for each cell:
//!
//! ```text
//! above   ###.##..##
//! row     .#####.###
//! links   .1..1...1.
//! first   .1......1.
//! ```
//!
//! A run's first link cannot merge two trees: the run just takes the parent of the one above, with
//! no search and no branch. One addition finds those links, as a carry set off at each start runs
//! on to the next link. Only the others, few in most pictures, need a real union. That makes
//! labelling up to 1.6 times as fast.

use super::flat::{self, behind};
use super::quads::Quads;
use super::runs::Runs;
use crate::bits::ones;
use crate::grid::geometry::{Lattice, Neighbourhood, Pos, UP_LEFT, UP_RIGHT};
use crate::simd::level;
use fearless_simd::dispatch;

pub(super) struct UnionFind<'a> {
    runs: &'a Runs,
    /// For each run, an earlier run of its region, or itself if none is known.
    parents: Vec<u32>,
}

impl<'a> UnionFind<'a> {
    /// Each run on its own. The indexes will have capacity for `spare` more.
    pub fn new(runs: &'a Runs, spare: usize) -> Self {
        let mut parents = Vec::with_capacity(runs.count() + 1 + spare);
        parents.extend(0..runs.count() as u32 + 1);
        Self { runs, parents }
    }

    /// Joins the runs that have a cell in the same column.
    pub fn by_columns(runs: &'a Runs, spare: usize) -> Self {
        Self::by_overlap(runs, runs.joined_up().iter().copied(), spare)
    }

    /// Joins the runs of a mask that hold neighbours, of six or of eight.
    ///
    /// A run reaches the cell up and to the right of it if it is made one cell longer. It reaches
    /// the cell up and to the left, which hexagons do not, if the runs above are made longer too:
    ///
    /// ```text
    /// above     ##...##      six     ##...##      eight   ###..##
    /// row       ..###..              ..####.              ..####.
    /// overlap                        .....1.              ..1..1.
    /// ```
    pub fn with_diagonals(runs: &'a Runs, neighbourhood: Neighbourhood, spare: usize) -> Self {
        debug_assert!(neighbourhood.has_diagonal(UP_RIGHT));
        let cells = runs.cells();
        let cols = runs.shape().cols;
        let up_left = if neighbourhood.has_diagonal(UP_LEFT) { u64::MAX } else { 0 };
        // The last cell of the word before, in this row and in the one above.
        let mut carries = [0; 2];
        let overlap = cells.iter().enumerate().zip(flat::past_first_col(cols)).map(
            #[inline(always)]
            move |((word, &row), inner)| {
                let above = behind(cells, word, cols);
                let longer_row = row | (row << 1 | carries[0]) & inner;
                let longer_above = above | (above << 1 | carries[1]) & inner & up_left;
                carries = [row >> 63, above >> 63];
                longer_row & longer_above
            },
        );
        Self::by_overlap(runs, overlap, spare)
    }

    /// `overlap` marks the cells whose run is joined to that of the cell above.
    fn by_overlap(runs: &'a Runs, overlap: impl Iterator<Item = u64>, spare: usize) -> Self {
        let mut sets = Self::new(runs, spare);
        dispatch!(level(), _simd => link_rows(runs, overlap, &mut sets.parents));
        sets
    }

    /// Joins the run of each of the `marked` cells to that of the cell `by` places earlier.
    pub fn join_marked(&mut self, marked: &[u64], by: usize) {
        let runs = self.runs;
        let parents = &mut self.parents[..];
        dispatch!(level(), _simd => {
            for (word, (row, &cells)) in runs.starts().zip(marked).enumerate() {
                let new_pairs = row.bits | behind(runs.first_cells(), word, by) | !(cells << 1);
                for place in ones(cells & new_pairs) {
                    let earlier = runs.holding(word * 64 + place as usize - by);
                    unite(parents, row.run_at(place), earlier);
                }
            }
        });
    }

    /// Joins each run to those of the layer before, `per_layer` cells earlier, to which `joined` says
    /// that its cells are joined. The rows of each layer must be joined already.
    ///
    /// Two runs need no link if, in any one column, the two cells above them are joined to them and
    /// to each other. In a smooth volume that holds for nearly all. A carry set off at the start
    /// of each overlap runs to its end only if it meets no such column:
    ///
    /// ```text
    /// overlap    .####..###.
    /// implied    ...1.......
    /// link       .........1.
    /// ```
    pub fn join_layers(&mut self, joined: &[u64], per_layer: usize) {
        let runs = self.runs;
        let parents = &mut self.parents[..];
        dispatch!(level(), _simd => {
            let words = runs.starts_and_earlier(per_layer).zip(joined).zip(runs.joined_up());
            for (word, (((row, earlier), &overlap), joined_up)) in words.enumerate() {
                let above = behind(joined, word, runs.shape().cols);
                let needed = overlap & !(above & joined_up);
                let goes_on = overlap & !(row.bits | earlier.bits | 1);
                let ends = overlap & !(goes_on >> 1);
                let carried = (needed & !ends).wrapping_add(needed & !goes_on);
                for place in ones(carried & needed & ends) {
                    unite(parents, row.run_at(place), earlier.run_at(place));
                }
            }
        });
    }

    /// Joins the runs of two cells, which are places in reading order.
    #[inline(always)]
    pub fn join_cells(&mut self, a: usize, b: usize) {
        debug_assert!(self.runs.has_cell(a) && self.runs.has_cell(b));
        unite(&mut self.parents, self.runs.holding(a), self.runs.holding(b));
    }

    /// Joins runs of equal cells that meet only diagonally, which is where both rows start a run.
    /// The bits mark the cells that equal the one up and to the left, if that is a neighbour, and
    /// the one up and to the right.
    pub fn join_diagonals(&mut self, up_left: Option<&[u64]>, up_right: &[u64]) {
        let parents = &mut self.parents[..];
        dispatch!(level(), _simd => {
            for quads in Quads::of(self.runs) {
                let both_start = quads.both_start();
                for place in ones(both_start & up_left.map_or(0, |bits| bits[quads.word])) {
                    unite(parents, quads.run(place), quads.run_up(place) - 1);
                }
                for place in ones(both_start & behind(up_right, quads.word, 1)) {
                    unite(parents, quads.run(place) - 1, quads.run_up(place));
                }
            }
        });
    }

    /// Joins runs across the seams, where their cells are `alike`.
    pub fn join_seams(&mut self, lattice: Lattice, alike: &mut dyn FnMut(Pos, Pos) -> bool) {
        lattice.without_loops().for_each_seam_pair(|a, b| {
            if alike(a, b) {
                unite(&mut self.parents, self.runs.at(a), self.runs.at(b));
            }
        });
    }

    /// Each run's index, and the number of regions. A root is its region's first run, so counting
    /// the roots numbers the regions in reading order.
    pub fn into_indexes(self) -> (Vec<u32>, usize) {
        let mut indexes = self.parents;
        let mut regions = 0;
        for run in 1..indexes.len() {
            let parent = indexes[run] as usize;
            debug_assert!(parent <= run);
            let inherited = indexes[parent];
            regions += u32::from(parent == run);
            indexes[run] = std::hint::select_unpredictable(parent == run, regions, inherited);
        }
        (indexes, regions as usize)
    }
}

#[inline(always)]
fn link_rows(runs: &Runs, overlap: impl Iterator<Item = u64>, parents: &mut [u32]) {
    let mut carry = false;
    for ((row, above), overlap) in runs.starts_and_earlier(runs.shape().cols).zip(overlap) {
        let links = overlap & (row.bits | above.bits);
        // A carry stops at a link, or just before the next run.
        let (sum, overflowed) =
            (!(links | row.bits >> 1)).overflowing_add(row.bits | u64::from(carry));
        carry = overflowed;
        for place in ones(links & sum) {
            parents[row.run_at(place) as usize] = parents[above.run_at(place) as usize];
        }
        for place in ones(links & !sum) {
            unite(parents, row.run_at(place), above.run_at(place));
        }
    }
}

/// Rem's union: climbs from whichever run has the later parent, and gives it the earlier one.
#[inline(always)]
fn unite(parents: &mut [u32], mut a: u32, mut b: u32) {
    loop {
        let parent_a = parents[a as usize];
        let parent_b = parents[b as usize];
        if parent_a == parent_b {
            return;
        }
        let (later, earlier) = std::hint::select_unpredictable(parent_a > parent_b, (a, b), (b, a));
        parents[later as usize] = parent_a.min(parent_b);
        a = parent_a.max(parent_b);
        b = earlier;
        if a == later {
            return;
        }
    }
}

//! Finds the runs of two rows that touch, and joins them.
//!
//! Two runs first meet where the later of them starts, so a few word operations find one link for
//! each pair that touches, and nothing is done for each cell:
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

use super::runs::{Runs, Starts};
use super::union_find::{UnionFind, adopt, unite};
use super::words::{self, PastFirstCol, WORDS, Words, behind};
use crate::bits::ones;
use crate::grid::geometry::{Neighbourhood, UP_LEFT, UP_RIGHT};
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*};

impl<'a> UnionFind<'a> {
    /// Joins the runs that have a cell in the same column.
    pub fn by_columns(runs: &'a Runs) -> Self {
        let mut sets = Self::new(runs);
        dispatch!(level(), simd => for first in (0..runs.cells().len()).step_by(WORDS) {
            sets.link_rows(simd, first, behind(simd, runs.joined_up(), first, 0));
        });
        sets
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
    pub fn with_diagonals(runs: &'a Runs, neighbourhood: Neighbourhood) -> Self {
        debug_assert!(neighbourhood.has_diagonal(UP_RIGHT));
        let mut sets = Self::new(runs);
        let cols = runs.shape().cols.max(1);
        let up_left = if neighbourhood.has_diagonal(UP_LEFT) { u64::MAX } else { 0 };
        dispatch!(level(), simd => {
            let mut past_first_col = PastFirstCol::new(simd, cols);
            for first in (0..runs.cells().len()).step_by(WORDS) {
                let inner = past_first_col.next(simd);
                let row = longer(simd, runs, first, 0, inner);
                sets.link_rows(simd, first, row & longer(simd, runs, first, cols, inner & up_left));
            }
        });
        sets
    }

    /// For the words from `first` on, joins the run of each cell of `overlap` to that of the cell
    /// above. No run that starts in those words may have been joined yet.
    #[inline(always)]
    pub fn link_rows<S: Simd>(&mut self, simd: S, first: usize, overlap: Words<S>) {
        let runs = self.runs();
        let cols = runs.shape().cols;
        let starts = behind(simd, runs.first_cells(), first, 0);
        let starts_above = behind(simd, runs.first_cells(), first, cols);
        let links = overlap & (starts | starts_above);
        // A carry stops at a link, or just before the next run.
        let sum = !(links | starts >> 1) + starts;
        let [first_links, other_links] = [links & sum, links & !sum].map(Words::to_array);
        let starts_above = starts_above.to_array();
        let parents = self.parents();
        for lane in words::in_use(links) {
            let cell = (first + lane) * 64;
            let row = runs.starts_around(cell);
            let before = runs.count_before(cell.saturating_sub(cols));
            let above = Starts { bits: starts_above[lane], before };
            for place in ones(first_links[lane]) {
                adopt(parents, row.run_at(place), above.run_at(place));
            }
            for place in ones(other_links[lane]) {
                unite(parents, row.run_at(place), above.run_at(place));
            }
        }
    }

    /// For the words from `first` on, joins the runs that lie `offsets` before each cell of
    /// `overlap`, unless other links have `implied` that in any one column.
    ///
    /// A carry set off at the start of each overlap runs to its end only if it meets no such column:
    ///
    /// ```text
    /// overlap    .####..###.
    /// implied    ...1.......
    /// link       .........1.
    /// ```
    #[inline(always)]
    pub fn link_unless<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        [a, b]: [usize; 2],
        overlap: Words<S>,
        implied: Words<S>,
    ) {
        let first_cells = self.runs().first_cells();
        let starts = behind(simd, first_cells, first, a) | behind(simd, first_cells, first, b);
        // Each word starts its overlaps anew, as no carry passes between lanes.
        let goes_on = overlap & !(starts | 1);
        let needed = overlap & !implied;
        let ends = needed & !(goes_on >> 1);
        let links = ((needed & !ends) + (needed & !goes_on)) & ends;
        words::for_each_cell(
            first,
            links,
            #[inline(always)]
            |cell| self.join_cells(cell - a, cell - b),
        );
    }
}

/// The cells `by` places before those of the words from `first` on, with each run made one cell
/// longer where `may_grow` has a bit.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn longer<S: Simd>(
    simd: S,
    runs: &Runs,
    first: usize,
    by: usize,
    may_grow: Words<S>,
) -> Words<S> {
    behind(simd, runs.cells(), first, by) | behind(simd, runs.cells(), first, by + 1) & may_grow
}

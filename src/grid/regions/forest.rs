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
//! on to the next link. Only the others, few in most pictures, need a real union.

use super::plane::{self, behind};
use super::runs::{Runs, SPARE_LABELS, count_through};
use crate::bits::ones;
use crate::grid::{Pos, Shape, Topology};
use crate::simd::level;
use fearless_simd::dispatch;

/// For each run, an earlier run of its region, or itself if none is known.
pub(super) struct Forest<'a> {
    runs: &'a Runs,
    parents: Vec<u32>,
}

impl<'a> Forest<'a> {
    /// Joins the runs that share a side.
    pub fn by_sides(runs: &'a Runs) -> Self {
        Self::by_overlap(runs, &runs.joined_up)
    }

    /// Joins the runs of a mask that share a side or a corner. Those are the ones that would share
    /// a side if every run were one cell longer.
    pub fn by_sides_and_corners(runs: &'a Runs) -> Self {
        let (cells, cols) = (&runs.cells, runs.shape.cols);
        let words = (0..cells.len()).zip(plane::past_first_col(cols));
        let mut longer: Vec<_> =
            words.map(|(word, inner)| cells[word] | behind(cells, word, 1) & inner).collect();
        for word in (0..longer.len()).rev() {
            longer[word] &= behind(&longer, word, cols);
        }
        Self::by_overlap(runs, &longer)
    }

    fn by_overlap(runs: &'a Runs, overlap: &[u64]) -> Self {
        let mut parents = Vec::with_capacity(runs.count as usize + 1 + SPARE_LABELS);
        parents.extend(0..runs.count + 1);
        dispatch!(level(), _simd => link_rows(runs, overlap, &mut parents));
        Self { runs, parents }
    }

    /// Joins runs of equal cells that meet only at a corner, which is where both rows start a run.
    /// The planes mark the cells that equal the one up and to the left, and up and to the right.
    pub fn join_corners(&mut self, up_left: &[u64], up_right: &[u64]) {
        let (runs, cols, parents) = (self.runs, self.runs.shape.cols, &mut self.parents[..]);
        let words = runs.starts.iter().zip(plane::past_first_col(cols)).enumerate();
        dispatch!(level(), _simd => {
            let mut before_above = 0;
            for (word, (&starts, inner)) in words {
                let starts_above = behind(&runs.starts, word, cols);
                let corners = starts & starts_above & inner;
                let run = |place| runs.before[word] + count_through(starts, place);
                let above = |place| before_above + count_through(starts_above, place);
                for place in ones(corners & up_left[word]) {
                    unite(parents, run(place), above(place) - 1);
                }
                for place in ones(corners & behind(up_right, word, 1)) {
                    unite(parents, run(place) - 1, above(place));
                }
                before_above += starts_above.count_ones();
            }
        });
    }

    /// Joins runs across the edges that wrap, where their cells are `alike`.
    pub fn join_seams(&mut self, topology: Topology, alike: &dyn Fn(Pos, Pos) -> bool) {
        let (runs, shape) = (self.runs, self.runs.shape);
        let Shape { rows, cols } = shape;
        let mut join = |a: Pos, b: Pos| {
            if alike(a, b) {
                let run = |pos: Pos| runs.at(pos.row * cols + pos.col);
                unite(&mut self.parents, run(a), run(b));
            }
        };
        // Wrapping an axis of 1 or 2 brings no cell a new neighbour.
        if topology.wraps_rows && rows > 2 {
            let pairs = facing(cols, topology.diagonals, topology.wraps_cols);
            pairs.for_each(|(top, bottom)| join(Pos::new(0, top), Pos::new(rows - 1, bottom)));
        }
        if topology.wraps_cols && cols > 2 {
            let pairs = facing(rows, topology.diagonals, topology.wraps_rows);
            pairs.for_each(|(left, right)| join(Pos::new(left, 0), Pos::new(right, cols - 1)));
        }
    }

    /// Each run's label, and the number of regions. A root is its region's first run, so counting
    /// the roots numbers the regions in reading order.
    pub fn into_labels(self) -> (Vec<u32>, usize) {
        let (mut labels, mut regions) = (self.parents, 0);
        for run in 1..labels.len() {
            let parent = labels[run] as usize;
            let inherited = labels[parent];
            regions += u32::from(parent == run);
            labels[run] = std::hint::select_unpredictable(parent == run, regions, inherited);
        }
        labels.extend([0; SPARE_LABELS]);
        (labels, regions as usize)
    }
}

/// The places, on either side of a seam of `len` cells, that are neighbours.
fn facing(len: usize, diagonals: bool, wraps: bool) -> impl Iterator<Item = (usize, usize)> {
    let slanted = (1..if diagonals { len } else { 0 }).map(|place| (place - 1, place));
    let corner = (diagonals && wraps && len > 0).then(|| (0, len - 1));
    let slanted = slanted.chain(corner).flat_map(|(a, b)| [(a, b), (b, a)]);
    (0..len).map(|place| (place, place)).chain(slanted)
}

#[inline(always)]
fn link_rows(runs: &Runs, overlap: &[u64], parents: &mut [u32]) {
    let (mut before_above, mut carry) = (0, false);
    let words = runs.starts.iter().zip(&runs.before).zip(overlap);
    for (word, ((&starts, &before), &overlap)) in words.enumerate() {
        let starts_above = behind(&runs.starts, word, runs.shape.cols);
        let links = overlap & (starts | starts_above);
        // A carry stops at a link, or just before the next run.
        let sum;
        (sum, carry) = (!(links | starts >> 1)).overflowing_add(starts | u64::from(carry));
        let run = |place| before + count_through(starts, place);
        let above = |place| before_above + count_through(starts_above, place);
        for place in ones(links & sum) {
            parents[run(place) as usize] = parents[above(place) as usize];
        }
        for place in ones(links & !sum) {
            unite(parents, run(place), above(place));
        }
        before_above += starts_above.count_ones();
    }
}

/// Rem's union: climbs from whichever run has the later parent, and hands it the earlier one.
#[inline(always)]
fn unite(parents: &mut [u32], mut a: u32, mut b: u32) {
    loop {
        let (over_a, over_b) = (parents[a as usize], parents[b as usize]);
        if over_a == over_b {
            return;
        }
        let (later, earlier) = std::hint::select_unpredictable(over_a > over_b, (a, b), (b, a));
        parents[later as usize] = over_a.min(over_b);
        (a, b) = (over_a.max(over_b), earlier);
        if a == later {
            return;
        }
    }
}

//! Joins runs into regions, by union-find. [`links`](super::links) finds most of the runs to join.

use super::flat::behind;
use super::labelling::SPARE_INDEXES;
use super::quads::Quads;
use super::runs::Runs;
use crate::bits::ones;
use crate::grid::geometry::{Lattice, Pos};
use crate::simd::level;
use fearless_simd::dispatch;

pub(super) struct UnionFind<'a> {
    runs: &'a Runs,
    /// For each run, an earlier run of its region, or itself if none is known.
    parents: Vec<u32>,
}

impl<'a> UnionFind<'a> {
    /// Each run on its own.
    #[inline(always)]
    pub fn new(runs: &'a Runs) -> Self {
        let mut parents = Vec::with_capacity(runs.count() + 1 + SPARE_INDEXES);
        parents.extend(0..runs.count() as u32 + 1);
        Self { runs, parents }
    }

    #[inline(always)]
    pub fn runs(&self) -> &'a Runs {
        self.runs
    }

    /// For [`adopt`] and [`unite`]. A loop that holds this slice need not load it again after each store.
    #[inline(always)]
    pub fn parents(&mut self) -> &mut [u32] {
        &mut self.parents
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

    /// Joins the runs of two cells, which are places in reading order.
    #[inline(always)]
    pub fn join_cells(&mut self, a: usize, b: usize) {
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

/// Joins a `run` that is on its own to an `earlier` one.
#[inline(always)]
pub(super) fn adopt(parents: &mut [u32], run: u32, earlier: u32) {
    debug_assert!(parents[run as usize] == run && earlier < run);
    parents[run as usize] = parents[earlier as usize];
}

/// Rem's union: climbs from whichever run has the later parent, and gives it the earlier one.
#[inline(always)]
pub(super) fn unite(parents: &mut [u32], mut a: u32, mut b: u32) {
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

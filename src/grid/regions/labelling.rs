//! [`Labelling`]: the runs of a grid, each with the label of its region.

use super::flat;
use super::runs::Runs;
use super::union_find::UnionFind;
use crate::grid::dense::Grid;
use crate::grid::geometry::{Lattice, Neighbourhood, Pos, Topology};
use crate::grid::mask::Mask;

/// Zeros after the last run's label, so that a vector can be loaded from any run on.
pub(super) const SPARE_LABELS: usize = 8;

#[derive(Clone, Default)]
pub(super) struct Labelling {
    runs: Runs,
    lattice: Lattice,
    /// For each run, and then the spare ones. The background is run 0.
    labels: Vec<u32>,
    /// The number of regions.
    len: usize,
}

impl Labelling {
    pub fn of_mask(mask: &Mask, topology: Topology) -> Self {
        let lattice = Lattice::new(mask.shape, topology);
        let runs = Runs::of_mask(mask);
        let mut sets = match lattice.neighbourhood {
            Neighbourhood::Four => UnionFind::by_sides(&runs, SPARE_LABELS),
            Neighbourhood::Eight => UnionFind::by_sides_and_corners(&runs, SPARE_LABELS),
        };
        sets.join_seams(lattice, &|a, b| mask.is_set(a) && mask.is_set(b));
        let (labels, len) = sets.into_labels();
        Self::new(runs, lattice, labels, len)
    }

    pub fn of_equal_cells<T: PartialEq>(grid: &Grid<T, &[T]>, topology: Topology) -> Self {
        let lattice = Lattice::new(grid.shape, topology);
        let runs = Runs::of_equal_cells(grid);
        let mut sets = UnionFind::by_sides(&runs, SPARE_LABELS);
        match lattice.neighbourhood {
            Neighbourhood::Eight if grid.rows() > 1 && grid.cols() > 1 => {
                let equal = |by| flat::equal_to_earlier(grid, by);
                sets.join_corners(&equal(grid.stride() + 1), &equal(grid.stride() - 1));
            }
            Neighbourhood::Four | Neighbourhood::Eight => {}
        }
        sets.join_seams(lattice, &|a, b| grid[a] == grid[b]);
        let (labels, len) = sets.into_labels();
        Self::new(runs, lattice, labels, len)
    }

    fn new(runs: Runs, lattice: Lattice, mut labels: Vec<u32>, len: usize) -> Self {
        debug_assert!(labels.len() == runs.count() + 1 && labels[0] == 0);
        labels.extend([0; SPARE_LABELS]);
        Self { runs, lattice, labels, len }
    }

    #[inline]
    pub fn runs(&self) -> &Runs {
        &self.runs
    }

    #[inline]
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The label of each run, and then [`SPARE_LABELS`] zeros.
    #[inline]
    pub fn labels(&self) -> &[u32] {
        &self.labels
    }

    /// The number of regions.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// The label of a cell, which is on the grid.
    #[inline(always)]
    pub fn label_at(&self, pos: Pos) -> u32 {
        self.labels[self.runs.at(pos) as usize]
    }

    /// Replaces each label with its entry in `new_labels`, of which `len` is the highest. The runs
    /// that get 0 become background.
    pub fn relabel(&mut self, new_labels: &[u32], len: usize) {
        let labels = &mut self.labels;
        labels.iter_mut().for_each(|label| *label = new_labels[*label as usize]);
        self.runs.retain(|run| labels[run] != 0);
        // `Vec::retain` would branch on each label, and those branches are hard to predict.
        let mut kept = 1;
        for run in 1..labels.len() {
            labels[kept] = labels[run];
            kept += usize::from(labels[run] != 0);
        }
        labels.truncate(kept);
        labels.extend([0; SPARE_LABELS]);
        self.len = len;
    }
}

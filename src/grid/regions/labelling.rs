//! [`Labelling`]: the runs of a grid, each with the index of its region.
//!
//! Indexes count the regions from 1, and 0 is the background. They are the labels too, unless a
//! [`Labels`] table says otherwise. Every engine relies on runs being as
//! long as they can be: two runs that meet in a row are of different regions, and so are two cells
//! of a column that are not joined.

use super::flat;
use super::label_image::label_image;
use super::labels::Labels;
use super::runs::Runs;
use super::union_find::UnionFind;
use crate::grid::dense::Grid;
use crate::grid::geometry::{Lattice, Pos, Topology, UP_LEFT, VolumeLattice};
use crate::grid::mask::Mask;

/// Zeros after the last run's index, so that the runs of any word, and four more, can be loaded.
pub(super) const SPARE_INDEXES: usize = 64 + 4;

#[derive(Clone, Default)]
pub(super) struct Labelling {
    runs: Runs,
    lattice: Lattice,
    /// For each run, and then the spare ones. The background is run 0.
    indexes: Vec<u32>,
    /// The number of regions.
    len: usize,
    source: Source,
}

/// What the regions were found in, which says what may be assumed of them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Source {
    /// Each region is connected, and no two are neighbours.
    Mask,
    /// Each region is connected.
    #[default]
    Grid,
    /// A region may be in several pieces.
    LabelImage,
}

impl Labelling {
    pub fn of_mask(mask: &Mask, topology: Topology) -> Self {
        let lattice = Lattice::new(mask.shape, topology);
        let runs = Runs::of_mask(mask);
        let mut sets = if lattice.neighbourhood.has_diagonals() {
            UnionFind::with_diagonals(&runs, lattice.neighbourhood)
        } else {
            UnionFind::by_columns(&runs)
        };
        sets.join_seams(lattice, &mut |a, b| mask.is_set(a) && mask.is_set(b));
        let (indexes, len) = sets.into_indexes();
        Self { source: Source::Mask, ..Self::new(runs, lattice, indexes, len) }
    }

    pub fn of_equal_cells<T: PartialEq>(grid: &Grid<T, &[T]>, topology: Topology) -> Self {
        let lattice = Lattice::new(grid.shape, topology);
        let runs = Runs::of_equal_cells(grid);
        let mut sets = UnionFind::by_columns(&runs);
        if lattice.neighbourhood.has_diagonals() && grid.rows() > 1 && grid.cols() > 1 {
            let equal = |by| flat::equal_to_earlier(grid, by);
            let has_up_left = lattice.neighbourhood.has_diagonal(UP_LEFT);
            let up_left = has_up_left.then(|| equal(grid.stride() + 1));
            sets.join_diagonals(up_left.as_deref(), &equal(grid.stride() - 1));
        }
        sets.join_seams(lattice, &mut |a, b| grid[a] == grid[b]);
        let (indexes, len) = sets.into_indexes();
        Self::new(runs, lattice, indexes, len)
    }

    pub fn of_alike_cells<T>(
        grid: &Grid<T, &[T]>,
        topology: Topology,
        mut alike: impl FnMut(&T, &T) -> bool,
    ) -> Self {
        let shape = grid.shape;
        let lattice = Lattice::new(shape, topology);
        let joined_left = flat::alike_with_neighbour(grid, (0, -1), &mut alike);
        let joined_up = vec![0; joined_left.len()];
        let runs = Runs::new(shape, flat::full(shape), joined_left, joined_up);
        let mut sets = UnionFind::new(&runs);
        for &(down, right) in topology.steps().iter().filter(|step| step.0 < 0) {
            let marked = flat::alike_with_neighbour(grid, (down, right), &mut alike);
            sets.join_marked(&marked, shape.cols.wrapping_add_signed(-right));
        }
        sets.join_seams(lattice, &mut |a, b| alike(&grid[a], &grid[b]));
        let (indexes, len) = sets.into_indexes();
        Self::new(runs, lattice, indexes, len).with_longest_runs()
    }

    /// Cuts the runs again, by region. Two neighbours that are not alike may still be connected
    /// through other cells.
    fn with_longest_runs(self) -> Self {
        let image = label_image(&self, &Labels::default());
        let runs = Runs::of_equal_cells(&image.as_view());
        let mut indexes = Vec::with_capacity(runs.count() + 1 + SPARE_INDEXES);
        indexes.push(0);
        runs.for_each_first_cell(|pos| indexes.push(image[pos]));
        Self::new(runs, self.lattice, indexes, self.len)
    }

    /// Runs whose regions are given, and need not be connected. `indexes` starts with the
    /// background's.
    pub fn of_label_image(runs: Runs, topology: Topology, indexes: Vec<u32>, len: usize) -> Self {
        let lattice = Lattice::new(runs.shape(), topology);
        let mut labelling = Self::new(runs, lattice, indexes, len);
        labelling.indexes.shrink_to_fit();
        Self { source: Source::LabelImage, ..labelling }
    }

    /// The runs of all rows of a volume, whose regions are known.
    pub fn of_volume(runs: Runs, indexes: Vec<u32>, len: usize, source: Source) -> Self {
        let lattice = Lattice::new(runs.shape(), Topology::FOUR);
        Self { source, ..Self::new(runs, lattice, indexes, len) }
    }

    fn new(runs: Runs, lattice: Lattice, mut indexes: Vec<u32>, len: usize) -> Self {
        debug_assert!(indexes.len() == runs.count() + 1 && indexes[0] == 0);
        indexes.extend([0; SPARE_INDEXES]);
        Self { runs, lattice, indexes, len, source: Source::Grid }
    }

    #[inline]
    pub fn runs(&self) -> &Runs {
        &self.runs
    }

    #[inline]
    pub fn lattice(&self) -> Lattice {
        self.lattice
    }

    /// The index of each run, and then [`SPARE_INDEXES`] zeros.
    #[inline]
    pub fn indexes(&self) -> &[u32] {
        &self.indexes
    }

    /// The number of regions.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    #[inline]
    pub fn source(&self) -> Source {
        self.source
    }

    /// The index of a run.
    #[inline(always)]
    pub fn index_of(&self, run: u32) -> u32 {
        self.indexes[run as usize]
    }

    /// The index of a cell, which is on the grid.
    #[inline(always)]
    pub fn index_at(&self, pos: Pos) -> u32 {
        self.index_of(self.runs.at(pos))
    }

    /// Calls `visit` with the indexes on either side of each step across the seams of a volume, if
    /// neither is the background.
    pub fn for_each_seam_pair(&self, lattice: VolumeLattice, mut visit: impl FnMut(u32, u32)) {
        let index = |cell| self.index_of(self.runs.holding(cell));
        lattice
            .for_each_seam_pair(|cell| self.runs.has_cell(cell), |a, b| visit(index(a), index(b)));
    }

    /// Replaces each index with its entry in `new_indexes`, of which `len` is the highest. The runs
    /// that get 0 become background.
    pub fn reindex(&mut self, new_indexes: &[u32], len: usize) {
        let indexes = &mut self.indexes;
        indexes.iter_mut().for_each(|index| *index = new_indexes[*index as usize]);
        self.runs.retain(|run| indexes[run] != 0);
        // `Vec::retain` would branch on each index, and those branches are hard to predict.
        let mut kept = 1;
        for run in 1..indexes.len() {
            indexes[kept] = indexes[run];
            kept += usize::from(indexes[run] != 0);
        }
        indexes.truncate(kept);
        indexes.extend([0; SPARE_INDEXES]);
        self.len = len;
    }
}

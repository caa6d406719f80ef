//! The ways to get [`LayeredRegions`]: from set cells, from equal cells, or from labels.

use super::cubes::for_each_pair_apart;
use super::scan::{Likeness, scan};
use super::{LayeredRegions, VolumeRuns};
use crate::grid::geometry::{Topology, VolumeLattice};
use crate::grid::mask::Mask;
use crate::grid::regions::labelling::{Labelling, SPARE_INDEXES, Source};
use crate::grid::regions::runs::Runs;
use crate::grid::regions::scan::{fits, highest_label, to_label};
use crate::grid::regions::union_find::UnionFind;
use crate::grid::regions::words::{PastFirstRow, with_earlier};
use crate::grid::regions::{Regions, flat, labels};
use crate::simd::level;
use fearless_simd::dispatch;
use std::sync::OnceLock;

/// A label that is out of range.
pub(in crate::grid) struct BadLabel {
    /// The index of its cell.
    pub cell: usize,
    pub highest: u32,
}

impl LayeredRegions {
    /// The regions of the set cells, given the mask of all rows.
    pub fn of_mask(mask: &Mask, lattice: VolumeLattice) -> Self {
        let cells = mask.to_bits();
        let like_earlier = strides(lattice).map(|by| with_earlier(&cells, by));
        let (runs, joined_to_layer) = cut_into_runs(lattice, Likeness { cells, like_earlier });
        Self::connect(lattice, runs, joined_to_layer, Source::Mask, &|_, _| true)
    }

    /// The regions of equal cells other than `background`. `cells` has the lattice's shape.
    pub fn of_equal_cells<T: PartialEq>(
        cells: &[T],
        background: &T,
        lattice: VolumeLattice,
    ) -> Self {
        let (runs, joined_to_layer) =
            cut_into_runs(lattice, scan(cells, background, strides(lattice)));
        Self::connect(lattice, runs, joined_to_layer, Source::Grid, &|a, b| cells[a] == cells[b])
    }

    /// A region for each label other than `background`. `cells` has the lattice's shape.
    pub fn of_labels<T: Copy + PartialEq + TryInto<u32>>(
        cells: &[T],
        background: T,
        lattice: VolumeLattice,
    ) -> Result<Self, BadLabel> {
        let (runs, joined_to_layer) =
            cut_into_runs(lattice, scan(cells, &background, strides(lattice)));
        let mut run_labels = Vec::with_capacity(runs.count() + 1 + SPARE_INDEXES);
        run_labels.push(to_label(background));
        for cell in flat::places(runs.first_cells()) {
            if !fits(cells[cell], background) {
                return Err(BadLabel { cell, highest: highest_label(background) });
            }
            run_labels.push(to_label(cells[cell]));
        }
        let (labelling, labels) = labels::rank(runs, run_labels, Topology::FOUR);
        Ok(Self::new(lattice, Regions { labels, ..Regions::new(labelling) }, joined_to_layer))
    }

    /// Joins the runs that hold neighbours. `alike` is asked about the indexes of those neighbours,
    /// both in runs, of which the bits say nothing: on a diagonal or across a seam.
    fn connect(
        lattice: VolumeLattice,
        runs: Runs,
        joined_to_layer: Vec<u64>,
        source: Source,
        alike: &dyn Fn(usize, usize) -> bool,
    ) -> Self {
        let volume = VolumeRuns { lattice, runs: &runs, joined_to_layer: &joined_to_layer };
        let has_diagonals = lattice.most_axes > 1;
        let mut sets = match source {
            _ if runs.count() == 0 => UnionFind::new(&runs),
            Source::Mask if has_diagonals => volume.link_set_cells(),
            _ => volume.link_faces(),
        };
        let mut join_if_alike = |a, b| {
            if alike(a, b) {
                sets.join_cells(a, b);
            }
        };
        // The bits of a mask say all about its diagonals, but those of a segmentation do not.
        if has_diagonals && source != Source::Mask && runs.count() > 0 {
            dispatch!(level(), simd => for_each_pair_apart(simd, &volume, &mut join_if_alike));
        }
        lattice.for_each_seam_pair(|cell| runs.has_cell(cell), join_if_alike);
        let (indexes, len) = sets.into_indexes();
        let all_rows = Regions::new(Labelling::of_volume(runs, indexes, len, source));
        Self::new(lattice, all_rows, joined_to_layer)
    }

    fn new(lattice: VolumeLattice, all_rows: Regions, joined_to_layer: Vec<u64>) -> Self {
        Self { lattice, all_rows, joined_to_layer, measures: OnceLock::new() }
    }
}

/// The lattice's strides, or any if it has no cells.
fn strides(lattice: VolumeLattice) -> [usize; 3] {
    if lattice.all_rows().is_empty() { [1; 3] } else { lattice.strides() }
}

/// The runs, and the cells that are joined to the layer before.
fn cut_into_runs(lattice: VolumeLattice, likeness: Likeness) -> (Runs, Vec<u64>) {
    let Likeness { cells, like_earlier: [mut to_layer, mut up, left] } = likeness;
    let [per_layer, cols, _] = strides(lattice);
    let mut past_first_row = PastFirstRow::new(per_layer, cols);
    for (cells, (up, to_layer)) in cells.iter().zip(up.iter_mut().zip(&mut to_layer)) {
        *up &= cells & past_first_row.next_word();
        *to_layer &= cells;
    }
    (Runs::new(lattice.all_rows(), cells, left, up), to_layer)
}

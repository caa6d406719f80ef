//! The ways to get [`LayeredRegions`]: from set cells, from equal cells, or from labels.

use super::cubes::for_each_pair_apart;
use super::{LayeredRegions, VolumeRuns};
use crate::grid::geometry::{Topology, VolumeLattice};
use crate::grid::mask::Mask;
use crate::grid::regions::labelling::{Labelling, SPARE_INDEXES, Source};
use crate::grid::regions::runs::Runs;
use crate::grid::regions::scan::{fits, highest_label, to_label};
use crate::grid::regions::union_find::UnionFind;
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
        let joined = strides(lattice).map(|by| flat::with_earlier(&cells, by));
        let (runs, joined_to_layer) = cut_into_runs(lattice, cells, joined);
        Self::connect(lattice, runs, joined_to_layer, Source::Mask, |_, _| true)
    }

    /// The regions of equal cells other than `background`. `cells` has the lattice's shape.
    pub fn of_equal_cells<T: PartialEq>(
        cells: &[T],
        background: &T,
        lattice: VolumeLattice,
    ) -> Self {
        let (runs, joined_to_layer) = runs_of_equal_cells(cells, background, lattice);
        let mut are_equal = |a: usize, b: usize| cells[a] == cells[b];
        let alike: &mut dyn FnMut(usize, usize) -> bool = &mut are_equal;
        Self::connect(lattice, runs, joined_to_layer, Source::Grid, alike)
    }

    /// A region for each label other than `background`. `cells` has the lattice's shape.
    pub fn of_labels<T: Copy + PartialEq + TryInto<u32>>(
        cells: &[T],
        background: T,
        lattice: VolumeLattice,
    ) -> Result<Self, BadLabel> {
        let (runs, joined_to_layer) = runs_of_equal_cells(cells, &background, lattice);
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
        mut alike: impl FnMut(usize, usize) -> bool,
    ) -> Self {
        let mut sets = UnionFind::by_columns(&runs, SPARE_INDEXES);
        if runs.count() > 0 {
            sets.join_layers(&joined_to_layer, lattice.strides()[0]);
            let volume = VolumeRuns { lattice, runs: &runs, joined_to_layer: &joined_to_layer };
            dispatch!(level(), _simd => for_each_pair_apart(
                &volume,
                #[inline(always)]
                |a, b| {
                    if alike(a, b) {
                        sets.join_cells(a, b);
                    }
                },
            ));
            lattice.for_each_seam_pair(
                |cell| runs.has_cell(cell),
                |a, b| {
                    if alike(a, b) {
                        sets.join_cells(a, b);
                    }
                },
            );
        }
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

fn runs_of_equal_cells<T: PartialEq>(
    cells: &[T],
    background: &T,
    lattice: VolumeLattice,
) -> (Runs, Vec<u64>) {
    let strides = strides(lattice);
    let [to_layer, up, left, in_runs] =
        flat::pack_together(cells.len(), &mut |test, first, flags| match strides.get(test) {
            Some(&by) => flat::flag_equal_to_earlier(cells, first, by, flags),
            None => flags
                .iter_mut()
                .zip(&cells[first..])
                .for_each(|(flag, cell)| *flag = (cell != background).into()),
        });
    cut_into_runs(lattice, in_runs, [to_layer, up, left])
}

/// The runs, and the cells that are joined to the layer before. For each axis, `joined` marks the
/// cells that are like the one a stride earlier, whether or not that is a neighbour.
fn cut_into_runs(
    lattice: VolumeLattice,
    cells: Vec<u64>,
    [mut to_layer, mut up, left]: [Vec<u64>; 3],
) -> (Runs, Vec<u64>) {
    let [per_layer, cols, _] = strides(lattice);
    let words = cells.iter().zip(flat::past_first_row(per_layer, cols));
    for ((cells, has_row_above), (up, to_layer)) in words.zip(up.iter_mut().zip(&mut to_layer)) {
        *up &= cells & has_row_above;
        *to_layer &= cells;
    }
    (Runs::new(lattice.all_rows(), cells, left, up), to_layer)
}

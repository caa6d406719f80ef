//! [`LayeredRegions`]: the regions of a volume, as those of the grid of all its rows.
//!
//! The first row of a layer is not joined to the row before it, and each cell has one more bit, for
//! the layer before. [`find`] makes those bits, with [`scan`] for a segmentation. [`links`] joins
//! the runs, [`cubes`] finds the diagonal neighbours, and [`contacts`] adds up the borders. All
//! else is a grid's.

mod contacts;
mod cubes;
mod find;
mod links;
mod scan;

use super::label_image::{Label, paint_new};
use super::measures::{Measures, measure_volume};
use super::runs::Runs;
use super::{Region, Regions};
use crate::grid::geometry::VolumeLattice;
use std::sync::OnceLock;

#[derive(Clone)]
pub(in crate::grid) struct LayeredRegions {
    lattice: VolumeLattice,
    /// Its labels and cells are right, but its measures and contacts know no layers.
    all_rows: Regions,
    /// The cells that are in one region with the cell of the layer before, wrapping aside.
    joined_to_layer: Vec<u64>,
    measures: OnceLock<Vec<Measures<3>>>,
}

/// The runs of a volume, and how they lie.
struct VolumeRuns<'a> {
    lattice: VolumeLattice,
    runs: &'a Runs,
    joined_to_layer: &'a [u64],
}

impl LayeredRegions {
    #[inline]
    pub fn lattice(&self) -> VolumeLattice {
        self.lattice
    }

    /// For labels and cells, but not for measures or contacts.
    #[inline]
    pub fn all_rows(&self) -> &Regions {
        &self.all_rows
    }

    /// The measures of a region of [`all_rows`](Self::all_rows).
    #[inline]
    pub fn measures(&self, region: Region<'_>) -> &Measures<3> {
        let Self { lattice, all_rows, joined_to_layer, measures } = self;
        let segments = || all_rows.segments();
        let measure = || measure_volume(&all_rows.labelling, *lattice, joined_to_layer, segments);
        &measures.get_or_init(measure)[region.index as usize - 1]
    }

    /// The highest label, the background's included.
    pub fn highest_label(&self) -> u32 {
        self.all_rows.labels.highest(self.all_rows.len())
    }

    /// The label of every cell. The highest fits an `L`.
    pub fn to_labels<L: Label>(&self) -> Vec<L> {
        paint_new(&self.all_rows.labelling, &self.all_rows.labels)
    }

    /// Drops regions into the background. `is_kept` has an entry for each region, in order.
    pub fn retain(&mut self, is_kept: &[bool]) {
        self.all_rows.retain(|region| is_kept[region.index as usize - 1]);
        let cells = self.all_rows.labelling.runs().cells();
        self.joined_to_layer.iter_mut().zip(cells).for_each(|(joined, cells)| *joined &= cells);
        if let Some(measures) = self.measures.get_mut() {
            let mut is_kept = is_kept.iter();
            measures.retain(|_| is_kept.next() == Some(&true));
        }
    }

    fn volume_runs(&self) -> VolumeRuns<'_> {
        let runs = self.all_rows.labelling.runs();
        VolumeRuns { lattice: self.lattice, runs, joined_to_layer: &self.joined_to_layer }
    }
}

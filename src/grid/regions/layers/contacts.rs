//! Which regions of a volume touch, and over how many faces.
//!
//! The border between two layers is added as that between two rows is, a piece at a time.

use super::cubes::for_each_pair_apart;
use super::{LayeredRegions, VolumeRuns};
use crate::grid::regions::Contact;
use crate::grid::regions::contacts::Borders;
use crate::grid::regions::flat::behind;
use crate::grid::regions::labelling::Source;
use crate::grid::regions::quads::Quads;
use crate::grid::regions::words::PastFirstRow;
use crate::simd::level;
use fearless_simd::dispatch;

impl LayeredRegions {
    /// Each pair of regions that touch, with the faces that they share for its length.
    pub fn contacts(&self) -> Vec<Contact> {
        let labelling = &self.all_rows.labelling;
        if labelling.len() < 2 || labelling.source() == Source::Mask {
            return Vec::new();
        }
        let volume = self.volume_runs();
        let mut borders = Borders::new(labelling, self.lattice.strides()[0]);
        dispatch!(level(), simd => {
            add_faces(&volume, &mut borders);
            for_each_pair_apart(
                simd,
                &volume,
                #[inline(always)]
                |a, b| borders.add_runs(volume.runs.holding(a), volume.runs.holding(b), 0),
            );
        });
        labelling.for_each_seam_pair(self.lattice.faces_only(), |a, b| borders.add(a, b, 1));
        if self.lattice.most_axes > 1 {
            labelling.for_each_seam_pair(self.lattice, |a, b| borders.add(a, b, 0));
        }
        borders.into_contacts(|index| self.all_rows.labels.label(index))
    }
}

#[inline(always)]
fn add_faces(volume: &VolumeRuns<'_>, borders: &mut Borders<'_>) {
    let [per_layer, cols, _] = volume.lattice.strides();
    let mut past_first_row = PastFirstRow::new(per_layer, cols);
    for (quads, layers) in Quads::of(volume.runs).zip(volume.runs.starts_and_earlier(per_layer)) {
        borders.add_within_rows(quads);
        borders.add_pieces(quads.border_above() & past_first_row.next_word(), quads.rows(), false);
        let in_layer_before = behind(volume.runs.cells(), quads.word, per_layer);
        let border = quads.has_cell() & in_layer_before & !volume.joined_to_layer[quads.word];
        borders.add_pieces(border, layers, false);
    }
}

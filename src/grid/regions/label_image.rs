//! From a label for each run to a label for each cell, eight cells at a step and with no branch.
//!
//! Eight cells lie in at most eight runs, whose labels are adjacent. One load fetches them, and
//! one shuffle, looked up by the bits that start runs, spreads them over the cells. That is up
//! to 7.6 times as fast as filling each run:
//!
//! ```text
//! cells    # # . # . . # #
//! starts   1 0 0 1 0 0 1 0
//! shuffle  0 0 0 1 1 1 2 2      of the labels 7 9 7 ...
//! result   7 7 0 9 0 0 7 7      the background is masked off
//! ```

use super::labelling::{Labelling, SPARE_LABELS};
use super::runs::Runs;
use crate::simd::level;
use fearless_simd::{dispatch, mask32x8, prelude::*, u8x32, u32x8};

/// The byte shuffle for each pattern of starts in the last seven of eight cells.
static SHUFFLES: [[u8; 32]; 128] = {
    let mut shuffles = [[0; 32]; 128];
    let mut entry = 0_usize;
    while entry < 128 * 32 {
        let starts = entry / 32;
        let byte = entry % 32;
        let run = (starts % (1 << (byte / 4))).count_ones() as usize;
        shuffles[starts][byte] = (run * 4 + byte % 4) as u8;
        entry += 1;
    }
    shuffles
};

/// The label of every cell, in reading order.
pub(super) fn label_image(labelling: &Labelling) -> Vec<u32> {
    let runs = labelling.runs();
    let mut image = vec![0; runs.cells().len() * 64];
    dispatch!(level(), simd => write_words(simd, runs, labelling.labels(), image.as_chunks_mut().0));
    image.truncate(runs.shape().len());
    image
}

#[inline(always)]
fn write_words<S: Simd>(simd: S, runs: &Runs, labels: &[u32], image: &mut [[u32; 64]]) {
    debug_assert!(image.is_empty() || labels.len() >= runs.count() + SPARE_LABELS);
    for ((&cells, starts), image) in runs.cells().iter().zip(runs.starts()).zip(image) {
        if cells == 0 {
            continue;
        }
        for (eighth, image) in image.as_chunks_mut().0.iter_mut().enumerate() {
            let place = eighth as u32 * 8;
            let first = starts.run_at(place) as usize;
            let near: u8x32<S> = u32x8::from_slice(simd, &labels[first..first + 8]).bitcast();
            let shuffle = &SHUFFLES[(starts.bits >> (place + 1)) as usize % 128];
            let spread: u32x8<S> = near.swizzle_dyn(u8x32::load_array_ref(simd, shuffle)).bitcast();
            let set = mask32x8::from_bitmask(simd, cells >> place & 0xff);
            set.select(spread, u32x8::splat(simd, 0)).store_array(image);
        }
    }
}

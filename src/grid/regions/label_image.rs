//! From a label for each run to a label for each cell, eight cells at a step and with no branch.
//!
//! Four cells lie in at most four runs, whose labels are adjacent. One load fetches them, and one
//! shuffle, looked up by the bits that start runs, spreads them over the cells. That is up to 7.6
//! times as fast as filling each run:
//!
//! ```text
//! cells    # # . #   . . # #
//! starts   1 0 0 1   0 0 1 0      of runs with the labels 7 9 7 ...
//! loaded   7 9 7 _   9 7 _ _
//! shuffle  0 0 0 1   0 0 1 1
//! result   7 7 0 9   0 0 7 7      the background is masked off
//! ```
//!
//! Each half of a vector has its own load, as AVX2 shuffles bytes only within a half. One load and a
//! shuffle across the halves take 1.25 times as long there.
//!
//! A word of 64 cells that is all background, or all one run, is just filled.

use super::flat::word_from;
use super::labelling::{Labelling, SPARE_INDEXES};
use super::labels::Labels;
use super::runs::{Runs, Starts};
use crate::grid::dense::Grid;
use crate::simd::level;
use fearless_simd::{dispatch, prelude::*, u8x32, u32x4, u32x8};
use std::borrow::Cow;

/// Rows of fewer cells than a word are painted in a buffer of so many, and copied from there.
const BUFFER: usize = 1024;

/// The byte shuffle for each pattern of starts in the last seven of eight cells. The fifth cell
/// comes first in its half, so its bit is not used.
static SHUFFLES: [[u8; 32]; 128] = {
    let mut shuffles = [[0; 32]; 128];
    let mut entry = 0_usize;
    while entry < 128 * 32 {
        let starts = entry / 32;
        let byte = entry % 32;
        let (half, cell) = (byte / 16, byte / 4 % 4);
        let run = ((starts >> (4 * half)) % (1 << cell)).count_ones() as usize;
        shuffles[starts][byte] = (run * 4 + byte % 4) as u8;
        entry += 1;
    }
    shuffles
};

/// The label of every cell.
pub(super) fn label_image(labelling: &Labelling, labels: &Labels) -> Grid<u32> {
    Grid::from_parts(labelling.runs().shape(), paint_new(labelling, labels))
}

/// The label of every cell, in reading order. Every label fits an `L`.
pub(super) fn paint_new<L: Label>(labelling: &Labelling, labels: &Labels) -> Vec<L> {
    let painter = Painter::new(labelling, labels);
    let len = labelling.runs().shape().len();
    let mut image = vec![L::narrow(painter.background); len.next_multiple_of(64)];
    dispatch!(level(), simd => {
        let words = painter.runs.cells().iter().zip(painter.runs.starts());
        for ((&cells, starts), image) in words.zip(image.as_chunks_mut::<64>().0) {
            // A new page of zeros that is never written is never mapped.
            if cells != 0 {
                let mut word = [0; 64];
                painter.paint_word(simd, cells, starts, &mut word);
                image.iter_mut().zip(word).for_each(|(cell, label)| *cell = L::narrow(label));
            }
        }
    });
    image.truncate(len);
    image
}

/// A type in which labels are stored.
pub(in crate::grid) trait Label: Copy {
    fn narrow(label: u32) -> Self;
}

macro_rules! labels {
    ($($Type:ty)*) => {$(
        impl Label for $Type {
            #[inline(always)]
            fn narrow(label: u32) -> Self {
                label as Self
            }
        }
    )*};
}

labels!(u8 u16 u32);

/// Writes the label of every cell to `image`, which has the labelling's shape.
pub(super) fn overwrite(labelling: &Labelling, labels: &Labels, image: &mut Grid<u32, &mut [u32]>) {
    debug_assert!(image.shape == labelling.runs().shape());
    let painter = Painter::new(labelling, labels);
    dispatch!(level(), simd => match image.cols() {
        0 => {}
        cols if cols == image.stride() => painter.paint_all(simd, image.buffer_mut()),
        1..64 => painter.paint_short_rows(simd, image),
        _ => painter.paint_long_rows(simd, image),
    });
}

struct Painter<'a> {
    runs: &'a Runs,
    /// The label of each run, and then the spare ones.
    run_labels: Cow<'a, [u32]>,
    background: u32,
}

impl<'a> Painter<'a> {
    fn new(labelling: &'a Labelling, labels: &Labels) -> Self {
        let runs = labelling.runs();
        let run_labels = labels.of_each(labelling.indexes());
        debug_assert!(runs.shape().is_empty() || run_labels.len() >= runs.count() + SPARE_INDEXES);
        Self { runs, run_labels, background: labels.label(0) }
    }

    /// Paints rows that lie back to back from the start of `image`. Their words need no shifting, which
    /// is 1.2 to 1.6 times as fast as going row by row.
    #[inline(always)]
    fn paint_all<S: Simd>(&self, simd: S, image: &mut [u32]) {
        let len = self.runs.shape().len();
        let (whole, rest) = image[..len].as_chunks_mut();
        let mut last = [0; 64];
        let words = self.runs.cells().iter().zip(self.runs.starts());
        for ((&cells, starts), image) in words.zip(whole.iter_mut().chain([&mut last])) {
            self.paint_word(simd, cells, starts, image);
        }
        rest.copy_from_slice(&last[..rest.len()]);
    }

    #[inline(always)]
    fn paint_long_rows<S: Simd>(&self, simd: S, image: &mut Grid<u32, &mut [u32]>) {
        let cols = image.cols();
        for row in 0..image.rows() {
            let labels = image.row_mut(row);
            for col in (0..cols).step_by(64) {
                // The last word of a row overlaps the one before it.
                let col = col.min(cols - 64);
                let labels = labels[col..].first_chunk_mut().expect("64 cells are left");
                self.paint_from(simd, row * cols + col, labels);
            }
        }
    }

    #[inline(always)]
    fn paint_short_rows<S: Simd>(&self, simd: S, image: &mut Grid<u32, &mut [u32]>) {
        let (rows, cols) = image.shape();
        let mut buffer = [[0; 64]; BUFFER / 64];
        for top in (0..rows).step_by(BUFFER / cols) {
            let bottom = rows.min(top + BUFFER / cols);
            for (first, labels) in (top * cols..bottom * cols).step_by(64).zip(&mut buffer) {
                self.paint_from(simd, first, labels);
            }
            for (row, labels) in (top..bottom).zip(buffer.as_flattened().chunks_exact(cols)) {
                image.row_mut(row).copy_from_slice(labels);
            }
        }
    }

    /// Paints the 64 cells from `first` on, which is any place in reading order.
    #[inline(always)]
    fn paint_from<S: Simd>(&self, simd: S, first: usize, image: &mut [u32; 64]) {
        let starts = Starts {
            bits: word_from(self.runs.first_cells(), first),
            before: self.runs.count_before(first),
        };
        self.paint_word(simd, word_from(self.runs.cells(), first), starts, image);
    }

    #[inline(always)]
    fn paint_word<S: Simd>(&self, simd: S, cells: u64, starts: Starts, image: &mut [u32; 64]) {
        let labels = &*self.run_labels;
        if cells == 0 || (cells == u64::MAX && starts.bits <= 1) {
            let label =
                if cells == 0 { self.background } else { labels[starts.run_at(0) as usize] };
            *image = [label; 64];
            return;
        }
        let background = u32x8::splat(simd, self.background);
        // A window of constant length needs no bounds checks.
        let labels: &[u32; SPARE_INDEXES] =
            labels[starts.before as usize..].first_chunk().expect("the spare labels follow");
        let starts = Starts { before: 0, ..starts };
        let four_from = |place: u32| &labels[starts.run_at(place) as usize..][..4];
        for (group, image) in image.as_chunks_mut().0.iter_mut().enumerate() {
            let place = group as u32 * 8;
            let low = u32x4::from_slice(simd, four_from(place));
            let near: u8x32<S> =
                low.combine(u32x4::from_slice(simd, four_from(place + 4))).bitcast();
            let shuffle = &SHUFFLES[(starts.bits >> (place + 1)) as usize % 128];
            let spread = near.swizzle_dyn_within_blocks(u8x32::load_array_ref(simd, shuffle));
            let half_word = u32x8::splat(simd, (cells >> (place / 32 * 32)) as u32);
            let own_bits = u32x8::from_fn(simd, |lane| 1 << (place % 32 + lane as u32));
            (half_word & own_bits)
                .simd_eq(0)
                .select(background, spread.bitcast())
                .store_array(image);
        }
    }
}

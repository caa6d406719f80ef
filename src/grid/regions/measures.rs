//! What is known of each region, summed over its runs without a label image.

use super::labelling::Labelling;
use super::segments::Segments;
use crate::grid::geometry::{Axis, Lattice, MAX_CELLS, Neighbourhood, fits_for_each_cell};
use crate::simd::level;
use fearless_simd::dispatch;
use std::ops::Range;

/// A region's measures.
#[derive(Clone, Copy)]
pub(super) struct Measures {
    /// The first cell's place in reading order.
    pub first: u32,
    pub area: u32,
    pub perimeter: u64,
    pub rows: Extent,
    pub cols: Extent,
}

// Each cell may be a region, and a perimeter, given as `usize`, may count every side of every cell.
const _: () = assert!(fits_for_each_cell::<Measures>() && MAX_CELLS.checked_mul(4).is_some());

/// Where a region lies along one axis.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub start: u32,
    pub end: u32,
    /// Of the cells' coordinates.
    pub sum: u64,
}

impl Extent {
    const NOWHERE: Self = Self { start: u32::MAX, end: 0, sum: 0 };

    #[inline(always)]
    fn add(&mut self, lines: Range<u32>, sum: u64) {
        self.start = self.start.min(lines.start);
        self.end = self.end.max(lines.end);
        self.sum += sum;
    }

    /// Whether a region with this extent may lie across the seam of `axis`, in two pieces.
    fn may_be_cut(self, axis: Axis) -> bool {
        axis.wraps() && axis.len() > 2 && self.start == 0 && self.end as usize == axis.len()
    }

    /// Makes one piece of a region that a seam cuts in two, by moving the part before the gap on by
    /// the length of the axis. A region is connected, so it leaves at most one gap. `parts` gives
    /// the lines that each of its segments covers, and the number of its cells.
    fn join_pieces(&mut self, len: u32, parts: impl Iterator<Item = (Range<u32>, u32)> + Clone) {
        // For each line, the furthest end of a part that starts there.
        let mut ends = vec![0; len as usize];
        for (lines, _) in parts.clone() {
            let end = &mut ends[lines.start as usize];
            *end = lines.end.max(*end);
        }
        let mut gap = 0;
        for (line, &end) in (0..).zip(&ends) {
            if line <= gap {
                gap = gap.max(end);
            } else if end > 0 {
                let moved: u32 = parts.filter(|part| part.0.start < gap).map(|part| part.1).sum();
                let sum = self.sum + u64::from(moved) * u64::from(len);
                *self = Self { start: line, end: len + gap, sum };
                return;
            }
        }
    }
}

/// The measures of every region, in the order of their labels. `segments` is called only if a region
/// may lie across a seam.
pub(super) fn measure<'a>(
    labelling: &Labelling,
    segments: impl Fn() -> &'a Segments,
) -> Vec<Measures> {
    let nowhere = Extent::NOWHERE;
    let empty = Measures { first: u32::MAX, area: 0, perimeter: 0, rows: nowhere, cols: nowhere };
    let mut all = vec![empty; labelling.len()];
    if !all.is_empty() {
        dispatch!(level(), _simd => {
            add_runs(labelling, &mut all);
            subtract_seams(labelling, &mut all);
        });
        join_cut_regions(labelling.lattice(), segments, &mut all);
    }
    all
}

#[inline(always)]
fn add_runs(labelling: &Labelling, all: &mut [Measures]) {
    let runs = labelling.runs();
    let cols = runs.shape().cols as u32;
    let mut row = 0;
    let mut row_start = 0;
    runs.for_each_part(
        #[inline(always)]
        |part| {
            let measures = &mut all[labelling.labels()[part.run] as usize - 1];
            while part.start - row_start >= cols {
                row += 1;
                row_start += cols;
            }
            let col = part.start - row_start;
            let len = u64::from(part.len);
            measures.first = measures.first.min(part.start);
            measures.area += part.len;
            measures.rows.add(row..row + 1, u64::from(row) * len);
            measures.cols.add(col..col + part.len, u64::from(col) * len + len * (len - 1) / 2);
            // Every stretch of a row or a column has two ends, so count their first cells twice.
            let tops = (part.bits & !runs.joined_up()[part.word]).count_ones();
            let lefts = u32::from(part.bits & runs.first_cells()[part.word] != 0);
            measures.perimeter += 2 * u64::from(tops + lefts);
        },
    );
}

/// Takes from the perimeters the sides where a region meets itself across a seam.
#[inline(always)]
fn subtract_seams(labelling: &Labelling, all: &mut [Measures]) {
    let sides = Lattice { neighbourhood: Neighbourhood::Four, ..labelling.lattice() };
    sides.for_each_seam_pair(|a, b| {
        let label = labelling.label_at(a);
        if label != 0 && label == labelling.label_at(b) {
            all[label as usize - 1].perimeter -= 2;
        }
    });
}

fn join_cut_regions<'a>(
    lattice: Lattice,
    segments: impl Fn() -> &'a Segments,
    all: &mut [Measures],
) {
    let rows = lattice.rows.len() as u32;
    let cols = lattice.cols.len() as u32;
    let lines = |first, count| first..first + count;
    for (label, measures) in (1..).zip(all) {
        let own = || segments().of(label).iter();
        if measures.rows.may_be_cut(lattice.rows) {
            measures
                .rows
                .join_pieces(rows, own().map(|part| (lines(part.start / cols, 1), part.len)));
        }
        if measures.cols.may_be_cut(lattice.cols) {
            let parts = own().map(|part| (lines(part.start % cols, part.len), part.len));
            measures.cols.join_pieces(cols, parts);
        }
    }
}

//! What is known of each region, summed over its runs without a label image.

use super::labelling::{Labelling, Source};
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

    /// Whether a region with this extent may leave a wider gap than the one at the seam of `axis`.
    /// A connected region leaves at most one gap.
    fn may_be_cut(self, axis: Axis, may_have_pieces: bool) -> bool {
        let span = (self.end - self.start) as usize;
        let at_seam = axis.len() - span;
        axis.wraps() && span.saturating_sub(2) > at_seam && (may_have_pieces || at_seam == 0)
    }

    /// Lays a region out from the end of its widest gap, by moving what is before that gap on by
    /// the length of the axis. `parts` gives the lines that each of its segments covers, and the
    /// number of its cells.
    fn join_pieces(
        &mut self,
        len: u32,
        parts: impl ExactSizeIterator<Item = (Range<u32>, u32)> + Clone,
    ) {
        let mut widest = len - (self.end - self.start);
        let mut gap = None;
        let mut covered = self.start;
        for lines in sorted_by_start(len, parts.clone().map(|part| part.0)) {
            if lines.start.saturating_sub(covered) > widest {
                widest = lines.start - covered;
                gap = Some(covered..lines.start);
            }
            covered = covered.max(lines.end);
        }
        if let Some(gap) = gap {
            let moved: u32 = parts.filter(|part| part.0.start < gap.start).map(|part| part.1).sum();
            let sum = self.sum + u64::from(moved) * u64::from(len);
            *self = Self { start: gap.end, end: len + gap.start, sum };
        }
    }
}

/// Ranges that cover the same of `0..len` as `ranges` do, in the order of their starts.
fn sorted_by_start(len: u32, ranges: impl ExactSizeIterator<Item = Range<u32>>) -> Vec<Range<u32>> {
    // A small region must not pay for the length of the axis, nor a large one for a sort.
    if ranges.len() < len as usize / 8 {
        let mut sorted: Vec<_> = ranges.collect();
        sorted.sort_unstable_by_key(|range| range.start);
        return sorted;
    }
    let mut ends = vec![0; len as usize];
    for range in ranges {
        let end = &mut ends[range.start as usize];
        *end = range.end.max(*end);
    }
    (0..).zip(ends).filter(|&(_, end)| end > 0).map(|(start, end)| start..end).collect()
}

/// The measures of every region, in the order of their indexes. `segments` is called only if a
/// region may lie across a seam.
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
        join_cut_regions(labelling, segments, &mut all);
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
            let measures = &mut all[labelling.indexes()[part.run] as usize - 1];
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
        let index = labelling.index_at(a);
        if index != 0 && index == labelling.index_at(b) {
            all[index as usize - 1].perimeter -= 2;
        }
    });
}

fn join_cut_regions<'a>(
    labelling: &Labelling,
    segments: impl Fn() -> &'a Segments,
    all: &mut [Measures],
) {
    let lattice = labelling.lattice();
    let may_have_pieces = labelling.source() == Source::LabelImage;
    let rows = lattice.rows.len() as u32;
    let cols = lattice.cols.len() as u32;
    let lines = |first, count| first..first + count;
    for (index, measures) in (1..).zip(all) {
        let own = || segments().of(index).iter();
        if measures.rows.may_be_cut(lattice.rows, may_have_pieces) {
            measures
                .rows
                .join_pieces(rows, own().map(|part| (lines(part.start / cols, 1), part.len)));
        }
        if measures.cols.may_be_cut(lattice.cols, may_have_pieces) {
            let parts = own().map(|part| (lines(part.start % cols, part.len), part.len));
            measures.cols.join_pieces(cols, parts);
        }
    }
}

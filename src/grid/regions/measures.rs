//! What is known of each region, summed over its runs without a label image.

use super::flat::word_from;
use super::labelling::{Labelling, Source};
use super::quads::Quads;
use super::segments::Segments;
use crate::bits::ones;
use crate::grid::geometry::{Axis, MAX_CELLS, fits_for_each_cell};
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
const _: () = assert!(fits_for_each_cell::<Measures>() && MAX_CELLS.checked_mul(6).is_some());

/// Where a region lies along one axis.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub start: u32,
    /// Past the end of the axis if the region lies across its seam.
    pub end: u32,
    /// Of the cells' coordinates.
    pub sum: u64,
}

impl Extent {
    const NOWHERE: Self = Self { start: u32::MAX, end: 0, sum: 0 };

    #[inline(always)]
    fn add(&mut self, range: Range<u32>, sum: u64) {
        self.start = self.start.min(range.start);
        self.end = self.end.max(range.end);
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
    /// the length of the axis. `parts` gives the coordinates that each of its segments covers, and the
    /// number of its cells.
    fn start_after_widest_gap(
        &mut self,
        len: u32,
        parts: impl ExactSizeIterator<Item = (Range<u32>, u32)> + Clone,
    ) {
        let mut widest = len - (self.end - self.start);
        let mut gap = None;
        let mut covered = self.start;
        for range in sorted_by_start(len, parts.clone().map(|part| part.0)) {
            if range.start.saturating_sub(covered) > widest {
                widest = range.start - covered;
                gap = Some(covered..range.start);
            }
            covered = covered.max(range.end);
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
            // Each call is compiled apart, so squares test nothing in the loop.
            if labelling.lattice().neighbourhood.is_hexagonal() {
                add_runs(labelling, Some(&joined_up_right(labelling)), &mut all);
            } else {
                add_runs(labelling, None, &mut all);
            }
            subtract_seams(labelling, &mut all);
        });
        unwrap_extents(labelling, segments, &mut all);
    }
    all
}

/// The cells that are in one region with the cell up and to the right, wrapping aside.
fn joined_up_right(labelling: &Labelling) -> Vec<u64> {
    let mut joined = vec![0; labelling.runs().cells().len()];
    dispatch!(level(), _simd => for (quads, joined) in Quads::of(labelling.runs()).zip(&mut joined) {
        let pairs = quads.has_left() & quads.has_up();
        if labelling.source() == Source::Mask {
            *joined = pairs;
            continue;
        }
        *joined = quads.left_with_up();
        for place in ones(pairs & quads.apart()) {
            let left = labelling.index_of(quads.run_left(place));
            *joined |= u64::from(left == labelling.index_of(quads.run_up(place))) << place;
        }
    });
    // From the bit of each quad to that of its cell on the left.
    for word in 0..joined.len() {
        joined[word] = word_from(&joined, word * 64 + 1);
    }
    joined
}

/// `joined_up_right` is given for hexagons, which have sides that way too.
#[inline(always)]
fn add_runs(labelling: &Labelling, joined_up_right: Option<&[u64]>, all: &mut [Measures]) {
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
            // Every stretch of a row, a column or a diagonal has two ends, so count one twice.
            let unjoined = |joined: &[u64]| (part.bits & !joined[part.word]).count_ones();
            let lefts = u32::from(part.bits & runs.first_cells()[part.word] != 0);
            let stretches =
                lefts + unjoined(runs.joined_up()) + joined_up_right.map_or(0, unjoined);
            measures.perimeter += 2 * u64::from(stretches);
        },
    );
}

/// Takes from the perimeters the sides where a region meets itself across a seam.
#[inline(always)]
fn subtract_seams(labelling: &Labelling, all: &mut [Measures]) {
    labelling.lattice().sides_only().for_each_seam_pair(|a, b| {
        let index = labelling.index_at(a);
        if index != 0 && index == labelling.index_at(b) {
            all[index as usize - 1].perimeter -= 2;
        }
    });
}

/// Measures in one piece each region that lies across a seam.
fn unwrap_extents<'a>(
    labelling: &Labelling,
    segments: impl Fn() -> &'a Segments,
    all: &mut [Measures],
) {
    let lattice = labelling.lattice();
    let may_have_pieces = labelling.source() == Source::LabelImage;
    let rows = lattice.rows.len() as u32;
    let cols = lattice.cols.len() as u32;
    let range = |first, count| first..first + count;
    for (index, measures) in (1..).zip(all) {
        let own = || segments().of(index).iter();
        if measures.rows.may_be_cut(lattice.rows, may_have_pieces) {
            measures.rows.start_after_widest_gap(
                rows,
                own().map(|part| (range(part.start / cols, 1), part.len)),
            );
        }
        if measures.cols.may_be_cut(lattice.cols, may_have_pieces) {
            let parts = own().map(|part| (range(part.start % cols, part.len), part.len));
            measures.cols.start_after_widest_gap(cols, parts);
        }
    }
}

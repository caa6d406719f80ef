//! What is known of each region, summed over its runs without a label image.

use super::flat::word_from;
use super::labelling::{Labelling, Source};
use super::quads::Quads;
use super::segments::Segments;
use crate::bits::ones;
use crate::grid::geometry::{Axis, MAX_CELLS, VolumeLattice, fits_for_each_cell};
use crate::simd::level;
use fearless_simd::dispatch;
use std::ops::Range;

/// The measures of a region of a grid, which has 2 axes, or of a volume.
#[derive(Clone, Copy)]
pub(in crate::grid) struct Measures<const AXES: usize> {
    /// The first cell's place in reading order.
    pub first: u32,
    pub cells: u32,
    /// The perimeter, or the surface.
    pub boundary: u64,
    /// The columns come last.
    pub extents: [Extent; AXES],
}

// Each cell may be a region, and a boundary, given as `usize`, may count every side of every cell.
const _: () = assert!(fits_for_each_cell::<Measures<2>>() && MAX_CELLS.checked_mul(6).is_some());

/// Where a region lies along one axis.
#[derive(Clone, Copy)]
pub(in crate::grid) struct Extent {
    start: u32,
    /// Past the end of the axis if the region lies across its seam.
    end: u32,
    /// Of the cells' coordinates.
    sum: u64,
}

impl Extent {
    const NOWHERE: Self = Self { start: u32::MAX, end: 0, sum: 0 };

    #[inline]
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// The mean coordinate of so many `cells`, brought back on to `axis`.
    #[inline]
    pub fn mean(self, cells: u32, axis: Axis) -> f64 {
        let whole_turn = u64::from(cells) * axis.len() as u64;
        self.sum.checked_sub(whole_turn).unwrap_or(self.sum) as f64 / f64::from(cells)
    }

    /// Whether it reaches the edge at the start of `axis`, and the one at its end.
    #[inline]
    pub fn touches_edges(self, axis: Axis) -> [bool; 2] {
        [self.start == 0, self.end as usize == axis.len()].map(|reaches| reaches && !axis.wraps())
    }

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
        span.saturating_sub(2) > at_seam && (may_have_pieces || at_seam == 0)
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

/// The measures of every region of a grid, in the order of their indexes. `segments` is called only
/// if a region may lie across a seam.
pub(super) fn measure<'a>(
    labelling: &Labelling,
    segments: impl Fn() -> &'a Segments,
) -> Vec<Measures<2>> {
    if labelling.len() == 0 {
        return Vec::new();
    }
    let lattice = labelling.lattice();
    let axes = [lattice.rows, lattice.cols];
    let mut all = dispatch!(level(), _simd => {
        // Each call is compiled apart, so squares test nothing in the loop.
        if lattice.neighbourhood.is_hexagonal() {
            sum_runs(labelling, axes, Some(&joined_up_right(labelling)))
        } else {
            sum_runs(labelling, axes, None)
        }
    });
    lattice.sides_only().for_each_seam_pair(|a, b| {
        subtract_seam(labelling.index_at(a), labelling.index_at(b), &mut all);
    });
    unwrap_extents(labelling, axes, segments, &mut all);
    all
}

/// The same for a volume. `joined_to_layer` marks the cells that are in one region with the cell of
/// the layer before.
pub(super) fn measure_volume<'a>(
    labelling: &Labelling,
    lattice: VolumeLattice,
    joined_to_layer: &[u64],
    segments: impl Fn() -> &'a Segments,
) -> Vec<Measures<3>> {
    let axes = lattice.axes;
    let mut all = dispatch!(level(), _simd => sum_runs(labelling, axes, Some(joined_to_layer)));
    labelling.for_each_seam_pair(lattice.faces_only(), |a, b| subtract_seam(a, b, &mut all));
    unwrap_extents(labelling, axes, segments, &mut all);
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

/// The measures, wrapping aside. `joined_otherwise` is for cells with a third pair of sides: hexagons
/// have one on a diagonal, and the cells of a volume between the layers.
#[inline(always)]
fn sum_runs<const AXES: usize>(
    labelling: &Labelling,
    axes: [Axis; AXES],
    joined_otherwise: Option<&[u64]>,
) -> Vec<Measures<AXES>> {
    let extents = [Extent::NOWHERE; AXES];
    let mut all =
        vec![Measures { first: u32::MAX, cells: 0, boundary: 0, extents }; labelling.len()];
    let runs = labelling.runs();
    let cols = runs.shape().cols as u32;
    let mut layer = 0;
    let mut row = 0;
    let mut row_start = 0;
    runs.for_each_part(
        #[inline(always)]
        |part| {
            let measures = &mut all[labelling.indexes()[part.run] as usize - 1];
            while part.start - row_start >= cols {
                row += 1;
                row_start += cols;
                if AXES == 3 && row as usize == axes[AXES - 2].len() {
                    layer += 1;
                    row = 0;
                }
            }
            let col = part.start - row_start;
            let len = u64::from(part.len);
            measures.first = measures.first.min(part.start);
            measures.cells += part.len;
            if AXES == 3 {
                measures.extents[0].add(layer..layer + 1, u64::from(layer) * len);
            }
            measures.extents[AXES - 2].add(row..row + 1, u64::from(row) * len);
            let col_sum = u64::from(col) * len + len * (len - 1) / 2;
            measures.extents[AXES - 1].add(col..col + part.len, col_sum);
            // Every straight stretch of cells has two ends, so count one twice.
            let unjoined = |joined: &[u64]| (part.bits & !joined[part.word]).count_ones();
            let lefts = u32::from(part.bits & runs.first_cells()[part.word] != 0);
            let stretches =
                lefts + unjoined(runs.joined_up()) + joined_otherwise.map_or(0, unjoined);
            measures.boundary += 2 * u64::from(stretches);
        },
    );
    all
}

/// Takes a side from the boundary where a region meets itself across a seam. `a` and `b` are the
/// indexes on either side.
#[inline(always)]
fn subtract_seam<const AXES: usize>(a: u32, b: u32, all: &mut [Measures<AXES>]) {
    if a != 0 && a == b {
        all[a as usize - 1].boundary -= 2;
    }
}

/// Measures in one piece each region that lies across a seam.
fn unwrap_extents<'a, const AXES: usize>(
    labelling: &Labelling,
    axes: [Axis; AXES],
    segments: impl Fn() -> &'a Segments,
    all: &mut [Measures<AXES>],
) {
    let may_have_pieces = labelling.source() == Source::LabelImage;
    for (place, axis) in axes.into_iter().enumerate().filter(|(_, axis)| axis.wraps()) {
        let len = axis.len() as u32;
        for (index, measures) in (1..).zip(&mut *all) {
            let extent = &mut measures.extents[place];
            if extent.may_be_cut(axis, may_have_pieces) {
                let stride: u32 = axes[place + 1..].iter().map(|axis| axis.len() as u32).product();
                let parts = segments().of(index).iter().map(|part| {
                    let first = part.start / stride % len;
                    (first..first + if place == AXES - 1 { part.len } else { 1 }, part.len)
                });
                extent.start_after_widest_gap(len, parts);
            }
        }
    }
}

//! What is known of each region, summed over its runs without a label image.

use super::Regions;
use crate::grid::{MAX_CELLS, shape::fits_for_each_cell};
use crate::simd::level;
use fearless_simd::dispatch;
use std::ops::Range;

/// A region's measures.
#[derive(Clone, Copy)]
pub(super) struct Stats {
    /// The first cell's place in reading order.
    pub first: u32,
    pub area: u32,
    pub perimeter: u64,
    pub rows: Extent,
    pub cols: Extent,
}

// Each cell may be a region, and a perimeter, given as `usize`, may count every side of every cell.
const _: () = assert!(fits_for_each_cell::<Stats>() && MAX_CELLS.checked_mul(4).is_some());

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

    /// Makes one piece of a region that the seam of a wrapped axis cuts in two, by moving the part
    /// before the gap on by a whole turn. A region is connected, so it leaves at most one gap.
    /// `parts` gives the lines that each of its spans covers, and its cells.
    fn mend(&mut self, turn: u32, parts: impl Iterator<Item = (Range<u32>, u32)> + Clone) {
        let mut reach = vec![0; turn as usize];
        for (lines, _) in parts.clone() {
            let reach = &mut reach[lines.start as usize];
            *reach = lines.end.max(*reach);
        }
        let mut gap = 0;
        for (line, &reach) in (0..).zip(&reach) {
            if line <= gap {
                gap = gap.max(reach);
            } else if reach > 0 {
                let moved: u32 = parts.filter(|part| part.0.start < gap).map(|part| part.1).sum();
                let sum = self.sum + u64::from(moved) * u64::from(turn);
                *self = Self { start: line, end: turn + gap, sum };
                return;
            }
        }
    }
}

/// Adjacent cells of one row.
#[derive(Clone, Copy, Default)]
pub(super) struct Span {
    /// The first cell's place in reading order.
    pub start: u32,
    pub len: u32,
}

/// The cells of every region, so that listing one region costs no more than its size.
#[derive(Clone)]
pub(super) struct Members {
    spans: Vec<Span>,
    /// For each label, where its spans end.
    ends: Vec<u32>,
}

impl Members {
    /// A counting sort of the runs, by label.
    pub fn new(regions: &Regions) -> Self {
        let (runs, labels) = (&regions.runs, &regions.labels);
        let (mut next, mut total) = (vec![0; regions.len + 1], 0);
        runs.for_each_piece(|piece| next[labels[piece.run] as usize] += 1);
        for slot in &mut next {
            (*slot, total) = (total, total + *slot);
        }
        let mut spans = vec![Span::default(); total as usize];
        runs.for_each_piece(|piece| {
            let next = &mut next[labels[piece.run] as usize];
            spans[*next as usize] = Span { start: piece.start, len: piece.len };
            *next += 1;
        });
        Self { spans, ends: next }
    }

    pub fn of(&self, label: usize) -> &[Span] {
        &self.spans[self.ends[label - 1] as usize..self.ends[label] as usize]
    }
}

/// The measures of every region, in the order of their labels.
pub(super) fn measure(regions: &Regions) -> Vec<Stats> {
    let (rows, cols) = (Extent::NOWHERE, Extent::NOWHERE);
    let mut all = vec![Stats { first: u32::MAX, area: 0, perimeter: 0, rows, cols }; regions.len];
    if !all.is_empty() {
        dispatch!(level(), _simd => {
            add_runs(regions, &mut all);
            hide_seams(regions, &mut all);
        });
        mend_cut_regions(regions, &mut all);
    }
    all
}

#[inline(always)]
fn add_runs(regions: &Regions, all: &mut [Stats]) {
    let (runs, cols) = (&regions.runs, regions.runs.shape.cols as u32);
    let (mut row, mut row_start) = (0, 0);
    runs.for_each_piece(
        #[inline(always)]
        |piece| {
            let stats = &mut all[regions.labels[piece.run] as usize - 1];
            while piece.start - row_start >= cols {
                (row, row_start) = (row + 1, row_start + cols);
            }
            let (col, len) = (piece.start - row_start, u64::from(piece.len));
            stats.first = stats.first.min(piece.start);
            stats.area += piece.len;
            stats.rows.add(row..row + 1, u64::from(row) * len);
            stats.cols.add(col..col + piece.len, u64::from(col) * len + len * (len - 1) / 2);
            // Every stretch of a row or a column has two ends, so count their first cells twice.
            let tops = (piece.bits & !runs.joined_up[piece.word]).count_ones();
            let lefts = u32::from(piece.bits & runs.starts[piece.word] != 0);
            stats.perimeter += 2 * u64::from(tops + lefts);
        },
    );
}

/// Takes from the perimeters the sides where a region meets itself across an edge that wraps.
#[inline(always)]
fn hide_seams(regions: &Regions, all: &mut [Stats]) {
    let (shape, topology) = (regions.runs.shape, regions.topology);
    let top = (topology.wraps_rows, shape.cols, 1, shape.len() - shape.cols);
    let left = (topology.wraps_cols, shape.rows, shape.cols, shape.cols - 1);
    for (wraps, cells, apart, to_far_edge) in [top, left] {
        for cell in (0..if wraps { cells } else { 0 }).map(|place| place * apart) {
            let label = regions.label_of(cell);
            if label != 0 && label == regions.label_of(cell + to_far_edge) {
                all[label as usize - 1].perimeter -= 2;
            }
        }
    }
}

fn mend_cut_regions(regions: &Regions, all: &mut [Stats]) {
    let (shape, topology) = (regions.runs.shape, regions.topology);
    let (rows, cols) = (shape.rows as u32, shape.cols as u32);
    let may_be_cut = |extent: Extent, turn| turn > 2 && extent.start == 0 && extent.end == turn;
    for (label, stats) in (1..).zip(all) {
        let spans = || regions.members().of(label).iter();
        let lines = |first, count| first..first + count;
        if topology.wraps_rows && may_be_cut(stats.rows, rows) {
            stats.rows.mend(rows, spans().map(|span| (lines(span.start / cols, 1), span.len)));
        }
        if topology.wraps_cols && may_be_cut(stats.cols, cols) {
            stats
                .cols
                .mend(cols, spans().map(|span| (lines(span.start % cols, span.len), span.len)));
        }
    }
}

//! Traces outlines in one sweep down the grid, with work only at their corners.
//!
//! Word operations find the horizontal edges on the *line* between two rows: the tops of the cells
//! below it and the bottoms of those above it, where the two are not joined. An end of an edge is
//! *convex* if the run ends there too, so that the outline turns around the edge's own cell:
//!
//! ```text
//! above    . . a a b b .
//! below    . a a a a a .
//! tops     . 1 . . 1 1 .      two edges
//! ends     . 1 1 . 1 . 1      each at the left of its cell
//! convex   . 1 . . . . 1      the other two turn up, around the a above
//! ```
//!
//! The [`Linker`] does the rest. No branch depends on which way an outline turns, and a long side
//! costs no more than a short one. With the labelling counted, outlines come 2 to 6 times as
//! fast as by the [`walk`](super::walk), on photographs, a scanned page and noise.

use super::linker::{End, Linker};
use super::{HorizontalEdge, Polygon};
use crate::bits::{funnel, ones};
use crate::grid::geometry::{Pos, UP_LEFT};
use crate::grid::regions::flat::word_from;
use crate::grid::regions::labelling::{Labelling, Source};
use crate::simd::level;
use fearless_simd::dispatch;

/// Whether nothing wraps, and two edges for each cell can be numbered in 32 bits.
pub(super) fn can_trace(labelling: &Labelling) -> bool {
    !labelling.lattice().wraps() && labelling.runs().shape().len() < (u32::MAX / 2) as usize
}

/// The edges of all outlines, and the outlines. Those of a kind are in the reading order of their
/// first edges.
pub(super) fn trace(labelling: &Labelling) -> (Vec<HorizontalEdge>, Vec<Polygon>) {
    debug_assert!(can_trace(labelling) && labelling.len() > 0);
    dispatch!(level(), _simd => link_edges(labelling)).into_outlines(labelling)
}

#[inline(always)]
fn link_edges(labelling: &Labelling) -> Linker {
    let runs = labelling.runs();
    let shape = runs.shape();
    let mut line = Line::new(labelling);
    // Each end of an edge is a corner of a run, and no two edges have the same.
    let most_edges = 2 * runs.count();
    let mut bottoms = Ends::new(most_edges.min(shape.cols));
    let mut tops = Ends::new(most_edges.min(shape.cols));
    let mut linker = Linker::new(shape.cols, most_edges);
    for row in 0..=shape.rows {
        line.move_to(row);
        line.find_ends(&mut bottoms, &mut tops);
        linker.add_line(row as u32, bottoms.take(), tops.take());
    }
    linker
}

/// The rows on both sides of a line. A bit also stands for the point at the left of its cell, so
/// the words hold at least one more than a row's cells.
struct Line<'a> {
    labelling: &'a Labelling,
    /// The one below the line.
    row: usize,
    cells_above: Vec<u64>,
    cells_below: Vec<u64>,
    joined: Vec<u64>,
}

impl<'a> Line<'a> {
    fn new(labelling: &'a Labelling) -> Self {
        let blank = vec![0; labelling.runs().shape().cols / 64 + 1];
        Self {
            labelling,
            row: 0,
            cells_above: blank.clone(),
            cells_below: blank.clone(),
            joined: blank,
        }
    }

    /// Moves to the top of `row`, which is the first row or the next.
    #[inline(always)]
    fn move_to(&mut self, row: usize) {
        debug_assert!(row == 0 || row == self.row + 1);
        let runs = self.labelling.runs();
        self.row = row;
        std::mem::swap(&mut self.cells_above, &mut self.cells_below);
        copy_row(&mut self.cells_below, runs.cells(), row, runs.shape().cols);
        copy_row(&mut self.joined, runs.joined_up(), row, runs.shape().cols);
    }

    #[inline(always)]
    fn find_ends(&self, bottoms: &mut Ends, tops: &mut Ends) {
        let runs = self.labelling.runs();
        let cols = runs.shape().cols;
        // Whether a bottom or a top reaches the end of the word before.
        let mut carries = [0; 2];
        let words = self.cells_above.iter().zip(&self.cells_below).zip(&self.joined);
        for (word, ((&above, &below), &joined)) in words.enumerate() {
            if (above | below) & !joined | carries[0] | carries[1] == 0 {
                continue;
            }
            // The points that are not inside a run.
            let breaks = |row: usize, cells: u64| {
                word_from(runs.first_cells(), row * cols + word * 64) | !cells
            };
            let breaks_above = breaks(self.row.saturating_sub(1), above);
            let breaks_below = breaks(self.row, below);
            let [falling, rising] = self.pinches(word, breaks_above & breaks_below & !joined);
            let sides = [above & !joined, below & !joined];
            bottoms.add(word, sides[0], carries[0], breaks_above, [rising, falling]);
            tops.add(word, sides[1], carries[1], breaks_below, [falling, rising]);
            carries = sides.map(|sides| sides >> 63);
        }
    }

    /// Those of `points` at which an outline crosses from a cell to a diagonal neighbour: along the
    /// diagonal that falls to the right, and along the one that rises.
    #[inline(always)]
    fn pinches(&self, word: usize, points: u64) -> [u64; 2] {
        let neighbourhood = self.labelling.lattice().neighbourhood;
        if !neighbourhood.has_diagonals() {
            return [0; 2];
        }
        let on_left = |bits: &[u64]| {
            bits[word] << 1 | bits.get(word.wrapping_sub(1)).map_or(0, |bits| bits >> 63)
        };
        let falling = points & on_left(&self.cells_above) & self.cells_below[word];
        let falling = if neighbourhood.has_diagonal(UP_LEFT) { falling } else { 0 };
        let rising = points & on_left(&self.cells_below) & self.cells_above[word];
        if self.labelling.source() == Source::Mask {
            return [falling, rising];
        }
        let in_one_region = |points: u64, left_row: usize, right_row: usize| {
            let index = |row, col| self.labelling.index_at(Pos { row, col });
            ones(points).fold(0, |found, place| {
                let col = word * 64 + place as usize;
                found | u64::from(index(left_row, col - 1) == index(right_row, col)) << place
            })
        };
        let row_above = self.row.wrapping_sub(1);
        [in_one_region(falling, row_above, self.row), in_one_region(rising, self.row, row_above)]
    }
}

/// Copies one row of some flat `bits`, and clears what is past its end. The row after the last is
/// empty.
#[inline(always)]
fn copy_row(words: &mut [u64], bits: &[u64], row: usize, cols: usize) {
    let start = row * cols;
    let shift = start % 64;
    let pairs = bits.get(start / 64..).unwrap_or_default().array_windows();
    let paired = pairs.len().min(words.len());
    for (word, &[low, high]) in words.iter_mut().zip(pairs) {
        *word = funnel(low, high, shift);
    }
    for (word, slot) in words.iter_mut().enumerate().skip(paired) {
        *slot = word_from(bits, start + word * 64);
    }
    words[cols / 64] &= !(u64::MAX << (cols % 64));
}

/// The edges along the top or the bottom of a row, from left to right.
struct Ends {
    /// The left and the right end of each edge. It has room for any row, and for one more.
    edges: Vec<[End; 2]>,
    /// How many left ends and right ends have been found.
    counts: [usize; 2],
}

impl Ends {
    fn new(most: usize) -> Self {
        Self { edges: vec![[End::default(); 2]; most + 1], counts: [0; 2] }
    }

    /// Adds the ends in a word of `sides`. `carry` is the last side of the word before, and
    /// `pinches` are those that the row's cells have on their left and on their right.
    #[inline(always)]
    fn add(&mut self, word: usize, sides: u64, carry: u64, breaks: u64, pinches: [u64; 2]) {
        let after_side = sides << 1 | carry;
        let inside = sides & after_side & !breaks;
        let mut lefts = sides & !inside;
        let mut rights = after_side & !inside;
        let [mut left, mut right] = self.counts;
        debug_assert_eq!(left, right + carry as usize);
        self.counts = [left + lefts.count_ones() as usize, right + rights.count_ones() as usize];
        let first = |ends: u64, pinches: u64| {
            let place = ends.trailing_zeros() % 64;
            End::new(word as u32 * 64 + place, (breaks & !pinches) >> place & 1 != 0)
        };
        // What is written past the last end is overwritten later, or never read.
        let edges = &mut self.edges[..];
        loop {
            edges[left][0] = first(lefts, pinches[0]);
            edges[right][1] = first(rights, pinches[1]);
            left += 1;
            right += 1;
            lefts &= lefts.wrapping_sub(1);
            rights &= rights.wrapping_sub(1);
            if lefts | rights == 0 {
                break;
            }
        }
    }

    /// The edges of a whole row. The next to be added start a new one.
    #[inline(always)]
    fn take(&mut self) -> &[[End; 2]] {
        let [lefts, rights] = std::mem::take(&mut self.counts);
        debug_assert_eq!(lefts, rights);
        &self.edges[..lefts]
    }
}

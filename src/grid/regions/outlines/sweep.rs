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
//! costs no more than a short one.

use super::linker::{End, Linker};
use super::{HorizontalEdge, Polygon};
use crate::bits::{ones, or_bits};
use crate::grid::geometry::Pos;
use crate::grid::regions::labelling::Labelling;
use crate::grid::regions::runs::Runs;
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

/// One row's bits. A bit also stands for the point at the left of its cell, so there is one more.
#[derive(Clone)]
struct Row {
    cells: Vec<u64>,
    /// The points that are not inside a run.
    breaks: Vec<u64>,
}

impl Row {
    #[inline(always)]
    fn load(&mut self, runs: &Runs, row: usize) {
        load_row(&mut self.cells, runs, runs.cells(), row);
        load_row(&mut self.breaks, runs, runs.first_cells(), row);
        self.breaks.iter_mut().zip(&self.cells).for_each(|(breaks, cells)| *breaks |= !cells);
    }
}

/// Copies one row of some flat `bits`. The row after the last is empty.
#[inline(always)]
fn load_row(words: &mut [u64], runs: &Runs, bits: &[u64], row: usize) {
    let shape = runs.shape();
    words.fill(0);
    if row < shape.rows {
        or_bits(words, 0, bits, row * shape.cols, shape.cols);
    }
}

#[inline(always)]
fn link_edges(labelling: &Labelling) -> Linker {
    let runs = labelling.runs();
    let shape = runs.shape();
    let blank = vec![0; shape.cols / 64 + 1];
    let mut above = Row { cells: blank.clone(), breaks: blank.clone() };
    let mut below = above.clone();
    let mut joined = blank.clone();
    let mut pinches = Pinches { falling: blank.clone(), rising: blank };
    let mut bottoms = Ends::new(shape.cols);
    let mut tops = Ends::new(shape.cols);
    let mut linker = Linker::new(shape.cols, runs.count());
    for line in 0..=shape.rows {
        std::mem::swap(&mut above, &mut below);
        below.load(runs, line);
        load_row(&mut joined, runs, runs.joined_up(), line);
        if labelling.lattice().neighbourhood.has_diagonals() {
            pinches.find(labelling, line, [&above, &below], &joined);
        }
        bottoms.find(&above, &joined, [&pinches.rising, &pinches.falling]);
        tops.find(&below, &joined, [&pinches.falling, &pinches.rising]);
        linker.add_line(line as u32, bottoms.pairs(), tops.pairs());
    }
    linker
}

/// The points of a line at which two cells of a region meet only diagonally.
struct Pinches {
    /// Up left, and down right.
    falling: Vec<u64>,
    /// Down left, and up right.
    rising: Vec<u64>,
}

impl Pinches {
    #[inline(always)]
    fn find(
        &mut self,
        labelling: &Labelling,
        line: usize,
        [above, below]: [&Row; 2],
        joined: &[u64],
    ) {
        let index = |row, col| labelling.index_at(Pos { row, col });
        for (word, joined) in joined.iter().enumerate() {
            let points = above.breaks[word] & below.breaks[word] & !joined;
            let falling = points & on_left(&above.cells, word) & below.cells[word];
            let rising = points & on_left(&below.cells, word) & above.cells[word];
            self.falling[word] = 0;
            self.rising[word] = 0;
            for place in ones(falling) {
                let col = word * 64 + place as usize;
                let same = index(line - 1, col - 1) == index(line, col);
                self.falling[word] |= u64::from(same) << place;
            }
            for place in ones(rising) {
                let col = word * 64 + place as usize;
                let same = index(line, col - 1) == index(line - 1, col);
                self.rising[word] |= u64::from(same) << place;
            }
        }
    }
}

/// For each point of a word, the bit of the cell on its left.
#[inline(always)]
fn on_left(bits: &[u64], word: usize) -> u64 {
    bits[word] << 1 | word.checked_sub(1).map_or(0, |before| bits[before] >> 63)
}

/// The ends of the edges along the top or the bottom of a row, from left to right.
struct Ends {
    /// Long enough for any row, and one spare.
    ends: Vec<End>,
    len: usize,
}

impl Ends {
    fn new(cols: usize) -> Self {
        Self { ends: vec![End::default(); 2 * cols + 1], len: 0 }
    }

    /// `pinches` are those that the row's cells have on their left, and on their right.
    #[inline(always)]
    fn find(&mut self, row: &Row, joined: &[u64], pinches: [&[u64]; 2]) {
        let ends = &mut self.ends[..];
        let mut len = 0;
        let mut carry = 0;
        for (word, (cells, joined)) in row.cells.iter().zip(joined).enumerate() {
            let sides = cells & !joined;
            let after_side = sides << 1 | carry;
            carry = sides >> 63;
            if sides | after_side == 0 {
                continue;
            }
            let breaks = row.breaks[word];
            let inside = sides & after_side & !breaks;
            let lefts = sides & !inside;
            let rights = after_side & !inside;
            let convex = pinches.map(|pinches| breaks & !pinches[word]);
            for place in ones(lefts | rights) {
                let col = word as u32 * 64 + place;
                // One edge may end where the next starts. Both are written, and those that exist kept.
                ends[len] = End::new(col, convex[1] >> place & 1 != 0);
                len += (rights >> place & 1) as usize;
                ends[len] = End::new(col, convex[0] >> place & 1 != 0);
                len += (lefts >> place & 1) as usize;
            }
        }
        debug_assert!(carry == 0 && len % 2 == 0);
        self.len = len;
    }

    /// The left and the right end of each edge.
    #[inline(always)]
    fn pairs(&self) -> &[[End; 2]] {
        self.ends[..self.len].as_chunks().0
    }
}

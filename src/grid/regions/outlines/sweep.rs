//! Traces outlines in one sweep down the grid, with work only at their corners.
//!
//! Word operations find the horizontal edges on the *line* between two rows: the tops of the cells
//! below it, which run right, and the bottoms of those above it, which run left. From each end of
//! such an edge a vertical one goes up or down. One that goes down is noted under its column, and
//! the next that goes up in that column is its other end. That links the horizontal edges:
//!
//! ```text
//! column  0 1 2
//! line 0  +-a-+      a goes down at 2 and comes from below at 0: both are noted
//!         |# #|
//! line 1  | +b+      b comes from above at 2, so it follows a; it goes down at 1
//!         |#|
//! line 2  +c+        c comes from above at 1, so it follows b; it goes up at 0, to a
//! ```
//!
//! Following the links then lists each outline. No branch depends on which way an outline turns,
//! and a long side costs no more than a short one.

use super::{HorizontalEdge, OutlineKind, Polygon};
use crate::bits::{ones, or_bits};
use crate::grid::geometry::Pos;
use crate::grid::regions::labelling::Labelling;
use crate::grid::regions::runs::Runs;
use crate::simd::level;
use fearless_simd::dispatch;
use std::hint::select_unpredictable;

/// Whether nothing wraps, and two edges for each cell can be numbered in 32 bits.
pub(super) fn can_trace(labelling: &Labelling) -> bool {
    !labelling.lattice().wraps() && labelling.runs().shape().len() < (u32::MAX / 2) as usize
}

/// The edges of all outlines, and the outlines. Those of a kind are in the reading order of their
/// first edges.
pub(super) fn trace(labelling: &Labelling) -> (Vec<HorizontalEdge>, Vec<Polygon>) {
    debug_assert!(can_trace(labelling) && labelling.len() > 0);
    dispatch!(level(), _simd => follow(labelling, link_edges(labelling)))
}

#[derive(Clone, Copy, Default)]
struct Link {
    edge: HorizontalEdge,
    /// The number of the next edge of the outline. Edges count from 1.
    next: u32,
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
fn link_edges(labelling: &Labelling) -> Vec<Link> {
    let runs = labelling.runs();
    let shape = runs.shape();
    let blank = vec![0; shape.cols / 64 + 1];
    let mut above = Row { cells: blank.clone(), breaks: blank.clone() };
    let mut below = above.clone();
    let mut joined = blank.clone();
    let mut pinches = Pinches { falling: blank.clone(), rising: blank };
    let mut linker = Linker::new(shape.cols, runs.count());
    for line in 0..=shape.rows {
        std::mem::swap(&mut above, &mut below);
        below.load(runs, line);
        load_row(&mut joined, runs, runs.joined_up(), line);
        if labelling.lattice().neighbourhood.has_diagonals() {
            pinches.find(labelling, line, [&above, &below], &joined);
        }
        linker.add_edges::<false>(line, &above, &joined, [&pinches.rising, &pinches.falling]);
        linker.add_edges::<true>(line, &below, &joined, [&pinches.falling, &pinches.rising]);
        linker.end_line();
    }
    linker.links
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

struct Linker {
    /// The first is no edge: it takes the writes that a branch would have skipped.
    links: Vec<Link>,
    /// For each column, the edge that the outline going up there leads to, and the edge that the
    /// one going down there comes from. The last column is spare, as the first link is.
    open: Vec<[u32; 2]>,
    /// For each edge of this line, the columns in which it opens those two.
    opening: Vec<[u32; 2]>,
}

impl Linker {
    fn new(cols: usize, runs: usize) -> Self {
        let mut links = Vec::with_capacity(runs + 1);
        links.push(Link::default());
        Self { links, open: vec![[0; 2]; cols + 2], opening: Vec::new() }
    }

    /// Adds the edges along the `TOP` or the bottom of a row. `pinches` are those that its cells
    /// have on their left, and on their right.
    #[inline(always)]
    fn add_edges<const TOP: bool>(
        &mut self,
        line: usize,
        row: &Row,
        joined: &[u64],
        pinches: [&[u64]; 2],
    ) {
        // The left end of an edge that goes on into the next word.
        let mut unfinished = None;
        for word in 0..joined.len() {
            let sides = row.cells[word] & !joined[word];
            if sides == 0 && unfinished.is_none() {
                continue;
            }
            let after_side = sides << 1 | u64::from(unfinished.is_some());
            let inside = sides & after_side & !row.breaks[word];
            let mut rights = after_side & !inside;
            let end = |place: u32, pinches: &[u64]| End {
                col: word as u32 * 64 + place,
                is_convex: (row.breaks[word] & !pinches[word]) >> place & 1 != 0,
            };
            if rights != 0
                && let Some(left) = unfinished.take()
            {
                self.add_edge::<TOP>(line, left, end(rights.trailing_zeros(), pinches[1]));
                rights &= rights - 1;
            }
            let mut lefts = sides & !inside;
            for place in ones(rights) {
                let left = end(lefts.trailing_zeros(), pinches[0]);
                self.add_edge::<TOP>(line, left, end(place, pinches[1]));
                lefts &= lefts - 1;
            }
            if lefts != 0 {
                unfinished = Some(end(lefts.trailing_zeros(), pinches[0]));
            }
        }
        debug_assert!(unfinished.is_none());
    }

    #[inline(always)]
    fn add_edge<const TOP: bool>(&mut self, line: usize, left: End, right: End) {
        let (from, to) = if TOP { (left, right) } else { (right, left) };
        let comes_from_above = from.is_convex != TOP;
        let goes_up = to.is_convex != TOP;
        let number = self.links.len() as u32;
        let previous = select_unpredictable(comes_from_above, self.open[from.col as usize][1], 0);
        self.links[previous as usize].next = number;
        // If it goes down instead, the edge that it leads to overwrites this.
        let next = self.open[to.col as usize][0];
        let edge = HorizontalEdge { row: line as u32, cols: [from.col, to.col] };
        self.links.push(Link { edge, next });
        let spare = self.open.len() as u32 - 1;
        self.opening.push([
            select_unpredictable(comes_from_above, spare, from.col),
            select_unpredictable(goes_up, spare, to.col),
        ]);
    }

    /// Notes the vertical edges that start on this line. That waits until now because another may
    /// end at the same point.
    #[inline(always)]
    fn end_line(&mut self) {
        let first = (self.links.len() - self.opening.len()) as u32;
        for (number, &[up, down]) in (first..).zip(&self.opening) {
            self.open[up as usize][0] = number;
            self.open[down as usize][1] = number;
        }
        self.opening.clear();
    }
}

/// One end of a horizontal edge.
#[derive(Clone, Copy)]
struct End {
    col: u32,
    /// Whether the outline turns around the edge's own cell there.
    is_convex: bool,
}

#[inline(always)]
fn follow(labelling: &Labelling, mut links: Vec<Link>) -> (Vec<HorizontalEdge>, Vec<Polygon>) {
    let mut edges = Vec::with_capacity(links.len() - 1);
    let mut polygons = Vec::with_capacity(labelling.len());
    for first in 1..links.len() {
        // Links are cleared as they are followed.
        if links[first].next == 0 {
            continue;
        }
        let start = edges.len();
        let mut number = first;
        loop {
            edges.push(links[number].edge);
            number = std::mem::take(&mut links[number].next) as usize;
            debug_assert!(number >= first);
            if number == first {
                break;
            }
        }
        // The highest edge of a hole is the bottom of a cell.
        let HorizontalEdge { row, cols: [from, to] } = links[first].edge;
        let kind = if from < to { OutlineKind::Outer } else { OutlineKind::Hole };
        let cell = Pos::new(row as usize - usize::from(from > to), from.min(to) as usize);
        polygons.push(Polygon { index: labelling.index_at(cell), kind, edges: start..edges.len() });
    }
    (edges, polygons)
}

//! [`Linker`]: joins horizontal edges, given from the top down, into outlines.
//!
//! From each end of a horizontal edge a vertical one goes up or down. One that goes down is noted
//! under its column, and the next that goes up in that column is its other end:
//!
//! ```text
//! column  0 1 2
//! line 0  +-a-+      a comes from below at 0 and goes down at 2: both are noted
//!         |# #|
//! line 1  | +b+      b comes from above at 2, so it follows a; it goes down at 1
//!         |#|
//! line 2  +c+        c comes from above at 1, so it follows b; it goes up at 0, to a
//! ```

use super::{HorizontalEdge, OutlineKind, Polygon};
use crate::grid::geometry::Pos;
use crate::grid::regions::labelling::Labelling;
use std::hint::select_unpredictable;

/// One end of a horizontal edge: twice its column, and 1 more if it is convex.
#[derive(Clone, Copy, Default)]
pub(super) struct End(u32);

impl End {
    #[inline(always)]
    pub fn new(col: u32, is_convex: bool) -> Self {
        debug_assert!(col <= u32::MAX / 2);
        Self(col * 2 + u32::from(is_convex))
    }

    #[inline(always)]
    fn col(self) -> u32 {
        self.0 / 2
    }

    #[inline(always)]
    fn is_convex(self) -> bool {
        self.0 & 1 != 0
    }
}

/// Edge 0 and the last column are spare: they take the writes that a branch would have skipped.
pub(super) struct Linker {
    edges: Vec<HorizontalEdge>,
    /// For each edge, the next of its outline. Kept apart, the links stay in a nearer cache.
    next: Vec<u32>,
    /// For each column, the edge that the outline going up there leads to.
    up: Vec<u32>,
    /// For each column, the edge that the outline going down there comes from.
    down: Vec<u32>,
}

impl Linker {
    /// For a grid that has at most so many `edges`.
    pub fn new(cols: usize, edges: usize) -> Self {
        let mut linker = Self {
            edges: Vec::with_capacity(edges + 1),
            next: Vec::with_capacity(edges + 1),
            up: vec![0; cols + 2],
            down: vec![0; cols + 2],
        };
        linker.edges.push(HorizontalEdge::default());
        linker.next.push(0);
        linker
    }

    /// Adds the edges of the next line, each given by its left and its right end. The bottoms of
    /// cells run left, and the tops run right.
    #[inline(always)]
    pub fn add_line(&mut self, row: u32, bottoms: &[[End; 2]], tops: &[[End; 2]]) {
        let first_bottom = self.edges.len() as u32;
        let first_top = first_bottom + bottoms.len() as u32;
        let edge = |from: End, to: End| HorizontalEdge { row, cols: [from.col(), to.col()] };
        self.edges.extend(bottoms.iter().map(|&[left, right]| edge(right, left)));
        self.edges.extend(tops.iter().map(|&[left, right]| edge(left, right)));
        // Each edge is linked as if it went up. If it goes down, a later edge overwrites the link.
        let up = &mut self.up[..];
        let down = &mut self.down[..];
        self.next.extend(bottoms.iter().map(|[left, _]| up[left.col() as usize]));
        self.next.extend(tops.iter().map(|[_, right]| up[right.col() as usize]));

        // One vertical edge may end where another begins, so all are ended before any is begun.
        let next = &mut self.next[..];
        let mut follow_on = |number: u32, from: End, comes_from_above: bool| {
            let previous = down[from.col() as usize];
            next[select_unpredictable(comes_from_above, previous, 0) as usize] = number;
        };
        for (number, &[_, right]) in (first_bottom..).zip(bottoms) {
            follow_on(number, right, right.is_convex());
        }
        for (number, &[left, _]) in (first_top..).zip(tops) {
            follow_on(number, left, !left.is_convex());
        }

        let spare = up.len() - 1;
        // The convex ends of tops lead down, and the other ends of bottoms.
        let column = |end: End, is_top: bool| {
            select_unpredictable(end.is_convex() == is_top, end.col() as usize, spare)
        };
        for (number, &[left, right]) in (first_bottom..).zip(bottoms) {
            up[column(right, false)] = number;
            down[column(left, false)] = number;
        }
        for (number, &[left, right]) in (first_top..).zip(tops) {
            up[column(left, true)] = number;
            down[column(right, true)] = number;
        }
    }

    /// Follows the links from the first edge of each outline, and clears them on the way.
    pub fn into_outlines(mut self, labelling: &Labelling) -> (Vec<HorizontalEdge>, Vec<Polygon>) {
        let mut edges = vec![HorizontalEdge::default(); self.edges.len() - 1];
        let mut polygons = Vec::with_capacity(labelling.len());
        let mut end = 0;
        for first in 1..self.next.len() {
            if self.next[first] == 0 {
                continue;
            }
            let start = end;
            let mut number = first;
            loop {
                edges[end] = self.edges[number];
                end += 1;
                number = std::mem::take(&mut self.next[number]) as usize;
                debug_assert!(number >= first);
                if number == first {
                    break;
                }
            }
            // The highest edge of a hole is the bottom of a cell.
            let HorizontalEdge { row, cols: [from, to] } = self.edges[first];
            let kind = if from < to { OutlineKind::Outer } else { OutlineKind::Hole };
            let cell = Pos::new(row as usize - usize::from(from > to), from.min(to) as usize);
            polygons.push(Polygon { index: labelling.index_at(cell), kind, edges: start..end });
        }
        (edges, polygons)
    }
}

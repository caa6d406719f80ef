//! Traces outlines by walking along them, a cell's side at a step.
//!
//! The walker keeps a cell of the region on its right hand. The two cells ahead say where it goes,
//! and the lattice finds those across a seam as it does anywhere else. Heading right, above `#`:
//!
//! ```text
//! . .                  . .               . a              . a
//! # .   turn right     # a   go on       # a   turn left  # .   left if a is a neighbour, else right
//! ```

use super::{HorizontalEdge, OutlineKind, Polygon};
use crate::bits::ones;
use crate::grid::geometry::{Axis, Lattice, Neighbourhood, Pos, Step};
use crate::grid::regions::Regions;
use crate::grid::regions::flat::word_from;
use crate::grid::regions::labelling::Labelling;
use crate::grid::regions::region::{Region, position};

/// Clockwise, from the heading along the top of a cell.
const HEADINGS: [Step; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];

/// For each heading, the corner of the cell at which its side ends.
const ENDS: [[i64; 2]; 4] = [[0, 1], [1, 1], [1, 0], [0, 0]];

/// The edges of all outlines, and the outlines in the reading order of their first edges.
pub(super) fn trace(regions: &Regions) -> (Vec<HorizontalEdge>, Vec<Polygon>) {
    let labelling = &regions.labelling;
    let cols = labelling.runs().shape().cols;
    let mut unvisited = Sides::on_outlines(labelling);
    let mut edges = Vec::new();
    let mut polygons = Vec::new();
    let mut corners = Vec::new();
    for heading in 0..4 {
        for word in 0..labelling.runs().cells().len() {
            while let Some(place) = ones(unvisited.bits[heading][word]).next() {
                let cell = position(word as u32 * 64 + place, cols);
                let region = Region { regions, index: labelling.index_at(cell) };
                let kind = Walker::new(labelling, cell, heading).lap(&mut unvisited, &mut corners);
                let start = edges.len();
                edges.extend(lay_out(&corners, region));
                if !matches!(kind, OutlineKind::Winding { .. }) {
                    start_at_first_edge(&mut edges[start..]);
                }
                polygons.push(Polygon { index: region.index, kind, edges: start..edges.len() });
            }
        }
    }
    polygons.sort_by_cached_key(|polygon| edges[polygon.edges.clone()].first().map(reading_order));
    (edges, polygons)
}

fn reading_order(edge: &HorizontalEdge) -> (u32, u32) {
    (edge.row, edge.cols[0].min(edge.cols[1]))
}

fn start_at_first_edge(edges: &mut [HorizontalEdge]) {
    let first = (0..edges.len()).min_by_key(|&edge| reading_order(&edges[edge]));
    edges.rotate_left(first.unwrap_or(0));
}

/// The edges between each two `corners`, moved by whole laps of the axes into the region's bounds.
fn lay_out(corners: &[[i64; 2]], region: Region<'_>) -> impl Iterator<Item = HorizontalEdge> {
    let shift = |coordinate: usize, axis: Axis, start: usize| {
        let least = corners.iter().map(|corner| corner[coordinate]).min().unwrap_or(0);
        let len = axis.len() as i64;
        if axis.wraps() { -(least - start as i64).div_euclid(len) * len } else { 0 }
    };
    let (rows, cols) = region.bounds();
    let down = shift(0, region.lattice().rows, rows.start);
    let right = shift(1, region.lattice().cols, cols.start);
    corners.as_chunks().0.iter().map(move |[from, to]| {
        debug_assert_eq!(from[0], to[0]);
        let cols = [from[1], to[1]].map(|col| (col + right) as u32);
        HorizontalEdge { row: (from[0] + down) as u32, cols }
    })
}

/// A set of cell sides.
struct Sides {
    cols: usize,
    /// For each heading, the flat bits of the cells whose side it runs along.
    bits: [Vec<u64>; 4],
}

impl Sides {
    fn on_outlines(labelling: &Labelling) -> Self {
        let runs = labelling.runs();
        let cols = runs.shape().cols;
        let words = || runs.cells().iter().zip(runs.first_cells());
        let joined_left: Vec<_> = words().map(|(cells, starts)| cells & !starts).collect();
        // The cells for which the one `ahead` places later is not `joined`.
        let unjoined = |joined: &[u64], ahead: usize| {
            let words = runs.cells().iter().enumerate();
            words.map(|(word, cells)| cells & !word_from(joined, word * 64 + ahead)).collect()
        };
        let bits = [
            unjoined(runs.joined_up(), 0),
            unjoined(&joined_left, 1),
            unjoined(runs.joined_up(), cols),
            unjoined(&joined_left, 0),
        ];
        let mut sides = Self { cols, bits };

        // One axis at a time, as a pair of cells does not say which seam it crosses. Hexagons are
        // traced as squares, so they too have four sides here.
        let seams = Lattice { neighbourhood: Neighbourhood::Four, ..labelling.lattice() };
        let no_seams = seams.without_wrapping();
        let of_rows = Lattice { rows: seams.rows, ..no_seams };
        let of_cols = Lattice { cols: seams.cols, ..no_seams };
        for (seam, near, far) in [(of_rows, 0, 2), (of_cols, 3, 1)] {
            seam.for_each_seam_pair(|a, b| {
                if labelling.index_at(a) == labelling.index_at(b) {
                    sides.remove(a, near);
                    sides.remove(b, far);
                }
            });
        }
        sides
    }

    #[inline]
    fn remove(&mut self, cell: Pos, heading: usize) {
        let cell = cell.row * self.cols + cell.col;
        self.bits[heading][cell / 64] &= !(1 << (cell % 64));
    }
}

struct Walker<'a> {
    labelling: &'a Labelling,
    /// The region's.
    index: u32,
    cell: Pos,
    heading: usize,
    /// Where the cell would be if the grid were repeated beyond each seam.
    unwrapped: [i64; 2],
}

impl<'a> Walker<'a> {
    fn new(labelling: &'a Labelling, cell: Pos, heading: usize) -> Self {
        let unwrapped = [cell.row as i64, cell.col as i64];
        Self { labelling, index: labelling.index_at(cell), cell, heading, unwrapped }
    }

    /// Goes once around, and lists the corners from the start of a horizontal edge.
    fn lap(mut self, unvisited: &mut Sides, corners: &mut Vec<[i64; 2]>) -> OutlineKind {
        let start = (self.cell, self.heading);
        let origin = self.unwrapped;
        let mut right_turns = 0;
        corners.clear();
        loop {
            unvisited.remove(self.cell, self.heading);
            let end = self.end_of_side();
            let turn = self.advance();
            if turn != 0 {
                corners.push(end);
                right_turns += turn;
            }
            if (self.cell, self.heading) == start {
                break;
            }
        }
        let moved = [0, 1].map(|axis| self.unwrapped[axis] - origin[axis]);
        if HEADINGS[self.heading].0 == 0 && !corners.is_empty() {
            // The first corner ends a horizontal edge that the last one starts.
            corners[0] = [0, 1].map(|axis| corners[0][axis] + moved[axis]);
            corners.rotate_left(1);
        }
        if corners.is_empty() && self.labelling.lattice().neighbourhood.is_hexagonal() {
            // A band of hexagons zigzags. An edge of no length says where it runs.
            corners.extend([self.end_of_side(); 2]);
        }
        debug_assert!(right_turns.abs() == if moved == [0, 0] { 4 } else { 0 });
        let shape = self.labelling.runs().shape();
        match right_turns {
            4 => OutlineKind::Outer,
            -4 => OutlineKind::Hole,
            _ => OutlineKind::Winding {
                down: (moved[0] / shape.rows as i64) as i32,
                right: (moved[1] / shape.cols as i64) as i32,
            },
        }
    }

    #[inline]
    fn end_of_side(&self) -> [i64; 2] {
        [0, 1].map(|axis| self.unwrapped[axis] + ENDS[self.heading][axis])
    }

    /// Moves to the next side. Returns 1 for a right turn, -1 for a left one and 0 for none.
    #[inline]
    fn advance(&mut self) -> isize {
        let forward = HEADINGS[self.heading];
        let left = HEADINGS[(self.heading + 3) % 4];
        let forward_left = (forward.0 + left.0, forward.1 + left.1);
        let ahead = self.own_cell(forward);
        let neighbourhood = self.labelling.lattice().neighbourhood;
        let can_turn_left = ahead.is_some() || neighbourhood.has_diagonal(forward_left);
        let (cell, (down, right), turn) = match (self.own_cell(forward_left), ahead) {
            (Some(cell), _) if can_turn_left => (cell, forward_left, -1),
            (_, Some(cell)) => (cell, forward, 0),
            _ => (self.cell, (0, 0), 1),
        };
        self.cell = cell;
        self.unwrapped[0] += down as i64;
        self.unwrapped[1] += right as i64;
        self.heading = self.heading.wrapping_add_signed(turn) % 4;
        turn
    }

    /// The cell a `step` away, if it is in the region.
    #[inline]
    fn own_cell(&self, step: Step) -> Option<Pos> {
        let cell = self.labelling.lattice().step(self.cell, step)?;
        (self.labelling.index_at(cell) == self.index).then_some(cell)
    }
}

//! The flood engine: a queue of tiles, each flooded whole from what has been reached around it.
//!
//! A visit finds the tile's open cells that touch reached ones, soaks the tile from them, and
//! wakes the neighbours into which the flood spills. With `~` reached and `.` open:
//!
//! ```text
//! ~ | . . # . | .            ~ | ~ ~ # ~ | .     spills: the tile to the right is woken
//! ~ | # . . . | #    visit   ~ | # ~ ~ ~ | #
//! # | # # . # | .            # | # # ~ # | .
//!     . # # .                    . # # .         no spill: the tile below sleeps on
//! ```
//!
//! Every visit is paid for by a cell reached nearby, so time is linear on any shape.

use super::plane::Plane;
use super::queue::Queue;
use super::seed::Inlet;
use super::soak::soak;
use super::tile::{Bits, Strides, Tile};
use super::tiling::Tiling;
use crate::grid::{Pos, Topology};
use fearless_simd::Simd;

/// Which open cells a reached cell passes on to.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Flow {
    Sides,
    SidesAndCorners,
    /// All of them, however far and however sealed.
    Everywhere,
}

#[derive(Clone)]
pub(crate) struct Spread {
    pub tiling: Tiling,
    /// With its axes as the tiling has them.
    pub topology: Topology,
    /// The cells that the flood may still enter.
    pub open: Plane,
    pub reached: Plane,
    pub queue: Queue,
    batch: Vec<u32>,
}

/// Follows a flood from tile to tile.
pub(crate) trait Visitor {
    /// Before the tile `at`, or the open cells of those around it, are read.
    fn enter(&mut self, at: usize, open: &mut [Bits]);

    /// After `cells` of the tile `at` are reached.
    #[inline(always)]
    fn gain<S: Simd>(&mut self, _at: usize, _cells: Tile<S>) {}
}

impl Spread {
    /// The planes that it holds.
    pub const PLANES: usize = 2;

    pub fn new(tiling: Tiling, topology: Topology, open: Plane) -> Self {
        Self {
            tiling,
            topology: tiling.orient_topology(topology),
            open,
            reached: Plane::new(tiling),
            queue: Queue::new(tiling),
            batch: Vec::new(),
        }
    }

    /// Reaches a cell of the grid, open or not.
    #[inline]
    pub fn seed(&mut self, pos: Pos) {
        let pos = self.tiling.orient(pos);
        self.inlet().seed(pos);
    }

    /// Reaches all that lies beyond the edges that do not wrap.
    pub fn seed_beyond_edge(&mut self) {
        self.inlet().seed_beyond_edge();
    }

    #[inline]
    fn inlet(&mut self) -> Inlet<'_> {
        Inlet::new(&self.tiling, self.topology, self.reached.tiles_mut(), &mut self.queue)
    }

    /// Floods until nothing more can be reached.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, flow: Flow, visitor: &mut impl Visitor) {
        let strides = self.tiling.strides;
        let (wraps, diagonals) = (self.topology.wraps(), flow == Flow::SidesAndCorners);
        while !self.queue.is_empty() {
            let reached = self.reached.tiles_mut();
            let open = &mut self.open.tiles_mut()[..reached.len()];
            for &at in self.queue.take(&mut self.batch) {
                let at = self.queue.release(at);
                visitor.enter(at, open);
                let before = Tile::load(simd, &reached[at]);
                let free = Tile::load(simd, &open[at]) & !before;
                let seeds = free & next_to(simd, reached, at, strides, flow);
                if seeds.is_empty() {
                    continue;
                }
                let gained = soak(simd, seeds, free, diagonals);
                (before | gained).store(&mut reached[at]);
                (free ^ gained).store(&mut open[at]);
                visitor.gain(at, gained);
                let spill = gained & next_to(simd, open, at, strides, flow);
                if flow != Flow::Everywhere && !spill.is_empty() {
                    self.queue.push_around(at, strides, spill, diagonals);
                }
                if wraps && self.tiling.may_hold_edge(at) {
                    Inlet::new(&self.tiling, self.topology, reached, &mut self.queue)
                        .mirror_tile(at, &gained.to_bits());
                }
            }
        }
    }
}

/// The cells of the tile `at` that `flow` joins to a cell of `plane`.
#[inline(always)]
fn next_to<S: Simd>(simd: S, plane: &[Bits], at: usize, strides: Strides, flow: Flow) -> Tile<S> {
    if flow == Flow::Everywhere {
        return Tile::filled(simd, true);
    }
    let [a, b, c, d] = Tile::sides(simd, plane, at, strides);
    if flow == Flow::Sides {
        return a | b | c | d;
    }
    let [e, f, g, h] = Tile::corners(simd, plane, at, strides);
    a | b | c | d | e | f | g | h
}

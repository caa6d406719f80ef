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

use super::queue::Queue;
use super::soak::soak;
use super::tile::{Bits, Tile};
use super::tiling::{Plane, Tiling};
use crate::grid::Topology;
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
    pub topology: Topology,
    /// The cells that the flood may still enter.
    pub open: Plane,
    pub reached: Plane,
    pub queue: Queue,
    batch: Vec<u32>,
    /// Cells newly reached in tiles on the border, whose ghosts are still to be set.
    pub(super) to_mirror: Vec<(usize, Bits)>,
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
    pub fn new(tiling: Tiling, topology: Topology, open: Plane) -> Self {
        let (reached, queue) = (Plane::new(tiling), Queue::new(tiling));
        Self { tiling, topology, open, reached, queue, batch: Vec::new(), to_mirror: Vec::new() }
    }

    /// Floods until nothing more can be reached.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, flow: Flow, visitor: &mut impl Visitor) {
        let (tiling, pitch) = (self.tiling, self.tiling.pitch);
        let (wraps, diagonals) = (self.topology.wraps(), flow == Flow::SidesAndCorners);
        while !self.queue.is_empty() {
            let reached = self.reached.tiles_mut();
            let open = &mut self.open.tiles_mut()[..reached.len()];
            for &at in self.queue.take(&mut self.batch) {
                let at = self.queue.release(at);
                visitor.enter(at, open);
                let before = Tile::load(simd, &reached[at]);
                let free = Tile::load(simd, &open[at]) & !before;
                let seeds = free & next_to(simd, reached, at, pitch, flow);
                if seeds.is_empty() {
                    continue;
                }
                let gained = soak(simd, seeds, free, diagonals);
                (before | gained).store(&mut reached[at]);
                (free ^ gained).store(&mut open[at]);
                visitor.gain(at, gained);
                let spill = gained & next_to(simd, open, at, pitch, flow);
                if flow != Flow::Everywhere && !spill.is_empty() {
                    self.queue.push_around(at, pitch, spill, diagonals);
                }
                if wraps && tiling.is_on_border(at) {
                    self.to_mirror.push((at, gained.to_bits()));
                }
            }
            if wraps {
                self.mirror_seams();
            }
        }
    }
}

/// The cells of the tile `at` that `flow` joins to a cell of `plane`.
#[inline(always)]
fn next_to<S: Simd>(simd: S, plane: &[Bits], at: usize, pitch: usize, flow: Flow) -> Tile<S> {
    if flow == Flow::Everywhere {
        return Tile::filled(simd, true);
    }
    let [a, b, c, d] = Tile::sides(simd, plane, at, pitch);
    if flow == Flow::Sides {
        return a | b | c | d;
    }
    let [e, f, g, h] = Tile::corners(simd, plane, at, pitch);
    a | b | c | d | e | f | g | h
}

//! The flood engine: a queue of tiles, each flooded whole from what has been reached around it.
//!
//! A visit finds the tile's open cells that touch reached ones, floods the tile from them, and
//! queues the neighbours into which the flood spills. With `~` reached and `.` open:
//!
//! ```text
//! ~ | . . # . | .            ~ | ~ ~ # ~ | .     it spills, so the tile to the right is queued
//! ~ | # . . . | #    visit   ~ | # ~ ~ ~ | #
//! # | # # . # | .            # | # # ~ # | .
//!     . # # .                    . # # .         it does not spill into the tile below
//! ```
//!
//! A tile is queued only when a cell in it or beside it is reached, so time is linear on any shape.

use super::flood_tile::flood_tile;
use super::seeds::Seeder;
use crate::grid::geometry::{Lattice, Neighbourhood, Neighbours, Pos, Topology};
use crate::grid::tiles::{InPlane, Plane, Strides, Tile, TileBits, TileQueue, Tiling};
use fearless_simd::Simd;

/// Which open cells the flood enters.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Spread {
    /// These neighbours of a reached cell.
    To(Neighbourhood),
    /// All of them, however far and however sealed.
    Everywhere,
}

#[derive(Clone)]
pub(crate) struct TileFlood {
    tiling: Tiling,
    /// With its axes as the tiling has them.
    lattice: Lattice,
    /// The cells that the flood may still enter.
    open: Plane,
    reached: Plane,
    queue: TileQueue,
    batch: Vec<u32>,
}

/// Is told what a flood does, tile by tile.
pub(crate) trait Observer {
    /// Before the tile `at`, or the open cells of those around it, are read.
    fn enter(&mut self, at: usize, open: &mut [TileBits]);

    /// After `cells` of the tile `at` are reached.
    #[inline(always)]
    fn gain<S: Simd>(&mut self, _at: usize, _cells: Tile<S>) {}
}

impl TileFlood {
    /// The planes that it holds.
    pub const PLANES: usize = 2;

    pub fn new(tiling: Tiling, topology: Topology, open: Plane) -> Self {
        Self {
            tiling,
            lattice: tiling.oriented_lattice(topology),
            open,
            reached: Plane::new(tiling),
            queue: TileQueue::new(tiling),
            batch: Vec::new(),
        }
    }

    #[inline]
    pub fn tiling(&self) -> Tiling {
        self.tiling
    }

    #[inline]
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.lattice.neighbourhood
    }

    /// The open cells that are not reached, and perhaps some seeds.
    pub fn open(&self) -> &Plane {
        &self.open
    }

    /// The reached cells, and their images.
    #[inline]
    pub fn reached(&self) -> &Plane {
        &self.reached
    }

    pub fn into_reached(self) -> Plane {
        self.reached
    }

    /// Reaches a cell of the grid, open or not.
    #[inline]
    pub fn seed(&mut self, pos: Pos) {
        let pos = self.tiling.orient(pos);
        self.seeder().seed(pos);
    }

    /// Reaches all that lies beyond the edges.
    pub fn seed_beyond_edge(&mut self) {
        self.seeder().seed_beyond_edge();
    }

    #[inline]
    fn seeder(&mut self) -> Seeder<'_> {
        Seeder::new(&self.tiling, &self.lattice, self.reached.tiles_mut(), &mut self.queue)
    }

    /// Makes the next run visit every tile, as it must to [`Spread::Everywhere`].
    pub fn queue_all(&mut self) {
        (0..self.tiling.len()).for_each(|at| self.queue.push(at));
    }

    /// For opening more cells between two runs.
    #[inline(always)]
    pub fn opener(&mut self) -> Opener<'_> {
        let reached = self.reached.tiles();
        // Planes of one known length share their bounds checks.
        let open = &mut self.open.tiles_mut()[..reached.len()];
        Opener { reached, open, queue: &mut self.queue }
    }

    /// Floods until nothing more can be reached. `strides` repeats the tiling's, perhaps as constants.
    #[inline(always)]
    pub fn run<S: Simd>(
        &mut self,
        simd: S,
        strides: Strides,
        spread: Spread,
        observer: &mut impl Observer,
    ) {
        debug_assert!(strides == self.tiling.strides());
        let wraps = self.lattice.wraps();
        let neighbourhood = match spread {
            Spread::To(neighbourhood) => neighbourhood,
            Spread::Everywhere => Neighbourhood::Four,
        };
        while !self.queue.is_empty() {
            let reached = self.reached.tiles_mut();
            let open = &mut self.open.tiles_mut()[..reached.len()];
            for &at in self.queue.drain_into(&mut self.batch) {
                let at = self.queue.release(at);
                observer.enter(at, open);
                let before = Tile::load(simd, &reached[at]);
                let free = Tile::load(simd, &open[at]) & !before;
                let seeds = free & next_to(simd, reached, at, strides, spread);
                if seeds.is_empty() {
                    continue;
                }
                let gained = flood_tile(simd, seeds, free, neighbourhood);
                (before | gained).store(&mut reached[at]);
                (free ^ gained).store(&mut open[at]);
                observer.gain(at, gained);
                let spill = gained & next_to(simd, open, at, strides, spread);
                if spread != Spread::Everywhere && !spill.is_empty() {
                    self.queue.push_around(at, strides, spill, neighbourhood);
                }
                if wraps && self.tiling.may_hold_edge(at) {
                    Seeder::new(&self.tiling, &self.lattice, reached, &mut self.queue)
                        .seed_images(at, &gained.to_bits());
                }
            }
        }
    }
}

/// The cells of the tile `at` that `spread` joins to a cell of `plane`.
#[inline(always)]
fn next_to<S: Simd>(
    simd: S,
    plane: &[TileBits],
    at: usize,
    strides: Strides,
    spread: Spread,
) -> Tile<S> {
    match spread {
        Spread::To(neighbourhood) => InPlane::new(simd, plane, at, strides).any(neighbourhood),
        Spread::Everywhere => Tile::filled(simd, true),
    }
}

/// Opens cells of a flood, while showing what it has reached.
pub(crate) struct Opener<'a> {
    reached: &'a [TileBits],
    open: &'a mut [TileBits],
    queue: &'a mut TileQueue,
}

impl<'a> Opener<'a> {
    #[inline(always)]
    pub fn reached(&self) -> &'a [TileBits] {
        self.reached
    }

    /// Lets the next run enter `cells` of the tile `at`.
    #[inline(always)]
    pub fn open<S: Simd>(&mut self, simd: S, at: usize, cells: Tile<S>) {
        (Tile::load(simd, &self.open[at]) | cells).store(&mut self.open[at]);
        self.queue.push_if([!cells.is_empty()], [at]);
    }
}

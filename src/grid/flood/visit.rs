//! The loop of every flood: a queue of tiles, each flooded whole from what has been reached around it.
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
use crate::grid::geometry::Neighbourhood;
use crate::grid::tiles::{Plane, Tile, TileBits, TileQueue};
use fearless_simd::Simd;

/// How the tiles of a plane touch: as those of a grid, or as those of a volume's layers.
pub(super) trait Adjacency {
    /// How the cells within a tile touch.
    fn neighbourhood(&self) -> Neighbourhood;

    /// The cells of the tile `at` that touch a cell of `plane`.
    fn next_to<S: Simd>(&self, simd: S, plane: &[TileBits], at: usize) -> Tile<S>;

    /// Queues the tiles in which the flood may go on from the cells `gained` in the tile `at`.
    fn spill<S: Simd>(&self, simd: S, at: usize, gained: Tile<S>, flood: FloodView<'_>);
}

/// Is told what a flood does, tile by tile.
pub(crate) trait Observer {
    /// Before the tile `at`, or the open cells of those around it, are read.
    #[inline(always)]
    fn enter(&mut self, _at: usize, _open: &mut [TileBits]) {}

    /// After `cells` of the tile `at` are reached.
    #[inline(always)]
    fn gain<S: Simd>(&mut self, _at: usize, _cells: Tile<S>) {}
}

/// Observes nothing.
impl Observer for () {}

/// How far a flood has come.
#[derive(Clone)]
pub(super) struct FloodState {
    /// The cells that the flood may still enter.
    pub open: Plane,
    pub reached: Plane,
    pub queue: TileQueue,
    batch: Vec<u32>,
}

/// What a spill needs of a [`FloodState`].
pub(super) struct FloodView<'a> {
    pub open: &'a [TileBits],
    pub reached: &'a mut [TileBits],
    pub queue: &'a mut TileQueue,
}

impl FloodState {
    pub fn new(open: Plane, queue: TileQueue) -> Self {
        Self { reached: Plane::of_tiles(open.tiles().len()), open, queue, batch: Vec::new() }
    }

    pub fn into_reached(self) -> Plane {
        self.reached
    }

    /// Floods until nothing more can be reached.
    #[inline(always)]
    pub fn run<S: Simd>(&mut self, simd: S, tiles: &impl Adjacency, observer: &mut impl Observer) {
        while !self.queue.is_empty() {
            let reached = self.reached.tiles_mut();
            let open = &mut self.open.tiles_mut()[..reached.len()];
            for &at in self.queue.drain_into(&mut self.batch) {
                let at = self.queue.release(at);
                observer.enter(at, open);
                let before = Tile::load(simd, &reached[at]);
                let free = Tile::load(simd, &open[at]) & !before;
                let seeds = free & tiles.next_to(simd, reached, at);
                if seeds.is_empty() {
                    continue;
                }
                let gained = flood_tile(simd, seeds, free, tiles.neighbourhood());
                (before | gained).store(&mut reached[at]);
                (free ^ gained).store(&mut open[at]);
                observer.gain(at, gained);
                tiles.spill(simd, at, gained, FloodView { open, reached, queue: &mut self.queue });
            }
        }
    }
}

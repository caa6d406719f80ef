//! A front under the rule of `melt_hours`: two of four sides, with the edge open and no wrapping.
//!
//! Here all that lies off the grid is reached, and air that is not reached has no contacts. So a
//! cell is due if it is not reached and has two reached neighbours, and the solid cells need no
//! plane. Theirs serves as a second plane of reached cells: a round reads one and writes the other,
//! which lets a single visit to a tile both take its cells and reach them. The same visit floods the
//! small holes that they open. With `~` reached and `.` sealed air:
//!
//! ```text
//! read               taken              written
//! ~ ~ ~ ~ ~          - - - - -          ~ ~ ~ ~ ~
//! ~ ~ # # #          - - x - -          ~ ~ ~ # #
//! ~ # . . #          - x - - -          ~ ~ ~ ~ #
//! ~ # # # #          - - - - -          ~ # # # #
//! ```
//!
//! The flood runs only for a hole that is long or crosses into another tile, and a tile with no
//! sealed air near it never looks for any. Against two passes compiled for the same rule, solid
//! cheese melts 2.5 times as fast, and cheese with a tenth of holes 1.1 to 1.9 times.

use super::active::ActiveTiles;
use super::engine::Engine;
use crate::grid::flood::{Spread, TileFlood};
use crate::grid::geometry::{Neighbourhood, Neighbours, Pos, Shape};
use crate::grid::mask::Mask;
use crate::grid::tiles::{InPlane, Plane, SIDE, Strides, Tile, TileBits};
use crate::simd::{align_frame, dispatch_tiles};
use fearless_simd::{Simd, prelude::*};

/// The contacts that take a cell.
pub(super) const THRESHOLD: u8 = 2;

/// The first two and the last two columns of a tile.
const OUTER_COLUMNS: TileBits = [0b11 << (SIDE - 2) | 0b11; SIDE];

#[derive(Clone)]
pub(super) struct OnePass {
    flood: TileFlood,
    /// Where a round writes what is reached. It differs from the flood's plane only in active tiles.
    next: Plane,
    active: ActiveTiles,
}

/// How far some passes go, and what they return.
#[derive(Clone, Copy, PartialEq)]
enum Count {
    /// The cells that one round takes.
    Cells,
    /// The rounds that take a cell, until one takes none or needs the flood.
    Rounds,
}

impl OnePass {
    /// Takes over a flood that is seeded beyond the edge, and the tiles where it has made contacts.
    pub fn new(mut flood: TileFlood, solid: Plane, dirty: &[u32]) -> Self {
        debug_assert!(flood.neighbourhood() == Neighbourhood::Four && !flood.wraps());
        // What is neither solid nor open is reached already, or lies off the grid.
        let mut next = solid;
        let others = flood.open().lanes().iter().zip(flood.reached().lanes());
        for (lane, (open, reached)) in next.lanes_mut().iter_mut().zip(others) {
            *lane = !(*lane | open) | reached;
        }
        flood.swap_reached(&mut next);
        next.lanes_mut().copy_from_slice(flood.reached().lanes());
        let mut active = ActiveTiles::new(flood.tiling());
        dirty.iter().for_each(|&at| active.add(at as usize));
        Self { flood, next, active }
    }

    fn passes(&mut self, count: Count) -> usize {
        dispatch_tiles!(simd => self.flood.tiling().strides().specialise(
            #[inline(always)]
            |strides| self.passes_with(simd, strides, count),
        ))
    }

    #[inline(always)]
    fn passes_with<S: Simd>(&mut self, simd: S, strides: Strides, count: Count) -> usize {
        debug_assert!(!self.flood.has_queued_tiles());
        align_frame();
        let (mut reached, mut opener) = self.flood.split();
        let mut next = &mut self.next.tiles_mut()[..reached.len()];
        let mut is_swapped = false;
        let mut cells = Tile::filled(simd, false).count();
        let mut rounds = 0;
        let mut looks_across = true;
        loop {
            let mut has_taken = false;
            let mut next_looks_across = strides.is_aligned();
            // Backwards, as a visit may remove its own tile from the list, and add others at the end.
            for place in (0..self.active.list().len()).rev() {
                let at = self.active.list()[place] as usize;
                let before = Tile::load(simd, &reached[at]);
                let taken = due(simd, reached, at, strides, looks_across);
                debug_assert!((taken ^ due(simd, reached, at, strides, true)).is_empty());
                if taken.is_empty() {
                    before.store(&mut next[at]);
                    self.active.idle(place, (!before).is_empty());
                    continue;
                }
                has_taken = true;
                if count == Count::Cells {
                    cells += taken.count();
                }
                let status = self.active.status(at);
                let watched = status.watched_cells();
                let mut gained = taken;
                if status.is_near_air {
                    match opener.flood_from(simd, at, strides, taken) {
                        Some(flooded) => gained = flooded,
                        None => status.is_near_air = false,
                    }
                }
                (before | gained).store(&mut next[at]);
                next_looks_across |= gained.meets(simd, &OUTER_COLUMNS);
                if gained.meets(simd, watched) {
                    self.active.tell(at, gained.sides_touched());
                }
            }
            std::mem::swap(&mut reached, &mut next);
            is_swapped = !is_swapped;
            rounds += usize::from(has_taken);
            looks_across = next_looks_across;
            if !has_taken || count == Count::Cells || opener.has_queued_tiles() {
                break;
            }
        }
        if is_swapped {
            self.flood.swap_reached(&mut self.next);
        }
        match count {
            Count::Cells => cells.reduce_sum() as usize,
            Count::Rounds => rounds,
        }
    }
}

/// The cells of the tile `at` that the next round takes.
///
/// The tiles to the left and right matter only if the last round changed one of the
/// [`OUTER_COLUMNS`]. In a stacked tiling, their lanes overlap the tile's own, and a load that spans
/// two recent stores must wait for both. Not looking across makes a strip 1.4 times as fast on
/// AVX-512, and changes nothing on AVX2.
#[cfg_attr(not(debug_assertions), inline(always))]
fn due<S: Simd>(
    simd: S,
    reached: &[TileBits],
    at: usize,
    strides: Strides,
    looks_across: bool,
) -> Tile<S> {
    let around = InPlane::new(simd, reached, at, strides);
    let tile = Tile::load(simd, &reached[at]);
    let [left, right] = if looks_across {
        [around.at((0, -1)), around.at((0, 1))]
    } else {
        [tile.at((0, -1)), tile.at((0, 1))]
    };
    let either = left | right;
    let both = left & right;
    let above = around.at((-1, 0));
    let below = around.at((1, 0));
    (both | above & below | either & (above | below)) & !tile
}

impl Engine for OnePass {
    fn shape(&self) -> Shape {
        self.flood.tiling().shape()
    }

    fn solid(&self) -> Mask {
        self.flood.walls()
    }

    fn reached(&self) -> Mask {
        self.flood.reached_cells()
    }

    fn seed(&mut self, pos: Pos) {
        self.flood.seed(pos);
    }

    /// The edge is open already.
    fn seed_beyond_edge(&mut self) {}

    /// Once is enough, as each cell that is taken later has a side on reached ones.
    fn seed_everywhere(&mut self) {
        self.flood.seed_open_cells();
    }

    fn flood(&mut self) {
        if !self.flood.has_queued_tiles() {
            return;
        }
        dispatch_tiles!(simd => self.flood.tiling().strides().specialise(
            #[inline(always)]
            |strides| {
                align_frame();
                self.flood.run(simd, strides, Spread::To(Neighbourhood::Four), &mut self.active);
            },
        ));
    }

    fn for_each_due(&self, visit: &mut dyn FnMut(Pos)) {
        let tiling = self.flood.tiling();
        let reached = self.flood.reached().tiles();
        dispatch_tiles!(simd => for &at in self.active.list() {
            let due = due(simd, reached, at as usize, tiling.strides(), true);
            if !due.is_empty() {
                tiling.for_each_cell(at as usize, &due.to_bits(), &mut *visit);
            }
        });
    }

    fn round(&mut self) -> usize {
        let taken = self.passes(Count::Cells);
        self.flood();
        taken
    }

    /// With no cells to count and no call for each round, solid cheese melts 1.1 to 1.4 times as
    /// fast as by a loop of rounds, and a strip 1.7 times.
    fn finish(&mut self) -> usize {
        let mut rounds = self.passes(Count::Rounds);
        while self.flood.has_queued_tiles() {
            self.flood();
            rounds += self.passes(Count::Rounds);
        }
        rounds
    }
}
